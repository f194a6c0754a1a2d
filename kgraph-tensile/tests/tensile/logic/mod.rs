//! Logic files.

mod across_files;
mod check;
mod corpus;
mod files;
mod fix;
mod kernels;
mod matching;
mod merge;
mod merge_corpus;
mod retune;

use kgraph_file::{Diagnostic, Input, Limits, Source, Summary};
use kgraph_samples::check::reader;
use kgraph_samples::logic::logic_file;

fn input(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
    Input::from_bytes(name, bytes.into(), Limits::default()).unwrap()
}

/// The text of a file of two solutions and three rows, with the first of each `from` replaced.
#[track_caller]
fn edited(edits: &[(&str, &str)]) -> String {
    let mut text = logic_file(2, 3).to_yaml().unwrap();
    for (from, to) in edits {
        assert!(text.contains(from), "no {from:?} in\n{text}");
        text = text.replacen(from, to, 1);
    }
    text
}

fn kind(input: &Input) -> &'static str {
    reader().source(input.clone()).unwrap().kind().name()
}

fn summary(input: &Input) -> Summary {
    reader().source(input.clone()).unwrap().summary().unwrap()
}

fn check(input: &Input, kind: &str) -> Vec<Diagnostic> {
    Source::new(input, reader().kind(kind).unwrap()).check()
}
