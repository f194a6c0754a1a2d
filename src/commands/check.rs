//! `kgraph check`.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use kgraph_core::EnumCase;
use kgraph_rocm::file::{Checks, Diagnostic, Error, Format, Position};
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;

use crate::args::{Check, Reading};
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::report::{self, counted};
use crate::source::{Source, with_document_type};

/// How many files are checked before their reports are printed, in order.
const BATCH: usize = 64;

/// What is left of a file once it has been checked.
#[derive(Default)]
struct Checked {
    report: String,
    json: serde_json::Value,
    errors: usize,
    warnings: usize,
    unreadable: bool,
}

pub(super) fn run(args: &Check, reading: Reading) -> Outcome {
    let files = files(&args.files)?;
    let progress =
        if files.len() > 1 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() };
    progress.set_style(
        ProgressStyle::with_template("{bar:40} {pos}/{len} files")
            .unwrap_or(ProgressStyle::default_bar()),
    );
    let (mut errors, mut warnings, mut unreadable, mut json) = (0, 0, 0, Vec::new());
    for batch in files.chunks(BATCH) {
        let checked =
            batch.par_iter().map(|file| check(file, args, reading)).inspect(|_| progress.inc(1));
        for file in checked.collect::<Vec<_>>() {
            progress.suspend(|| output::note(&file.report));
            (errors, warnings) = (errors + file.errors, warnings + file.warnings);
            unreadable += usize::from(file.unreadable);
            json.extend(args.json.then_some(file.json));
        }
    }
    progress.finish_and_clear();
    if args.json {
        output::print_json(&json!({ "errors": errors, "warnings": warnings, "files": json }))?;
    } else {
        let checked = counted(files.len() - unreadable, "file");
        output::note(&format!(
            "checked {checked}: {}, {}\n",
            counted(errors, "error"),
            counted(warnings, "warning")
        ));
    }
    match (unreadable, errors) {
        (0, 0) => Ok(Verdict::Fine),
        (0, _) => Ok(Verdict::NotFine),
        _ => {
            Err(Failure::CouldNotRun(format!("{} could not be read", counted(unreadable, "file"))))
        }
    }
}

/// The arguments, with each folder replaced by the files in it that are of a known format.
fn files(arguments: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            files.push(argument.clone());
            continue;
        }
        let before = files.len();
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(argument)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            let path = entry.map_err(|why| Failure::CouldNotRun(why.to_string()))?.into_path();
            files.extend((path.is_file() && Format::of(&path).is_some()).then_some(path));
        }
        if files.len() == before {
            return Err(Failure::CouldNotRun(format!(
                "{} has no YAML, JSON, MessagePack or assembly file",
                argument.display()
            )));
        }
    }
    Ok(files)
}

fn check(file: &Path, args: &Check, reading: Reading) -> Checked {
    let mut checks = Checks::default();
    checks.lowered = args.lowered;
    let (source, diagnostics) = match Source::try_open(file, reading) {
        Ok(source) => {
            let diagnostics = with_document_type!(source.kind, |T| source.input.check::<T>(checks));
            (Some(source), diagnostics)
        }
        Err(Error::Faulty(diagnostic)) => (None, vec![*diagnostic]),
        Err(why) => {
            let report = report::failure(&format!("cannot read {}: {why}", file.display()));
            let json = json!({ "file": file.to_string_lossy(), "unreadable": why.to_string(), "findings": [] });
            return Checked { report, json, unreadable: true, ..Checked::default() };
        }
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.finding.is_error()).count();
    let mut checked =
        Checked { errors, warnings: diagnostics.len() - errors, ..Checked::default() };
    if args.json {
        let (kind, findings) =
            (source.as_ref().map(|source| source.kind.name()), diagnostics.iter().map(to_json));
        checked.json = json!({ "file": file.to_string_lossy(), "kind": kind, "findings": findings.collect::<Vec<_>>() });
    } else {
        let text = source.as_ref().and_then(|source| source.input.text());
        checked.report = diagnostics
            .iter()
            .map(|diagnostic| report::diagnostic(file, text, diagnostic))
            .collect();
    }
    checked
}

fn to_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let finding = &diagnostic.finding;
    let (line, column, offset) = match diagnostic.position {
        Some(Position::Text(at)) => (Some(at.line()), Some(at.column()), None),
        Some(Position::Byte(offset)) => (None, None, Some(offset)),
        None => (None, None, None),
    };
    json!({
        "severity": if finding.is_error() { "error" } else { "warning" },
        "rule": finding.rule,
        "message": report::message(diagnostic),
        "path": finding.path.to_string(),
        "line": line,
        "column": column,
        "offset": offset,
        "count": finding.count,
    })
}
