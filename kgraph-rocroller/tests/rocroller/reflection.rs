use kgraph_core::description::Shape;
use kgraph_core::{Describe, EnumCase, Mapping, NamedVariant, json_schema};
use kgraph_rocroller::control::{ForLoopOp, Operation, TensorContraction};
use kgraph_rocroller::coordinates::Dimension;
use kgraph_rocroller::expression::ExprKind;
use kgraph_rocroller::{KernelGraph, Literal, ScaleMode, command};
use serde_json::json;

use crate::samples;

#[test]
fn names_and_keys_are_constants() {
    assert_eq!(
        (ForLoopOp::NAME, ForLoopOp::KEYS),
        ("ForLoopOp", &["loopName", "condition", "conditionStr"][..])
    );
    assert_eq!(ScaleMode::NAMES[..2], ["None", "SingleScale"]);
    let counts = [
        Operation::NAMES,
        Dimension::NAMES,
        ExprKind::NAMES,
        Literal::NAMES,
        command::Operation::NAMES,
        command::xop::XOp::NAMES,
    ];
    assert_eq!(counts.map(<[_]>::len), [31, 26, 50, 20, 15, 14]);
    let contraction = Operation::from(TensorContraction::default());
    assert_eq!(contraction.payload(), Some(&TensorContraction::default()));
    assert_eq!(contraction.payload::<ForLoopOp>(), None);
}

#[test]
fn descriptions_have_the_doc_comments() {
    let Shape::Struct(fields) = ForLoopOp::describe().shape else { panic!() };
    assert_eq!((fields[1].key, fields[1].doc), ("condition", "The condition."));
}

#[test]
fn the_schema_accepts_a_graph_and_refuses_damage() {
    let validator = jsonschema::validator_for(&json!(json_schema::<KernelGraph>())).unwrap();
    let graph = json!(samples::gemm());
    assert!(validator.is_valid(&graph));
    for (place, damage) in [
        ("/control/elements/1/valueCount", json!("many")),
        ("/control/elements/2/condition/lhs/tag", json!([])),
        ("/control/elements/2", json!({ "id": 3, "type": "Node.ForLoopOp" })),
        ("/coordinates/elements/1/sizes/0", json!(0.5)),
        ("/mapper", json!({})),
    ] {
        let mut damaged = graph.clone();
        *damaged.pointer_mut(place).unwrap() = damage;
        assert!(!validator.is_valid(&damaged), "{place}");
    }
}
