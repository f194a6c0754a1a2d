//! The reader, `conform` and the JSON Schema agree on what a type takes.

use std::fmt::Debug;

use kgraph_core::{
    EnumCase, Finding, Mapping, NumberExt, Read, Scalars, Value, conform, json_schema, load_strict,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::documents;
use crate::types::{Adapted, Conditional, Containers, Keys, Listed, Op, OpenOp, Wrapper};

trait Subject: for<'de> Read<'de> + DeserializeOwned + Serialize + Debug {}

impl<T: for<'de> Read<'de> + DeserializeOwned + Serialize + Debug> Subject for T {}

fn validator<T: Subject>() -> jsonschema::Validator {
    jsonschema::validator_for(&json!(json_schema::<T>())).unwrap()
}

/// What an editor hands to its validator: no tags, and keys as text.
fn as_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Tagged(tagged) => as_json(&tagged.value),
        Value::Sequence(items) => items.iter().map(as_json).collect(),
        Value::Mapping(map) => {
            let name = |key| match as_json(key) {
                serde_json::Value::String(text) => text,
                other => other.to_string(),
            };
            map.iter().map(|(key, value)| (name(key), as_json(value))).collect()
        }
        Value::Number(number) => serde_json::to_value(number).unwrap_or(json!(number.to_f64())),
        scalar => json!(scalar),
    }
}

fn what_is_read_is_accepted<T: Subject>() {
    let validator = validator::<T>();
    documents::for_each::<T>(|text| {
        let Ok(value) = kgraph_yaml::from_str::<Value>(text) else { return false };
        let findings = conform::<T>(&value, Scalars::Textual);
        let loads = kgraph_yaml::from_str::<T>(text).is_ok();
        assert_eq!(!findings.iter().any(Finding::is_error), loads, "{text}: {findings:?}");
        let strict = load_strict::<T, _>(kgraph_yaml::Deserializer::from_str(text));
        if strict.is_ok() {
            assert_eq!(findings, [], "{text}");
            assert!(validator.is_valid(&as_json(&value)), "{text}");
        }
        strict.is_ok()
    });
}

#[test]
fn what_the_reader_accepts_conform_and_the_schema_accept() {
    what_is_read_is_accepted::<Keys>();
    what_is_read_is_accepted::<Adapted>();
    what_is_read_is_accepted::<Containers>();
    what_is_read_is_accepted::<Listed>();
    what_is_read_is_accepted::<OpenOp>();
    what_is_read_is_accepted::<Conditional>();
    what_is_read_is_accepted::<Wrapper>();
}

/// The mapping without each of its keys in turn.
fn without_a_key(map: &kgraph_core::value::Mapping) -> impl Iterator<Item = Value> {
    map.iter().map(|(absent, _)| {
        let others = map.clone().into_iter().filter(|entry| entry.0 != *absent);
        Value::Mapping(others.collect())
    })
}

fn same_keys_are_required<T: Subject>() {
    let validator = validator::<T>();
    documents::for_each::<T>(|text| {
        if load_strict::<T, _>(kgraph_yaml::Deserializer::from_str(text)).is_err() {
            return false;
        }
        let Ok(Value::Mapping(map)) = kgraph_yaml::from_str(text) else { return false };
        for value in without_a_key(&map) {
            let read = Scalars::Textual.read::<T>(&value).is_ok();
            assert_eq!(conform::<T>(&value, Scalars::Textual).is_empty(), read, "{value}");
            assert_eq!(validator.is_valid(&as_json(&value)), read, "{value}");
        }
        true
    });
}

#[test]
fn all_three_require_the_same_keys() {
    same_keys_are_required::<Keys>();
    same_keys_are_required::<Adapted>();
    same_keys_are_required::<Listed>();
    same_keys_are_required::<Wrapper>();
}

/// What `conform` says of a document that the reader and the schema refuse too.
#[track_caller]
fn refused_by_all<T: Subject>(text: &str) -> Vec<String> {
    let value: Value = kgraph_yaml::from_str(text).unwrap();
    kgraph_yaml::from_str::<T>(text).unwrap_err();
    assert!(!validator::<T>().is_valid(&as_json(&value)));
    conform::<T>(&value, Scalars::Textual).iter().map(Finding::to_string).collect()
}

#[test]
fn a_key_is_required_with_an_alias_or_an_adapter() {
    assert_eq!(refused_by_all::<Keys>("size: 1"), ["missing key `itemCount`"]);
    assert_eq!(refused_by_all::<Adapted>("{grid: [], sorted: {}}"), ["missing key `required`"]);
}

#[test]
fn a_key_and_its_alias_exclude_each_other() {
    assert_eq!(
        refused_by_all::<Keys>("{size: 1, n: 1, name: a, label: b}"),
        ["label: the key `name` is given again, as `label`"]
    );
}

#[test]
fn null_is_an_empty_collection_and_no_more() {
    assert_eq!(refused_by_all::<Keys>("null"), ["missing key `size`", "missing key `itemCount`"]);
    assert_eq!(refused_by_all::<Vec<[u8; 1]>>("[null]"), ["[0]: expected 1 members, found 0"]);
}

#[test]
fn a_tag_that_is_a_collection_has_the_wrong_type() {
    assert_eq!(refused_by_all::<Op>("type: [Nop]"), ["type: expected a string, found a list"]);
}

#[test]
fn a_case_may_be_named_like_a_boolean() {
    #[derive(Debug, PartialEq, EnumCase)]
    enum Truth {
        True,
        Null,
    }
    #[derive(Debug, PartialEq, Mapping)]
    struct Test {
        is: Vec<Truth>,
    }

    let text = "is: [True, Null]";
    let value: Value = kgraph_yaml::from_str(text).unwrap();
    assert_eq!(kgraph_yaml::from_str::<Test>(text).unwrap().is, [Truth::True, Truth::Null]);
    assert_eq!(conform::<Test>(&value, Scalars::Textual), []);
    assert!(validator::<Test>().is_valid(&as_json(&value)));
}
