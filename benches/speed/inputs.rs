//! The corpus's four files or, without it, generated ones of like shape.

use std::path::{Path, PathBuf};

use kgraph_rocm::file::{Input, Limits};

use crate::samples;

pub(crate) struct Sample {
    pub(crate) name: &'static str,
    pub(crate) is_graph: bool,
    pub(crate) text: String,
    /// The text, uncompressed, for other programs.
    pub(crate) file: PathBuf,
}

pub(crate) fn scratch_file(name: &str, text: &str) -> PathBuf {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("yaml");
    std::fs::write(&file, text).unwrap();
    file
}

pub(crate) fn samples() -> Vec<Sample> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let real = |path: String| {
        Input::open(corpus.join(path), Limits::default()).unwrap().text().unwrap().to_owned()
    };
    let texts = if corpus.is_dir() {
        let graph =
            |name| (name, true, real(format!("rocroller/graphs/{name}.lowered.yamlcpp.yaml.gz")));
        let library = |name| (name, false, real(format!("tensile/{name}.yaml.gz")));
        [
            graph("gemm_fp4_prefetch_d2l"),
            graph("gemm_f16_large"),
            library("KernelsLite"),
            library("rocBLAS_Full"),
        ]
    } else {
        println!("There is no corpus beside the repository, so the inputs are generated.");
        let graph =
            |name, nodes| (name, true, kgraph_yaml::to_string(&samples::graph(nodes)).unwrap());
        let library = |name, solutions, rows| {
            (name, false, samples::with_sorted_keys(&samples::library(solutions, rows)))
        };
        [
            graph("small_graph", 800),
            graph("large_graph", 4000),
            library("small_library", 160, 20_000),
            library("large_library", 20_000, 190_000),
        ]
    };
    texts
        .map(|(name, is_graph, text)| Sample {
            name,
            is_graph,
            file: scratch_file(name, &text),
            text,
        })
        .into()
}
