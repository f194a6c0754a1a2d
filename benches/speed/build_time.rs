//! Building 200 derived operations, beside serde_derive on the same types.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::inputs::Sample;
use crate::measure::table;

const OPERATIONS: usize = 200;

/// A program that reads and writes the operations as JSON.
fn source(mapping: &str, variants: &str, attribute: &str, tag: &str) -> String {
    let types = ["u32", "String", "Vec<i32>", "bool", "Option<u64>", "f64"];
    let operation = |index: usize| {
        let fields: String = (0..2 + index % 5)
            .map(|field| format!("key_{field}: {}, ", types[(index + field) % types.len()]))
            .collect();
        format!(
            "#[derive({mapping})]\n#[{attribute}(rename_all = \"camelCase\")]\nstruct Op{index} {{ {fields}}}\n"
        )
    };
    let structs: String = (0..OPERATIONS).map(operation).collect();
    let cases: String = (0..OPERATIONS).map(|index| format!("Op{index}(Op{index}), ")).collect();
    format!(
        "{structs}#[derive({variants})]\n{tag}enum Op {{ {cases}}}\n\
         fn main() {{\n\
             let operations: Vec<Op> = serde_json::from_str(&std::env::args().collect::<String>()).unwrap();\n\
             println!(\"{{}}\", serde_json::to_string(&operations).unwrap());\n\
         }}\n"
    )
}

fn package(name: &str, dependency: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n[dependencies]\nserde_json = \"1\"\n{dependency}\n"
    );
    std::fs::create_dir_all(folder.join("src")).unwrap();
    std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock"),
        folder.join("Cargo.lock"),
    )
    .unwrap();
    folder
}

/// The best time in seconds, after a first build that takes in the dependencies.
fn rebuild(folder: &Path, source: &str, job: &[&str]) -> f64 {
    let once = |_| {
        std::fs::write(folder.join("src/main.rs"), source).unwrap();
        let start = Instant::now();
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(job)
            .arg("--quiet")
            .current_dir(folder)
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_TARGET_DIR", folder.with_file_name("builds"));
        assert!(cargo.status().unwrap().success());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(once).collect::<Vec<_>>().into_iter().skip(1).fold(f64::INFINITY, f64::min)
}

pub(crate) fn compare(_: &[Sample]) {
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("kgraph-core");
    let serde = "serde::Serialize, serde::Deserialize";
    let sides = [
        (
            package("with_kgraph", &format!("kgraph-core = {{ path = {core:?} }}")),
            source("kgraph_core::Mapping", "kgraph_core::NamedVariant", "kgraph", ""),
        ),
        (
            package("with_serde", "serde = { version = \"1\", features = [\"derive\"] }"),
            source(serde, serde, "serde", "#[serde(tag = \"type\")]\n"),
        ),
    ];
    let jobs: [(_, &[_]); 2] =
        [("cargo check", &["check"]), ("cargo build --release", &["build", "--release"])];
    let columns = jobs.into_iter().map(|(name, job)| {
        (name, sides.iter().map(|(folder, source)| rebuild(folder, source, job)).collect())
    });
    table("200 operations, s", &["kgraph-derive", "serde_derive"], true, columns);
}
