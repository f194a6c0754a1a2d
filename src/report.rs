//! Findings and failures, as they are shown.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use kgraph_core::Segment;
use kgraph_core::text::printable;
use kgraph_rocm::file::{Diagnostic, Position};
use serde_json::json;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// How many characters of a line are shown on each side of a fault.
const CONTEXT: usize = 48;

/// How many steps of a path are shown.
const PATH_STEPS: usize = 24;

pub(crate) fn failure(why: &str) -> String {
    format!("{ERROR}error{ERROR:#}: {}\n", printable(why))
}

pub(crate) fn warning(what: &str) -> String {
    format!("{WARNING}warning{WARNING:#}: {}\n", printable(what))
}

pub(crate) fn note(what: &str) -> String {
    format!("{BOLD}note{BOLD:#}: {}\n", printable(what))
}

/// `3 errors`, `1 error`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The library names a limit by its setting, and here it has a flag.
fn message(diagnostic: &Diagnostic) -> String {
    let (message, rule) = (&diagnostic.finding.message, diagnostic.finding.rule);
    match rule {
        "repeated-key" if matches!(diagnostic.position, Some(Position::Text(_))) => {
            format!("{message}; `--repeated-keys` accepts that")
        }
        "more-documents" => format!("{message}; `--kind any` reads a stream"),
        _ => message
            .replace(&format!("raise `{}`", rule.replace('-', "_")), &format!("raise `--{rule}`")),
    }
}

/// A finding with its place and, given the file's text, an excerpt.
pub(crate) fn diagnostic(file: &Path, text: Option<&str>, diagnostic: &Diagnostic) -> String {
    let finding = &diagnostic.finding;
    let (style, severity) =
        if finding.is_error() { (ERROR, "error") } else { (WARNING, "warning") };
    let place = match diagnostic.position {
        Some(Position::Text(at)) => format!(":{}:{}", at.line(), at.column()),
        Some(Position::Byte(offset)) => format!(": byte {offset}"),
        None => String::new(),
    };
    let more = if finding.count > 1 {
        format!(" (and {} more)", finding.count - 1)
    } else {
        String::new()
    };
    let (file, message) = (file.to_string_lossy(), message(diagnostic));
    let (file, message, rule) = (printable(&file), printable(&message), finding.rule);
    let mut out = format!(
        "{BOLD}{file}{place}{BOLD:#}: {style}{severity}{style:#}: {message}{more} {DIM}[{rule}]{DIM:#}\n"
    );
    if !finding.path.is_root() {
        writeln!(out, "  at {}", short_path(&finding.path.0)).ok();
    }
    if let (Some(Position::Text(at)), Some(text)) = (diagnostic.position, text) {
        let (before, after) = excerpt(text, at.index());
        let (line, indent) = (at.line().to_string(), " ".repeat(before.chars().count()));
        let margin = " ".repeat(line.len());
        writeln!(out, "  {DIM}{line} |{DIM:#} {before}{after}\n  {DIM}{margin} |{DIM:#} {indent}{style}^{style:#}").ok();
    }
    out
}

pub(crate) fn diagnostic_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let finding = &diagnostic.finding;
    let (line, column, offset) = match diagnostic.position {
        Some(Position::Text(at)) => (Some(at.line()), Some(at.column()), None),
        Some(Position::Byte(offset)) => (None, None, Some(offset)),
        None => (None, None, None),
    };
    json!({
        "severity": if finding.is_error() { "error" } else { "warning" },
        "rule": finding.rule,
        "message": message(diagnostic),
        "path": finding.path.to_full_string(),
        "line": line,
        "column": column,
        "offset": offset,
        "count": finding.count,
    })
}

fn short_path(steps: &[Segment]) -> String {
    let text = |steps: &[Segment]| kgraph_core::Path(steps.to_vec()).to_string();
    match steps.len() {
        ..=PATH_STEPS => text(steps),
        length => format!(
            "{} ... {}",
            text(&steps[..PATH_STEPS / 2]),
            text(&steps[length - PATH_STEPS / 2..])
        ),
    }
}

/// The parts of a line before and from an offset, each cut short.
fn excerpt(text: &str, offset: usize) -> (String, String) {
    let side = |characters: &mut dyn Iterator<Item = char>| {
        let mut line =
            characters.take_while(|character| !matches!(character, '\n' | '\r' | '\u{feff}'));
        let mut shown: Vec<_> = line.by_ref().take(CONTEXT).collect();
        shown.extend(line.next().into_iter().flat_map(|_| ['.'; 3]));
        shown
    };
    let (before, after) = text.split_at_checked(offset).unwrap_or_default();
    let before: String = side(&mut before.chars().rev()).into_iter().rev().collect();
    let after: String = side(&mut after.chars()).into_iter().collect();
    (printable(&before).into_owned(), printable(&after).into_owned())
}
