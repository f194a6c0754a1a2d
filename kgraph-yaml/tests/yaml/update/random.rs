//! Random edits of random documents, of the suite's cases and of real files.

use kgraph_core::ValueExt;
use kgraph_yaml::events::Event;
use kgraph_yaml::ext::DeserializerExt;
use kgraph_yaml::{Deserializer, Options, Value, update_all};
use proptest::prelude::RngExt as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::documents::Author;
use crate::suite;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Edit {
    ChangeScalar,
    Add,
    Remove,
    Swap,
    Replace,
}

const EDITS: [Edit; 5] = [Edit::ChangeScalar, Edit::Add, Edit::Remove, Edit::Swap, Edit::Replace];

fn rng() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::default())
}

/// `KGRAPH_EDITS` asks for a longer run.
fn rounds(usual: usize) -> usize {
    std::env::var("KGRAPH_EDITS").map_or(usual, |factor| usual * factor.parse::<usize>().unwrap())
}

fn load(text: &str, options: Options) -> kgraph_yaml::Result<Vec<Value>> {
    Deserializer::from_str(text).with_options(options).documents().collect()
}

fn new_value(rng: &mut TestRng) -> Value {
    const VALUES: &str = r#"[42, 0.5, null, true, new, '', 'no', 'a: b', "l1\nl2\n", " x\n\n", "é\t",
        '- x', '#', "x\ny", [], {}, [8, [9]], {p: {q: [r]}}, [{p: "1\n2"}], !t v, !t {p: 1}, {[1]: 2}]"#;
    let values: Vec<Value> = kgraph_yaml::from_str(VALUES).unwrap();
    values[rng.random_range(0..values.len())].clone()
}

/// Makes an edit somewhere within a value, and says whether it found a place.
fn apply(edit: Edit, value: &mut Value, rng: &mut TestRng) -> bool {
    let count = value.items().len() + value.entries().count();
    let index = rng.random_range(0..count.max(1));
    let goes_deeper = count > 0 && (edit == Edit::ChangeScalar || rng.random_ratio(2, 3));
    if goes_deeper {
        let member = match value.is_sequence() {
            true => value.as_sequence_mut().unwrap().get_mut(index),
            false => value.as_mapping_mut().unwrap().values_mut().nth(index),
        };
        if apply(edit, member.unwrap(), rng) {
            return true;
        }
    }
    let is_collection = value.is_sequence() || value.is_mapping();
    match edit {
        Edit::ChangeScalar if !is_collection => *value = 424_242.into(),
        Edit::Replace => *value = new_value(rng),
        Edit::Add if value.is_sequence() => {
            let index = rng.random_range(0..=count);
            value.as_sequence_mut().unwrap().insert(index, new_value(rng));
        }
        Edit::Add if value.is_mapping() => {
            let key = format!("added{}", rng.random::<u32>());
            value.as_mapping_mut().unwrap().insert(key.into(), new_value(rng));
        }
        Edit::Remove if count > 0 && value.is_sequence() => {
            value.as_sequence_mut().unwrap().remove(index);
        }
        Edit::Remove if count > 0 => {
            let key = value.entries().nth(index).unwrap().0.clone();
            value.as_mapping_mut().unwrap().shift_remove(key);
        }
        Edit::Swap if count > 1 && value.is_sequence() => {
            value.as_sequence_mut().unwrap().swap(index, (index + 1) % count);
        }
        _ => return false,
    }
    true
}

/// Edits a text, and expects a result that has the new value and is as valid as the text was.
#[track_caller]
fn edited(text: &str, edits: &[Edit], rng: &mut TestRng) -> String {
    let mut documents = load(text, Options::new()).unwrap();
    for &edit in edits {
        let index = rng.random_range(0..documents.len().max(1));
        if let Some(document) = documents.get_mut(index) {
            apply(edit, document, rng);
        }
    }
    let result = update_all(text, &documents);
    let result = result.unwrap_or_else(|error| panic!("{error}\n{text}\n{edits:?} {documents:?}"));
    let is_strict = load(text, crate::STRICT).is_ok();
    let read = load(&result, Options::new().strict(is_strict));
    assert_eq!(read.ok(), Some(documents), "{text}\n=> {edits:?}\n{result}");
    result
}

/// The lines of `old` from the first to the last that `new` lacks, and those that it has there.
fn differing<'t>(old: &'t str, new: &'t str) -> (Vec<&'t str>, Vec<&'t str>) {
    let mut old: Vec<_> = old.lines().collect();
    let mut new: Vec<_> = new.lines().collect();
    for _ in 0..2 {
        while !old.is_empty() && old.last() == new.last() {
            old.pop();
            new.pop();
        }
        old.reverse();
        new.reverse();
    }
    (old, new)
}

fn has_alias(text: &str) -> bool {
    let mut found = false;
    Options::new().events(text, |event| found |= matches!(event, Event::Alias { .. })).unwrap();
    found
}

/// Makes each kind of edit on its own, and then several at once.
fn try_edits(text: &str, rng: &mut TestRng) {
    assert_eq!(edited(text, &[], rng), text);
    for edit in EDITS {
        let result = edited(text, &[edit], rng);
        let (old, new) = differing(text, &result);
        let written = || {
            new.iter()
                .filter(|line| !matches!(line.trim(), "" | "...") && !line.trim().starts_with('#'))
        };
        let is_local = match edit {
            _ if has_alias(text) => true,
            // Its anchor, its tag and its `:` may each have had a line.
            Edit::ChangeScalar => written().count() <= 1,
            // Only a line of brackets, or one with a `-` before the new entry, may change.
            Edit::Add => old.iter().filter(|line| !new.contains(line)).count() <= 2,
            Edit::Remove => written().filter(|line| !old.contains(line)).count() <= 2,
            Edit::Swap | Edit::Replace => true,
        };
        assert!(is_local, "{text}\n=> {edit:?}\n{result}");
    }
    let several: Vec<_> = (0..4).map(|_| EDITS[rng.random_range(0..EDITS.len())]).collect();
    edited(text, &several, rng);
}

#[test]
fn edits_of_random_documents_read_back_and_leave_the_other_lines() {
    let mut rng = rng();
    for round in 0..rounds(400) {
        let text = Author::document(&mut rng, round % 2 == 0);
        try_edits(&text, &mut rng);
    }
}

#[test]
fn no_comment_is_lost_unless_something_is_removed() {
    let comments = |text: &str| {
        let numbered = text.lines().filter(|line| line.ends_with(';'));
        let mut all: Vec<_> =
            numbered.map(|it| it.rsplit('#').next().unwrap().to_owned()).collect();
        all.sort();
        all
    };
    let mut rng = rng();
    for round in 0..rounds(400) {
        let text = Author::document(&mut rng, round % 2 == 0);
        for edit in [Edit::ChangeScalar, Edit::Add, Edit::Swap] {
            let result = edited(&text, &[edit], &mut rng);
            assert_eq!(comments(&text), comments(&result), "{text}\n=> {edit:?}\n{result}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn edits_of_the_suites_valid_cases_read_back_and_leave_the_other_lines() {
    let mut rng = rng();
    let mut count = 0;
    for case in suite::cases().iter().filter(|case| load(&case.yaml, crate::STRICT).is_ok()) {
        count += 1;
        for _ in 0..rounds(5) {
            try_edits(&case.yaml, &mut rng);
        }
    }
    assert!(count > 300);
}

/// `KGRAPH_YAML_FOLDER` names other files than the corpus's.
#[test]
#[ignore = "needs ../shared"]
fn edits_of_real_files_read_back_and_leave_the_other_lines() {
    let folder = std::env::var("KGRAPH_YAML_FOLDER").unwrap_or(suite::CORPUS.into());
    let mut rng = rng();
    let mut count = 0;
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let is_yaml = entry.path().extension().is_some_and(|it| it == "yaml" || it == "yml");
        if is_yaml
            && entry.metadata().is_ok_and(|it| it.len() < 30_000)
            && let Ok(text) = std::fs::read_to_string(entry.path())
            && load(&text, Options::new()).is_ok()
        {
            count += 1;
            try_edits(&text, &mut rng);
            let repaired = Options::new().repair(&text).unwrap();
            assert_eq!(load(&repaired, crate::STRICT).ok(), load(&text, Options::new()).ok());
        }
    }
    println!("{count} files");
    assert!(count > 0);
}
