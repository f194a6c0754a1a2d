//! The strict load.

use std::fmt::Debug;

use kgraph_core::adapters::Serde;
use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, NamedVariant, Read, StrictError, Value, load_strict, load_strict_in};
use serde::{Deserialize, Serialize};

use crate::types::{Edge, Listed, OpenOp};

#[derive(Debug, PartialEq, NamedVariant)]
#[kgraph(keep_unknown_keys)]
enum Operation {
    Conv {
        #[kgraph(default)]
        groups: u8,
        version: Option<String>,
        window: Option<Window>,
    },
}

#[derive(Debug, PartialEq, Mapping)]
struct Window {
    #[kgraph(with = Serde)]
    padding: Vec<Padding>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Padding {
    #[serde(default, alias = "start")]
    before: u8,
}

type Graph = Hypergraph<Operation, Edge>;

fn graph(element: &str) -> String {
    format!("{{elements: [{{id: 1, type: Node.Conv}}, {element}], incidence: []}}")
}

fn from_yaml<'de, T: Read<'de>>(text: &'de str) -> Result<T, StrictError<kgraph_yaml::Error>> {
    load_strict(kgraph_yaml::Deserializer::from_str(text))
}

/// The message, which must be the same in each format.
#[track_caller]
fn refusal<T: for<'de> Read<'de> + Debug>(yaml: &str) -> String {
    let value: Value = kgraph_yaml::from_str(yaml).unwrap();
    let json = serde_json::to_string(&value).unwrap();
    let packed = rmp_serde::to_vec(&value).unwrap();
    let mut json = serde_json::Deserializer::from_str(&json);
    let mut packed = rmp_serde::Deserializer::from_read_ref(&packed);
    let others = [
        load_strict::<T, _>(&mut json).unwrap_err().to_string(),
        load_strict::<T, _>(&mut packed).unwrap_err().to_string(),
        load_strict::<T, _>(&value).unwrap_err().to_string(),
    ];
    let located = from_yaml::<T>(yaml).unwrap_err().to_string();
    let message = located.split_once(" at line 1 column ").unwrap().0.to_owned();
    assert_eq!(others, [&*message; 3]);
    message
}

#[test]
fn a_misspelt_key_of_an_element_is_refused_wherever_the_tag_stands() {
    for element in ["{id: 2, type: Node.Conv, grups: 8}", "{grups: 8, id: 2, type: Node.Conv}"] {
        kgraph_yaml::from_str::<Graph>(&graph(element)).unwrap();
        assert_eq!(
            refusal::<Graph>(&graph(element)),
            "elements[1].grups: unknown key `grups`; did you mean `groups`?"
        );
    }
    assert_eq!(
        refusal::<Graph>("{elements: [], incidence: [], nextindex: 4}"),
        "nextindex: unknown key `nextindex`; did you mean `nextIndex`?"
    );
}

#[test]
fn a_key_that_any_load_refuses_gets_its_path_in_every_format() {
    assert_eq!(
        refusal::<Graph>(&graph("{id: 2, type: Node.Conv, window: {pading: []}}")),
        "elements[1].window.pading: unknown key `pading`; did you mean `padding`?"
    );
}

#[test]
fn a_key_that_a_struct_of_serdes_would_drop_is_refused() {
    let element = "{id: 2, type: Node.Conv, window: {padding: [{start: 1}, {befor: 1}]}}";
    assert_eq!(
        refusal::<Graph>(&graph(element)),
        "elements[1].window.padding[1].befor: unknown key `befor`; did you mean `before`?"
    );
}

#[test]
fn in_yaml_each_unknown_key_has_its_line() {
    let text = "\
# Two are kept, and two are refused.
---
elements:
  - {id: 1, type: Node.Conv, window: {pading: []}}
  - {id: 2, type: Node.Conv, grups: 8}
  - {id: 3, type: Node.Conv, window: {padding: [], strid: 1}}
incidence: []
nextindex: 4
";
    let Err(StrictError::Unknown(all)) = from_yaml::<Graph>(text) else { panic!() };
    let lines: Vec<_> = all.iter().map(|unknown| unknown.location.unwrap().line()).collect();
    assert_eq!(lines, [4, 5, 6, 8], "{all:?}");
}

#[test]
fn unknown_variants_and_cases_are_refused() {
    assert_eq!(
        refusal::<OpenOp>("type: Wiat"),
        "type: unknown OpenOp `Wiat`; did you mean `Wait`?"
    );
    assert_eq!(
        refusal::<Listed>("{id: 1, type: Fence, scope: Wav}"),
        "scope: unknown Reach `Wav`; did you mean `Wave`?"
    );
}

#[test]
fn a_sound_document_loads_as_it_otherwise_would() {
    let text = graph("{version: 1.10, groups: '0x8', id: 2, type: Node.Conv}");
    let strict: Graph = from_yaml(&text).unwrap();
    assert_eq!(strict, kgraph_yaml::from_str(&text).unwrap());
    let conv = Operation::Conv { groups: 8, version: Some("1.10".into()), window: None };
    assert_eq!(strict.nodes().last().unwrap().1, &conv);
    assert_eq!(from_yaml::<Vec<&str>>("[borrowed]").unwrap(), ["borrowed"]);
}

#[test]
fn other_errors_are_the_formats_own() {
    for text in ["{id: 1, type: Fence, scope: [", "{id: 1, type: Nop, type: Nop}", "{id: a}"] {
        let Err(StrictError::Format(error)) = from_yaml::<Listed>(text) else { panic!("{text}") };
        assert_eq!(
            error.to_string(),
            kgraph_yaml::from_str::<Listed>(text).unwrap_err().to_string()
        );
    }
}

#[test]
fn a_context_is_passed_on() {
    #[derive(Debug, Mapping)]
    #[kgraph(context = u8, validate = Self::shift)]
    struct Lane {
        lane: u8,
    }
    impl Lane {
        fn shift(&mut self, by: &u8) -> Result<(), String> {
            self.lane += by;
            Ok(())
        }
    }

    let read: Lane = load_strict_in(kgraph_yaml::Deserializer::from_str("lane: 1"), &2).unwrap();
    assert_eq!(read.lane, 3);
}
