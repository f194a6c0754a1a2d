//! Files that fit a release's schemas still load. `schemas/` holds what its `kgraph schema` printed.

use std::path::Path;

use kgraph_samples::run::kgraph;
use serde_json::{Value, json};

/// Version 0.2.0 dropped other keys beside `is-null: true`, and never wrote any. To refuse them is
/// a step in the changelog.
fn is_intended(found: &Value) -> bool {
    found["kind"] == "key-gone" && found["within"] == json!(["is-null: true"])
}

#[test]
fn no_kind_of_file_has_a_break() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/a456895/schemas");
    for kind in ["graph", "command", "expression", "kernel", "tensile", "logic", "mapping", "any"] {
        let old = folder.join(format!("{kind}.json.gz"));
        let has_nullables = matches!(kind, "graph" | "expression" | "kernel");
        let run = kgraph(&format!("schema {kind} --json --against"), &[&old]);
        let answer = run.exits(i32::from(has_nullables)).json();
        let breaks = answer["breaks"].as_array().unwrap();
        let unintended: Vec<_> = breaks.iter().filter(|found| !is_intended(found)).collect();
        assert!(unintended.is_empty(), "{kind}: {:#}", json!(unintended));
    }
}
