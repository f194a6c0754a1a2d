//! The reader's and the writer's short cuts give what their general paths do.

use std::collections::BTreeMap;
use std::fmt::Debug;

use kgraph_yaml::{Value, from_str, to_string};
use proptest::prelude::*;
use serde::de::DeserializeOwned;

use crate::seeded;

/// `@` is where a scalar goes, and `>` where an indentation does.
const SETTINGS: [&str; 19] = [
    ">a: @\n>b: @\n",
    ">a:   @\r\n>b: @",
    ">a: @\n> more\n",
    ">a: @ # note\n\n>b: @\n...\n",
    ">a: @\r>b: @\n--x: @\n",
    ">{a: @, b: @}\n",
    ">{ a: @ ,\n> b: @,\r\n>  c: @ }",
    ">{a: @,\nb: @}\n",
    ">{a: @]\n",
    ">- @\n>- @\n",
    ">- @\n> - more\n",
    ">[@, @,@ ]\n",
    ">[@\n> more, ]",
    ">[@}\n",
    ">@: 1\n",
    ">- @ : 1\n",
    ">[@: 1, @ :2]\n",
    ">- @\n>  more: 1\n",
    ">a: @: 1\n",
];

/// Scalars that the short cuts take, and their nearest neighbours that they must not.
fn scalars() -> Vec<String> {
    let words = "0 7 07 1234567 12345678 -1 1_0 1.5 0.0 01.50 1. 1.5.2 1.5e3 9999999.9999999 \
                 1.12345678 0.1x true false truex fals falsey True null nullx no a a_b a-b a+b a#b \
                 a|b a\\b a:b a'b é aé";
    let long = [15, 16, 17, 47, 48, 49, 300].map(|length| "k".repeat(length));
    #[rustfmt::skip]
    let others = [
        "-0", "-07", "-1.5", "-0.0", "-.5", "-0.12345678901234567", "1.5e-3", "1.5e+3", "1.5e999",
        "$a", "_", "/a/{b}", ".a", "a b", "a  b:c", "''", "'a'", "'a''b'", "'a\\b'", "\"a b\"",
        "\"a\\tb\"", "\"a\"b", "\"1\"", "'a", "\"a\n      b\"",
    ];
    words.split_whitespace().chain(others).map(String::from).chain(long).collect()
}

#[derive(Debug, PartialEq, serde::Deserialize)]
enum Name {
    #[serde(rename = "a", alias = "a b", alias = "7")]
    Known,
    #[serde(other)]
    Other,
}

/// No short cut takes a node with an anchor, and an anchor changes no meaning.
#[track_caller]
fn assert_agrees<T: DeserializeOwned + PartialEq + Debug>(text: &str, anchored: &str) -> usize {
    let as_map = |text| from_str::<BTreeMap<String, T>>(text).map_err(|error| error.kind());
    let as_list = |text| from_str::<Vec<T>>(text).map_err(|error| error.kind());
    assert_eq!(as_map(text), as_map(anchored), "{text:?}");
    assert_eq!(as_list(text), as_list(anchored), "{text:?}");
    usize::from(as_map(text).is_ok() || as_list(text).is_ok())
}

#[test]
fn a_scalar_is_read_as_it_is_behind_an_anchor() {
    let mut read = 0;
    for scalar in scalars() {
        for setting in SETTINGS {
            // The indentations lie around the limits of the searches.
            for indent in [0, 1, 63, 64] {
                let setting = setting.replace('>', &" ".repeat(indent));
                let text = setting.replace('@', &scalar);
                let anchored = setting.replace('@', &format!("&x {scalar}"));
                read += assert_agrees::<Value>(&text, &anchored);
                read += assert_agrees::<u64>(&text, &anchored);
                read += assert_agrees::<f64>(&text, &anchored);
                read += assert_agrees::<bool>(&text, &anchored);
                read += assert_agrees::<String>(&text, &anchored);
                read += assert_agrees::<Option<Name>>(&text, &anchored);
            }
        }
    }
    assert!(read > 4000, "{read}");
}

#[test]
fn a_tagged_node_is_read_as_it_is_with_an_anchor() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Any {
        Tag(Value),
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(untagged)]
    enum Buffered {
        Any(Any),
    }

    #[rustfmt::skip]
    let others = [
        "", " ", " [1]", " [1]: 2", " {a: 1}", " a: 1", " - 1", " *x", " !Tag a", " |\n    a", "  a", "\ta",
        "\n", "\na", "\na: 1", "\n- 1", "\n  a", "\n  a: 1", "\n  - 1", "\n  [1]", "\n  !Tag a", "\r\n  a",
    ];
    let contents = scalars().into_iter().map(|scalar| format!(" {scalar}"));
    let mut read = 0;
    for content in contents.chain(others.map(String::from)) {
        for setting in SETTINGS.map(|setting| setting.replace('>', "")) {
            let text = setting.replace('@', &format!("!Tag{content}"));
            let anchored = setting.replace('@', &format!("&y !Tag{content}"));
            read += assert_agrees::<Value>(&text, &anchored);
            read += assert_agrees::<Any>(&text, &anchored);
            read += assert_agrees::<Buffered>(&text, &anchored);
            read += assert_agrees::<serde_json::Value>(&text, &anchored);
        }
    }
    assert!(read > 1000, "{read}");
}

#[test]
fn a_list_states_its_exact_length_or_none() {
    use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};

    struct Hint;

    impl<'de> Visitor<'de> for Hint {
        type Value = Option<usize>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let hint = list.size_hint();
            while list.next_element::<IgnoredAny>()?.is_some() {
                assert_eq!(list.size_hint(), None);
            }
            Ok(hint)
        }
    }

    let hint =
        |text: &str| kgraph_yaml::Deserializer::from_str(text).deserialize_seq(Hint).unwrap();
    for length in 1..30 {
        let text = format!("[{}]", vec!["7"; length].join(", "));
        assert_eq!(hint(&text), (9..=21).contains(&length).then_some(length));
    }
    let ending_in = |end: &str| hint(&format!("[1000000, 2000000, 3000000, {end}]"));
    assert_eq!(ending_in("-1.5,2 3"), Some(5));
    for end in ["", "1,", "1, ", "[2, 3]", "'1, 2'", "# 2, 3\n 4"] {
        assert_eq!(ending_in(end), None, "{end}");
    }
}

#[test]
fn a_key_is_read_as_it_is_behind_an_anchor() {
    for key in scalars() {
        for setting in [
            "a: 1\n@: 2\n",
            "{@: 1}",
            "{b: 1, @: 2}",
            "@: 1\n@: 2\n",
            "a: 1\n@: 2\n<<: {@: 3, b: 4}\n",
            "x: {b: 1,\n  @: 2}\ny: 3",
        ] {
            let read = |key: &str| from_str::<Value>(&setting.replace('@', key)).ok();
            assert_eq!(read(&key), read(&format!("&x {key}")), "{key} in {setting:?}");
        }
    }
}

#[test]
fn a_word_of_any_length_is_written_plain_unless_a_part_needs_quotes() {
    for length in 1..70 {
        let word = "k".repeat(length);
        assert_eq!(to_string(&word).unwrap(), format!("{word}\n"));
        for index in 0..length {
            for part in ["\n", " \n", ": ", " #", " ", "\t", "\u{9f}", "é"] {
                let mut text = word.clone();
                text.replace_range(index..=index, part);
                assert_eq!(to_string(&text).unwrap(), serde_yaml::to_string(&text).unwrap());
            }
        }
    }
}

#[test]
fn collections_of_any_length_keep_their_members() {
    for length in [0, 1, 127, 128, 129, 255, 256, 257, 600] {
        let map: BTreeMap<_, _> = (0..length).map(|key| (key, vec![key; key % 3])).collect();
        let value = (1, (0..length).collect::<Vec<_>>(), map, 2);
        let read: Value = from_str(&to_string(&value).unwrap()).unwrap();
        assert_eq!(read, kgraph_yaml::to_value(&value).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    /// Rust's own `Debug` gives the shortest digits, and in this range no exponent.
    #[test]
    fn a_float_gets_its_shortest_digits(digits in 1..10_u64.pow(16), kept in 0..16_u32, places in 0..12) {
        let number: f64 = format!("{}e-{places}", digits / 10_u64.pow(kept)).parse().unwrap();
        for number in [number, number.next_up(), -number] {
            let written = to_string(&number).unwrap();
            prop_assert_eq!(from_str::<f64>(&written).unwrap().to_bits(), number.to_bits());
            if (1e-4..1e15).contains(&number.abs()) {
                prop_assert_eq!(written.len(), format!("{number:?}\n").len());
            }
        }
    }
}
