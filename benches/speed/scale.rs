//! Peak memory, and what ten times the input costs.

use std::path::Path;

use kgraph_core::graph::OrderTable;
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::tensile::SolutionLibrary;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::inputs::{Sample, scratch_file};
use crate::measure::{best, python, table};
use crate::samples;

fn peak(file: &Path) -> f64 {
    python(&[
        "peak".as_ref(),
        env!("CARGO_BIN_EXE_kgraph").as_ref(),
        "info".as_ref(),
        file.as_ref(),
    ])
}

pub(crate) fn memory(samples: &[Sample]) {
    let columns =
        samples.iter().map(|it| (it.name, vec![it.text.len() as f64 / 1e6, peak(&it.file)]));
    table("memory, MB", &["the text", "peak of `kgraph info`"], true, columns);
}

pub(crate) fn growth(_: &[Sample]) {
    fn costs<T: DeserializeOwned + Serialize>(
        document: &T,
        text: &str,
        job: impl Fn(&T) -> usize,
    ) -> [f64; 4] {
        [
            best(|| kgraph_yaml::from_str::<T>(text).unwrap()),
            best(|| kgraph_yaml::to_string(document).unwrap()),
            best(|| job(document)),
            peak(&scratch_file("growth", text)),
        ]
    }

    let graph = |times: usize| {
        let mut graph = samples::graph(50_000 * times);
        graph.control.order_table = OrderTable::Omit;
        costs(&graph, &kgraph_yaml::to_string(&graph).unwrap(), |graph: &KernelGraph| {
            graph.check().len() + graph.control.walk().unwrap().len()
        })
    };
    let library = |solutions, rows| {
        let library = samples::library(solutions, rows);
        costs(&library, &samples::with_sorted_keys(&library), |library: &SolutionLibrary| {
            library.check().len()
        })
    };
    let ratios = |small: [f64; 4], large: [f64; 4]| {
        large.iter().zip(small).map(|(large, small)| large / small).collect()
    };
    let columns = [
        ("50,000 nodes", ratios(graph(1), graph(10))),
        ("30,000 solutions", ratios(library(30_000, 1), library(300_000, 1))),
        ("500,000 rows", ratios(library(1, 500_000), library(1, 5_000_000))),
    ];
    table(
        "cost of ten times",
        &["load", "save", "check, and walk", "peak memory"],
        false,
        columns.into_iter(),
    );
}
