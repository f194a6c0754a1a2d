//! Stored files keep opening, whole. Other libraries judge what the files hold.

use std::path::Path;

use serde_yaml::Value;

use crate::file;
use crate::run::{Folder, kgraph};

/// Each document, and its kind.
const DOCUMENTS: [(&str, &str); 8] = [
    ("graph", "graph"),
    ("graph_of_defaults", "graph"),
    ("command", "command"),
    ("command_2025", "command"),
    ("expression", "expression"),
    ("kernel", "kernel"),
    ("tensile", "tensile"),
    ("any", "any"),
];

const FORMATS: [&str; 3] = ["yaml", "json", "dat"];

fn data(path: &Path) -> Value {
    let bytes = std::fs::read(path).unwrap();
    match path.extension().unwrap().to_str().unwrap() {
        "yaml" => serde_yaml::from_slice(&bytes).unwrap(),
        "json" => serde_json::from_slice(&bytes).unwrap(),
        _ => rmp_serde::from_slice(&bytes).unwrap(),
    }
}

#[test]
fn each_kind_in_each_format_gives_the_same_data() {
    let folder = Folder::new();
    for (name, kind) in DOCUMENTS {
        for format in FORMATS {
            let stored = file(&format!("{name}.{format}"));
            assert_eq!(kgraph("info --json", &[&stored]).exits(0).json()["kind"], kind);
            let written = folder.path(&format!("again.{format}"));
            kgraph("convert -o", &[&written, &stored]).exits(0);
            assert_eq!(data(&written), data(&stored), "{name}.{format}");
            kgraph("diff", &[&stored, &file(&format!("{name}.yaml"))]).exits(0);
        }
    }
}

#[test]
fn compressed_files_give_the_same_data() {
    let folder = Folder::new();
    for (compressed, plain) in
        [("graph.yaml.gz", "graph.yaml"), ("tensile.dat.zlib", "tensile.dat")]
    {
        kgraph("convert -o", &[&folder.path(plain), &file(compressed)]).exits(0);
        assert_eq!(data(&folder.path(plain)), data(&file(plain)));
    }
}
