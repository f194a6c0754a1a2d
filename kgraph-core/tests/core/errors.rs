//! An error in a derived type has its kind, position and path.

use std::collections::BTreeMap;

use kgraph_core::{EnumCase, Mapping, NamedVariant};
use kgraph_yaml::ErrorKind;

use crate::{refusal, round_trip};

#[derive(Debug, PartialEq, NamedVariant)]
enum Op {
    Unroll { count: u32, name: String },
    Order { after: BTreeMap<u32, Vec<u32>> },
    Wait { cycles: u32 },
    Fence { scope: Reach },
    Nop,
}

#[derive(Debug, PartialEq, EnumCase)]
enum Reach {
    Workgroup,
}

#[derive(Debug, PartialEq, Mapping)]
struct Listed {
    id: u32,
    #[kgraph(flatten)]
    op: Op,
}

#[track_caller]
fn fault<T: serde::de::DeserializeOwned + std::fmt::Debug>(
    text: &str,
) -> (ErrorKind, usize, usize, String) {
    let error = kgraph_yaml::from_str::<T>(text).unwrap_err();
    let at = error.location().unwrap();
    (error.kind(), at.line(), at.column(), error.path().to_string())
}

#[test]
fn pitfall_2_a_tagged_enum_keeps_the_errors_position() {
    type Program = BTreeMap<String, Vec<Op>>;
    let first = "ops:\n  - type: Unroll\n    count: many\n    name: k\n";
    assert_eq!(fault::<Program>(first), (ErrorKind::InvalidType, 3, 12, "ops[0].count".into()));
    assert_eq!(
        refusal::<Program>(first),
        "ops[0].count: expected u32, found the string `many` at line 3 column 12"
    );
    let last = "ops:\n  - name: k\n    count: many\n    type: Unroll\n";
    assert_eq!(fault::<Program>(last), (ErrorKind::InvalidType, 3, 12, "ops[0].count".into()));
    assert_eq!(
        fault::<Listed>("count: -1\nid: 1\ntype: Unroll"),
        (ErrorKind::InvalidValue, 1, 8, "count".into())
    );
    assert_eq!(
        fault::<Vec<Op>>("- cycles: 1\n  type: Wiat"),
        (ErrorKind::UnknownName, 2, 9, "[0].type".into())
    );
    assert_eq!(
        fault::<Vec<Op>>("- type: Nop\n- cycles: 1"),
        (ErrorKind::MissingKey, 2, 3, "[1]".into())
    );
    assert_eq!(fault::<Vec<Op>>("- type: Wait\n"), (ErrorKind::MissingKey, 1, 3, "[0]".into()));
}

#[test]
fn pitfall_3_integer_keys_work_inside_a_tagged_enum() {
    let order = Op::Order { after: [(4, vec![9, 12])].into() };
    let json = r#"{"after": {"4": [9, 12]}, "type": "Order"}"#;
    assert_eq!(serde_json::from_str::<Op>(json).unwrap(), order);
    assert_eq!(kgraph_yaml::from_str::<Op>(json).unwrap(), order);
    assert_eq!(kgraph_yaml::from_str::<Op>("after: {4: [9, 12]}\ntype: Order").unwrap(), order);
}

#[test]
fn pitfall_4_wide_integers_survive_flatten() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Named<T> {
        name: String,
        #[kgraph(flatten)]
        lanes: Lanes<T>,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Lanes<T> {
        mask: T,
    }

    let text = "name: lanes\nmask: 18446744073709551617\n";
    round_trip(&Named { name: "lanes".into(), lanes: Lanes { mask: (1_u128 << 64) + 1 } }, text);
    assert_eq!(fault::<Named<u64>>(text), (ErrorKind::InvalidValue, 2, 7, "mask".into()));
    assert_eq!(
        refusal::<Named<u64>>(text),
        "mask: integer `18446744073709551617` is out of range for u64 at line 2 column 7"
    );
}

#[test]
fn pitfall_11_strict_keys_combine_with_flatten() {
    let text = "id: 7\ntype: Wait\ncycles: 2\n";
    round_trip(&Listed { id: 7, op: Op::Wait { cycles: 2 } }, text);
    assert_eq!(
        refusal::<Listed>(&format!("{text}cycels: 3")),
        "unknown key `cycels`; did you mean `cycles`? at line 4 column 1"
    );
    assert_eq!(fault::<Listed>("id: 7\ntype: Nop\nstray: 1").0, ErrorKind::UnknownKey);
}

#[test]
fn unknown_names_suggest_the_nearest() {
    assert_eq!(
        refusal::<Op>("type: Unrol"),
        "type: unknown name `Unrol`; did you mean `Unroll`? at line 1 column 7"
    );
    assert_eq!(
        refusal::<Op>("{type: Fence, scope: workgroup}"),
        "scope: unknown name `workgroup`; did you mean `Workgroup`? at line 1 column 22"
    );
}
