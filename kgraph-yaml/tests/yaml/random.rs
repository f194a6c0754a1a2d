//! Random values and texts, beside other readers.

use std::process::Command;

use kgraph_core::ValueExt;
use kgraph_core::signal::{BLOCK, FLOW};
use kgraph_yaml::events::Event;
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value, from_str, to_string};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde::de::IgnoredAny;
use serde::{Serialize, Serializer};

use crate::pitfalls::LOOK_ALIKES;
use crate::{OWN, STRICT, seeded};

pub(crate) fn pieces(of: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(of), 0..most).prop_map(|pieces| pieces.concat())
}

fn strings() -> impl Strategy<Value = String> {
    const AWKWARD: &[&str] = &[
        "a",
        "b",
        "1",
        ".",
        "e",
        " ",
        "  ",
        "\n",
        "\t",
        "\r",
        ":",
        "#",
        "-",
        "?",
        ",",
        "[",
        "}",
        "'",
        "\"",
        "\\",
        "!",
        "&",
        "|",
        "é",
        "\u{85}",
        "\u{a0}",
        "\u{2028}",
        "\u{feff}",
        "\u{7f}",
        "\u{1f600}",
    ];
    prop_oneof![4 => pieces(AWKWARD, 7), 1 => prop::sample::select(&LOOK_ALIKES[..]).prop_map(String::from), 1 => any::<String>()]
}

fn values(
    keys: impl Strategy<Value = Value> + Clone + 'static,
    more: BoxedStrategy<Value>,
) -> impl Strategy<Value = Value> {
    let integers = (any::<i64>(), 0..64).prop_map(|(number, shift)| Value::from(number >> shift));
    let decimals = (any::<i32>(), 0..9)
        .prop_map(|(digits, places)| Value::from(f64::from(digits) / 10_f64.powi(places)));
    let scalars = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        integers,
        decimals,
        any::<f64>().prop_map(Value::from),
        text(),
        text(),
        more
    ];
    scalars.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::Sequence),
            prop::collection::vec((keys.clone(), inner), 0..4).prop_map(Value::from_entries),
        ]
    })
}

fn text() -> BoxedStrategy<Value> {
    strings().prop_map(Value::from).boxed()
}

/// What JSON can hold.
fn plain_values() -> BoxedStrategy<Value> {
    values(text(), text()).boxed()
}

struct Styled<T>(&'static str, T);

impl<T: Serialize> Serialize for Styled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(self.0, &self.1)
    }
}

/// A value in both block styles, in flow and as a block inside flow, each with what the text means.
fn in_each_style(value: Value) -> [(String, Value); 4] {
    let nested = to_string(&[Styled(FLOW, [Styled(BLOCK, &value)])]).unwrap();
    [
        (to_string(&value).unwrap(), value.clone()),
        (OWN.to_string(&value).unwrap(), value.clone()),
        (to_string(&Styled(FLOW, &value)).unwrap(), value.clone()),
        (nested, Value::Sequence(vec![Value::Sequence(vec![value])])),
    ]
}

fn rich_values() -> impl Strategy<Value = Value> {
    let tagged =
        ("[A-Za-z][a-z é%]{0,3}", plain_values()).prop_map(|(name, value)| value.with_tag(name));
    let bytes = any::<Vec<u8>>().prop_map(|bytes| Value::from_bytes(&bytes));
    let special = prop::sample::select(&[f64::NAN, f64::INFINITY, -0.0][..]).prop_map(Value::from);
    let more = prop_oneof![tagged, bytes, special, any::<i128>().prop_map(Value::from)].boxed();
    values(prop_oneof![plain_values(), more.clone()].boxed(), more)
}

const SYNTAX: &[&str] = &[
    "a", "b1", "2", "-3", " ", " ", "\n", "\n", "\n ", "\n  ", "- ", ": ", ":", "? ", ", ", ",",
    "[", "]", "{", "}", "'", "\"", " #", "&x ", "*x", "!t ", "|", "---", "\t",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn what_is_written_is_read_back_in_strict_mode(value in rich_values()) {
        for (text, value) in in_each_style(value) {
            prop_assert_eq!(STRICT.from_str::<Value>(&text).map_err(|why| why.to_string()), Ok(value), "{}", text);
        }
    }

    #[test]
    fn serde_yaml_and_json_agree_with_us(value in plain_values()) {
        for (ours, value) in in_each_style(value.clone()) {
            prop_assert_eq!(serde_yaml::from_str::<Value>(&ours).ok(), Some(value), "{}", ours);
        }
        let theirs = serde_yaml::to_string(&value).unwrap();
        // libyaml writes U+2028 as the line break that it is in YAML 1.1, and does not quote `<<`.
        prop_assert!(theirs.contains(['\u{2028}', '\u{2029}']) || theirs.contains("<<:") || from_str::<Value>(&theirs).ok().as_ref() == Some(&value), "{}", theirs);
        prop_assert_eq!(from_str::<Value>(&serde_json::to_string_pretty(&value).unwrap()).ok(), Some(value));
    }
}

proptest! {
    #![proptest_config(seeded(30_000))]

    /// Events take none of the parser's short cuts.
    #[test]
    fn short_cuts_change_nothing(text in pieces(SYNTAX, 12)) {
        fn scalars(value: &Value) -> usize {
            match value {
                Value::Sequence(items) => items.iter().map(scalars).sum(),
                Value::Mapping(map) => map.iter().map(|(key, value)| scalars(key) + scalars(value)).sum(),
                Value::Tagged(tagged) => scalars(&tagged.value),
                _ => 1,
            }
        }

        let mut count = 0;
        let valid = Options::new().events(&text, |event| count += usize::from(matches!(event, Event::Scalar { .. }))).is_ok();
        prop_assert_eq!(Deserializer::from_str(&text).documents::<IgnoredAny>().all(|document| document.is_ok()), valid);
        match Deserializer::from_str(&text).documents::<Value>().collect::<Result<Value, _>>() {
            Ok(documents) => prop_assert!(valid && (text.contains('*') || scalars(&documents) == count)),
            Err(why) => prop_assert!(!valid || why.kind() != kgraph_yaml::ErrorKind::Syntax),
        }
    }
}

/// Has another program turn a stream of our YAML into lines of JSON, and gives those beside the values.
fn read_by(program: &mut Command, name: &str) -> Vec<(Value, Value)> {
    let strategy = plain_values();
    let mut runner = TestRunner::new(seeded(1));
    let values = (0..3000).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let written = values.chain(LOOK_ALIKES.map(Value::from)).flat_map(in_each_style);
    // yaml-cpp reads serde_yaml's escape for U+0085 as a lone byte.
    let (texts, values): (Vec<_>, Vec<_>) =
        written.filter(|(text, _)| name != "yaml-cpp" || !text.contains(r"\N")).unzip();
    let documents = texts.iter().map(|text| format!("---\n{text}"));
    let file = format!("{}/{name}.yaml", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, documents.collect::<String>()).unwrap();
    let output = program.arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(read.len(), values.len());
    values.into_iter().zip(read).collect()
}

#[test]
#[ignore = "needs Python and PyYAML"]
fn pyyaml_reads_what_we_mean() {
    let script = "import json, sys, yaml\nfor it in yaml.safe_load_all(open(sys.argv[1], 'rb')): print(json.dumps(it))";
    read_by(Command::new("python3").args(["-c", script]), "pyyaml")
        .into_iter()
        .for_each(|(ours, theirs)| assert_eq!(ours, theirs));
}

#[test]
#[ignore = "needs a C++ compiler and yaml-cpp"]
fn yaml_cpp_reads_what_we_mean() {
    /// yaml-cpp gives a scalar's text, and leaves its type to the caller.
    fn as_text(value: Value) -> Value {
        match value {
            Value::Sequence(items) => items.into_iter().map(as_text).collect(),
            Value::Mapping(map) => {
                Value::Mapping(map.into_iter().map(|(key, value)| (key, as_text(value))).collect())
            }
            Value::Bool(_) | Value::Number(_) => to_string(&value).unwrap().trim_end().into(),
            other => other,
        }
    }

    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/yaml/to_json.cpp");
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/to_json");
    assert!(
        Command::new("c++").args([source, "-lyaml-cpp", "-o", program]).status().unwrap().success()
    );
    read_by(&mut Command::new(program), "yaml-cpp")
        .into_iter()
        .for_each(|(ours, theirs)| assert_eq!(as_text(ours), theirs));
}
