//! Each command understands an operation that is one struct of another crate.

use std::process::Command;

use serde_json::{Value, json};

const SAMPLE: &str = include_str!("../../tiled_gemm.yaml");

const STORE: &str =
    "type: Node.StoreLDSTile\n      varType: {dataType: Half, pointerType: Value}\n";
const FILL: &str = "type: Node.FillLDS
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 7}
      bytesPerLane: 16
";

/// The sample, with a FillLDS in place of its first store to LDS, which is #12.
fn graph() -> String {
    assert!(SAMPLE.contains(STORE));
    SAMPLE.replacen(STORE, FILL, 1)
}

/// Runs the tool with these words and then these files. Gives all that it printed.
#[track_caller]
fn run(words: &str, files: &[&str], status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_own-tool"));
    command.current_dir(folder.path()).args(words.split_whitespace());
    for (name, text) in ["a.yaml", "b.yaml"].into_iter().zip(files) {
        std::fs::write(folder.path().join(name), text).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn check_knows_it_and_finds_a_mistyped_field_at_its_line() {
    assert_has(&run("check --strict", &[&graph()], 0), "0 errors, 0 warnings");
    let mistyped = graph().replace("bytesPerLane: 16", "bytesPerLane: many");
    let line = 1 + mistyped.lines().position(|line| line.contains("many")).unwrap();
    assert_has(
        &run("check", &[&mistyped], 1),
        &format!("a.yaml:{line}:21: error: expected an integer (u8)"),
    );

    let odd = graph().replace("bytesPerLane: 16", "bytesPerLane: 12");
    assert_has(
        &run("check", &[&odd], 1),
        &format!("a.yaml:{line}:21: error: this is not a power of two [verify]"),
    );
}

#[test]
fn the_analyses_go_by_its_attributes() {
    let lowered = run("check --lowered", &[&graph()], 0);
    assert_has(&lowered, "FillLDS #12, in the next pass of loop #4, may overwrite LDS");
    assert!(!lowered.contains("cannot tell"), "{lowered}");
    assert_has(&run("uses", &[&graph()], 0), "write   FillLDS #12, in loop #4  (not traced)");
    assert_has(&run("races", &[&graph()], 1), "writes: FillLDS #12");
}

#[test]
fn walk_diff_and_draw_show_it() {
    assert_has(&run("walk", &[&graph()], 0), "FillLDS with 7, 16 bytes a lane  [LDS c");
    assert_has(&run("draw", &[&graph()], 0), r"FillLDS #12\nwith 7, 16 bytes a lane");
    let wider = graph().replace("bytesPerLane: 16", "bytesPerLane: 32");
    assert_has(
        &run("diff", &[&graph(), &wider], 1),
        "~ FillLDS #12\n      bytesPerLane: 16  =>  32",
    );
    let diff: Value = serde_json::from_str(&run("diff --json", &[&graph(), &wider], 1)).unwrap();
    assert_eq!(diff["changes"][0]["fields"][0]["new"], json!(32));
}

#[test]
fn the_schema_describes_it() {
    let schema = run("schema graph", &[], 0);
    assert_has(&schema, "Node.FillLDS");
    assert_has(&schema, "How much each thread writes at a time.");
}

#[test]
fn the_page_shows_it_as_a_store() {
    let page = run("view -o -", &[&graph()], 0);
    assert_has(&page, r#""type":"FillLDS","category":"store""#);
    assert_has(&page, "with 7, 16 bytes a lane");
}

#[test]
fn the_tool_has_its_own_name_version_and_passes() {
    assert_eq!(run("--version", &[], 0), "own-tool 0.0.0\n");
    assert_has(&run("walk --help", &[], 0), "own-tool walk gemm.yaml");
    assert_has(&run("run --pass widen,widen", &[&graph()], 0), "bytesPerLane: 64");
    let too_often = run("run -p widen -p widen -p widen -p widen", &[&graph()], 1);
    assert_has(&too_often, "the pass `widen` failed: a fill is too wide");
}
