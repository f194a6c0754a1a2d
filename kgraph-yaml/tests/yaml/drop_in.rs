//! One program, built against serde_yaml and against this crate, has to give the same answers.

use std::collections::BTreeMap;

use kgraph_core::ValueExt;
use kgraph_yaml::ext::DeserializerExt;
use serde::{Deserialize, Serialize};

use crate::with_both;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

#[test]
fn indexing_reads_and_writes() {
    with_both! {
        let mut value: yaml::Value = yaml::from_str("{a: [1, 2], 7: x, t: !Tag {k: [3]}}").unwrap();
        value["a"][0] = "one".into();
        value["new"]["deep"] = vec![1.5, 2.5].into();
        value[7] = true.into();
        value["t"]["k"][0] = 4.into();
        value["a"].as_sequence_mut().unwrap().push(yaml::Value::Sequence(yaml::Sequence::new()));
        *value.get_mut("a".to_owned()).unwrap().get_mut(1).unwrap() = yaml::Value::Null;
        let key = yaml::Value::from("a");
        let missing = [value.get("b").is_none(), value["a"].get(9).is_none(), value[0][0].is_null()];
        (json(&value), json(&value[&key]), missing, value["t"].as_mapping().unwrap().len())
    }
}

#[test]
#[should_panic(expected = "this value cannot have a member `a`")]
fn a_scalar_is_not_overwritten_by_indexing() {
    kgraph_yaml::Value::from(1)["a"] = 2.into();
}

#[test]
fn a_mapping_has_the_same_methods() {
    with_both! {
        let mut map = yaml::Mapping::new();
        for (number, key) in ["a", "b", "c", "d", "e"].into_iter().enumerate() {
            map.insert(key.into(), number.into());
        }
        let removed = [map.insert("a".into(), 9.into()), map.remove("b"), map.shift_remove("c")];
        map.entry("a".into()).and_modify(|value| *value = "seen".into()).or_insert(0.into());
        map.entry("f".into()).or_insert_with(|| 5.into());
        map.extend([("g".into(), 6.into()), ("e".into(), 7.into())]);
        map.retain(|key, _| key.as_str() != Some("d"));
        map["g"] = map["f"].clone();
        for (_, value) in &mut map {
            *value = vec![value.clone()].into();
        }
        let keys: Vec<_> = map.keys().collect();
        let read: yaml::Mapping = yaml::from_str(&yaml::to_string(&map).unwrap()).unwrap();
        (json(&removed), json(&keys), map.contains_key("d"), read == map, json(&yaml::Value::Mapping(map)))
    }
}

#[test]
fn values_compare_with_plain_types() {
    with_both! {
        let values: Vec<yaml::Value> =
            yaml::from_str("[~, true, 1, -1, 1.0, 0.5, '1', a, !Tag a, []]").unwrap();
        let mut answers = Vec::new();
        for value in &values {
            answers.push([
                *value == true, value == 1, value == -1_i64, value == 1_usize, value == 1.0,
                value == 0.5_f32, value == "a", *value == "1",
            ]);
        }
        answers
    }
}

#[test]
fn values_tell_their_kind() {
    with_both! {
        let values: Vec<yaml::Value> =
            yaml::from_str("[~, true, 1, -1, 1.0, 0.5, '1', a, [], {}]").unwrap();
        let mut answers = Vec::new();
        for value in &values {
            answers.push(vec![
                value.is_bool(), value.is_number(),
                value.is_i64(), value.is_u64(), value.is_f64(), value.is_string(),
                value.is_sequence(), value.is_mapping(), value.as_null().is_some(),
                *value < values[2],
            ]);
        }
        let number: yaml::Number = "0x10".parse().unwrap();
        (answers, number.as_i64(), number.as_f64(), ".inf".parse::<yaml::Number>().unwrap().is_infinite())
    }
}

#[test]
fn the_order_of_values_agrees_with_their_equality() {
    let text = "[-1, 0, 1, -.inf, -1.5, -0.0, 0.0, 0.5, 1.0, .inf, .nan, {a: 1, b: 2}, {b: 2, a: 1}, {b: 3, a: 1}]";
    let values: Vec<kgraph_yaml::Value> = kgraph_yaml::from_str(text).unwrap();
    assert!(values.is_sorted_by(|left, right| left.cmp(right).is_le()));
    for left in &values {
        for right in &values {
            assert_eq!(left.cmp(right).is_eq(), left == right, "{left} and {right}");
        }
    }
}

#[test]
fn merging_a_built_value() {
    with_both! {
        let text = r#"[{"x": 1, "<<": [{"x": 2, "y": 2}, {"y": 3, "z": {"<<": {"w": 4}}}]}]"#;
        let mut value: yaml::Value = serde_json::from_str(text).unwrap();
        value.apply_merge().unwrap();
        let refused = [r#"{"<<": 1}"#, r#"{"<<": [[{}]]}"#]
            .map(|text| serde_json::from_str::<yaml::Value>(text).unwrap().apply_merge().is_err());
        (json(&value), refused)
    }
    let text = r#"{"<<": [{"<<": {"a": 1, "b": 1}, "a": 2}, {"b": 3}]}"#;
    let mut value: kgraph_yaml::Value = serde_json::from_str(text).unwrap();
    value.apply_merge().unwrap();
    assert_eq!(value.to_string(), "{a: 2, b: 1}");
}

#[test]
fn a_program_may_do_its_own_merging() {
    with_both! {
        #[derive(Serialize, Deserialize)]
        struct Service {
            #[serde(rename = "<<")]
            base: Option<BTreeMap<String, u8>>,
            port: u8,
        }
        let service: Service = yaml::from_str("<<: {port: 1, lanes: 2}\nport: 3").unwrap();
        let includes: yaml::Value = yaml::from_str("<<: [!include a.yaml, b]\nport: 3").unwrap();
        (json(&service), json(&includes))
    }
}

#[test]
fn a_float_may_have_leading_zeros() {
    with_both! {
        yaml::from_str::<Vec<f64>>("[00, 08, 010, -010]").unwrap()
    }
}

#[test]
fn a_programs_own_constructor_is_not_hidden() {
    with_both! {
        trait New {
            fn new(message: &str) -> Self;
        }
        impl New for yaml::Error {
            fn new(message: &str) -> Self {
                serde::de::Error::custom(message)
            }
        }
        let yaml::value::Serializer = yaml::value::Serializer;
        yaml::Error::new("mine").to_string()
    }
}

#[test]
fn converting_to_and_from_values() {
    with_both! {
        fn doubled(number: u8) -> yaml::Result<Vec<u8>> {
            let value = yaml::to_value([number, number])?;
            let list: Vec<u16> = yaml::from_value(value)?;
            yaml::value::from_value(yaml::value::to_value([list[0] + list[1]])?)
        }
        let tagged: yaml::value::TaggedValue = yaml::from_str("!Ref x").unwrap();
        let named = [tagged.tag == "Ref", tagged.tag == "!Ref", tagged.tag == yaml::value::Tag::new("!Ref")];
        (doubled(2).ok(), doubled(200).ok(), named, yaml::to_string(&tagged).unwrap())
    }
    let error = kgraph_yaml::from_value::<Vec<u8>>(vec![300].into()).unwrap_err();
    assert_eq!(error.path().to_string(), "[0]");
    assert_eq!(error.kind(), kgraph_yaml::ErrorKind::InvalidValue);
}

#[test]
fn one_error_serves_values_and_text() {
    with_both! {
        fn read(value: yaml::Value) -> yaml::Result<u8> {
            yaml::from_value(value)
        }
        fn merged(mut value: yaml::Value) -> yaml::Result<u8> {
            let merged: yaml::Result<()> = value.apply_merge();
            merged.and_then(|()| u8::deserialize(&value))
        }
        (read(7.into()).ok(), read(700.into()).ok(), merged(7.into()).ok())
    }
}

#[test]
fn patterns_take_a_value_apart() {
    with_both! {
        use yaml::Value;
        use yaml::value::{Tag, TaggedValue};

        fn outline(value: &Value) -> String {
            match value {
                Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => json(value),
                Value::Sequence(items) => items.iter().map(outline).collect(),
                Value::Mapping(mapping) => mapping.values().map(outline).collect(),
                Value::Tagged(tagged) => {
                    let TaggedValue { tag, value } = &**tagged;
                    format!("{tag}({})", outline(value))
                }
            }
        }
        let value = yaml::from_str("{a: [1, x], b: !Ref {c: true}}").unwrap();
        outline(&Value::Tagged(Box::new(TaggedValue { tag: Tag::new("Top"), value })))
    }
}

#[test]
fn removing_a_key_moves_the_last_by_either_way() {
    with_both! {
        let mut by_pattern: yaml::Value = yaml::from_str("{a: 1, b: 2, c: 3, d: 4}").unwrap();
        let mut by_method = by_pattern.clone();
        if let yaml::Value::Mapping(mapping) = &mut by_pattern {
            mapping.remove("a");
        }
        by_method.as_mapping_mut().unwrap().remove("a");
        (json(&by_pattern), json(&by_method))
    }
}

#[test]
fn values_and_errors_print_alike() {
    with_both! {
        let text = "{a: [~, true, 1.5, x], 2: !Ref {}, false: .nan, [1]: -.inf}";
        let value: yaml::Value = yaml::from_str(text).unwrap();
        let numbers = [f64::NAN, f64::INFINITY, -f64::INFINITY].map(yaml::Number::from);
        let error = <yaml::Error as serde::de::Error>::custom("no \"luck\"");
        (format!("{value:?} {value:#?} {error:?}"), numbers.map(|number| number.to_string()))
    }
    let error = kgraph_yaml::from_str::<Vec<u8>>("[1, x]").unwrap_err();
    let expected = r#"Error("[1]: expected u8, found the string `x`", line: 1, column: 5)"#;
    assert_eq!(format!("{error:?}"), expected);
}

#[test]
fn a_version_needs_no_quotes() {
    with_both! {
        ["1.0.0", "10.0.0.1", "1.0", "1.2.3-4"].map(|text| yaml::to_string(text).unwrap())
    }
}

#[test]
fn binary_data_is_a_tagged_string() {
    let value: kgraph_yaml::Value = kgraph_yaml::from_str("!!binary aG k=").unwrap();
    let kgraph_yaml::Value::Tagged(tagged) = &value else { panic!("{value:?}") };
    assert!(tagged.tag == "!!binary" && tagged.value == "aGk=");
    assert_eq!(value.to_bytes().unwrap(), b"hi");
    assert_eq!(json(&value), "[104,105]");
    assert_eq!(kgraph_yaml::from_value::<kgraph_yaml::Value>(value.clone()).unwrap(), value);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Point,
    Boxed(Option<Box<Shape>>),
    Pair(u8, Vec<Shape>),
    Named { inner: Vec<Shape> },
}

#[test]
fn writing_a_stream() {
    with_both! {
        let mut stream = yaml::Serializer::new(Vec::new());
        BTreeMap::from([("a", 1)]).serialize(&mut stream).unwrap();
        ("---", [(); 0]).serialize(&mut stream).unwrap();
        Some(1.5).serialize(&mut stream).unwrap();
        Shape::Named { inner: vec![] }.serialize(&mut stream).unwrap();
        String::from_utf8(stream.into_inner().unwrap()).unwrap()
    }
}

#[test]
fn a_document_that_fails_leaves_nothing_in_the_stream() {
    let deep = (0..400).fold(kgraph_yaml::Value::Null, |inner, _| vec![inner].into());
    let mut stream = kgraph_yaml::Serializer::new(Vec::new());
    assert!(deep.serialize(&mut stream).is_err());
    [1].serialize(&mut stream).unwrap();
    assert_eq!(stream.into_inner().unwrap(), b"- 1\n");
}

#[test]
fn iterating_over_documents_in_any_order() {
    for text in ["", "# note", "1", "---\n--- 2\n...\n", "--- 1\n--- [x]\n--- &a 3\n--- x\n"] {
        with_both! {
            let documents: Vec<_> = yaml::Deserializer::from_reader(text.as_bytes()).collect();
            let read = documents.into_iter().rev().map(Option::<u8>::deserialize);
            let line = |error: yaml::Error| error.location().unwrap().line();
            read.map(|number| number.map_err(line)).collect::<Vec<_>>()
        }
    }
}

#[test]
fn a_stream_ends_with_its_first_syntax_error() {
    let read = |stream: kgraph_yaml::Deserializer<'_>| -> Vec<bool> {
        stream.map(|document| u8::deserialize(document).is_ok()).collect()
    };
    assert_eq!(read(kgraph_yaml::Deserializer::from_str("--- 1\n--- ]\n--- 3")), [true, false]);
    assert_eq!(read(kgraph_yaml::Deserializer::from_str("1\n...\n%YAML 9\n--- 3")), [true, false]);
    assert_eq!(read(kgraph_yaml::Deserializer::from_slice(b"\xff")), [false]);

    let mut stream = kgraph_yaml::Deserializer::from_str("--- header\n--- 1\n--- 2");
    stream.next();
    assert_eq!(stream.documents().collect::<Result<Vec<u8>, _>>().unwrap(), [1, 2]);
}

#[test]
fn enums_as_mappings_of_one_entry() {
    let nested = || vec![Shape::Point, Shape::Boxed(Some(Box::new(Shape::Pair(1, vec![]))))];
    with_both! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        struct Shapes {
            #[serde(with = "yaml::with::singleton_map")]
            outermost: Option<Shape>,
            #[serde(with = "yaml::with::singleton_map_recursive")]
            all: BTreeMap<u8, (Shape, Shape)>,
        }
        let shapes = Shapes {
            outermost: Some(Shape::Pair(2, vec![Shape::Boxed(None)])),
            all: [(1, (Shape::Named { inner: nested() }, Shape::Pair(3, nested())))].into(),
        };
        let text = yaml::to_string(&shapes).unwrap();
        assert_eq!(yaml::from_str::<Shapes>(&text).unwrap(), shapes);
        assert_eq!(yaml::from_value::<Shapes>(yaml::to_value(&shapes).unwrap()).unwrap(), shapes);
        text
    }
}
