//! The answers of AMD's own libraries, from the corpus beside the repository.

use kgraph_file::Limits;
use kgraph_samples::corpus;
use kgraph_tensile::SolutionIndex;
use kgraph_tensile::select::{Caveat, Choice, Query, Selector, Tie};
use serde_json::Value as Json;

const RESULTS: &str =
    "library solution top_solutions fault depends_on accept top_unordered_from via key draw";

fn indices(list: &Json) -> Vec<SolutionIndex> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_query_gets_the_answer_of_amds_library() {
    let mut count = 0;
    for entry in corpus("selection").read_dir().unwrap() {
        let file = entry.unwrap().path();
        if file.extension().is_none_or(|extension| extension != "jsonl") {
            continue;
        }
        let text = std::fs::read_to_string(file).unwrap();
        let cases: Vec<Json> = text.lines().map(|line| line.parse().unwrap()).collect();
        let library = cases[0]["library"].as_str().unwrap();
        let folder = if library.starts_with("made/") { "selection" } else { "tensile" };
        let selector = Selector::open(corpus(folder).join(library), Limits::default());
        let selector = selector.unwrap();
        for case in &cases {
            compare(&selector, case);
        }
        count += cases.len();
    }
    assert_eq!(count, 6713);
}

fn compare(selector: &Selector, case: &Json) {
    let mut inputs = case.as_object().unwrap().clone();
    inputs.retain(|key, _| RESULTS.split(' ').all(|result| result != key));
    let query: Query = serde_json::from_value(inputs.into()).unwrap();
    if case["fault"] == "throw" {
        super::build::assert_has(selector.select(&query).unwrap_err(), "upstream throws");
        return;
    }
    let choice = selector.select(&query).unwrap();
    compare_best(&choice, case);
    compare_top(&choice, case);
    let is_assumed =
        |it: &Caveat| matches!(it, Caveat::AssumedPredicate { .. } | Caveat::AssumedSearch { .. });
    assert!(!choice.caveats.iter().any(is_assumed), "{case}: {choice:?}");

    let selection = selector.explain(&query).unwrap();
    assert_eq!(selection.choice.solution, choice.solution, "{case}");
    assert_eq!(selection.choice.top, choice.top, "{case}");
    // The corpus's keys come from a model with a stable sort.
    if case.get("key").is_some() && case.get("depends_on").is_none() {
        let outer: Vec<i64> = serde_json::from_value(case["key"].clone()).unwrap();
        assert!(selection.entry.unwrap().key.starts_with(&outer), "{case}");
    }
}

fn compare_best(choice: &Choice, case: &Json) {
    let cause = match case["depends_on"].as_str() {
        Some("sort") => Some(Tie::Sort),
        Some("address") => Some(Tie::Address),
        Some("rand") => Some(Tie::Random),
        _ => None,
    };
    if matches!(cause, None | Some(Tie::Sort)) {
        assert_eq!(serde_json::to_value(choice.solution).unwrap(), case["solution"], "{case}");
    }
    let Some(cause) = cause else {
        // A list may be undetermined where the best solution is not.
        assert!(choice.top.is_some() || choice.caveats.is_empty(), "{case}: {choice:?}");
        return;
    };
    let among = indices(&case["accept"]);
    assert!(among.contains(&choice.solution.unwrap()), "{case}");
    let is_told = choice.caveats.contains(&Caveat::Undetermined { cause, among: among.clone() });
    assert!(is_told || among.len() == 1, "{case}: {choice:?}");
}

fn compare_top(choice: &Choice, case: &Json) {
    assert_eq!(choice.top.is_some(), case.get("top").is_some());
    let Some(mut top) = choice.top.clone() else { return };
    if case["depends_on"] == "rand" {
        return;
    }
    let mut expected = indices(&case["top_solutions"]);
    assert_eq!(top.len(), expected.len(), "{case}: {top:?}");
    if let Some(from) = case["top_unordered_from"].as_u64() {
        top[from as usize..].sort();
        expected[from as usize..].sort();
    }
    assert_eq!(top, expected, "{case}");
}
