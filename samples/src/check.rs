//! What `check` finds in a text, each finding as its severity, its rule and its message.

use kgraph_rocm::file::{Input, Limits, Reader, Source};
use kgraph_rocm::rocroller::{Dialect, Options};

/// The reader of every built-in kind of file.
pub fn reader() -> Reader {
    kgraph_rocm::reader(&Dialect::builtin(), Options::default())
}

/// The findings in a file of a built-in kind.
pub fn findings(kind: &str, text: &str) -> Vec<String> {
    findings_of(&reader(), kind, text)
}

/// Like [`findings`], with the rules for lowered graphs too.
pub fn lowered(kind: &str, text: &str) -> Vec<String> {
    let mut options = Options::default();
    options.lowered = true;
    findings_of(&kgraph_rocm::reader(&Dialect::builtin(), options), kind, text)
}

/// The findings in a file of one of a reader's kinds.
pub fn findings_of(reader: &Reader, kind: &str, text: &str) -> Vec<String> {
    let input = Input::from_bytes("file.yaml", text.into(), Limits::default()).unwrap();
    let source = Source::new(&input, reader.kind(kind).unwrap());
    let line = |finding: kgraph_core::Finding| {
        let severity = if finding.is_error() { "error" } else { "warning" };
        format!("{severity} {}: {finding}", finding.rule)
    };
    source.check().into_iter().map(|found| line(found.finding)).collect()
}

/// The findings that one change adds to those of the sound text.
#[track_caller]
pub fn added(kind: &str, text: &str, from: &str, to: &str) -> Vec<String> {
    assert!(text.contains(from), "{from}");
    let sound = lowered(kind, text);
    let mut changed = lowered(kind, &text.replacen(from, to, 1));
    changed.retain(|finding| !sound.contains(finding));
    changed
}

/// The severities and rules of findings, with a run of like ones as one.
pub fn rules(findings: Vec<String>) -> String {
    let mut rules: Vec<_> = findings.iter().map(|it| it.split_once(':').unwrap().0).collect();
    rules.dedup();
    rules.join(", ")
}
