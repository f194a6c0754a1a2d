//! `kgraph check`.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use kgraph_core::EnumCase;
use kgraph_rocm::file::{Checks, Error, Kind};
use rayon::prelude::*;
use serde_json::json;

use crate::args::{Check, Reading};
use crate::failure::{Outcome, Verdict};
use crate::folders::{self, Found};
use crate::output;
use crate::report::{self, counted};
use crate::source::{Source, with_document_type};

/// How many files are checked before their reports are printed, in order.
const BATCH: usize = 64;

/// How many files of no known kind are named.
const NAMED_FILES: usize = 3;

/// What is left of a file once it has been checked.
#[derive(Default)]
struct Checked {
    report: String,
    json: serde_json::Value,
    errors: usize,
    warnings: usize,
    unreadable: bool,
    syntax_only: bool,
}

#[derive(Default)]
struct Totals<'a> {
    checked: usize,
    errors: usize,
    warnings: usize,
    unreadable: usize,
    syntax_only: Vec<&'a Path>,
    json: Vec<serde_json::Value>,
}

pub(super) fn run(args: &Check, reading: Reading) -> Outcome {
    let files = folders::search(&args.files)?;
    let progress =
        if files.len() > 1 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() };
    progress.set_style(
        ProgressStyle::with_template("{bar:40} {pos}/{len} files")
            .unwrap_or(ProgressStyle::default_bar()),
    );
    let check = |found: &Found| match &found.obstacle {
        Some(why) => unreadable(&found.path, why),
        None => check(&found.path, args, reading),
    };
    let mut totals = Totals::default();
    for batch in files.chunks(BATCH) {
        let results: Vec<_> = batch.par_iter().map(check).inspect(|_| progress.inc(1)).collect();
        for (found, checked) in batch.iter().zip(results) {
            progress.suspend(|| output::note(&checked.report));
            totals.add(&found.path, checked);
        }
    }
    progress.finish_and_clear();
    if args.json {
        let Totals { errors, warnings, json, .. } = &totals;
        output::print_json(&json!({ "errors": errors, "warnings": warnings, "files": json }))?;
    } else {
        output::note(&totals.summary());
    }
    if totals.unreadable > 0 {
        let files = counted(totals.unreadable, "file");
        output::note(&report::failure(&format!("{files} could not be read")));
        return Ok(Verdict::Unfinished);
    }
    Ok(if totals.errors == 0 { Verdict::Fine } else { Verdict::NotFine })
}

impl<'a> Totals<'a> {
    fn add(&mut self, path: &'a Path, file: Checked) {
        self.checked += usize::from(!file.unreadable);
        self.unreadable += usize::from(file.unreadable);
        self.errors += file.errors;
        self.warnings += file.warnings;
        if file.syntax_only {
            self.syntax_only.push(path);
        }
        self.json.push(file.json);
    }

    fn summary(&self) -> String {
        let mut summary = String::new();
        if !self.syntax_only.is_empty() {
            let named = self.syntax_only.iter().take(NAMED_FILES);
            let names: Vec<_> = named.map(|path| path.to_string_lossy()).collect();
            let more = if self.syntax_only.len() > names.len() { ", ..." } else { "" };
            summary = report::note(&format!(
                "only the syntax was checked in {} of no known kind: {}{more}",
                counted(self.syntax_only.len(), "file"),
                names.join(", ")
            ));
        }
        let files = counted(self.checked, "file");
        let errors = counted(self.errors, "error");
        let warnings = counted(self.warnings, "warning");
        format!("{summary}checked {files}: {errors}, {warnings}\n")
    }
}

fn unreadable(file: &Path, why: &str) -> Checked {
    let report = report::failure(&format!("cannot read {}: {why}", file.display()));
    let json = json!({ "file": file.to_string_lossy(), "unreadable": why, "findings": [] });
    Checked { report, json, unreadable: true, ..Checked::default() }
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
        Err(why) => return unreadable(file, &why.to_string()),
    };
    let kind = source.as_ref().map(|source| source.kind);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.finding.is_error()).count();
    let mut checked = Checked {
        errors,
        warnings: diagnostics.len() - errors,
        // A syntax error may be all that hides a file's kind.
        syntax_only: kind == Some(Kind::Any) && errors == 0,
        ..Checked::default()
    };
    if args.json {
        checked.json = json!({
            "file": file.to_string_lossy(),
            "kind": kind.as_ref().map(Kind::name),
            "syntaxOnly": kind == Some(Kind::Any),
            "findings": diagnostics.iter().map(report::diagnostic_json).collect::<Vec<_>>(),
        });
    } else {
        let text = source.as_ref().and_then(|source| source.input.text());
        checked.report = diagnostics
            .iter()
            .map(|diagnostic| report::diagnostic(file, text, diagnostic))
            .collect();
    }
    checked
}
