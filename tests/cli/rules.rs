//! The rules about a file as a whole, and `check --strict`, `--allow` and `--explain`.

use kgraph_rocm::file::Compression;

use crate::run::{Folder, kgraph, piped};
use crate::{compress, edited, gemm};

/// Asserts that `check` has one finding, and the exit status that goes with its severity.
#[track_caller]
fn assert_finds(severity: &str, rule: &str, flags: &str, name: &str, bytes: impl AsRef<[u8]>) {
    let folder = Folder::new();
    let file = folder.file(name, bytes);
    let status = if severity == "error" { 1 } else { 0 };
    let report = kgraph(&format!("check --json {flags}"), &[&file]).exits(status).json();
    let findings = report["files"][0]["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1, "{findings:?}");
    assert_eq!(findings[0]["severity"], severity);
    assert_eq!(findings[0]["rule"], rule);
    kgraph(&format!("check --strict {flags}"), &[&file]).exits(1);
}

#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    assert_finds("error", "syntax", "", "a.yaml", "a: ]");
    assert_finds("error", "empty-file", "", "a.yaml", "\n");
    assert_finds("error", "encoding", "", "a.yaml", b"a: \xff");
    assert_finds("error", "repeated-key", "--kind any", "a.yaml", "a: 1\na: 2");
    assert_finds("error", "invalid-value", "--kind any", "a.yaml", "!!binary '?'");
    assert_finds("error", "more-documents", "--kind graph", "a.yaml", gemm() + "---\nb: 2");
    assert_finds("error", "no-metadata", "", "a.s", "s_endpgm");
    let block = ".amdgpu_metadata\namdhsa.kernels: []\n.end_amdgpu_metadata\n";
    assert_finds("error", "more-metadata", "", "a.s", block.repeat(2));
    let compressed = compress(Compression::Gzip, gemm().as_bytes());
    assert_finds("error", "compression", "", "a.yaml.gz", &compressed[..100]);
}

#[test]
fn each_limit_has_its_rule() {
    assert_finds("error", "max-depth", "--kind any --max-depth 1", "a.yaml", "[[[1]]]");
    let mut laughs = String::from("- &a0 [ha, ha, ha, ha, ha, ha, ha, ha, ha]\n");
    for level in 1..12 {
        laughs += &format!("- &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9));
    }
    assert_finds("error", "max-alias-growth", "--kind any", "a.yaml", laughs);
    let compressed = compress(Compression::Gzip, gemm().as_bytes());
    assert_finds("error", "max-decompressed", "--max-decompressed 9", "a.yaml.gz", compressed);
    assert_finds("error", "max-order-nodes", "--max-order-nodes 1", "a.yaml", gemm());
}

#[test]
fn untyped_solutions_with_mixed_types_get_a_warning() {
    let solutions = "- {SolutionIndex: 0, SourceSwap: 1}\n- {SolutionIndex: 1, SourceSwap: false}";
    assert_finds("warning", "mixed-types", "--kind any", "a.yaml", solutions);
}

#[test]
fn the_failures_of_other_commands_name_a_rule() {
    piped("convert - --to json", "[.inf]").exits(1).says("[cannot-write]");
    let cycle = "
control:
  elements: [{id: 1, type: Node.NOP}, {id: 2, type: Edge.Sequence}]
  incidence: [{src: 1, dst: 2, edgeOrder: 0}, {src: 2, dst: 1, edgeOrder: 0}]
coordinates: {elements: [], incidence: []}
mapper: {connections: []}";
    piped("walk -", cycle).exits(1).says("[walk]");
}

#[test]
fn strict_fails_on_a_warning_unless_its_rule_is_allowed() {
    let warned_of = gemm() + "invented: 1\n";
    piped("check - --strict", gemm()).exits(0);
    piped("check - --strict", &warned_of).exits(1).says("0 errors, 1 warning");
    piped("check - --strict --allow stale-text,unknown-key", &warned_of)
        .exits(0)
        .says("0 warnings");
    piped("check - --allow unknown-keys", &warned_of).exits(2).says("did you mean `unknown-key`?");
}

#[test]
fn an_error_can_be_allowed_unless_it_keeps_the_file_from_loading() {
    let dangling = edited(&gemm(), "coordinate: 26", "coordinate: 999");
    piped("check -", &dangling).exits(1);
    piped("check - --allow dangling-mapping", &dangling).exits(0);
    let mistyped = edited(&gemm(), "valueCount: 16", "valueCount: many");
    piped("check - --allow wrong-type", mistyped).exits(1).says("[wrong-type]");
    piped("check - --allow syntax", "a: ]").exits(1).says("[syntax]");
}

#[test]
fn explain_says_what_a_rule_means_and_what_to_do() {
    kgraph("check --explain cycle", &[])
        .exits(0)
        .prints("cycle (error)")
        .prints("have no order")
        .prints("Remove one edge");
    kgraph("check --explain cicle", &[]).exits(2).says("did you mean `cycle`?");
}
