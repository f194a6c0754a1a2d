//! What YAML 1.2 forbids and the default reader takes.

use kgraph_core::signal;
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value};
use serde::de::{Deserialize, DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};

use crate::{STRICT, shown};

pub(crate) struct Case {
    pub(crate) text: &'static str,
    documents: &'static str,
    /// What YAML 1.2 wants, and at which lines and columns.
    wanted: &'static str,
    positions: &'static [(usize, usize)],
}

const fn case(
    text: &'static str,
    documents: &'static str,
    wanted: &'static str,
    positions: &'static [(usize, usize)],
) -> Case {
    Case { text, documents, wanted, positions }
}

const COMMENT: &str = "a space before the `#` of a comment";
const BRACKET: &str = "this line indented further, as a `[` or `{` is still open";
const QUOTE: &str = "this line indented further, as a quote is still open";
const ALIAS: &str = "a space between an alias and its `:`";
const VALUE: &str = "a space between this `:` and the value";
const DASH: &str = "quotes around a lone `-` inside `[ ]` or `{ }`";
const BLOCK: &str = "this `|` or `>` indented further than its key or dash";
const EMPTY: &str = "no more spaces on a block scalar's empty lines than before this comment";
const END: &str = "a line of `...` between a document and the next directive";
const FLOAT: &str = "quotes around this, or else it is a float that is out of range";

pub(crate) const LENIENT: &[Case] = &[
    case("DepthU: [8]#[8, 64]\n", "{DepthU: [8]}", COMMENT, &[(1, 12)]),
    case("- 'a'#b\n- [#c\n  1,#d\n  ]", "[a, [1]]", COMMENT, &[(1, 6), (2, 4), (3, 5)]),
    case("tiles: [\n64, 32,\n]", "{tiles: [64, 32]}", BRACKET, &[(2, 1), (3, 1)]),
    case("a:\n  b: {\n    c: 1\n }\n  d: 2", "{a: {b: {c: 1}, d: 2}}", BRACKET, &[(4, 2)]),
    case("- [a\nb, c]\n- d", "[[a b, c], d]", BRACKET, &[(2, 1)]),
    case("note: 'a\n\n  b\n\n'", "{note: a\nb\n}", QUOTE, &[(5, 1)]),
    case("- \"a\\\nb\n\tc\"", "[ab c]", QUOTE, &[(2, 1), (3, 2)]),
    case("arch: &a gfx942\n*a: 304", "{arch: gfx942, gfx942: 304}", ALIAS, &[(2, 3)]),
    case("- &a k\n- *a:\n  - 1\n- [*a: 2]", "[k, {k: [1]}, [{k: 2}]]", ALIAS, &[(2, 5), (4, 6)]),
    case("[&a k, {*a :1}, {b:[2]}]", "[k, {k: 1}, {b: [2]}]", VALUE, &[(1, 12), (1, 19)]),
    case("a: 1\n&b: 2", "{a: 1, null: 2}", "a space after the name of an anchor", &[(2, 3)]),
    case("signs: [+, -]", "{signs: [+, -]}", DASH, &[(1, 12)]),
    case("[?a\n : 1]", "[{a: 1}]", "a space after the `?` of a key", &[(1, 2)]),
    case("{?}", "{null: null}", "a space after the `?` of a key", &[(1, 2)]),
    case("a:\n|\n  text\nb: 1", "{a: text\n, b: 1}", BLOCK, &[(2, 1)]),
    case("a: >\n   \n # note\nb: 1", "{a: , b: 1}", EMPTY, &[(3, 2)]),
    case("a: 1\n%YAML 1.1\n--- 2", "{a: 1}, 2", END, &[(2, 1)]),
    case("!né x", "!né x", "a `%` escape for this character of a tag", &[(1, 3)]),
    case(
        "- 12e4567\n- -1e400 # c\n- '1e400'",
        "[12e4567, -1e400, 1e400]",
        FLOAT,
        &[(1, 3), (2, 3)],
    ),
];

fn read(text: &str, options: Options) -> kgraph_yaml::Result<Value> {
    Deserializer::from_str(text).with_options(options).documents::<Value>().collect()
}

fn listed(text: &str, options: Options) -> Vec<(String, (usize, usize))> {
    options.leniencies(text).iter().map(message_and_position).collect()
}

fn message_and_position(error: &kgraph_yaml::Error) -> (String, (usize, usize)) {
    let position = error.location().unwrap();
    (error.message().to_owned(), (position.line(), position.column()))
}

#[test]
fn each_is_read_by_default_and_listed_and_refused_in_strict_mode() {
    for Case { text, documents, wanted, positions } in LENIENT {
        let message = format!("YAML 1.2 wants {wanted}");
        let expected: Vec<_> =
            positions.iter().map(|&position| (message.clone(), position)).collect();
        for end in ["\n", "\r\n"] {
            let text = text.replace('\n', end);
            assert_eq!(read(&text, Options::new()).unwrap().to_string(), format!("[{documents}]"));
            assert_eq!(listed(&text, Options::new()), expected, "{text:?}");
            assert_eq!(listed(&text, STRICT), expected, "{text:?}");
            assert_eq!(message_and_position(&read(&text, STRICT).unwrap_err()), expected[0]);
        }
    }
}

#[test]
fn valid_yaml_keeps_its_meaning() {
    for (text, meaning) in [
        ("- &a 1\n- &a: 2\n- *a:", "[1, 2, 2]"),
        ("[a#b, -c, ?d, e:f]", "[a#b, -c, ?d, e:f]"),
        ("a: &b:c d", "{a: d}"),
        ("'a\n\u{feff}b'", "a \u{feff}b"),
        ("a\n%YAML 1.1", "a %YAML 1.1"),
    ] {
        assert_eq!(shown(text), meaning);
        assert_eq!(listed(text, Options::new()), []);
    }
}

#[test]
fn those_before_a_syntax_error_are_listed() {
    let found = listed("a: [1]#x\nb: @\nc: [1]#y", Options::new());
    assert_eq!(found, [(format!("YAML 1.2 wants {COMMENT}"), (1, 7))]);
}

/// Asks for a value as a newtype with the name of a signal.
struct Signalled(&'static str);

impl<'de> DeserializeSeed<'de> for Signalled {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_newtype_struct(self.0, self)
    }
}

impl<'de> Visitor<'de> for Signalled {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("any value")
    }

    fn visit_newtype_struct<D: serde::Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        Value::deserialize(from)
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    /// Sends the signal in place of the first value, and then passes the mapping.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        map.next_key::<IgnoredAny>()?.ok_or(A::Error::custom("no key"))?;
        let answer = map.next_value_seed(self)?;
        while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(answer)
    }
}

#[test]
fn strict_mode_takes_block_items_in_flow_from_the_caller_and_not_from_a_type() {
    let text = "a: [\n- 1\n- 2 ]";
    let read = |options| {
        let yaml = Deserializer::from_str(text).with_options(options);
        let value = Signalled(signal::BLOCK_ITEMS_IN_FLOW).deserialize(yaml);
        value.map(|value| value.to_string()).map_err(|error| error.location().unwrap().line())
    };
    assert_eq!(read(Options::new()), Ok("{a: [[1, 2]]}".into()));
    assert_eq!(read(STRICT), Err(2));
    assert_eq!(read(STRICT.block_items_in_flow(true)), Ok("{a: [[1, 2]]}".into()));
    let message = "YAML 1.2 wants no block item (`- `) inside `[ ]` or `{ }`";
    assert_eq!(listed(text, Options::new()), [(message.into(), (2, 1))]);
    assert_eq!(listed(text, Options::new().block_items_in_flow(true)), []);
}

#[test]
fn looking_ahead_takes_no_line_within_quotes_or_brackets_for_a_key() {
    let ahead = format!("{}type", signal::LOOK_AHEAD).leak();
    for before in [
        "a: 'x\ntype: Wrong\nb: c'",
        "a: it's\nb: \"x\ntype: Wrong\nc: d\"",
        "a: [it 's, 'x\ntype: Wrong\nb: c']",
        "a: {\ntype: Wrong\n}",
        "a: {\ntype: Wrong\n, b: 1}",
        "a: [\ntype: Wrong\nand\nmore]",
    ] {
        let text = format!("first: {}\n{before}\ntype: Right\nlast: 1\n", "x".repeat(3000));
        let yaml = Deserializer::from_str(&text);
        let found = serde::Deserializer::deserialize_map(yaml, Signalled(ahead));
        assert_eq!(found.unwrap(), Value::from("Right"), "{text}");
    }
}
