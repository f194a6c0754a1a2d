//! The findings of files, with their places.

use std::fmt;
use std::path::PathBuf;

use kgraph_core::text::printable;
use kgraph_core::{Finding, Mapping, Path, Rule, Segment, Severity};

use super::style::{Styles, counted};
use crate::file::{Checks, Diagnostic, Kind, Position, Source};

/// How many characters of a line are shown on each side of a fault.
const CONTEXT: usize = 48;

/// How many steps of a path are shown.
const PATH_STEPS: usize = 24;

/// Which rules to apply, and what counts as a failure.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// The rules that apply besides those that always hold.
    pub checks: Checks,
    /// Whether a warning fails too.
    pub is_strict: bool,
    /// The rules whose findings are left out. An error that keeps a file from loading is reported
    /// all the same, since the rest of the file has then not been checked.
    pub allowed: Vec<&'static Rule>,
}

impl Policy {
    /// Sets [`checks`](Self::checks).
    #[must_use]
    pub fn with_checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    /// Sets [`is_strict`](Self::is_strict).
    #[must_use]
    pub fn with_strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Adds a rule to [`allowed`](Self::allowed).
    #[must_use]
    pub fn allowing(mut self, rule: &'static Rule) -> Self {
        self.allowed.push(rule);
        self
    }

    /// Whether a finding is left out.
    pub fn allows(&self, finding: &Finding) -> bool {
        self.allowed.iter().any(|rule| finding.is(rule) && !(rule.is_fatal && finding.is_error()))
    }

    /// Whether the files that could be read are good enough.
    pub fn accepts(&self, report: &Report) -> bool {
        report.errors == 0 && (report.warnings == 0 || !self.is_strict)
    }

    /// The report on a file, less the findings that are allowed.
    pub(crate) fn report(&self, source: &Source, mut diagnostics: Vec<Diagnostic>) -> FileReport {
        diagnostics.retain(|diagnostic| !self.allows(&diagnostic.finding));
        FileReport::new(source.input.path(), Some(source.kind), source.input.text(), diagnostics)
    }
}

/// The findings of several files. Its text form is the totals; each file has its own.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Report {
    /// How many errors there are in all.
    pub errors: usize,
    /// How many warnings there are in all.
    pub warnings: usize,
    /// The files, in the order given.
    pub files: Vec<FileReport>,
}

/// The findings of one file.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
#[non_exhaustive]
pub struct FileReport {
    /// The file's name.
    pub file: String,
    /// What it was checked as, unless it did not get that far.
    pub kind: Option<Kind>,
    /// Whether it is of no known kind, so that only its syntax was checked.
    pub syntax_only: bool,
    /// Why it could not be read at all.
    #[kgraph(omit_if = Option::is_none)]
    pub unreadable: Option<String>,
    /// What is wrong with it, in the order of the file.
    pub findings: Vec<PlacedFinding>,
}

/// A finding, with its place in a file.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null)]
#[non_exhaustive]
pub struct PlacedFinding {
    /// How much it matters.
    pub severity: Severity,
    /// The rule's name.
    pub rule: &'static str,
    /// What is wrong.
    pub message: String,
    /// The path, as text.
    pub path: String,
    /// The path, as keys and indices.
    pub steps: Path,
    /// The line in a text, from 1.
    pub line: Option<usize>,
    /// The column in a text, from 1.
    pub column: Option<usize>,
    /// The offset in MessagePack.
    pub offset: Option<usize>,
    /// How many like findings it stands for.
    pub count: usize,
    #[kgraph(skip)]
    excerpt: Option<Excerpt>,
}

/// The parts of a line before and from a place, each cut short.
#[derive(Debug, Clone, PartialEq)]
struct Excerpt {
    before: String,
    after: String,
}

impl Report {
    /// Adds a file.
    pub fn add(&mut self, file: FileReport) {
        let errors = file.errors();
        self.errors += errors;
        self.warnings += file.findings.len() - errors;
        self.files.push(file);
    }

    /// How many files could not be read.
    pub fn unreadable(&self) -> usize {
        self.files.iter().filter(|file| file.unreadable.is_some()).count()
    }
}

impl FileReport {
    /// The report of a file that could be read. With its `text`, findings get an excerpt.
    pub fn new(
        file: impl Into<PathBuf>,
        kind: Option<Kind>,
        text: Option<&str>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        Self {
            file: file.into().to_string_lossy().into_owned(),
            kind,
            syntax_only: kind == Some(Kind::Any),
            unreadable: None,
            findings: diagnostics
                .into_iter()
                .map(|diagnostic| PlacedFinding::new(diagnostic, text))
                .collect(),
        }
    }

    /// The report of a file that could not be read, for a reason that names it.
    pub fn of_unreadable(file: impl Into<PathBuf>, why: &dyn fmt::Display) -> Self {
        Self { unreadable: Some(why.to_string()), ..Self::new(file, None, None, Vec::new()) }
    }

    /// Adds findings, in the order of the file.
    pub(super) fn extend(&mut self, text: Option<&str>, diagnostics: Vec<Diagnostic>) {
        let placed = diagnostics.into_iter().map(|diagnostic| PlacedFinding::new(diagnostic, text));
        self.findings.extend(placed);
        self.findings.sort_by_key(|finding| (finding.line, finding.column, finding.offset));
    }

    /// How many of the findings are errors.
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error).count()
    }
}

impl PlacedFinding {
    fn new(Diagnostic { finding, position }: Diagnostic, text: Option<&str>) -> Self {
        let mut placed = Self {
            severity: finding.severity,
            rule: finding.rule,
            message: finding.message,
            path: finding.path.to_full_string(),
            steps: finding.path,
            line: None,
            column: None,
            offset: None,
            count: finding.count,
            excerpt: None,
        };
        match position {
            Some(Position::Text(at)) => {
                placed.line = Some(at.line());
                placed.column = Some(at.column());
                placed.excerpt = text.map(|text| Excerpt::at(text, at.index()));
            }
            Some(Position::Byte(offset)) => placed.offset = Some(offset),
            None => {}
        }
        placed
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, file: &str) -> fmt::Result {
        let Styles { bold, dim, red, yellow, .. } = Styles::of(f);
        let colour =
            if self.severity == Severity::Error { red } else { yellow } | bold.get_effects();
        write!(f, "{bold}{}", printable(file))?;
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, ":{line}:{column}")?;
        }
        if let Some(offset) = self.offset {
            write!(f, ": byte {offset}")?;
        }
        write!(
            f,
            "{bold:#}: {colour}{}{colour:#}: {}",
            self.severity.name(),
            printable(&self.message)
        )?;
        if self.count > 1 {
            write!(f, " (and {} more)", self.count - 1)?;
        }
        writeln!(f, " {dim}[{}]{dim:#}", self.rule)?;
        if !self.steps.is_root() {
            writeln!(f, "  at {}", short_path(&self.steps.0))?;
        }
        if let (Some(line), Some(Excerpt { before, after })) = (self.line, &self.excerpt) {
            let margin = " ".repeat(line.to_string().len());
            let indent = " ".repeat(before.chars().count());
            writeln!(f, "  {dim}{line} |{dim:#} {before}{after}")?;
            writeln!(f, "  {dim}{margin} |{dim:#} {indent}{colour}^{colour:#}")?;
        }
        Ok(())
    }
}

impl Excerpt {
    fn at(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at_checked(offset).unwrap_or_default();
        let before: String = rest_of_line(before.chars().rev()).chars().rev().collect();
        let after = rest_of_line(after.chars());
        Self { before: printable(&before).into_owned(), after: printable(&after).into_owned() }
    }
}

fn rest_of_line(characters: impl Iterator<Item = char>) -> String {
    let mut line =
        characters.take_while(|character| !matches!(character, '\n' | '\r' | '\u{feff}'));
    let mut shown: String = line.by_ref().take(CONTEXT).collect();
    if line.next().is_some() {
        shown += "...";
    }
    shown
}

fn short_path(steps: &[Segment]) -> String {
    let text = |steps: &[Segment]| Path(steps.to_vec()).to_string();
    if steps.len() <= PATH_STEPS {
        return text(steps);
    }
    format!(
        "{} ... {}",
        text(&steps[..PATH_STEPS / 2]),
        text(&steps[steps.len() - PATH_STEPS / 2..])
    )
}

impl fmt::Display for FileReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, red, .. } = Styles::of(f);
        if let Some(why) = &self.unreadable {
            let colour = red | bold.get_effects();
            writeln!(f, "{colour}error{colour:#}: {}", printable(why))?;
        }
        self.findings.iter().try_for_each(|finding| finding.write(f, &self.file))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = counted(self.files.len() - self.unreadable(), "file");
        writeln!(
            f,
            "checked {files}: {}, {}",
            counted(self.errors, "error"),
            counted(self.warnings, "warning")
        )
    }
}
