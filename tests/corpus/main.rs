//! AMD's real files, from the corpus beside the repository: `cargo test -- --ignored`.

mod commands;
mod dataflow;
mod expressions;
mod floats;
mod graphs;
mod kinds;
mod schemas;
mod tensile;

use std::path::{Path, PathBuf};

use kgraph_samples::{self as samples, corpus, run};
use serde_json::Value as Json;

/// The documents in some folders whose names have `part` in them. There must be `count`.
#[track_caller]
fn files(folders: &[&str], part: &str, count: usize) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| corpus(folder).read_dir().unwrap());
    let mut files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| name(path).contains(part))
        .collect();
    files.sort();
    assert_eq!(files.len(), count);
    files
}

fn name(file: &Path) -> &str {
    file.file_name().unwrap().to_str().unwrap()
}

fn expected(file: &Path) -> Json {
    let ends =
        [".yamlcpp", ".llvm", ".yaml", ".dat"].into_iter().filter_map(|end| name(file).find(end));
    let stem = name(file)[..ends.min().unwrap()].replace("_indexed", "");
    serde_json::from_slice(&std::fs::read(file.with_file_name(stem + ".expected.json")).unwrap())
        .unwrap()
}

/// A file's text or, of an assembly file, that of its metadata.
fn text(file: &Path) -> String {
    let reader = kgraph_rocm::reader(&kgraph_rocm::Dialect::builtin(), Default::default());
    reader.open(file).unwrap().input().text().unwrap().to_owned()
}

fn is_large(file: &Path) -> bool {
    name(file).contains("_large") || name(file).contains("_Full")
}

/// A rocRoller document as serde_yaml reads it, in a form in which numbers compare by value, a
/// scalar equals its quoted form, and the order of keys counts.
fn judged(text: &str, digits: usize) -> Json {
    fn convert(value: serde_yaml::Value, digits: usize) -> Json {
        let scalar = match value {
            serde_yaml::Value::Sequence(items) => {
                return items.into_iter().map(|item| convert(item, digits)).collect();
            }
            serde_yaml::Value::Mapping(map) => {
                let entry = |(key, value)| serde_json::json!({ convert(key, digits).as_str().unwrap(): convert(value, digits) });
                return map.into_iter().map(entry).collect();
            }
            serde_yaml::Value::String(text) => text,
            serde_yaml::Value::Number(number) => number.to_string(),
            serde_yaml::Value::Bool(value) => value.to_string(),
            other => panic!("rocRoller writes no {other:?}"),
        };
        match (scalar.parse::<i128>(), scalar.parse::<f64>()) {
            (Err(_), Ok(number)) => {
                format!("{number:.*e}", digits - 1).parse::<f64>().unwrap().to_string().into()
            }
            _ => scalar.into(),
        }
    }

    convert(serde_yaml::from_str(text).unwrap(), digits)
}
