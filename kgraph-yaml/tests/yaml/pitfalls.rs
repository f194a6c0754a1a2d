//! Faults that users of other serializers have reported.

use std::collections::{BTreeMap, HashMap};

use kgraph_yaml::{ErrorKind, Options, Value, from_slice, from_str, to_string};
use serde::Deserialize;

use crate::{refusal, shown};

pub(crate) const LOOK_ALIKES: [&str; 30] = [
    "no",
    "On",
    "1e3",
    "0x10",
    "~",
    "12:30",
    "",
    "y",
    "NULL",
    "0o7",
    "017",
    "1_000",
    "0b1",
    "+.5",
    "-.inf",
    ".NaN",
    "2001-12-14",
    "2001-12-14 21:59:43.10 -5",
    "190:20:30.15",
    "=",
    "<<",
    "- a",
    "a: b",
    "a #b",
    " a",
    "a ",
    "---",
    "...",
    "*a",
    "%a",
];

#[test]
fn pitfall_5_strings_stay_strings() {
    for text in LOOK_ALIKES {
        let value = BTreeMap::from([(text, [text])]);
        assert_eq!(crate::OWN.to_string(&value).unwrap(), format!("'{text}':\n  - '{text}'\n"));
        // No reader in use takes `y` for a boolean, and serde_yaml leaves it plain.
        if text != "y" {
            assert_eq!(to_string(&value).unwrap(), format!("'{text}':\n- '{text}'\n"));
        }
    }
    assert_eq!(to_string(&["gfx942", "0 Size 1", "a:b"]).unwrap(), "- gfx942\n- 0 Size 1\n- a:b\n");
    assert_eq!(from_str::<Value>("no").unwrap(), Value::from("no"));
}

#[test]
fn pitfall_6_floats_keep_their_type_and_digits() {
    let doubles = [3.0, 1e-7, 1e21, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 5e-324];
    assert_eq!(
        to_string(&doubles).unwrap().replace("\n- ", " "),
        "- 3.0 1.0e-7 1.0e+21 -0.0 .inf -.inf .nan 5.0e-324\n"
    );
    assert_eq!(to_string(&0.1_f32).unwrap(), "0.1\n");
    // By way of an f64, these digits would round to the next f32.
    assert_eq!(from_str::<f32>("7.038531e-26").unwrap().to_bits(), 7.038531e-26_f32.to_bits());
    assert!(from_str::<f64>("-0").unwrap().is_sign_negative());
    assert_eq!(refusal::<f32>("1e39"), "`1e39` is out of range for f32 at line 1 column 1");
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    waves: u8,
    lds: bool,
}

#[test]
fn pitfall_7_merge_keys_nest() {
    let text = "base: &base {waves: 4, lds: true}\nwide: &wide {<<: *base, waves: 8}\npick: {<<: *wide, lds: false}\n";
    assert_eq!(
        from_str::<HashMap<String, Tuning>>(text).unwrap()["pick"],
        Tuning { waves: 8, lds: false }
    );
    assert_eq!(
        shown(text),
        "{base: {waves: 4, lds: true}, wide: {lds: true, waves: 8}, pick: {waves: 8, lds: false}}"
    );
    assert_eq!(shown("a: 0\n<<: [{a: 1, b: 1}, {b: 2, c: 2}]\nd: 3"), "{a: 0, b: 1, c: 2, d: 3}");
    assert_eq!(shown("- &a {<<: {x: 1}}\n- [*a, {'<<': 2}]"), "[{x: 1}, [{x: 1}, {<<: 2}]]");
    assert_eq!(
        refusal::<Value>("{<<: {a: 1}, b: 1, b: 2}"),
        "repeated key `b` (first on line 1) at line 1 column 20"
    );
    assert_eq!(
        refusal::<Value>("<<: [{}, 1]"),
        "`<<` merges a mapping or a list of mappings; quote it for an ordinary key at line 1 column 10"
    );
}

#[test]
fn pitfall_8_marks_and_line_ends_change_nothing() {
    for end in ["\r\n", "\r"] {
        let text = format!("\u{feff}- m: 16{end}  k: 4{end}");
        assert_eq!(shown(&text), "[{m: 16, k: 4}]");
        assert!(refusal::<Vec<HashMap<String, bool>>>(&text).ends_with("line 1 column 6"));
        assert!(
            refusal::<Vec<HashMap<String, u8>>>(&text.replace('4', "x"))
                .ends_with("line 2 column 6")
        );
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(from_slice::<Value>(&utf16).unwrap(), from_str::<Value>(&text).unwrap());
        assert!(
            from_slice::<Value>(&utf16[2..])
                .unwrap_err()
                .to_string()
                .contains("UTF-16 with no byte order mark")
        );
    }
    assert_eq!(
        from_slice::<Value>(b"a: 1\nb: caf\xe9").unwrap_err().to_string(),
        "these bytes are not valid UTF-8 at line 2 column 7"
    );
}

#[test]
fn pitfall_9_a_repeated_key_is_refused_with_both_lines() {
    #[derive(Debug, Deserialize)]
    struct Split {
        depth: u8,
    }

    let text = "depth: 16\nsplit: 2\ndepth: 32\n";
    let message = "repeated key `depth` (first on line 1) at line 3 column 1";
    assert_eq!(
        [refusal::<Split>(text), refusal::<HashMap<String, u8>>(text), refusal::<Value>(text)],
        [message; 3]
    );
    let accepting = Options::new().repeated_keys(true);
    assert_eq!(accepting.from_str::<Split>(text).unwrap().depth, 32);
    assert_eq!(accepting.from_str::<Value>(text).unwrap().to_string(), "{depth: 32, split: 2}");

    assert_eq!(
        refusal::<HashMap<u8, u8>>("{16: 0, '0x10': 1}"),
        "repeated key `0x10` (first on line 1) at line 1 column 9"
    );
    assert_eq!(
        refusal::<HashMap<String, u8>>("{1: 0, '1': 1}"),
        "repeated key `1` (first on line 1) at line 1 column 8"
    );
    assert_eq!(from_str::<HashMap<String, u8>>("{16: 0, 0x10: 1}").unwrap().len(), 2);
    assert_eq!(shown("{1: 0, '1': 1}"), "{1: 0, 1: 1}");
    let many: String = (0..100).chain([70]).map(|key| format!("k{key}: 0\n")).collect();
    assert_eq!(
        refusal::<Value>(&many),
        "repeated key `k70` (first on line 71) at line 101 column 1"
    );
    // Ascending numbers are taken as new without a search.
    for (more, first) in [(&[70][..], 71), (&[99], 100), (&[200, 150, 300, 300], 103)] {
        let many: String =
            (0..100).chain(more.iter().copied()).map(|key| format!("{key}: 0\n")).collect();
        for refusal in [refusal::<Value>(&many), refusal::<HashMap<u16, u8>>(&many)] {
            assert!(refusal.contains(&format!("first on line {first})")), "{refusal}");
        }
    }
}

#[test]
fn pitfall_13_limits_spare_honest_files() {
    let aliases = format!("- &a {{waves: 32, lds: true}}\n{}", "- *a\n".repeat(5000));
    assert_eq!(from_str::<Vec<Tuning>>(&aliases).unwrap().len(), 5001);
    assert_eq!(from_str::<Vec<u8>>(&"- 1\n".repeat(1_000_000)).unwrap().len(), 1_000_000);
    for (open, close) in
        [("[", "]"), ("{a: ", "}"), ("- ", ""), ("? ", ""), ("!t [", "]"), ("{<<: ", "}")]
    {
        let nested = |depth| {
            from_str::<Value>(&format!("{}{{}}{}", open.repeat(depth), close.repeat(depth)))
        };
        assert!(nested(256).is_ok(), "{open}");
        assert_eq!(nested(100_000).unwrap_err().kind(), ErrorKind::DepthLimit, "{open}");
    }
    let deep = (0..400).fold(Value::Null, |inner, _| Value::Sequence(vec![inner]));
    assert_eq!(to_string(&deep).unwrap_err().kind(), ErrorKind::DepthLimit);
    for bomb in ["[*A, *A, *A, *A]", "{<<: [*A, *A, *A, *A]}"] {
        let levels: String = (1..40)
            .map(|level| format!("- &a{level} {}\n", bomb.replace('A', &format!("a{}", level - 1))))
            .collect();
        let error = from_str::<Value>(&format!("- &a0 {{a: b}}\n{levels}")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::AliasLimit);
        assert_eq!(
            error.message(),
            "aliases expand the input more than 32 times; raise `max_alias_growth`"
        );
        assert!(error.location().is_some());
    }
    assert_eq!(
        refusal::<Value>("&a [*a]"),
        "[0][0]: this alias stands within its own anchor's node, which makes it endless at line 1 column 5"
    );
}
