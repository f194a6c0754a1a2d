//! Derived types in other formats, and within serde's flattened, untagged and tagged types.

use std::collections::BTreeMap;
use std::fmt::Debug;

use kgraph_core::adapters::Serde;
use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, NamedVariant, Nullable, UnknownKeys, Value};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

use crate::types::{Adapted, Conditional, Containers, Defaults, Edge, Keys, Listed, Op, OpenOp};
use crate::unknown_keys::Lenient;

trait Subject: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Subject for T {}

/// A value in each of the ways in which serde reads it from a buffer.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Uses<T> {
    first: u8,
    #[serde(flatten)]
    flattened: T,
    untagged: Untagged<T>,
    internal: Internal<T>,
    adjacent: Adjacent<T>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Other(u8),
    It(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t")]
enum Internal<T> {
    It(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Adjacent<T> {
    It(T),
}

#[track_caller]
fn works_everywhere<T: Subject>(yaml: &str) {
    let it = || kgraph_yaml::from_str::<T>(yaml).unwrap();
    let uses = Uses {
        first: 1,
        flattened: it(),
        untagged: Untagged::It(it()),
        internal: Internal::It(it()),
        adjacent: Adjacent::It(it()),
    };
    let same = |read: Uses<T>| assert_eq!(read, uses);
    same(kgraph_yaml::from_str(&kgraph_yaml::to_string(&uses).unwrap()).unwrap());
    same(serde_yaml::from_str(&serde_yaml::to_string(&uses).unwrap()).unwrap());
    same(serde_json::from_str(&serde_json::to_string(&uses).unwrap()).unwrap());
    same(rmp_serde::from_slice(&rmp_serde::to_vec_named(&uses).unwrap()).unwrap());
    same(kgraph_core::from_value(kgraph_core::to_value(&uses).unwrap()).unwrap());

    // With the keys reversed every tag is late, serde's too.
    let reversed = reversed(kgraph_core::to_value(&uses).unwrap());
    same(serde_json::from_str(&serde_json::to_string(&reversed).unwrap()).unwrap());

    assert_eq!(ron::from_str::<T>(&ron::to_string(&it()).unwrap()).unwrap(), it());
}

fn reversed(value: Value) -> Value {
    match value {
        Value::Sequence(items) => items.into_iter().map(reversed).collect(),
        Value::Mapping(map) => Value::Mapping(
            map.into_iter().rev().map(|(key, value)| (key, reversed(value))).collect(),
        ),
        scalar => scalar,
    }
}

#[test]
fn structs_work_wherever_serdes_do() {
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(flow, strict_strings)]
    struct All {
        #[kgraph(flatten)]
        keys: Keys,
        #[kgraph(block)]
        adapted: Adapted,
        containers: Containers,
        conditional: Conditional,
    }

    works_everywhere::<All>(
        "
        size: 1
        n: 2
        notes: [a]
        adapted: {required: true, maybe: 1, grid: [1], sorted: {10: Fast, 2: '2'}}
        conditional: {pointer: true, space: b}
        containers:
          pair: [1, a]
          array: [0.5]
          short: [-1]
          set: [a, b]
          flags: {true: 1}
          ports: {80: [1, Fast]}
          half: -.inf
          tiny: [0.3125, -0.0, .nan]
          number: -3
          any: {a: [1, 2.5, null, b]}
          unit: [null]
          pointer: {type: Literal.Pair, dataType: Pair, value: [1, true]}
          defaults: [{is-null: true}, {}]
        ",
    );
}

#[test]
fn enums_work_wherever_serdes_do() {
    works_everywhere::<Op>(
        "{type: Block, body: [{type: Adhoc.a.b}, {type: Edge.Index, index: 1}]}",
    );
    works_everywhere::<Op>("{type: Load, size: 1, n: 2}");
    works_everywhere::<OpenOp>("{type: Wait, cycles: 1}");
    works_everywhere::<OpenOp>("{type: New, since: [2027]}");
}

#[test]
fn the_cores_own_mappings_work_wherever_serdes_do() {
    works_everywhere::<Value>("{a: [1, {b: null}]}");
    works_everywhere::<Nullable<Defaults>>("{is-null: true}");
    works_everywhere::<Nullable<Defaults>>("{a: 1}");
    works_everywhere::<Hypergraph<Lenient, Edge>>(
        "
        elements:
          - {id: 1, type: Node.Wait, cycles: 4, note: kept}
          - {id: 2, type: Node.Fence}
          - {id: 3, type: Edge.Tile}
        incidence: {incidenceBySrc: {1: [3], 3: [2]}, incidenceByDst: {2: [3], 3: [1]}}
        since: 2027
        ",
    );
}

#[test]
fn a_flattened_type_takes_its_own_keys_and_leaves_the_rest() {
    #[derive(Debug, Deserialize)]
    struct Shared {
        #[serde(flatten)]
        defaults: Defaults,
        #[serde(flatten)]
        op: Op,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    let shared: Shared =
        serde_json::from_str(r#"{"index": 2, "x": 3, "b": 1, "type": "Edge.Index"}"#).unwrap();
    assert_eq!(shared.defaults, Defaults { a: Some(1) });
    assert_eq!(shared.op, Op::Edge(Edge::Index { index: 2 }));
    assert_eq!(shared.rest, [("x".into(), 3)].into());
}

#[test]
fn a_flattened_type_keeps_unknown_keys_if_it_would_alone() {
    #[derive(Debug, Deserialize, Serialize)]
    struct Outer<T> {
        name: char,
        #[serde(flatten)]
        inner: T,
    }

    let text = r#"{"name":"a","id":1,"type":"Nop","since":2027}"#;
    let outer: Outer<Listed> = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&outer).unwrap(), text);

    // A known variant keeps nothing, and the key may be another field's.
    let text = r#"{"name":"a","type":"Wait","cycles":1,"since":2027}"#;
    let outer: Outer<OpenOp> = serde_json::from_str(text).unwrap();
    assert_eq!(outer.inner, OpenOp::Wait { cycles: 1 });
}

#[test]
fn ron_shows_no_style_and_reads_its_struct_syntax_too() {
    #[derive(Debug, PartialEq, Deserialize, Serialize)]
    enum Foreign {
        Scaled(u8),
    }
    #[derive(Debug, PartialEq, Mapping)]
    #[kgraph(flow)]
    struct Tile<'a> {
        name: &'a str,
        sizes: Vec<u8>,
        origin: (u8, u8),
        #[kgraph(with = Serde)]
        foreign: Foreign,
        defaults: Defaults,
        #[kgraph(unknown)]
        rest: UnknownKeys,
    }

    let typed = r#"Tile(name: "a", sizes: [1], origin: [2, 3], foreign: Scaled(4), defaults: ())"#;
    let tile: Tile<'_> = ron::from_str(typed).unwrap();
    let written = r#"{"name":"a","sizes":[1],"origin":(2,3),"foreign":Scaled(4),"defaults":{}}"#;
    assert_eq!(ron::to_string(&tile).unwrap(), written);
    assert_eq!(ron::from_str::<Tile<'_>>(written).unwrap(), tile);
    assert_eq!(
        ron::from_str::<Op>(r#"(index: 1, type: "Edge.Index")"#).unwrap(),
        Op::Edge(Edge::Index { index: 1 })
    );
}

#[derive(Debug, PartialEq, NamedVariant)]
enum Late {
    Named {
        name: String,
    },
    Host {
        #[kgraph(with = Serde)]
        address: std::net::Ipv4Addr,
    },
}

#[test]
fn a_value_before_the_tag_is_not_taken_for_it() {
    let pairs = BTreeMap::from([("name", "Host"), ("type", "Named")]);
    let read =
        Late::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(pairs));
    assert_eq!(read.unwrap(), Late::Named { name: "Host".into() });
}

#[test]
fn a_value_before_the_tag_keeps_its_binary_form() {
    let host = Late::Host { address: [10, 0, 0, 1].into() };
    let value: Value = rmp_serde::from_slice(&rmp_serde::to_vec(&host).unwrap()).unwrap();
    let late = rmp_serde::to_vec(&reversed(value)).unwrap();
    assert_eq!(rmp_serde::from_slice::<Late>(&late).unwrap(), host);
}

#[test]
fn each_visitor_gets_a_tag_in_the_form_that_it_takes() {
    #[derive(Debug, PartialEq, Deserialize, Serialize)]
    enum Foreign {
        Scaled(u8),
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Tags {
        kept: Value,
        #[kgraph(with = Serde)]
        buffered: Untagged<Foreign>,
        #[kgraph(with = Serde)]
        dropped: serde_json::Value,
    }

    let text = "{kept: !!set [!A 1], buffered: !Scaled 2, dropped: !B 3}";
    let tags: Tags = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(tags.kept.to_string(), "!!set [!A 1]");
    assert_eq!(tags.buffered, Untagged::It(Foreign::Scaled(2)));
    assert_eq!(tags.dropped, 3);

    let value: Value = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(kgraph_core::from_value::<Tags>(value.clone()).unwrap(), tags);

    // A strict load wraps each visitor, and the question has to pass through the wrapper.

    #[derive(Debug, Mapping)]
    struct Buffered {
        #[kgraph(with = Serde)]
        pair: (Value, Untagged<Foreign>),
    }

    let yaml = kgraph_yaml::Deserializer::from_str("pair: [!!set [!A 1], !Scaled 2]");
    let strict: Buffered = kgraph_core::load_strict(yaml).unwrap();
    assert_eq!(strict.pair, (tags.kept, tags.buffered));
}

#[test]
fn counting_the_entries_for_a_binary_format_computes_no_key() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    static CALLS: AtomicUsize = AtomicUsize::new(0);

    fn doubled(size: &u32) -> u32 {
        CALLS.fetch_add(1, Ordering::Relaxed);
        2 * size
    }

    #[derive(kgraph_core::Mapping)]
    #[kgraph(computed(key = "twice", of = size, with = doubled))]
    struct Tile {
        size: u32,
        absent: Option<u32>,
        #[kgraph(flatten)]
        rest: std::collections::BTreeMap<String, u32>,
    }

    let rest = [("a".to_owned(), 1), ("b".to_owned(), 2)].into();
    let bytes = rmp_serde::to_vec(&Tile { size: 4, absent: None, rest }).unwrap();
    assert_eq!(CALLS.load(Ordering::Relaxed), 1);
    let read: serde_json::Value = rmp_serde::from_slice(&bytes).unwrap();
    assert_eq!(read, serde_json::json!({"size": 4, "twice": 8, "a": 1, "b": 2}));
}
