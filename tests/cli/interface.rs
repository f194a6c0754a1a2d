//! The exit statuses, JSON keys and other details that docs/command-line.md lists.

use serde_json::Value;

use crate::run::{Ended, Folder, command, finish, kgraph, piped};
use crate::{edited, gemm, samples, yaml};

/// Runs a command line in a folder that has a few samples.
fn run(line: &str) -> Ended {
    let folder = Folder::new();
    folder.file("graph.yaml", gemm());
    folder.file("changed.yaml", edited(&gemm(), "Node.Kernel", "Node.Scope"));
    folder.file("smaller.yaml", yaml(&samples::graph(3)));
    folder.file("faulty.yaml", edited(&gemm(), "valueCount: 16", "valueCount: many"));
    folder.file("command.yaml", yaml(&samples::vector_add(Default::default())));
    folder.file("library.yaml", yaml(&samples::library(2, 3)));
    finish(command().args(line.split_whitespace()).current_dir(folder.path("")))
}

#[test]
fn a_faulty_input_exits_with_1() {
    for line in ["check -", "info -", "walk -", "order - 1 2", "convert -", "draw -"] {
        piped(line, "control: [").exits(1).says("[syntax]");
    }
}

#[test]
fn a_command_that_cannot_run_exits_with_2() {
    for (line, cause) in [
        ("", "Usage"),
        ("invented", "invented"),
        ("check --invented graph.yaml", "--invented"),
        ("check absent.yaml graph.yaml", "absent.yaml"),
        ("info absent.yaml", "absent.yaml"),
        ("walk library.yaml", "library.yaml"),
        ("walk graph.yaml --from 999", "999"),
        ("order graph.yaml 1 999", "999"),
        ("diff graph.yaml library.yaml", "the kinds `graph` and `tensile`"),
        ("draw graph.yaml --around 999", "999"),
        ("convert graph.yaml -o absent/graph.yaml", "absent/graph.yaml"),
    ] {
        run(line).exits(2).says(cause);
    }
}

#[track_caller]
fn assert_has_keys(object: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(object.get(key).is_some(), "no `{key}` in {object}");
    }
}

#[test]
fn json_has_the_keys_that_the_manual_lists() {
    let report = run("check --json faulty.yaml").exits(1).json();
    assert_has_keys(&report, "errors warnings files");
    let file = &report["files"][0];
    assert_has_keys(file, "file kind syntaxOnly findings");
    assert_has_keys(&file["findings"][0], "severity rule message path count line column");

    let graph = run("info --json graph.yaml").exits(0).json();
    assert_has_keys(&graph, "kind control coordinates connections");
    assert_has_keys(&graph["control"], "nodes edges incidences roots leaves kinds");
    let command = run("info --json command.yaml").exits(0).json();
    assert_has_keys(&command, "operations arguments nextTag");
    assert_has_keys(&command["operations"][0], "inputs outputs reads defines");
    let library = run("info --json library.yaml").exits(0).json();
    assert_has_keys(&library, "version solutions gpus dataTypes smallestTile largestTile");
    assert_has_keys(&library, "libraryDepth libraryKinds rows distances predicates placeholders");

    let order = run("order --json graph.yaml 4 7").exits(0).json();
    assert_has_keys(&order, "ordering reason left right barriers");

    let diff = run("diff --json graph.yaml changed.yaml").exits(1).json();
    assert_has_keys(&diff, "equal summary changes order");
    assert_has_keys(&diff["changes"][0], "section action subject path old new fields");
    assert_has_keys(&run("diff --json graph.yaml smaller.yaml").exits(1).json(), "kinds");
}

#[test]
fn each_kind_has_a_schema_and_each_shell_has_completions() {
    for kind in ["graph", "command", "expression", "kernel", "tensile", "logic", "mapping", "any"] {
        assert_has_keys(&kgraph("schema", &[&kind]).exits(0).json(), "$schema");
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        kgraph("completions", &[&shell]).exits(0).prints("no-order-table");
    }
}

#[test]
fn an_output_whose_name_says_no_format_is_yaml() {
    let folder = Folder::new();
    let input = folder.file("in.json", r#"{"a": 1}"#);
    for name in ["out", "out.txt", "tmp.aB3dE9", "out.yaml.bak"] {
        kgraph("convert -o", &[&folder.path(name), &input]).exits(0);
        assert_eq!(std::fs::read_to_string(folder.path(name)).unwrap(), "a: 1\n");
    }
}
