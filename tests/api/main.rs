//! The libraries, as their users see them.

mod answers;
mod behaviour;
mod commands;
mod consumers;
mod dataflow;
mod editing;
mod errors;
mod evaluation;
mod floats;
mod generations;
mod json;
mod reflection;
mod rules;
#[path = "../samples/mod.rs"]
mod samples;
mod short_cuts;
mod spellings;
mod tensile;

use std::fmt::Debug;

use kgraph_rocm::file::{Input, Limits, Reader, Source};
use kgraph_rocm::rocroller::coordinates::{CoordinateEdge, Dimension};
use kgraph_rocm::rocroller::{Dialect, Elements, Options, command};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Asserts what a value writes, and that it comes back through each of four formats.
#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, yaml: &str) {
    assert_eq!(kgraph_yaml::to_string(value).unwrap(), yaml);
    assert_eq!(&kgraph_yaml::from_str::<T>(yaml).unwrap(), value);
    assert_eq!(&serde_yaml::from_str::<T>(&serde_yaml::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&rmp_serde::from_slice::<T>(&rmp_serde::to_vec(value).unwrap()).unwrap(), value);
}

#[track_caller]
fn refusal<T: DeserializeOwned + Debug>(yaml: &str) -> String {
    kgraph_yaml::from_str::<T>(yaml).unwrap_err().to_string()
}

/// The text with each `from` replaced. There must be one.
#[track_caller]
fn replaced(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replace(from, to)
}

fn reader(dialect: &Dialect, lowered: bool) -> Reader {
    let mut options = Options::default();
    options.lowered = lowered;
    kgraph_rocm::reader(dialect, options)
}

/// What `check` finds in a file of a kind, each as its severity, its rule and its message.
fn findings(kind: &str, text: &str) -> Vec<String> {
    findings_of(&reader(&Dialect::builtin(), false), kind, text)
}

/// Likewise for a graph with these operations.
fn own_findings<O: Elements>(text: &str) -> Vec<String> {
    let dialect = Dialect::new::<O, Dimension, CoordinateEdge, command::Operation>();
    findings_of(&reader(&dialect, false), "graph", text)
}

fn findings_of(reader: &Reader, kind: &str, text: &str) -> Vec<String> {
    let input = Input::from_bytes("file.yaml", text.into(), Limits::default()).unwrap();
    let source = Source::new(&input, reader.kind(kind).unwrap());
    let line = |finding: kgraph_core::Finding| {
        let severity = if finding.is_error() { "error" } else { "warning" };
        format!("{severity} {}: {finding}", finding.rule)
    };
    source.check().into_iter().map(|found| line(found.finding)).collect()
}
