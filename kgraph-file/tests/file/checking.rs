//! A check and a load agree, in every format.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, NamedVariant, UnknownKeys, Value};
use kgraph_file::{Diagnostic, Format, Input, Limits, Plain, Source};
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Debug, Mapping)]
#[kgraph(validate = Self::has_room)]
struct Network {
    room: u8,
    address: Option<IpAddr>,
    ports: BTreeSet<u16>,
    weights: BTreeMap<char, f32>,
    pair: (bool, char),
    graph: Hypergraph<Host, Link>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

impl Network {
    fn has_room(&mut self) -> Result<(), &'static str> {
        if self.ports.len() <= self.room.into() { Ok(()) } else { Err("too many ports") }
    }
}

#[derive(Debug, NamedVariant)]
enum Host {
    Router { name: String },
    Leaf,
}

#[derive(Debug, Mapping)]
struct Link {
    #[kgraph(default)]
    cost: i8,
}

const SOUND: &str = "
room: 2
address: null
ports: [1, 2]
weights: {a: 0.5, b: 2}
pair: [true, x]
graph:
  elements: [{id: 1, type: Node.Router, name: r}, {id: 2, type: Node.Leaf}, {id: 3, type: Edge, cost: 1}]
  incidence: [{src: 1, dst: 3, edgeOrder: 0}, {src: 3, dst: 2, edgeOrder: 0}]
";

const ODDMENTS: &[&str] = &[
    "null", "true", "0", "1", "2", "-1", "300", "1.5", "1.0e+300", "a", "ab", "'1'", "[]", "{}",
    "[1, 1]", "{a: 1}", "Edge",
];

/// Replaces, removes or adds a member at the end of a random way down.
fn mutate(value: &mut Value, way: &[Index], oddment: Value) {
    let Some((step, rest)) = way.split_first() else { return *value = oddment };
    match value {
        Value::Sequence(items) if !items.is_empty() => {
            let index = step.index(items.len());
            mutate(&mut items[index], rest, oddment);
        }
        Value::Mapping(map) => match map.keys().nth(step.index(map.len() + 1)).cloned() {
            Some(key) if oddment.is_null() && rest.is_empty() => drop(map.shift_remove(&key)),
            Some(key) => mutate(&mut map[&key], rest, oddment),
            None => drop(map.insert("novel".into(), oddment)),
        },
        _ => *value = oddment,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_file_loads_if_and_only_if_it_has_no_error(
        edits in prop::collection::vec((prop::collection::vec(any::<Index>(), 1..5), select(ODDMENTS)), 0..3),
    ) {
        let mut document: Value = kgraph_yaml::from_str(SOUND).unwrap();
        for (way, oddment) in &edits {
            mutate(&mut document, way, kgraph_yaml::from_str(oddment).unwrap());
        }
        for (format, name) in [(Format::Yaml, "a.yaml"), (Format::Json, "a.json"), (Format::MessagePack, "a.dat")] {
            let bytes = format.encode(&document, Limits::default()).unwrap();
            let input = Input::from_bytes(name, bytes, Limits::default()).unwrap();
            let found = Source::new(&input, Arc::new(Plain::<Network>::default())).check();
            let loads = input.load::<Network>().is_ok();
            prop_assert_eq!(loads, !found.iter().any(Diagnostic::is_error), "{} {}: {:?}", name, document, found);
            prop_assert!(loads || !edits.is_empty());
            prop_assert!(found.iter().all(|found| found.position.is_some()), "{}: {:?}", name, found);
        }
    }
}

#[test]
fn a_strict_load_names_each_unknown_key_at_its_line() {
    let text = format!("{SOUND}rom: 1\nprts: []\n");
    let input = Input::from_bytes("a.yaml", text.into(), Limits::default()).unwrap();
    input.load::<Network>().unwrap();
    let error = input.load_strict::<Network>().unwrap_err();
    let found: Vec<_> = error.diagnostics().iter().map(ToString::to_string).collect();
    assert!(found[0].contains("did you mean `room`? at line 10"), "{found:?}");
    assert!(found[1].contains("did you mean `ports`? at line 11"), "{found:?}");
}
