//! Writing in PyYAML's style.

use std::process::Command;

use kgraph_core::ValueExt;
use kgraph_yaml::pyyaml::{Flow, Style};
use kgraph_yaml::{ErrorKind, Value, from_str};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{STRICT, seeded};

const INNERMOST: Style = Style::new().flow(Flow::Innermost).sort_keys(false);

fn value(text: &str) -> Value {
    from_str(text).unwrap()
}

fn strings() -> impl Strategy<Value = String> {
    const SEPARATOR: char = '¦';
    const TEXT: &str =
        "a¦word¦Device 0049¦ ¦ ¦  ¦\n¦\t¦:¦#¦-¦?¦,¦[¦'¦\"¦\\¦`¦é¦\u{a0}¦\u{feff}¦\u{1f600}¦...";
    const NUMBERS: &str = "0¦1¦7¦59¦_¦.¦:¦-¦+¦e+1¦0x¦0b¦.inf¦no¦~¦=¦2001-12-14¦T¦ ¦1:02:03¦Z";
    let of = |pieces: &'static str, most| {
        let pieces: Vec<_> = pieces.split(SEPARATOR).collect();
        prop::collection::vec(prop::sample::select(pieces), 0..most).prop_map(|it| it.concat())
    };
    prop_oneof![of(TEXT, 4), of(TEXT, 60), of("word¦ ¦it's", 60), of(NUMBERS, 5), of(NUMBERS, 5)]
        // PyYAML leaves these bare, though YAML 1.2 has them for numbers.
        .prop_filter("a number to YAML 1.2", |text| {
            let read = from_str::<Value>(text);
            !read.is_ok_and(|read| read.as_number().is_some()) && text.parse::<f64>().is_err()
        })
}

fn values() -> impl Strategy<Value = Value> {
    let scalars = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        // These often lie midway between two shortest texts.
        (0.0_f32..1.0).prop_map(|single| f64::from(single).into()),
        (1..999, -20..20)
            .prop_map(|(digits, power)| (f64::from(digits) * 10_f64.powi(power)).into()),
        strings().prop_map(Value::from),
        strings().prop_map(Value::from),
    ];
    scalars.prop_recursive(4, 40, 8, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..8).prop_map(Value::Sequence),
            prop::collection::vec((strings(), inner), 0..5).prop_map(Value::from_entries),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back(value in values()) {
        for flow in [Flow::Never, Flow::Innermost, Flow::Always] {
            let text = Style::new().flow(flow).to_string(&value).unwrap();
            prop_assert_eq!(&STRICT.from_str::<Value>(&text).unwrap(), &value, "{}", text);
        }
    }

    /// Another writer's text serves as the original, so kept lines and new ones look different.
    #[test]
    fn a_rewritten_text_has_the_new_value(old in values(), item in values(), index in 0..8_usize) {
        let original = kgraph_yaml::to_string(&old).unwrap();
        let mut new = old;
        match &mut new {
            Value::Sequence(items) => items.insert(index.min(items.len()), item),
            Value::Mapping(map) => drop(map.insert("new".into(), item)),
            scalar => *scalar = item,
        }
        let text = INNERMOST.rewrite(&new, &original).unwrap();
        prop_assert_eq!(value(&text), new);
    }
}

#[test]
#[ignore = "needs Python with PyYAML"]
fn the_bytes_are_those_of_pyyaml() {
    const SCRIPT: &str = "
import json, sys, yaml
cases = json.load(open(sys.argv[1], encoding='utf-8'))
json.dump([yaml.safe_dump(value, **options) for value, options in cases], sys.stdout)";
    let mut runner = TestRunner::new(seeded(0));
    let strategy = (values(), 0..3_usize, 0..11_usize, 0..100_usize, any::<[bool; 4]>());
    let mut cases = Vec::new();
    let mut ours = Vec::new();
    for _ in 0..1500 {
        let (value, flow, indent, width, flags) = strategy.new_tree(&mut runner).unwrap().current();
        let [sort_keys, start, end, unicode] = flags;
        let style = Style::new()
            .flow([Flow::Never, Flow::Innermost, Flow::Always][flow])
            .indent(indent)
            .width(width)
            .sort_keys(sort_keys)
            .explicit_start(start)
            .explicit_end(end)
            .allow_unicode(unicode);
        ours.push(style.to_string(&value).unwrap());
        let flow = [Some(false), None, Some(true)][flow];
        let options = serde_json::json!({
            "default_flow_style": flow, "indent": indent, "width": width, "sort_keys": sort_keys,
            "explicit_start": start, "explicit_end": end, "allow_unicode": unicode,
        });
        cases.push((value, options));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, serde_json::to_vec(&cases).unwrap()).unwrap();
    let output = Command::new("python3").args(["-c", SCRIPT]).arg(file.path()).output().unwrap();
    let theirs: Vec<String> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(ours.len(), theirs.len());
    for ((ours, theirs), (_, options)) in ours.iter().zip(&theirs).zip(&cases) {
        assert_eq!(ours, theirs, "{options}");
    }
}

#[test]
fn numbers_of_yaml_1_2_are_quoted_except_in_a_dump() {
    assert_eq!(
        INNERMOST.to_string(&["1e5", "0o7", "12", "1_0"]).unwrap(),
        "['1e5', '0o7', '12', '1_0']\n"
    );
    let strings = ["1e5", "0o7", "+.5", "12", "1.", "0x1f", "1.0e+5"].map(Value::from).into();
    let expected = "[1e5, 0o7, +.5, '12', '1.', '0x1f', '1.0e+5']\n";
    assert_eq!(INNERMOST.dump(&Value::Sequence(strings)).unwrap(), expected.as_bytes());
}

#[test]
fn tags_binary_data_and_a_lone_scalar_are_written() {
    let dump = |text| INNERMOST.dump(&value(text)).unwrap();
    assert_eq!(dump("[!!binary aGk=, !!set {a}]"), b"- !!binary |\n  aGk=\n- !!set {a: null}\n");
    assert_eq!(dump(".inf"), b".inf\n...\n");
}

#[test]
fn nesting_is_limited() {
    let error = Style::new().max_depth(2).to_string(&[[[1]]]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DepthLimit);
}

const ORIGINAL: &str = "\
# tuned by hand
---
name:   \"x\"   # odd spacing
kernels:
  - id: 0
    # swap: False
    tile: &tile [8,8]
    swap: True
  - id: 1
    # the fast one
    tile: [4,4]
    swap: False
  - {id: 2, tile: *tile}
# the table
rows:
- - [1, 1]
  - [0, 1.50]
- - [2, 2]
  - [1, 2.50]
...
";

/// Makes an edit in the text, and expects just that edit from rewriting the original.
#[track_caller]
fn keeps_the_rest(edits: &[(&str, &str)]) {
    for line_break in ["\n", "\r\n"] {
        let mut edited = ORIGINAL.to_owned();
        for (from, to) in edits {
            assert!(edited.contains(from));
            edited = edited.replace(from, to);
        }
        let written = INNERMOST.rewrite(&value(&edited), &ORIGINAL.replace('\n', line_break));
        assert_eq!(written.unwrap(), edited.replace('\n', line_break));
    }
}

#[test]
fn rewriting_touches_only_the_lines_of_what_changed() {
    keeps_the_rest(&[]);
    keeps_the_rest(&[("[1, 2.50]", "[0, 3.0]")]);
    keeps_the_rest(&[("- - [1, 1]\n  - [0, 1.50]\n", "")]);
    keeps_the_rest(&[("rows:\n", "rows:\n- - [0, 0]\n  - [0, 0.5]\n")]);
    keeps_the_rest(&[("...\n", "- - [3, 3]\n  - [0, 0.5]\n...\n")]);
    keeps_the_rest(&[("id: 1\n", "id: 7\n"), ("[4,4]\n", "[4,4]\n    depth: ''\n")]);
    keeps_the_rest(&[("- id: 1\n", "-\n")]);
    keeps_the_rest(&[("*tile}\n", "*tile}\n  - {id: 3}\n")]);
}

#[test]
fn rewriting_keeps_tags_huge_integers_and_repeated_keys() {
    for rest in
        ["b: !x 1", "b: !!set {x}", "b: !!binary AA==", "b: 18446744073709551615", "b: 1\nb: 2"]
    {
        let expected = format!("a: 2\n{rest}\n");
        let new: Value =
            kgraph_yaml::Options::new().repeated_keys(true).from_str(&expected).unwrap();
        assert_eq!(INNERMOST.rewrite(&new, &format!("a: 1\n{rest}\n")).unwrap(), expected);
    }
    // It is the last of repeated keys that has to change.
    assert_eq!(INNERMOST.rewrite(&value("a: 1"), "a: 1\na: 2\n").unwrap(), "a: 1\na: 1\n");
}

#[test]
fn a_renumbered_item_keeps_its_own_comments() {
    let original = "- id: 0\n  # slow\n  a: 1\n  b: 1\n- id: 1\n  # fast\n  a: 2\n  b: 2";
    let new = value("[{id: 0, a: 2, b: 2}, 5]");
    assert_eq!(
        INNERMOST.rewrite(&new, original).unwrap(),
        "- id: 0\n  # fast\n  a: 2\n  b: 2\n- 5"
    );
}

#[test]
fn an_alias_does_not_follow_its_changed_anchor() {
    let written = INNERMOST.rewrite(&value("{a: [2], b: [1]}"), "a: &x\n- 1\nb: *x\n");
    assert_eq!(written.unwrap(), "a: &x\n- 2\nb:\n- 1\n");
}
