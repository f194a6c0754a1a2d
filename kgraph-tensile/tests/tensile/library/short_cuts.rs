//! `check` spares a plain file its untyped pass, and the reader finds a late tag by indentation.
//! Neither changes a result.

use kgraph_core::{Value, to_value};
use kgraph_file::Format;
use kgraph_samples::check::findings;
use kgraph_samples::mutants::assert_short_cuts_agree;
use kgraph_samples::replaced;
use kgraph_tensile::{LibraryKind, Logic, Row, SolutionLibrary};

use crate::samples;

#[test]
fn a_library_has_the_same_findings_by_either_path() {
    let mut library = to_value(samples::library(2, 2)).unwrap();
    library["library"] = kgraph_yaml::from_str::<Value>(super::files::TREE).unwrap();
    let formats = [Format::Yaml, Format::Json, Format::MessagePack];
    assert!(assert_short_cuts_agree::<SolutionLibrary>("tensile", &library, &formats) > 300);
}

#[test]
fn what_a_library_s_types_would_hide_is_still_found() {
    let text = kgraph_yaml::to_string(&samples::library(1, 1)).unwrap();
    let with = |line: &str| {
        let more = format!("debugKernel: false\n    {line}");
        findings("tensile", &replaced(&text, "debugKernel: false", &more)).join("\n")
    };
    assert_eq!(with("info: {a: b}"), "");
    assert!(with("info: {1: a, 0x1: b}").contains("repeated-key"));
    assert!(with("info: {a: 12e4567}").contains("lenient-yaml"));
    assert!(with("info: {a: b}#tight").contains("lenient-yaml"));
    assert!(with("info:").contains("warning null"));
}

#[test]
fn late_tags_are_found_at_any_depth_and_with_any_line_breaks() {
    let mut library = samples::library(2, 60);
    for depth in 0..12 {
        let text = samples::with_sorted_keys(&library);
        for line_break in ["\n", "\r\n", "\r", "\n\n# type: Single\n"] {
            let read = kgraph_yaml::from_str::<SolutionLibrary>(&text.replace('\n', line_break));
            assert!(read.unwrap() == library, "{depth} {line_break:?}");
        }
        let sibling = Row::new(Logic::FalsePred, samples::library(1, 10 * depth).library);
        let rows = vec![Row::new(Logic::TruePred, library.library), sibling];
        library.library = LibraryKind::Problem { rows }.into();
    }
}
