//! `convert`: what is written in each format.

use std::fs;

use kgraph_rocm::rocroller::command::Generation;

use crate::run::{Folder, kgraph, piped};
use crate::{gemm, samples, yaml};

#[test]
fn every_format_and_compression_round_trips() {
    let folder = Folder::new();
    for text in
        [gemm(), yaml(&samples::vector_add(Generation::Of2025)), yaml(&samples::library(2, 3))]
    {
        let mut file = folder.file("first.yaml", &text);
        for name in ["a.json", "b.dat.zlib", "c.msgpack", "d.json.gz", "e.yml"] {
            kgraph("convert -o", &[&folder.path(name), &file]).exits(0);
            file = folder.path(name);
            assert_eq!(piped("convert -", fs::read(&file).unwrap()).exits(0).out, text);
        }
    }
    kgraph("check", &[&folder.path("")]).exits(0).says("checked 6 files: 0 errors");
}

#[test]
fn what_is_unknown_is_kept_and_warned_of() {
    let library = yaml(&samples::library(2, 2))
        .replace("type: StrideAEqual", "type: Invented")
        .replace("depthU: 8", "depthU: 8\n      newKey: 1.0")
        .replace("aType: Float", "aType: Float3");
    for (text, warnings) in
        [(library, "3 warnings"), (gemm().replace("Node.Multiply", "Node.Invented"), "1 warning")]
    {
        piped("check -", &text).exits(0).says(warnings);
        let read = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).unwrap();
        assert_eq!(read(&piped("convert -", &text).exits(0).out), read(&text));
    }
}
