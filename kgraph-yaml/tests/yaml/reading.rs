//! What people type, and what they are told.

use std::collections::HashMap;

use kgraph_core::Path;
use kgraph_yaml::{Deserializer, Options, Value, from_str};

use crate::{refusal, shown};

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("a:\n\tb: 1", "a tab cannot indent in YAML; use spaces at line 2 column 1"),
        ("a:\n  - 1\n \t- 2", "a tab cannot indent"),
        ("a: b: c", "a mapping cannot start here"),
        (
            "a:\n    b: 1\n  c: 2",
            "indentation matches that of no collection before it at line 3 column 3",
        ),
        ("a: [1, 2\nb: 3", "a `[` or `{` is still open"),
        ("a: 'it\nb: 3", "a quote is still open"),
        ("a: {b: 1", "is it cut short?"),
        ("a: \"C:\\dir\"", "not a valid escape"),
        ("a: 1\nb:\u{a0}2\n", "a no-break space"),
        ("a: *b", "no anchor `&b`"),
        ("a: 1\nb\n", "expected `: ` after the key"),
        ("a: x\u{1b}y", "control character"),
        ("a: 1\n\u{feff}b: 2", "byte order mark"),
        ("a: 1\n---\nb: 2", "expected one document, but another starts at line 2 column 1"),
        ("a: [\n  - 1\n  - 2 ]", "cannot stand inside"),
    ] {
        assert!(refusal::<Value>(text).contains(cause), "{}", refusal::<Value>(text));
    }
    assert!(refusal::<u32>("010").contains("octal to YAML 1.1 and decimal to YAML 1.2"));
}

#[test]
fn harmless_liberties_are_taken() {
    assert_eq!(shown("a: [\n  1,\n]\nb: {\n  c: 2\n}"), "{a: [1], b: {c: 2}}");
    assert_eq!(
        from_str::<(u8, f32, bool, String, u8)>("['1', \"2\", 'true', 3, 007]").unwrap(),
        (1, 2.0, true, "3".into(), 7)
    );
    assert_eq!(from_str::<HashMap<String, Vec<u8>>>("a:\n").unwrap()["a"], [0; 0]);
    assert_eq!(from_str::<String>(r#""\ud83d\ude00""#).unwrap(), "\u{1f600}");
    assert_eq!(Deserializer::from_str("a\n\u{feff}--- b\n").documents::<String>().count(), 2);
}

#[test]
fn llvms_block_items_are_read_on_request() {
    let text = "strides:  [ \n    - { a: 1 }\n    - { b: 2 }, \n    - c\n    - d ]\nnext: 1";
    let value: Value = Options::new().block_items_in_flow(true).from_str(text).unwrap();
    assert_eq!(value.to_string(), "{strides: [[{a: 1}, {b: 2}], [c, d]], next: 1}");
}

#[test]
fn skipped_text_is_still_checked() {
    #[derive(Debug, serde::Deserialize)]
    struct Nothing {}

    let integers = "10, 200, 3000, ".repeat(9);
    assert!(from_str::<Nothing>(&format!("a: [{integers}1]")).is_ok());
    for fault in [", 1]", "1}", "1] x", "1", "*b]"] {
        assert!(from_str::<Nothing>(&format!("a: [{integers}{fault}")).is_err(), "{fault}");
    }
}

#[test]
fn paths_are_located_in_one_pass() {
    let paths =
        [Path::of("b").join(1).join("c"), Path::of("a"), Path::of("b"), Path::of("b").join(7)];
    let found = Options::new().locate("a: é\nb:\n- 0\n- {é: 1, c: 2}", &paths.each_ref());
    assert_eq!(
        found.iter().map(|at| (at.line(), at.column())).collect::<Vec<_>>(),
        [(4, 13), (1, 4), (2, 1), (2, 1)]
    );
}

#[test]
fn a_writer_gets_the_same_text_and_its_errors_come_back() {
    let value = vec![HashMap::from([("key", vec!["item"; 50])]); 500];
    let mut bytes = Vec::new();
    kgraph_yaml::to_writer(&mut bytes, &value).unwrap();
    assert_eq!(bytes, kgraph_yaml::to_string(&value).unwrap().into_bytes());
    let error = kgraph_yaml::to_writer(&mut [0; 100][..], &value).unwrap_err();
    assert_eq!(std::io::Error::from(error).kind(), std::io::ErrorKind::WriteZero);
}
