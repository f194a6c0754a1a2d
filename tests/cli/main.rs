//! The built binary, in scratch folders.

mod check;
mod convert;
mod dataflow;
mod diff;
mod diff_sees_all;
mod draw;
mod fix;
mod gaps;
mod interface;
mod kinds;
#[cfg(unix)]
mod like_cp;
mod logic;
mod lowered;
mod manual;
mod manual_samples;
mod merge;
mod output;
mod reading;
mod rules;
mod saving;
mod schema;
mod select;
mod view;
mod walk;

use kgraph_core::{Value, ValueExt};
use kgraph_rocm::file::{Compression, write_compressed};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_samples::{self as samples, run};

fn yaml(document: &impl serde::Serialize) -> String {
    kgraph_yaml::to_string(document).unwrap()
}

fn compress(compression: Compression, bytes: &[u8]) -> Vec<u8> {
    let folder = run::Folder::new();
    let path = folder.path(if compression == Compression::Gzip { "a.gz" } else { "a.zlib" });
    write_compressed(&path, &|writer| Ok(writer.write_all(bytes)?)).unwrap();
    std::fs::read(path).unwrap()
}

fn gemm() -> String {
    yaml(&samples::gemm())
}

/// An assembly file with this code, and a kernel that has no graph.
fn assembly(code: &str) -> String {
    let mut metadata: Metadata = Metadata::default();
    metadata.kernels.push(Default::default());
    format!("{code}\n.amdgpu_metadata\n---\n{}.end_amdgpu_metadata\n", yaml(&metadata))
}

/// A library's YAML, as MessagePack in the indexed layout.
fn indexed(library: &str) -> Vec<u8> {
    let plain: Value = kgraph_yaml::Options::new().max_depth(1000).from_str(library).unwrap();
    let mut blob = Vec::new();
    let mut index = Vec::new();
    for (place, solution) in plain["solutions"].as_sequence().unwrap().iter().enumerate() {
        let piece = rmp_serde::to_vec(solution).unwrap();
        index.extend([place, blob.len(), piece.len()].map(|number| number as u64));
        blob.extend(piece);
    }
    let entries = [
        ("format_version", 2.into()),
        ("solutions_blob", Value::from_bytes(&blob)),
        ("solutions_index", index.into_iter().collect()),
        ("library", plain["library"].clone()),
    ];
    rmp_serde::to_vec(&Value::from_entries(entries)).unwrap()
}

/// The text with the first `from` replaced, which must be there.
#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to replace");
    text.replacen(from, to, 1)
}
