//! `conform` finds all that the reader would refuse, each fault at its own path.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use kgraph_core::adapters::{Serde, Text};
use kgraph_core::graph::Hypergraph;
use kgraph_core::{Describe, Mapping, NamedVariant, Scalar, Scalars, Value, conform};
use serde::de::DeserializeOwned;

#[derive(Debug, Clone, Scalar)]
#[kgraph(try_from = u8, into = u8)]
struct Even(u8);

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if number.is_multiple_of(2) { Ok(Self(number)) } else { Err("this is odd") }
    }
}

impl From<Even> for u8 {
    fn from(even: Even) -> Self {
        even.0
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
struct Foreign {
    count: u8,
}

#[derive(Debug, Mapping)]
#[kgraph(validate = Self::is_ordered)]
struct Span {
    start: u8,
    end: u8,
}

impl Span {
    fn is_ordered(&mut self) -> Result<(), &'static str> {
        if self.start <= self.end { Ok(()) } else { Err("it ends before it starts") }
    }
}

#[derive(Debug, NamedVariant)]
enum Step {
    Send { to: IpAddr, port: u16 },
    Wait(Span),
}

#[derive(Debug, Mapping)]
struct Task {
    letter: Option<char>,
}

#[derive(Debug, Mapping)]
struct Before {}

#[derive(Debug, Mapping)]
struct All {
    address: IpAddr,
    letter: char,
    single: f32,
    set: BTreeSet<u8>,
    #[kgraph(with = Text)]
    text: u8,
    #[kgraph(with = Serde)]
    foreign: Foreign,
    evens: Vec<Even>,
    pair: (u8, char),
    by_letter: BTreeMap<char, char>,
    steps: Vec<Step>,
    graph: Hypergraph<Task, Before>,
}

fn paths<T: Describe + DeserializeOwned>(text: &str) -> Vec<String> {
    let value: Value = kgraph_yaml::from_str(text).unwrap();
    conform::<T>(&value, Scalars::Textual).iter().map(|found| found.path.to_string()).collect()
}

#[test]
fn every_fault_is_found_at_once() {
    let text = "
address: nope
letter: ab
single: 1.0e+300
set: [1, 1]
text: many
foreign: {count: -1}
evens: [1, 2, 3]
pair: [1, ab]
by_letter: {a: bc, d: e, f: gh}
steps:
  - {port: -1, to: nope, type: Send}
  - {type: Wait, start: 2, end: 1}
graph:
  elements: [{id: 1, type: Node, letter: ab}, {id: 1, type: Node}, {id: 2, type: Edge}]
  incidence: [{src: 1, dst: 2, edgeOrder: 0}, {src: 2, dst: 9, edgeOrder: 0}]
";
    let expected = [
        "address",
        "letter",
        "single",
        "set",
        "text",
        "foreign.count",
        "evens[0]",
        "evens[2]",
        "pair[1]",
        "by_letter.a",
        "by_letter.f",
        "steps[0].to",
        "steps[0].port",
        "steps[1]",
        "graph.elements[0].letter",
        "graph.elements[1].id",
        "graph.incidence[1]",
    ];
    assert_eq!(paths::<All>(text), expected);
}

#[test]
fn a_fault_of_the_root_or_of_a_key_is_found() {
    assert_eq!(paths::<IpAddr>("nope"), [""]);
    assert_eq!(paths::<BTreeMap<char, u8>>("{ab: 1}").len(), 1);
    assert_eq!(paths::<BTreeMap<char, u8>>("{a: 1}"), [""; 0]);
}

#[test]
fn the_reader_gives_a_faulty_id_its_own_line() {
    let graph = "elements:\n  - {id: 1, type: Node}\n  - {id: 2, type: Edge}\n  - {id: 1, type: Node}\nincidence: []\n";
    let error = kgraph_yaml::from_str::<Hypergraph<Task, Before>>(graph).unwrap_err();
    assert_eq!(
        error.to_string(),
        "elements[2].id: the id 1 is already that of element 0 at line 4 column 10"
    );
    let nested = format!("# a list\n---\n- {}", graph.replace('\n', "\n  "));
    let error = kgraph_yaml::from_str::<Vec<Hypergraph<Task, Before>>>(&nested).unwrap_err();
    assert_eq!(error.path().to_string(), "[0].elements[2].id");
    assert_eq!(error.location().map(|at| (at.line(), at.column())), Some((6, 12)));

    let json = serde_json::to_string(&kgraph_yaml::from_str::<Value>(graph).unwrap()).unwrap();
    let error = serde_json::from_str::<Hypergraph<Task, Before>>(&json).unwrap_err();
    assert!(error.to_string().starts_with("elements[2].id: the id 1"), "{error}");
}

#[test]
fn a_missing_tag_is_not_blamed_on_another_key() {
    let error = serde_json::from_str::<Step>(r#"{"port": 1, "to": "::1"}"#).unwrap_err();
    assert!(error.to_string().starts_with("missing field `type`"), "{error}");
}
