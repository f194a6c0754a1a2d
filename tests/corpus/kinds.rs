//! Every kind that the API builds, against the keys of real dumps and of the format references.

use std::collections::{BTreeMap, BTreeSet};

use kgraph_core::{Value, ValueExt, to_value};
use kgraph_rocm::rocroller::Generation::{self, Of2025, Of2026};
use kgraph_rocm::rocroller::kernel::{Argument, Kernel};
use serde_json::Value as Json;

use crate::run::has_words;
use crate::samples::kinds::{self, keys};
use crate::{corpus, files, text};

/// Keys that rocRoller writes only when they have a value.
const OPTIONAL: [&str; 4] = ["arguments", "scaleTag", "srcIsZero", "dstIsZero"];

fn required(mapping: &Value) -> Vec<String> {
    keys(mapping).into_iter().filter(|key| !OPTIONAL.contains(&key.as_str())).collect()
}

fn untyped(text: &str) -> Value {
    kgraph_yaml::from_str(text).unwrap()
}

/// The required keys that rocRoller of 2025 wrote, by family and kind.
fn real_keys() -> BTreeMap<(&'static str, String), Vec<String>> {
    let mut real = BTreeMap::new();
    let mut note = |family, prefix: &str, mapping: &Value| {
        if let Some(tail) = mapping["type"].as_str().and_then(|tag| tag.strip_prefix(prefix)) {
            real.insert((family, tail.split('.').next().unwrap().to_owned()), required(mapping));
        }
    };
    let graph = untyped(&text(&corpus("rocroller/graphs/all_kinds.hand.yamlcpp.yaml")));
    for element in graph["control"]["elements"].as_sequence().unwrap() {
        note("operation", "Node.", element);
        note("control edge", "Edge.", element);
    }
    for element in graph["coordinates"]["elements"].as_sequence().unwrap() {
        note("dimension", "Node.", element);
        note("transform", "Edge.Transform.", element);
        note("data flow", "Edge.DataFlow.", element);
    }
    for connection in graph["mapper"]["connections"].as_sequence().unwrap() {
        note("role", "", &connection["connection"]);
    }
    for file in files(&["rocroller/commands"], ".yamlcpp", 11) {
        for operation in untyped(&text(&file))["operations"].as_sequence().unwrap() {
            note("command", "", operation);
            for step in operation["xops"].items() {
                note("step", "", step);
            }
        }
    }
    let expressions = std::fs::read(corpus("rocroller/expressions/expressions.json")).unwrap();
    for entry in serde_json::from_slice::<Vec<Json>>(&expressions).unwrap() {
        let is_whole =
            entry["name"] != "Register_null" && !entry["name"].to_string().contains("e8m0");
        if let Some(yaml) = entry["yamlcpp"]["yaml"].as_str().filter(|_| is_whole) {
            note("expression", "", &untyped(yaml));
        }
    }
    real
}

#[test]
#[ignore = "needs ../shared"]
fn the_kinds_and_keys_of_2025_are_those_of_real_dumps() {
    let mut ours = BTreeMap::new();
    for sample in kinds::all() {
        if let Ok(written) = sample.written(Of2026, Some(Of2025)) {
            let (family, kind) = sample.names();
            let keys = required(&written.mapping);
            let earlier = ours.insert((family, kind.to_owned()), keys.clone());
            assert!(earlier.is_none_or(|earlier| earlier == keys), "{sample:?}");
        }
    }
    assert_eq!(ours, real_keys());
}

#[test]
#[ignore = "needs ../shared"]
fn a_default_kernel_has_the_keys_of_a_real_one() {
    let keys = |mapping: &Value, optional: &[&str]| -> BTreeSet<_> {
        let keys = mapping.as_mapping().unwrap().iter().map(|(key, _)| key.to_string());
        keys.filter(|key| !optional.contains(&key.as_str())).collect()
    };
    let metadata = untyped(&text(&corpus("rocroller/assembly/vector_add.yamlcpp.s")));
    let real = &metadata["amdhsa.kernels"][0];
    assert_eq!(
        keys(&to_value(<Kernel>::default()).unwrap(), &[]),
        keys(real, &[".kernel_graph", ".kernel_graph_dot"])
    );
    assert_eq!(
        keys(&to_value(Argument::default()).unwrap(), &[]),
        keys(&real[".args"][3], &[".expression", ".variableType"])
    );
}

/// The cells of the row that the references have for a kind: its names, and its keys.
fn documented(family: &str, kind: &str) -> (String, String) {
    let (file, heading) = match family {
        "operation" => ("graph", "## 3."),
        "dimension" => ("graph", "## 4."),
        "transform" | "data flow" => ("graph", "## 5."),
        "role" => ("graph", "## 6."),
        "expression" => ("expression", "## 1."),
        "command" => ("command", "## 3."),
        "step" => ("command", "### XOps"),
        // The control edges have no table, and no keys.
        _ => return (kind.into(), String::new()),
    };
    let page = std::fs::read_to_string(corpus(&format!("../formats/rocroller-{file}.md"))).unwrap();
    let section = page.split_once(heading).unwrap().1.split("\n#").next().unwrap();
    let mut rows = section.lines().filter_map(|line| {
        let mut cells = line.strip_prefix("| ")?.split('|');
        Some((cells.next()?.to_owned(), cells.next()?.to_owned()))
    });
    let (names, keys) = rows.find(|(names, _)| has_words(names, kind)).expect(kind);
    let common = if family == "dimension" { "`size`, `stride`, " } else { "" };
    (names, format!("{common}{keys}"))
}

/// The keys of a cell that a generation needs. A mark is for the next key, or with "then" for all.
fn needed(cell: &str, generation: Generation) -> Vec<String> {
    let other = if generation == Of2025 { "[26] " } else { "[25] " };
    let cell = cell.split(&format!("{other}then")).next().unwrap();
    let pieces: Vec<_> = cell.split('`').collect();
    let mut keys = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let is_key =
            pair[1].starts_with(char::is_lowercase) && pair[1].chars().all(char::is_alphanumeric);
        if is_key && !pair[0].ends_with(other) {
            keys.push(pair[1].to_owned());
        }
    }
    keys
}

#[test]
#[ignore = "needs ../shared"]
fn the_keys_of_both_generations_are_those_of_the_references() {
    for sample in kinds::all() {
        let (family, kind) = sample.names();
        let (names, cell) = documented(family, kind);
        for generation in [Of2025, Of2026] {
            let written = sample.written(generation, None).unwrap();
            assert_eq!(required(&written.mapping), needed(&cell, generation), "{sample:?}");
        }
        let is_gone = names.replace('`', "").contains(&format!("{kind} [25]"));
        assert_eq!(sample.written(Of2025, Some(Of2026)).is_err(), is_gone, "{sample:?}");
    }
}
