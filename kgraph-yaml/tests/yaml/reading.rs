//! What people type, and what they are told.

use std::collections::HashMap;

use kgraph_core::Path;
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, ErrorKind, Options, Value, from_str};

use crate::{refusal, shown};

#[test]
fn mistakes_are_named() {
    let tab = "a tab cannot indent in YAML; use spaces";
    let bracket = "a `[` or `{` is still open: close it, or add a comma";
    let quote = "a quote is still open: close it before this line";
    let no_mapping = "a mapping cannot start here; check the indentation, or quote the value";
    for (text, message, position) in [
        ("a:\n\tb: 1", tab, (2, 1)),
        ("a:\n  - 1\n \t- 2", tab, (3, 2)),
        ("a: [\n\t1]", tab, (2, 2)),
        ("a: b: c", no_mapping, (1, 5)),
        (
            "a:\n    b: 1\n  c: 2",
            "this line's indentation matches that of no collection before it",
            (3, 3),
        ),
        ("a: [1, 2\nb: 3", bracket, (2, 1)),
        ("a:\n  b: {c: 'd'\n  e: 3", bracket, (3, 3)),
        ("a: [1,\n---", "the document ends while a `[` or `{` is still open", (2, 1)),
        ("a: 'it\nb: 3", quote, (2, 1)),
        ("a: 'it\nb: 3\n", quote, (2, 1)),
        ("a: 'it\nb: 3\nc: 'd'", quote, (2, 1)),
        ("a: {b: 1", "the text ends where `,` or `}` should be; is it cut short?", (1, 9)),
        (
            "a: \"C:\\dir\"",
            "not a valid escape; for a backslash, write two or use single quotes",
            (1, 7),
        ),
        (
            "a: 1\nb:\u{a0}2\n",
            "expected `: ` after the key before the line ends; \
             a no-break space (U+00A0) stands near here, in place of a space",
            (2, 5),
        ),
        ("a: *b", "no anchor `&b` comes before this alias", (1, 4)),
        ("*b: a", "no anchor `&b` comes before this alias", (1, 1)),
        ("a: 1\nb\n", "expected `: ` after the key before the line ends", (2, 2)),
        (
            "a: x\u{1b}y",
            "the control character '\\u{1b}' must be escaped, within double quotes",
            (1, 5),
        ),
        (
            "a: 1\n\u{feff}b: 2",
            "a byte order mark within a document; were two files joined?",
            (2, 1),
        ),
        ("a: 1\n---\nb: 2", "expected one document, but another starts", (2, 1)),
        ("a: [\n  - 1\n  - 2 ]", "a block item (`- `) cannot stand inside `[ ]` or `{ }`", (2, 3)),
    ] {
        let error = crate::OWN.from_str::<Value>(text).unwrap_err();
        let at = error.location().unwrap();
        assert_eq!((error.message(), (at.line(), at.column())), (message, position), "{text:?}");
    }
    assert_eq!(
        refusal::<u32>("010"),
        "integer `010` is octal to YAML 1.1 and decimal to YAML 1.2; drop the zero, or write `0o` \
         at line 1 column 1"
    );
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
    let joined = Deserializer::from_str("a\n\u{feff}--- b\n").documents::<String>();
    assert_eq!(joined.map(Result::unwrap).collect::<Vec<_>>(), ["a", "b"]);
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
        let text = format!("a: [{integers}{fault}");
        let skipped = from_str::<Nothing>(&text).unwrap_err();
        let read = from_str::<Value>(&text).unwrap_err();
        assert_eq!((skipped.kind(), skipped.location()), (ErrorKind::Syntax, read.location()));
    }
}

#[test]
fn a_later_syntax_error_goes_first_unless_the_reading_stops_at_once() {
    let kind = |options: Options| options.from_str::<Vec<u8>>("- many\n- [1").unwrap_err().kind();
    assert_eq!(kind(Options::new()), ErrorKind::Syntax);
    assert_eq!(kind(Options::new().stop_at_first_error(true)), ErrorKind::InvalidType);
}

#[test]
fn paths_are_located_in_one_pass() {
    let paths =
        [Path::new("b").join(1).join("c"), Path::new("a"), Path::new("b"), Path::new("b").join(7)];
    let found = Options::new().locate("a: é\nb:\n- 0\n- {é: 1, c: 2}", &paths.each_ref());
    assert_eq!(
        found.iter().map(|at| (at.line(), at.column())).collect::<Vec<_>>(),
        [(4, 13), (1, 4), (2, 1), (2, 1)]
    );
}

#[test]
fn paths_are_located_in_any_document() {
    let path = Path::new("a");
    let paths = [(2, &path), (0, &path), (3, &path), (2, &Path::default())];
    let found = Options::new().locate_in_stream("a: 1\n--- [2]\n---\nb: 3\na:  4", &paths);
    let positions: Vec<_> = found.iter().map(|at| (at.line(), at.column())).collect();
    assert_eq!(positions, [(5, 5), (1, 4), (1, 1), (4, 1)]);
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
