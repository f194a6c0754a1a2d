//! When two keys are one, and how a path names a key.

use std::collections::BTreeMap;

use kgraph_core::Path;
use kgraph_yaml::{ErrorKind, Options, Value, from_str};

use crate::{refusal, shown};

const LAST_STANDS: Options = Options::new().repeated_keys(true);

const TWINS: &[(&str, &str)] = &[
    ("true", "True"),
    ("1", "0x1"),
    ("+1", "!!int '1'"),
    ("0", "-0"),
    ("-8", "-0o10"),
    ("1.0", "10e-1"),
    (".nan", ".NaN"),
    ("~", "null"),
    ("a", "\"\\x61\""),
    ("'1'", "!!str 1"),
    ("18446744073709551616", "0x10000000000000000"),
    ("[1, a]", "[0x1,'a']"),
    ("{a: 1, b: 2}", "{b: 2, a: 1}"),
    ("!t 1", "!t 0x1"),
    ("!!binary aGk=", "!!binary 'aG k='"),
];

const STRANGERS: &[(&str, &str)] =
    &[("1", "'1'"), ("1", "1.0"), ("~", "''"), ("!t a", "a"), ("[1]", "['1']"), ("[1]", "'[1]'")];

fn values(value: &Value) -> String {
    value.as_mapping().unwrap().iter().map(|(_, value)| value.to_string()).collect()
}

/// Texts in which `first: x` gives way to `second: y`.
fn overrides(first: &str, second: &str) -> [String; 5] {
    [
        format!("{{<<: {{{first}: x}}, {second}: y}}"),
        format!("{{{second}: y, <<: {{{first}: x}}}}"),
        format!("{{<<: [{{{second}: y}}, {{{first}: x}}]}}"),
        format!("{{<<: {{<<: {{{first}: x}}, {second}: y}}}}"),
        format!("<<:\n  - &a {{{second}: y}}\n  - <<: *a\n    {first}: x"),
    ]
}

#[test]
fn keys_of_one_value_are_one_key() {
    for (first, second) in TWINS.iter().flat_map(|&(one, other)| [(one, other), (other, one)]) {
        for text in overrides(first, second) {
            assert_eq!(values(&from_str(&text).unwrap()), "y", "{text}");
        }
        let text = format!("{first}: x\nother: z\n{second}: y");
        assert_eq!(values(&LAST_STANDS.from_str(&text).unwrap()), "yz", "{text}");
        let error = from_str::<Value>(&text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::RepeatedKey, "{text}");
        assert!(error.to_string().ends_with("(first on line 1) at line 3 column 1"), "{error}");
        assert_eq!(repeats(&text), [error.to_string()]);
    }
}

#[test]
fn keys_of_two_values_are_two_keys() {
    for (first, second) in STRANGERS {
        let text = format!("{first}: x\n{second}: y");
        assert_eq!(values(&from_str(&text).unwrap()), "xy", "{text}");
        assert_eq!(values(&LAST_STANDS.from_str(&text).unwrap()), "xy", "{text}");
        assert_eq!(values(&from_str(&overrides(first, second)[0]).unwrap()), "xy", "{text}");
        assert_eq!(repeats(&text), [""; 0]);
    }
}

#[test]
fn a_type_whose_keys_are_strings_compares_their_text() {
    let read = |text: &str| {
        let map: BTreeMap<String, char> = LAST_STANDS.from_str(text).unwrap();
        map.into_values().collect::<String>()
    };
    assert_eq!(read("{0x1: x, 1: y}"), "xy");
    assert_eq!(read("{<<: {True: x}, true: y}"), "xy");
    assert_eq!(read("{1: x, '1': y}"), "y");
    for text in overrides("1", "'1'") {
        assert_eq!(read(&text), "y", "{text}");
    }
}

#[test]
fn a_type_whose_keys_are_numbers_compares_those() {
    for (first, second) in [("16", "0x10"), ("16", "'16'"), ("'0x10'", "16")] {
        let text = format!("{{{first}: x, {second}: y}}");
        assert_eq!(LAST_STANDS.from_str(&text).ok(), Some(BTreeMap::from([(16_u8, 'y')])));
        assert_eq!(
            from_str::<BTreeMap<u8, char>>(&text).unwrap_err().kind(),
            ErrorKind::RepeatedKey
        );
        for text in overrides(first, second) {
            assert_eq!(from_str(&text).ok(), Some(BTreeMap::from([(16_u8, 'y')])), "{text}");
        }
    }
}

#[test]
fn a_merged_mapping_may_not_repeat_a_key_either() {
    let text = "<<:\n  a: 1\n  a: 2";
    assert_eq!(refusal::<Value>(text), "repeated key `a` (first on line 2) at line 3 column 3");
    assert_eq!(LAST_STANDS.from_str::<Value>(text).unwrap().to_string(), "{a: 2}");
    assert_eq!(shown("a: &a {true: y}\nb: {<<: *a, True: q}"), "{a: {true: y}, b: {true: q}}");
}

#[test]
fn a_merge_key_merges_however_it_is_written() {
    for key in ["&k <<", "!!merge <<", "? <<\n  ", "*m "] {
        assert_eq!(shown(&format!("- &m <<\n- {key}: {{a: 1}}")), "[<<, {a: 1}]", "{key}");
    }
}

fn repeats(text: &str) -> Vec<String> {
    Options::new().repeats(text).iter().map(ToString::to_string).collect()
}

#[test]
fn every_repeat_is_listed() {
    let text =
        "a: &m {b: 1, b: 2}\nc: [*m, {<<: *m, <<: *m, b: 3}]\na: 4\na: 5\n---\n- x:\n  x:\n  - @";
    assert_eq!(
        repeats(text),
        [
            "a: repeated key `b` (first on line 1) at line 1 column 14",
            "repeated key `a` (first on line 1) at line 3 column 1",
            "repeated key `a` (first on line 1) at line 4 column 1",
            "[0]: repeated key `x` (first on line 6) at line 7 column 3",
        ]
    );
    assert_eq!(repeats(text)[0], refusal::<Value>(text));
    assert_eq!(repeats(&"a: 1\n".repeat(50_000)).len(), 49_999);
}

#[test]
fn a_long_key_is_whole_in_a_path_and_cut_in_a_message() {
    let key = "k".repeat(200);
    let text = format!("{key}: {{a: 1, a: 2}}");
    let read = from_str::<Value>(&text).unwrap_err();
    for error in [&read, &Options::new().repeats(&text)[0]] {
        assert_eq!(error.path(), &Path::new(key.as_str()));
        assert!(error.to_string().starts_with(&format!("{}...: repeated", &key[..80])), "{error}");
    }
}

#[test]
fn a_key_is_located_as_written_and_by_its_value() {
    let paths = ["0x10", "16", "True", "true", "null", "[1, 2]"].map(Path::new);
    let found = Options::new().locate("0x10: a\nTrue: b\n~: c\n[1,2]: d", &paths.each_ref());
    let positions: Vec<_> = found.iter().map(|at| (at.line(), at.column())).collect();
    assert_eq!(positions, [(1, 7), (1, 7), (2, 7), (2, 7), (3, 4), (4, 8)]);
}
