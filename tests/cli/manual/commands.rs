//! Runs the manual's `kgraph` commands. `KGRAPH_MANUAL` names the folder of another release's.

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::Path;

use super::{in_project, pages, should_regenerate};
use crate::run::{Folder, command, finish};

/// The files that `sh` blocks take the reader to have, each with the sample that is used for it.
const READERS_FILES: [(&str, &str); 4] = [
    ("graph.yaml", "examples/tiled_gemm.yaml"),
    ("before.yaml", "examples/tiled_gemm.yaml"),
    ("after.yaml", "examples/tiled_gemm_mended.yaml"),
    ("library/Logic/", "examples/tensile/after"),
];

struct Example<'a> {
    line: usize,
    arguments: &'a str,
    /// Where in the page its output is shown. An `sh` block shows none.
    output: Option<Range<usize>>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    let mut language = "";
    let mut end = 0;
    for (text, line) in page.split_inclusive('\n').zip(1..) {
        end += text.len();
        let text = text.trim_end();
        if let Some(tag) = text.strip_prefix("```") {
            language = tag;
        } else if language == "console"
            && let Some(arguments) = text.strip_prefix("$ kgraph ")
        {
            let output = page[end..].split_inclusive('\n');
            let output = output.take_while(|it| !it.starts_with("$ ") && !it.starts_with("```"));
            let length: usize = output.map(str::len).sum();
            examples.push(Example { line, arguments, output: Some(end..end + length) });
        } else if language == "sh"
            && let Some(rest) = text.strip_prefix("kgraph ").or(text.strip_prefix("cargo run -- "))
        {
            let arguments = rest.split_once(" #").map_or(rest, |(arguments, _comment)| arguments);
            examples.push(Example { line, arguments, output: None });
        }
    }
    examples
}

/// Runs a command of a `console` block in the manual's folder, and gives what it printed.
fn run_console(root: &Path, arguments: &str) -> Result<String, String> {
    let failing = fs::read_to_string(root.join("tests/cli/manual/exit_with_1.txt")).unwrap();
    let status = if failing.lines().any(|line| line == arguments) { 1 } else { 0 };
    run(root, arguments.split_whitespace().map(OsString::from), status)
}

/// Runs a command of an `sh` block in a scratch folder, since it may write a file.
fn run_sh(root: &Path, arguments: &str) -> Result<(), String> {
    let locate = |word: &str| match READERS_FILES.iter().find(|(name, _)| *name == word) {
        Some((_, sample)) => root.join(sample).into(),
        None if word.starts_with("examples/") => root.join(word).into(),
        None => word.into(),
    };
    let scratch = Folder::new();
    run(&scratch.path(""), arguments.split_whitespace().map(locate), 0)?;
    match arguments.split_whitespace().skip_while(|word| *word != "-o").nth(1) {
        Some(output) if !scratch.path(output).exists() => Err(format!("it wrote no {output}")),
        _ => Ok(()),
    }
}

fn run(
    folder: &Path,
    arguments: impl Iterator<Item = OsString>,
    status: i32,
) -> Result<String, String> {
    let ended = finish(command().args(arguments).current_dir(folder));
    match ended.code() {
        Some(code) if code == status => Ok(ended.printed()),
        code => Err(format!("it exits with {code:?}, not {status}:\n{}", ended.printed())),
    }
}

/// Prints a verdict on each command, which `.ci/released` reads.
#[test]
fn each_prints_what_its_page_shows_and_has_its_exit_status() {
    let root = in_project(&std::env::var("KGRAPH_MANUAL").unwrap_or_default());
    let mut verdicts = Vec::new();
    let mut failures = Vec::new();
    for page in pages(&root) {
        let text = fs::read_to_string(&page).unwrap();
        let mut regenerated = text.clone();
        // Last first, so that a new output does not move those that are still to be replaced.
        for Example { line, arguments, output } in examples(&text).into_iter().rev() {
            let result = match output {
                None => run_sh(&root, arguments),
                Some(output) => run_console(&root, arguments).and_then(|printed| {
                    if should_regenerate() {
                        regenerated.replace_range(output, &printed);
                    } else if printed != text[output] {
                        return Err(format!("it now prints:\n{printed}"));
                    }
                    Ok(())
                }),
            };
            let name = format!("{}:{line}", page.strip_prefix(&root).unwrap().display());
            verdicts.push(format!("{} {name}", if result.is_ok() { "PASSED" } else { "FAILED" }));
            if let Err(why) = result {
                failures.push(format!("{name}: kgraph {arguments}: {why}"));
            }
        }
        if regenerated != text {
            fs::write(&page, regenerated).unwrap();
        }
    }
    assert!(verdicts.len() >= 20, "{verdicts:?}");
    println!("\n{}", verdicts.join("\n"));
    assert!(failures.is_empty(), "{}\nKGRAPH_RENEW=1 regenerates outputs", failures.join("\n"));
}
