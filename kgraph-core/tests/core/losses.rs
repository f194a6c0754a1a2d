//! What would be lost in reading or writing is an error.

use std::collections::BTreeMap;

use kgraph_core::adapters::Serde;
use kgraph_core::graph::Hypergraph;
use kgraph_core::{Mapping, NamedVariant, Nullable, UnknownKeys};
use serde::{Deserialize, Serialize};

use crate::like_serde::{read, refused};
use crate::types::{Adhoc, Edge, Op};

fn write_error(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_err();
    kgraph_yaml::to_string(value).unwrap_err().message().to_owned()
}

#[test]
fn a_tail_cannot_be_written_without_its_tag() {
    let Op::Adhoc(named) = read("type: Adhoc.lanes") else { panic!() };
    assert!(write_error(&named).starts_with("`Adhoc` would lose its `tail` field"));
    assert_eq!(kgraph_yaml::to_string(&read::<Adhoc>("{}")).unwrap(), "{}\n");
}

#[test]
fn a_flattened_map_cannot_have_the_key_of_a_field_or_a_tag() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Switches {
        #[kgraph(alias = "label")]
        name: Option<u8>,
        #[kgraph(flatten)]
        others: BTreeMap<String, u8>,
    }
    #[derive(Debug, PartialEq, NamedVariant)]
    enum Kind {
        Payload(Switches),
        Fields {
            size: u8,
            #[kgraph(flatten)]
            switches: Switches,
        },
    }
    let with = |key: &str| Switches { name: None, others: [(key.to_owned(), 1)].into() };
    let clash = |key| format!("the key `{key}` of a flattened map is also a field's");

    for key in ["name", "label"] {
        assert_eq!(write_error(&with(key)), clash(key));
    }
    for key in ["name", "size", "type"] {
        assert_eq!(write_error(&Kind::Fields { size: 1, switches: with(key) }), clash(key));
    }
    assert_eq!(write_error(&Kind::Payload(with("type"))), clash("type"));
    assert_eq!(write_error(&Nullable(Some(with("is-null")))), clash("is-null"));
    let mut graph = Hypergraph::<Kind, Edge>::default();
    graph.add_node(Kind::Payload(with("id"))).unwrap();
    assert_eq!(write_error(&graph), clash("id"));

    // The key of another variant is free.
    let text = kgraph_yaml::to_string(&Kind::Payload(with("size"))).unwrap();
    assert_eq!(read::<Kind>(&text), Kind::Payload(with("size")));
}

#[test]
fn a_null_mapping_may_have_its_tag_and_no_more() {
    #[derive(Debug, PartialEq, Mapping)]
    struct Open {
        size: u8,
        #[kgraph(unknown)]
        rest: UnknownKeys,
    }

    assert_eq!(read::<Nullable<Edge>>("{type: Index, is-null: true}"), Nullable(None));
    let error = refused::<Nullable<Edge>>("{type: Index, index: 2, is-null: true}");
    assert!(error.contains("can have no other key than its tag"), "{error}");
    refused::<Nullable<Open>>("{is-null: true, size: 1}");
    refused::<Nullable<Open>>("{is-null: true, since: 2027}");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
struct Padding {
    #[serde(default, alias = "start")]
    before: u8,
    #[serde(skip_deserializing)]
    total: u8,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    cached: Option<u8>,
    #[serde(default)]
    note: serde_json::Value,
}

#[derive(Debug, PartialEq, Mapping)]
struct Window {
    #[kgraph(with = Serde)]
    padding: Vec<Padding>,
}

#[test]
fn a_struct_of_serdes_drops_no_key() {
    let text = "padding: [{start: 1}, {total: 1, befor: 2}]";
    let error = kgraph_yaml::from_str::<Window>(text).unwrap_err();
    assert_eq!(error.message(), "[1].befor: unknown key `befor`; did you mean `before`?");
    serde_json::from_str::<Window>(r#"{"padding": [{"befor": 2}]}"#).unwrap_err();
}

#[test]
fn a_struct_of_serdes_reads_what_it_writes() {
    let window: Window = kgraph_yaml::from_str("padding: [{start: 1, note: !Ref x}]").unwrap();
    assert_eq!(window.padding[0].note, "x");
    let text = kgraph_yaml::to_string(&window).unwrap();
    assert!(text.contains("kind: Padding") && text.contains("total: 0"), "{text}");
    assert_eq!(kgraph_yaml::from_str::<Window>(&text).unwrap(), window);

    let mut with_cache: Window = kgraph_yaml::from_str(&text).unwrap();
    with_cache.padding[0].cached = Some(2);
    let text = kgraph_yaml::to_string(&with_cache).unwrap();
    assert!(text.contains("cached: 2"), "{text}");
    assert_eq!(kgraph_yaml::from_str::<Window>(&text).unwrap(), window);
}
