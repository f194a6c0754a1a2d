//! Files that a release wrote keep opening, whole.
//!
//! Each folder holds what the commit of its name wrote, from the project's samples. Never write
//! them again: add a folder for a later release. A file's name starts with what it holds.

mod own_types;
mod schemas;

use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::{GzDecoder, ZlibDecoder};
use kgraph_core::graph::NodeId;
use kgraph_rocm::file::Document;
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Command, Expr, KernelGraph};
use kgraph_rocm::tensile::LazyMapping;
use kgraph_rocm::tensile::SolutionLibrary;
use kgraph_rocm::tensile::logic::LogicFile;
use kgraph_rocm::{open_strict, save};
use kgraph_samples::run::kgraph;
use serde::Serialize;
use serde_yaml::Value;

use own_types::{Names, OwnOperation};

/// The stored files whose names start with `prefix`. There must be `count`.
#[track_caller]
fn stored(prefix: &str, count: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for commit in ["2abd541", "a456895"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(commit);
        for entry in folder.read_dir().unwrap() {
            let entry = entry.unwrap();
            if entry.file_name().to_str().unwrap().starts_with(prefix) {
                files.push(entry.path());
            }
        }
    }
    assert_eq!(files.len(), count, "{files:?}");
    files
}

/// What a file holds, by other libraries than ours.
fn data(file: &Path) -> Value {
    let bytes = std::fs::read(file).unwrap();
    let decoder: Box<dyn Read> = match extension(file) {
        "gz" => Box::new(GzDecoder::new(&bytes[..])),
        "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
        _ => Box::new(&bytes[..]),
    };
    match extension(&uncompressed(file)) {
        "yaml" => serde_yaml::from_reader(decoder).unwrap(),
        "json" => serde_json::from_reader(decoder).unwrap(),
        _ => rmp_serde::from_read(decoder).unwrap(),
    }
}

fn extension(file: &Path) -> &str {
    file.extension().unwrap().to_str().unwrap()
}

fn uncompressed(file: &Path) -> PathBuf {
    match extension(file) {
        "gz" | "zlib" => file.with_extension(""),
        _ => file.to_owned(),
    }
}

/// Each file is recognized as its kind, and opens with no unknown key or name. Saved in any format,
/// it gives the data that the release wrote in that format. Its own format alone would not do,
/// since a logic file keeps the YAML text that it was read from.
#[track_caller]
fn assert_open_whole<T: Document + Serialize + 'static>(kind: &str, count: usize) {
    let scratch = tempfile::tempdir().unwrap();
    for file in stored(kind, count) {
        assert_eq!(kgraph("info --json", &[&file]).exits(0).json()["kind"], kind, "{file:?}");
        let document: T = open_strict(&file).unwrap();
        for format in ["yaml", "json", "dat"] {
            let saved = scratch.path().join("saved").with_extension(format);
            save(&saved, &document).unwrap();
            let released = uncompressed(&file).with_extension(format);
            assert_eq!(data(&saved), data(&released), "{file:?} as {format}");
        }
    }
}

#[test]
fn rocrollers_files_open_whole() {
    assert_open_whole::<KernelGraph>("graph", 17);
    assert_open_whole::<Command>("command", 13);
    assert_open_whole::<Expr>("expression", 6);
    assert_open_whole::<Metadata>("kernel", 6);
}

#[test]
fn tensiles_files_open_whole() {
    assert_open_whole::<SolutionLibrary>("tensile", 9);
    assert_open_whole::<LogicFile>("logic", 7);
    assert_open_whole::<LazyMapping>("mapping", 4);
}

#[test]
fn untyped_files_open_whole() {
    assert_open_whole::<kgraph_core::Value>("any", 6);
}

#[test]
fn the_names_that_each_rename_rule_gave_are_read() {
    for file in stored("names", 3) {
        let bytes = std::fs::read(&file).unwrap();
        let names: Names = match extension(&file) {
            "yaml" => kgraph_yaml::from_slice(&bytes).unwrap(),
            "json" => serde_json::from_slice(&bytes).unwrap(),
            _ => rmp_serde::from_slice(&bytes).unwrap(),
        };
        assert_eq!(names, own_types::names(), "{file:?}");
    }
}

#[test]
fn a_graph_keeps_its_renamed_operation() {
    for file in stored("own_graph", 3) {
        let graph: KernelGraph<OwnOperation> = open_strict(&file).unwrap();
        let (_, operation) = graph.control.nodes().find(|(id, _)| *id == NodeId(2)).unwrap();
        assert_eq!(*operation, own_types::operation(), "{file:?}");
    }
}
