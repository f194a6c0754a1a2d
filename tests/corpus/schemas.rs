use serde_json::json;

use crate::run::kgraph;
use crate::{files, is_large, text};

#[test]
#[ignore = "needs ../shared"]
fn an_independent_validator_accepts_the_corpus_and_refuses_damage() {
    let kinds = [
        (
            "graph",
            files(&["rocroller/graphs", "rocroller/synthetic2026"], ".yaml", 73),
            "/mapper/connections",
        ),
        ("command", files(&["rocroller/commands"], ".yaml", 22), "/sync"),
        (
            "kernel",
            files(&["rocroller/assembly"], ".s", 6),
            "/amdhsa.kernels/0/.kernel_graph/control/elements/0/id",
        ),
        ("tensile", files(&["tensile", "tensile/lazy"], ".yaml", 22), "/library/rows/0/predicate"),
    ];
    for (kind, files, place) in kinds {
        let validator =
            jsonschema::validator_for(&kgraph(&format!("schema {kind}"), &[]).exits(0).json())
                .unwrap();
        for file in files.iter().filter(|file| !is_large(file)) {
            let value: kgraph_core::Value = kgraph_yaml::Options::new()
                .block_items_in_flow(true)
                .from_str(&text(file))
                .unwrap();
            let mut document = json!(value);
            assert_eq!(
                validator.validate(&document).map_err(|why| why.instance_path().to_string()),
                Ok(()),
                "{file:?}"
            );
            let place = if document.pointer(place).is_some() { place } else { "/library" };
            *document.pointer_mut(place).unwrap() = json!(1.5);
            assert!(!validator.is_valid(&document), "{file:?}");
        }
    }
}
