//! AMD's real logic files, from the corpus beside the repository.

use std::collections::BTreeSet;
use std::path::PathBuf;

use kgraph_core::{Segment, Value, to_value};
use kgraph_file::{Input, Limits, Position, open};
use kgraph_samples::corpus;
use kgraph_tensile::kernels::{KernelQuery, KernelTable};
use kgraph_tensile::logic::retune::Retune;
use kgraph_tensile::logic::retune::SizeAction;
use kgraph_tensile::logic::{Layout, LogicFile};

struct Case {
    name: String,
    folder: PathBuf,
    expected: Value,
}

impl Case {
    fn input(&self, ending: &str) -> Input {
        let path = self.folder.join(format!("{}{ending}.yaml.gz", self.name));
        let input = Input::open(path, Limits::default()).unwrap();
        assert_eq!(super::kind(&input), "logic", "{}", self.name);
        input
    }
}

/// One for each `expected.json` in a folder. There must be `count`.
#[track_caller]
fn cases(folder: &str, count: usize) -> Vec<Case> {
    let folder = corpus(folder);
    let mut cases = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        if let Some(name) = entry.file_name().to_str().unwrap().strip_suffix(".expected.json") {
            let expected = open(entry.path()).unwrap();
            cases.push(Case { name: name.into(), folder: folder.clone(), expected });
        }
    }
    assert_eq!(cases.len(), count);
    cases
}

/// Each real file but for two of several megabytes.
pub(super) fn real_files() -> Vec<Input> {
    let mut files: Vec<_> = cases("logic", 12).iter().map(|case| case.input("")).collect();
    for case in cases("logic/pairs", 8) {
        files.extend([case.input(".before"), case.input(".after")]);
    }
    let others = cases("tensile/logic", 5).into_iter().map(|case| case.input(""));
    files.extend(others.filter(|input| input.text().unwrap().len() < 1 << 20));
    files
}

#[test]
#[ignore = "needs ../shared"]
fn summaries_and_pyyaml_style_are_as_expected() {
    const OF_THE_TEXT: [&str; 3] = ["bytes", "sha256", "pyyamlRoundTrip"];
    for case in cases("logic", 12) {
        let input = case.input("");
        let file: LogicFile = input.load().unwrap();
        let summary = super::summary(&input);
        for (key, expected) in case.expected.as_mapping().unwrap().iter() {
            let key = key.as_str().unwrap();
            if !OF_THE_TEXT.contains(&key) {
                assert_eq!(summary.value().get(key), Some(expected), "{key} of {}", case.name);
            }
        }
        // A copy has no text to keep lines from. Its root's keys are in the order of 2026.
        let afresh = LogicFile::new(file.layout, file.contents.clone()).to_yaml().unwrap();
        let text = input.text().unwrap();
        if file.layout == Layout::List || file.library.get().is_none() {
            assert_eq!(Some(afresh == text), case.expected["pyyamlRoundTrip"].as_bool());
            assert!(afresh == text.replace("\"\"", "''"), "{}", case.name);
        } else {
            let style =
                kgraph_yaml::pyyaml::Style::new().flow(kgraph_yaml::pyyaml::Flow::Innermost);
            assert!(style.to_string(&file).unwrap() == text, "{}", case.name);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
pub(super) fn real_files_come_back_byte_for_byte_but_for_a_changed_row() {
    for input in real_files() {
        let text = input.text().unwrap();
        let mut file: LogicFile = input.load().unwrap();
        assert!(file.to_yaml().unwrap() == text, "{:?}", input.path());
        if file.rows().is_empty() {
            continue;
        }
        let middle = file.rows().len() / 2;
        file.rows_mut()[middle].choice.speed = 1234.5.into();
        let written = file.to_yaml().unwrap();
        assert_eq!(written.lines().count(), text.lines().count(), "{:?}", input.path());
        let changed: Vec<_> = written.lines().zip(text.lines()).filter(|(a, b)| a != b).collect();
        assert!(matches!(changed[..], [(new, _)] if new.ends_with(", 1234.5]")), "{changed:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
pub(super) fn real_files_have_only_the_known_warnings() {
    let mut found = Vec::new();
    for input in real_files() {
        let name = input.path().file_name().unwrap().to_str().unwrap().replace(".yaml.gz", "");
        let diagnostics = super::check(&input, "logic");
        found.extend(diagnostics.iter().map(|it| format!("{name} {}", it.finding.rule)));
    }
    found.sort();
    found.dedup();
    let expected = [
        "anchors_vega20 index-not-position",
        "lite_index_not_position index-not-position",
        "names_only.after repeated-key",
        "names_only.after unreferenced-solution",
        "names_only.before repeated-key",
        "names_only.before unreferenced-solution",
    ];
    assert_eq!(found, expected);
}

#[test]
#[ignore = "needs ../shared"]
fn each_broken_file_has_its_fault() {
    for case in cases("logic/broken", 8) {
        let diagnostics = super::check(&case.input(""), "logic");
        let [only] = &diagnostics[..] else { panic!("{}: {diagnostics:#?}", case.name) };
        let step = |step: &Segment| match step {
            Segment::Key(key) => format!("/{key}"),
            Segment::Index(index) => format!("/{index}"),
        };
        let pointer: String = only.finding.path.0.iter().map(step).collect();
        assert_eq!(Some(&*pointer), case.expected["pointer"].as_str());
        assert_eq!(Some(only.finding.severity.name()), case.expected["severity"].as_str());
        let Some(Position::Text(at)) = only.position else { panic!("{only}") };
        assert_eq!(Value::from(at.line()), case.expected["editedLines"][0], "{}", case.name);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn retunes_are_as_expected() {
    const KEYS: [&str; 7] = [
        "sizesAdded",
        "sizesRemoved",
        "sizesMoved",
        "kernelsAdded",
        "kernelsRemoved",
        "parametersAdded",
        "parametersRemoved",
    ];
    for case in cases("logic/pairs", 8) {
        let [before, after] = [".before", ".after"].map(|end| case.input(end).load().unwrap());
        let diff = Retune::between(&before, &after);
        let json = to_value(&diff).unwrap();
        for key in KEYS {
            assert_eq!(json[key], case.expected[key], "{key} of {}", case.name);
        }
        let moves = diff.sizes.iter().filter(|change| change.action == SizeAction::Moved);
        for (ours, expected) in moves.zip(case.expected["moves"].as_sequence().unwrap()) {
            assert_eq!(Some(ours.before[0].position.0), expected["before"].as_i64());
            assert_eq!(Some(ours.after[0].position.0), expected["after"].as_i64());
            let mut names: Vec<_> = ours.parameters.iter().map(|it| it.name.as_str()).collect();
            names.sort_unstable();
            assert_eq!(Value::from_iter(names), expected["parameters"], "{}", case.name);
        }
        let is_cosmetic = case.name.ends_with(".synthetic") || case.name == "names_only";
        assert_eq!(diff.is_empty(), is_cosmetic, "{}: {}", case.name, diff);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_library_lists_its_kernels_and_says_what_they_are_for() {
    let input =
        Input::open(corpus("tensile/Lite2024_MultiArch.dat.gz"), Limits::default()).unwrap();
    let library = input.load().unwrap();
    let summary = super::summary(&input).value().clone();
    let mut query = KernelQuery::default();
    query.columns = ["gpu", "sizes", "tile"].map(String::from).into();
    let table = KernelTable::from_library(&query, "", &library);
    assert_eq!(summary["solutions"], table.rows().len());
    let gpus: BTreeSet<_> = table.rows().map(|cells| cells[0].to_string()).collect();
    assert!(gpus.len() > 1);
    assert_eq!(summary["gpus"], Value::from_iter(gpus));
    let sizes: u64 = table.rows().map(|cells| cells[1].as_u64().unwrap()).sum();
    assert_eq!(summary["rows"]["Matching"], sizes);
    assert!(summary["largestTile"].is_sequence());
    assert!(table.rows().any(|cells| cells[2] == summary["largestTile"]));
}
