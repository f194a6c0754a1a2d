//! Mutated documents, beside PyYAML and serde_yaml.
//!
//! `KGRAPH_MUTANTS` and `KGRAPH_SEED` make for a longer or another run.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use kgraph_core::ValueExt;
use kgraph_yaml::events::{Event, ScalarStyle};
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::leniencies::LENIENT;
use crate::suite;

const SAMPLES: &[&str] = &[
    "tiles: [64, 32]\nnote: 'a b'\nsizes:\n  - {m: 1, n: [2, 3]}\n  - \"x y\"\n",
    "a:\n  b: {\n    c: 1,\n    d: [e f, -1]\n  }\n  g: h\n",
    "base: &b {x: 1}\narch: &a gfx942\nuse:\n  <<: *b\n  y: *a\nall: [*a, {*a : 1}]\n",
    "text: |\n  one\n\n  two\nfolded: >-\n  a\n  b\n# note\nlast: |+\n\n",
    "- - a\n  - b: c\n    d: e\n- ? k\n  : v\n- !Ref x\n- !Join [a, !Sub 'b']\n",
    "%YAML 1.1\n---\na: 1\n...\n%TAG !e! !my-\n--- !e!x\n- \"b\\n\\\n  c\"\n",
    "{\"a\":1, \"b\":[true, null, 1.5], ? c : d, e, f: }\n",
];

const PIECES: &[&str] = &[
    " ",
    " ",
    "  ",
    "\n",
    "\n",
    "\n ",
    "\n  ",
    "\r\n",
    "\t",
    "#",
    " #",
    "# c\n",
    ":",
    ": ",
    "-",
    "- ",
    "?",
    "? ",
    ",",
    ", ",
    "[",
    "]",
    "{",
    "}",
    "'",
    "\"",
    "\\",
    "|",
    ">",
    "|\n",
    "+",
    "2",
    "&a",
    "&a ",
    "*a",
    "*a ",
    "!",
    "!t ",
    "!!str ",
    "%",
    "@",
    "---",
    "--- ",
    "...",
    "\n...\n",
    "\n---\n",
    "<<: ",
    "x",
    "k: ",
    "é",
    "~",
    "%YAML 1.2\n",
    "\u{feff}",
    "\u{85}",
    "\u{a0}",
];

#[derive(Debug, Clone)]
enum Edit {
    Insert(&'static str),
    Replace(&'static str),
    Delete(usize),
    /// Takes out the next run of white space.
    Tighten,
    /// Takes up to this many spaces from the start of the next line.
    Outdent(usize),
    /// Turns the next space into a line break and this much indentation.
    Wrap(usize),
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        4 => select(PIECES).prop_map(Edit::Insert),
        2 => select(PIECES).prop_map(Edit::Replace),
        2 => (1..5_usize).prop_map(Edit::Delete),
        2 => Just(Edit::Tighten),
        1 => (1..9_usize).prop_map(Edit::Outdent),
        2 => (0..4_usize).prop_map(Edit::Wrap),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

fn apply(text: &str, position: Index, edit: &Edit) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(position.index(text.len() + 1)));
    let without = |count| &after[after.ceil_char_boundary(count)..];
    let edited = match *edit {
        Edit::Insert(piece) => Some(format!("{piece}{after}")),
        Edit::Replace(piece) => Some(format!("{piece}{}", without(1))),
        Edit::Delete(count) => Some(without(count).to_owned()),
        Edit::Tighten => {
            after.split_once([' ', '\n']).map(|(word, rest)| format!("{word}{}", rest.trim_start()))
        }
        Edit::Outdent(most) => after.split_once('\n').map(|(line, rest)| {
            let spaces = rest.bytes().take(most).take_while(|&byte| byte == b' ').count();
            format!("{line}\n{}", &rest[spaces..])
        }),
        Edit::Wrap(indent) => {
            after.split_once(' ').map(|(word, rest)| format!("{word}\n{:indent$}{rest}", ""))
        }
    };
    format!("{before}{}", edited.as_deref().unwrap_or(after))
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn mutants(originals: Vec<String>, count: u64) -> Vec<String> {
    let rng_seed = RngSeed::Fixed(setting("KGRAPH_SEED", 1));
    let mut runner = TestRunner::new(Config { rng_seed, ..Config::default() });
    let mut texts = originals.clone();
    let strategy = (any::<Index>(), edits());
    for _ in 0..setting("KGRAPH_MUTANTS", count) {
        let (original, edits) = strategy.new_tree(&mut runner).unwrap().current();
        let original = original.get(&originals).clone();
        texts.push(
            edits.iter().fold(original, |text, (position, edit)| apply(&text, *position, edit)),
        );
    }
    texts
}

fn samples() -> Vec<String> {
    let lenient = LENIENT.iter().map(|case| case.text);
    SAMPLES.iter().copied().chain(lenient).map(String::from).collect()
}

/// The first lines of each YAML file under a folder.
fn beginnings(folder: &Path) -> Vec<String> {
    let mut texts = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let name = path.to_string_lossy();
        let open = || std::fs::File::open(&path).unwrap();
        let file: Box<dyn Read> = if name.ends_with(".yaml") {
            Box::new(open())
        } else if name.ends_with(".yaml.gz") {
            Box::new(flate2::read::GzDecoder::new(open()))
        } else {
            continue;
        };
        let mut bytes = Vec::new();
        file.take(400).read_to_end(&mut bytes).unwrap();
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0));
        texts.push(String::from_utf8_lossy(&bytes).into_owned());
    }
    texts
}

fn by_us(text: &str, options: Options) -> kgraph_yaml::Result<Value> {
    Deserializer::from_str(text).with_options(options).documents::<Value>().collect()
}

fn by_serde_yaml(text: &str) -> Option<Value> {
    let mut documents = Vec::new();
    for document in serde_yaml::Deserializer::from_str(text) {
        let mut value = serde_yaml::Value::deserialize(document).ok()?;
        value.apply_merge().ok()?;
        documents.push(Value::deserialize(value).ok()?);
    }
    Some(Value::Sequence(documents))
}

fn by_pyyaml(texts: &[&String]) -> Vec<Option<Value>> {
    fn decoded(json: &Value) -> Value {
        if let Some(items) = json.as_sequence() {
            items.iter().map(decoded).collect()
        } else if let Some(entries) = json["map"].as_sequence() {
            Value::Mapping(entries.iter().map(|it| (decoded(&it[0]), decoded(&it[1]))).collect())
        } else if let Some(tag) = json["tag"].as_str() {
            decoded(&json["value"]).with_tag(tag)
        } else if let Some(digits) = json["float"].as_str() {
            digits.parse::<f64>().unwrap().into()
        } else {
            json.clone()
        }
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    let lines: Vec<_> = texts.iter().map(|text| serde_json::to_string(text).unwrap()).collect();
    std::fs::write(&file, lines.join("\n")).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/yaml/differential.py");
    let output = Command::new("python3").arg(script).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let answers: Vec<_> = answers.map(Result::unwrap).collect();
    assert_eq!(answers.len(), texts.len());
    answers.iter().map(|json| (!json.is_null()).then(|| decoded(json))).collect()
}

/// Whether a text has one of the forms to which YAML 1.2 gives another meaning.
fn yaml_1_2_says_otherwise(text: &str) -> bool {
    let ends_in_blank_line = text.trim_end_matches(' ').ends_with('\n') && text.ends_with(' ');
    let mut found = false;
    let mut takes_first_column = false;
    let mut in_flow = vec![false];
    let events = Options::new().events(text, |event| {
        let anchor = match event {
            Event::MapStart { properties, flow } | Event::ListStart { properties, flow } => {
                in_flow.push(flow);
                properties.anchor
            }
            Event::MapEnd | Event::ListEnd => {
                in_flow.pop();
                None
            }
            Event::Scalar { properties, style, text } => {
                let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
                let is_plain_in_flow = style == ScalarStyle::Plain && in_flow.ends_with(&[true]);
                found |= is_plain_in_flow && text.starts_with(['?', ':']);
                found |= is_block && ends_in_blank_line;
                // At the root, YAML 1.2 lets a block scalar's text start in the first column.
                takes_first_column |=
                    is_block && in_flow.len() == 1 && text.trim_start().starts_with(['#', '%']);
                properties.anchor
            }
            _ => None,
        };
        found |= anchor.is_some_and(|name| name.contains([':', '?']));
    });
    takes_first_column || events.is_ok() && found
}

/// To the others U+0085 starts a line, and a byte order mark at a line's start is text.
fn has_older_line_start(text: &str) -> bool {
    text.contains('\u{85}') || text.contains("\n\u{feff}")
}

/// serde_yaml reads `[?,]` only because it loses the token after a lone `?`.
fn has_lone_key_mark(text: &str) -> bool {
    text.contains("?,") || text.contains("?]")
}

#[test]
#[ignore = "needs ../shared, Python and PyYAML"]
fn what_pyyaml_and_serde_yaml_agree_on_is_read_so() {
    let mut originals = samples();
    originals.extend(suite::cases().into_iter().map(|case| case.yaml));
    originals.extend(beginnings(Path::new(suite::CORPUS)));
    let mut texts = mutants(originals, 6000);
    texts.extend(mutants(samples(), 6000));
    let (texts, meanings): (Vec<_>, Vec<_>) =
        texts.iter().filter_map(|text| Some((text, by_serde_yaml(text)?))).unzip();
    let mut faults = Vec::new();
    let mut agreed = 0;
    let mut lenient = 0;
    for ((text, theirs), pyyaml) in texts.iter().zip(meanings).zip(by_pyyaml(&texts)) {
        if pyyaml.as_ref() != Some(&theirs) {
            continue;
        }
        agreed += 1;
        match by_us(text, Options::new()) {
            Ok(ours) if ours == theirs => {
                lenient += usize::from(by_us(text, Options::new().strict(true)).is_err());
            }
            _ if yaml_1_2_says_otherwise(text) || has_older_line_start(text) => {}
            Err(_) if has_lone_key_mark(text) => {}
            Ok(ours) => faults.push(format!("{text:?}\n  theirs {theirs}\n  ours   {ours}")),
            Err(error) => faults.push(format!("{text:?}\n  theirs {theirs}\n  ERROR  {error}")),
        }
    }
    println!("they agree on {agreed} texts, of which {lenient} need leniency");
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
    assert!(agreed > 2000 && lenient > 500);
}

#[test]
fn strict_mode_refuses_just_what_is_listed_and_changes_no_meaning() {
    let mut lenient = 0;
    for text in mutants(samples(), 20_000) {
        let strict = by_us(&text, Options::new().strict(true)).map_err(|error| error.location());
        let Ok(value) = by_us(&text, Options::new()) else {
            assert!(strict.is_err(), "{text:?}");
            continue;
        };
        let listed = Options::new().leniencies(&text);
        match strict {
            Ok(same) => assert_eq!((same, listed.len()), (value, 0), "{text:?}"),
            Err(position) => {
                assert!(listed.iter().any(|it| it.location() == position), "{text:?} {listed:?}");
                lenient += 1;
            }
        }
        let mut skipped = Deserializer::from_str(&text).documents::<IgnoredAny>();
        assert!(skipped.all(|document| document.is_ok()), "{text:?}");
    }
    assert!(lenient > 1000, "{lenient}");
}
