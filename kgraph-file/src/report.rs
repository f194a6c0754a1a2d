//! The findings of files, with their positions.

use std::fmt;
use std::path::Path as FilePath;

use kgraph_core::text::printable;
use kgraph_core::{Mapping, Path, Rule, Segment, Severity};

use crate::text::{Styles, counted};
use crate::{Diagnostic, Position};

/// How many characters of a line are shown on each side of a fault.
const CONTEXT: usize = 48;

/// How many steps of a path are shown.
const PATH_STEPS: usize = 24;

/// The findings of several files. Its text form is the totals; each file has its own.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Report {
    /// How many errors there are in all.
    pub errors: usize,
    /// How many warnings there are in all.
    pub warnings: usize,
    /// How many findings were fixed in all.
    #[kgraph(omit_default)]
    pub fixed: usize,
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
    pub kind: Option<&'static str>,
    /// Whether it is of no known kind, so that only its syntax was checked.
    pub syntax_only: bool,
    /// Why it could not be read at all, or could not be written after fixing.
    #[kgraph(omit_if = Option::is_none)]
    pub unreadable: Option<String>,
    /// What is wrong with it, in the order of the file.
    pub findings: Vec<PlacedFinding>,
    /// What was fixed before those were sought.
    #[kgraph(omit_empty)]
    pub fixed: Vec<Fix>,
}

/// What was done about the findings of one rule in one file.
#[derive(Debug, Clone, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Fix {
    /// The rule's name.
    pub rule: &'static str,
    /// What was done.
    pub message: String,
    /// How many findings that fixed.
    pub count: usize,
}

impl Fix {
    /// Says what was done about `count` findings of a rule.
    pub fn new(rule: &Rule, count: usize, message: impl Into<String>) -> Self {
        Self { rule: rule.name, message: message.into(), count }
    }
}

/// A finding, with its position in a file.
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
    /// How many like findings it represents.
    pub count: usize,
    #[kgraph(skip)]
    excerpt: Option<Excerpt>,
}

/// The parts of a line before and from a position, each cut short.
#[derive(Debug, Clone, PartialEq)]
struct Excerpt {
    before: String,
    after: String,
}

impl Report {
    pub(crate) fn add(&mut self, file: FileReport) {
        let errors = file.errors();
        self.errors += errors;
        self.warnings += file.findings.len() - errors;
        self.fixed += file.fixed.iter().map(|fix| fix.count).sum::<usize>();
        self.files.push(file);
    }

    /// How many files could not be read.
    pub(crate) fn unreadable(&self) -> usize {
        self.files.iter().filter(|file| file.unreadable.is_some()).count()
    }
}

impl FileReport {
    /// The report of a file that could be read. With its `text`, findings get an excerpt.
    pub(crate) fn new(file: &FilePath, text: Option<&str>, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            file: file.to_string_lossy().into_owned(),
            kind: None,
            syntax_only: false,
            unreadable: None,
            fixed: Vec::new(),
            findings: diagnostics.into_iter().map(|each| PlacedFinding::new(each, text)).collect(),
        }
    }

    /// Adds findings, in the order of the file.
    pub(crate) fn extend(
        &mut self,
        text: Option<&str>,
        more: impl IntoIterator<Item = Diagnostic>,
    ) {
        self.findings.extend(more.into_iter().map(|each| PlacedFinding::new(each, text)));
        self.findings.sort_by_key(|finding| (finding.line, finding.column, finding.offset));
    }

    /// How many of the findings are errors.
    pub(crate) fn errors(&self) -> usize {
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
        let Styles { bold, dim, red, yellow, .. } = Styles::new(f);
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
        let Styles { bold, dim, green, red, .. } = Styles::new(f);
        if let Some(why) = &self.unreadable {
            let colour = red | bold.get_effects();
            writeln!(f, "{colour}error{colour:#}: {}", printable(why))?;
        }
        for Fix { rule, message, .. } in &self.fixed {
            let colour = green | bold.get_effects();
            write!(f, "{bold}{}{bold:#}: {colour}fixed{colour:#}: ", printable(&self.file))?;
            writeln!(f, "{} {dim}[{rule}]{dim:#}", printable(message))?;
        }
        self.findings.iter().try_for_each(|finding| finding.write(f, &self.file))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fixed > 0 {
            let files = self.files.iter().filter(|file| !file.fixed.is_empty()).count();
            writeln!(f, "fixed {} in {}", counted(self.fixed, "finding"), counted(files, "file"))?;
        }
        let files = counted(self.files.len() - self.unreadable(), "file");
        writeln!(
            f,
            "checked {files}: {}, {}",
            counted(self.errors, "error"),
            counted(self.warnings, "warning")
        )
    }
}
