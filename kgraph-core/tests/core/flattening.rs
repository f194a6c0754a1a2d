//! Flattened maps and options, and enums that share a prefix with one that they flatten.

use std::collections::{BTreeMap, HashMap};

use kgraph_core::{Mapping, NamedVariant, UnknownKeys, search};

use crate::like_serde::{read, refused, rewritten};

#[derive(Debug, PartialEq, NamedVariant)]
enum Op {
    Wait { cycles: u8 },
}

#[derive(Debug, PartialEq, Mapping)]
struct Tile {
    rows: u8,
    columns: u8,
}

#[test]
fn a_flattened_map_takes_the_keys_that_nothing_else_does() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Node<T> {
        #[kgraph(flatten)]
        others: HashMap<String, T>,
        id: u8,
        #[kgraph(flatten)]
        op: Op,
    }

    let text = "{z: 1, cycles: 2, id: 3, a: 4, type: Wait}";
    assert_eq!(rewritten::<Node<u8>>(text), "{a: 4, z: 1, id: 3, type: Wait, cycles: 2}");
    assert_eq!(
        refused::<Node<u8>>("id: 1\ntype: Wait\ncycles: 2\nz: many"),
        "z: expected u8, found the string `many` at line 4 column 4"
    );
    let twice = kgraph_yaml::from_str::<Node<u8>>("{z: 1, z: 2, type: Wait}").unwrap_err();
    assert_eq!(twice.message(), "repeated key `z` (first on line 1)");

    let node = read::<Node<Tile>>("{id: 1, type: Wait, cycles: 2, a: {rows: 3, columns: 4}}");
    let mut rows = Vec::new();
    search::each(&node, |tile: &Tile, _| rows.push(tile.rows)).unwrap();
    assert_eq!(rows, [3]);
}

#[test]
fn a_flattened_map_goes_before_unknown_keys_and_may_have_numbers_as_keys() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Open {
        #[kgraph(unknown)]
        unknown: UnknownKeys,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Ports {
        #[kgraph(flatten)]
        open: Open,
        #[kgraph(flatten)]
        by_number: BTreeMap<u16, bool>,
    }

    assert_eq!(read::<Ports>("80: true").by_number, [(80, true)].into());
}

#[derive(Debug, PartialEq, Mapping)]
struct Optional<T> {
    #[kgraph(flatten)]
    tile: Option<T>,
    #[kgraph(flatten)]
    op: Option<Op>,
    #[kgraph(flatten)]
    others: BTreeMap<String, u8>,
}

#[test]
fn a_flattened_option_is_none_without_any_of_its_keys() {
    for text in ["{}", "{a: 1}", "{rows: 1, columns: 2, a: 3}", "{type: Wait, cycles: 1, a: 2}"] {
        assert_eq!(rewritten::<Optional<Tile>>(text), text);
    }
    let late = read::<Optional<Tile>>("{a: 1, cycles: 2, type: Wait}");
    assert_eq!((late.tile, late.op), (None, Some(Op::Wait { cycles: 2 })));
}

#[test]
fn a_flattened_option_with_some_of_its_keys_is_an_error() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Closed {
        #[kgraph(flatten)]
        tile: Option<Tile>,
        #[kgraph(flatten)]
        op: Option<Op>,
    }

    assert_eq!(refused::<Closed>("rows: 1"), "missing field `columns` at line 1 column 1");
    assert_eq!(refused::<Closed>("type: Wait"), "missing field `cycles` at line 1 column 1");
    assert_eq!(
        refused::<Closed>("rosw: 1"),
        "unknown key `rosw`; did you mean `rows`? at line 1 column 1"
    );
}

#[test]
fn a_key_id_is_in_order_outside_a_graph() {
    #[derive(Debug, Clone, PartialEq, Mapping)]
    struct Id {
        id: u8,
    }
    #[derive(Debug, Clone, PartialEq, Mapping)]
    struct Flattened {
        #[kgraph(flatten)]
        id: Id,
    }
    #[derive(Debug, Clone, PartialEq, Mapping)]
    #[kgraph(from = Id)]
    struct Converted {
        id: u8,
    }
    impl From<Id> for Converted {
        fn from(Id { id }: Id) -> Self {
            Self { id }
        }
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Holder {
        A(Flattened),
        B(Converted),
    }

    let text = "[{type: A, id: 1}, {type: B, id: 2}]";
    assert_eq!(rewritten::<Vec<Holder>>(text), text);
}

#[test]
fn variants_are_added_under_a_prefix_that_a_flattened_enum_has() {
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Transform {
        Tile,
        Split { parts: u8 },
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Builtin {
        Transform(Transform),
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum MyTransform {
        Swizzle { bits: u8 },
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Edge {
        Transform(MyTransform),
        #[kgraph(flatten)]
        Builtin(Builtin),
    }

    let text = "[{type: Transform.Swizzle, bits: 2}, {type: Transform.Split, parts: 3}]";
    assert_eq!(rewritten::<Vec<Edge>>(text), text);
    assert_eq!(
        read::<Edge>("type: Transform.Tile"),
        Edge::Builtin(Builtin::Transform(Transform::Tile))
    );
    assert!(refused::<Edge>("type: Transform.Swizle").contains("did you mean `Swizzle`?"));
    assert!(refused::<Edge>("type: Transform.Tlie").contains("did you mean `Tile`?"));
}

#[test]
fn strings_are_strict_in_a_flattened_type_and_in_a_payload() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(strict_strings)]
    struct Scale {
        mode: String,
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Step {
        Payload(Scale),
        Flattened {
            name: String,
            #[kgraph(flatten)]
            scale: Scale,
        },
    }

    for text in ["{type: Payload, mode: false}", "{mode: 1, type: Flattened, name: a}"] {
        kgraph_yaml::from_str::<Step>(text).unwrap_err();
        kgraph_core::from_value::<Step>(kgraph_yaml::from_str(text).unwrap()).unwrap_err();
    }
    assert_eq!(
        read::<Step>("{type: Payload, mode: '1'}"),
        Step::Payload(Scale { mode: "1".into() })
    );
    // The keys around it are not its own.
    kgraph_yaml::from_str::<Step>("{type: Flattened, name: 1, mode: a}").unwrap();
}
