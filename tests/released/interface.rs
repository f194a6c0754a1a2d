//! Flags, exit codes and JSON.

use serde_json::Value;

use crate::run::{Folder, command, finish, kgraph, piped};
use crate::{file, folder, text};

/// Runs a command line among the stored files.
fn among_the_files(line: &str) -> crate::run::Ended {
    finish(command().args(line.split_whitespace()).current_dir(folder("files")))
}

#[test]
fn every_flag_and_value_is_taken() {
    let lines = [
        "--help",
        "-h",
        "--version",
        "-V",
        "help check",
        "check graph.yaml tensile.dat --lowered --json",
        "info graph.yaml --json",
        "walk graph.yaml --from 3 --depth 1 --json",
        "order graph.yaml 4 7 --json",
        "convert graph.yaml --to yaml --no-order-table -o -",
        "convert graph.yaml --to json --output -",
        "convert graph.yaml --to msgpack",
        "diff graph.yaml graph.dat --json",
        "draw graph.yaml --graph control --around 3 --depth 1 -o -",
        "draw graph.yaml --graph coordinates --around 26 --output -",
        "draw graph.yaml --graph both",
        "--repeated-keys --max-depth 99 info graph.yaml --max-alias-growth 9",
        "info graph.yaml.gz --max-decompressed 99999 --max-order-nodes 99",
    ];
    for line in lines {
        assert!(!among_the_files(line).exits(0).out.is_empty(), "{line}");
    }
    for kind in ["graph", "command", "expression", "kernel", "tensile", "any"] {
        among_the_files(&format!("check {kind}.yaml --kind {kind}")).exits(0);
        assert!(kgraph("schema", &[&kind]).exits(0).json().is_object());
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        kgraph("completions", &[&shell]).exits(0).prints("kgraph");
    }
}

#[test]
fn an_output_of_any_plain_name_is_yaml() {
    let folder = Folder::new();
    for name in ["out", "out.txt", "tmp.aB3dE9", "out.yaml.bak"] {
        kgraph("convert -o", &[&folder.path(name), &file("any.json")]).exits(0);
        assert_eq!(std::fs::read_to_string(folder.path(name)).unwrap(), text("any.yaml"));
    }
}

#[test]
fn exit_codes_keep_their_meaning() {
    let warned_of = text("graph.yaml") + "invented: 1\n";
    piped("check -", warned_of).exits(0).says("1 warning");
    for line in ["check -", "info -", "walk -", "order - 1 2", "convert -", "draw -"] {
        piped(line, "control: [").exits(1);
    }
    piped("info - --max-depth 1", "[[[1]]]").exits(1);
    among_the_files("diff graph.yaml graph_of_defaults.yaml").exits(1);
    let could_not_run = [
        "",
        "invented",
        "check --invented graph.yaml",
        "check absent.yaml graph.yaml",
        "info absent.yaml",
        "walk tensile.yaml",
        "walk graph.yaml --from 999",
        "order graph.yaml 1 999",
        "diff graph.yaml tensile.yaml",
        "draw graph.yaml --around 999",
        "convert graph.yaml -o absent/graph.yaml",
    ];
    for line in could_not_run {
        among_the_files(line).exits(2);
    }
}

/// The keys whose values are prose, which may be improved.
const PROSE: [&str; 6] = ["message", "unreadable", "subject", "detail", "from", "to"];

/// Asserts that `now` has all that was `released`. It may have more keys.
fn assert_extends(now: &Value, released: &Value, path: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (key, released) in released {
                let path = format!("{path}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                if !(PROSE.contains(&key.as_str()) && now.is_string() && released.is_string()) {
                    assert_extends(now, released, &path);
                }
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            assert_eq!(now.len(), released.len(), "{path}");
            for (place, (now, released)) in now.iter().zip(released).enumerate() {
                assert_extends(now, released, &format!("{path}[{place}]"));
            }
        }
        _ => assert_eq!(now, released, "{path}"),
    }
}

/// Each line of `output/runs.jsonl` has a command line, its exit code and what it printed.
#[test]
fn json_keeps_its_keys_and_values() {
    let runs = std::fs::read_to_string(folder("output").join("runs.jsonl")).unwrap();
    assert_eq!(runs.lines().count(), 14);
    for run in runs.lines() {
        let run: Value = serde_json::from_str(run).unwrap();
        let line = run["line"].as_str().unwrap();
        let code = run["code"].as_i64().unwrap().try_into().unwrap();
        assert_extends(&among_the_files(line).exits(code).json(), &run["json"], line);
    }
}
