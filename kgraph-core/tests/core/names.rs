//! The names of variants: with dots, under a guard, and without their prefix.

use kgraph_core::{EnumCase, Mapping, NamedVariant};

use crate::{refusal, round_trip};

#[derive(Debug, Default, PartialEq, Mapping)]
struct Add {
    width: u8,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(names = ["arith.addi", "arith.addi.sat", "arith"])]
enum Arith {
    #[kgraph(rename = "arith.addi", impl_from)]
    Add(Add),
    #[kgraph(rename = "arith.addi.sat")]
    Saturating,
    #[kgraph(rename = "arith")]
    Other(Rare),
}

#[derive(Debug, PartialEq, NamedVariant)]
enum Rare {
    #[kgraph(rename = "ext.s")]
    Extend,
}

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(flow, names = ["func.return", "arith.addi", "arith.addi.sat", "arith"])]
enum Operation {
    #[kgraph(rename = "func.return")]
    Return,
    #[kgraph(flatten, impl_from)]
    Arith(Arith),
}

#[test]
fn a_name_may_hold_dots() {
    let operations = vec![
        Operation::Return,
        Operation::Arith(Arith::Add(Add { width: 8 })),
        Operation::Arith(Arith::Saturating),
        Operation::Arith(Arith::Other(Rare::Extend)),
    ];
    round_trip(
        &operations,
        "- {type: func.return}\n- {type: arith.addi, width: 8}\n- {type: arith.addi.sat}\n\
         - {type: arith.ext.s}\n",
    );
    let schema = serde_json::json!(kgraph_core::json_schema::<Vec<Operation>>());
    assert!(jsonschema::is_valid(&schema, &serde_json::json!(operations)));
    assert!(!jsonschema::is_valid(&schema, &serde_json::json!([{"type": "func_return"}])));
    assert_eq!(operations[1].name(), "arith.addi");
    assert!(refusal::<Operation>("type: func.retrun").contains("did you mean `func.return`?"));
}

#[test]
fn impl_from_converts_through_a_flattened_enum() {
    assert_eq!(Operation::from(Add::default()), Operation::Arith(Arith::Add(Add::default())));
    assert_eq!(Operation::from(Arith::Saturating), Operation::Arith(Arith::Saturating));
}

#[derive(Debug, NamedVariant)]
enum Forgetful {
    Builtin(Operation),
}

#[test]
fn a_forgotten_flatten_is_hinted_at() {
    assert_eq!(
        refusal::<Forgetful>("type: func.return"),
        "type: unknown name `func.return`; did you mean `Builtin.func.return`, or does the variant \
         `Builtin` lack `#[kgraph(flatten)]`? at line 1 column 7"
    );
}

#[test]
fn the_guard_of_names_takes_them_as_they_are_written() {
    #[derive(EnumCase)]
    #[kgraph(rename_all = "lowercase", names = ["low", "high"])]
    enum Level {
        #[kgraph(alias = "small")]
        Low,
        High,
    }

    assert_eq!(Level::NAMES, ["low", "high"]);
}
