//! A check of several files, which also finds where they contradict each other.

use std::cell::Cell;
use std::path::PathBuf;

use super::{FileReport, Policy, Report};
use crate::Dialect;
use crate::file::{Diagnostic, Input, Kind, Limits, Source};
use crate::tensile::logic::{Claims, EarlierFiles, LogicFile};

/// A check of several files. [`CheckedFile::new`] checks each by itself, on any thread, and
/// [`add`](Self::add) compares it with those before it.
///
/// ```no_run
/// use kgraph_rocm::Dialect;
/// use kgraph_rocm::answers::{CheckRun, CheckedFile, Policy};
/// use kgraph_rocm::file::{Limits, Source};
///
/// let policy = Policy::default();
/// let mut run = CheckRun::new(&policy);
/// for path in ["Equality/a.yaml", "GridBased/a.yaml"] {
///     let source = Source::open(path, None, Limits::default())?;
///     print!("{}", run.add(CheckedFile::new(&Dialect::builtin(), source, &policy)));
/// }
/// assert!(policy.accepts(&run.into_report()));
/// # Ok::<(), kgraph_rocm::file::Error>(())
/// ```
#[derive(Debug)]
pub struct CheckRun<'a> {
    policy: &'a Policy,
    report: Report,
    earlier: EarlierFiles,
}

/// A file that has been checked by itself.
#[derive(Debug)]
pub struct CheckedFile {
    /// Its own findings.
    pub report: FileReport,
    claims: Option<(Claims, Origin)>,
}

/// Where to get the text, should a finding need a position. Few files have such a finding, so it
/// is cheaper to read those again than to keep them all.
#[derive(Debug)]
enum Origin {
    Disk(PathBuf, Limits),
    /// A pipe can be read only once.
    Memory(Input),
}

impl CheckedFile {
    /// Checks a file.
    pub fn new(dialect: &Dialect, source: Source, policy: &Policy) -> Self {
        if source.kind != Kind::Logic {
            return dialect.check(&source, policy).into();
        }
        let input = &source.input;
        let claims = Cell::new(None);
        let keep_claims = |file: &LogicFile| claims.set(Some(Claims::new(input.path(), file)));
        let diagnostics = input.check_inspecting::<LogicFile>(policy.checks, &keep_claims);
        let report = policy.report(&source, diagnostics);
        let origin = if input.path().is_file() {
            Origin::Disk(input.path().into(), input.limits)
        } else {
            Origin::Memory(source.input)
        };
        Self { report, claims: claims.into_inner().map(|claims| (claims, origin)) }
    }
}

/// For a file that could not be opened.
impl From<FileReport> for CheckedFile {
    fn from(report: FileReport) -> Self {
        Self { report, claims: None }
    }
}

impl<'a> CheckRun<'a> {
    /// A run with no files yet.
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, report: Report::default(), earlier: EarlierFiles::default() }
    }

    /// Adds a file, and returns all of its findings. Of two files that contradict each other, the
    /// later gets the finding.
    pub fn add(&mut self, CheckedFile { mut report, claims }: CheckedFile) -> &FileReport {
        if let Some((claims, origin)) = claims {
            let mut findings = self.earlier.add(claims);
            findings.retain(|finding| !self.policy.allows(finding));
            if !findings.is_empty() {
                match origin.into_input() {
                    Some(input) => report.extend(input.text(), input.locate(findings)),
                    None => {
                        report.extend(None, findings.into_iter().map(Diagnostic::from).collect())
                    }
                }
            }
        }
        let index = self.report.files.len();
        self.report.add(report);
        &self.report.files[index]
    }

    /// The findings of all files.
    pub fn into_report(self) -> Report {
        self.report
    }
}

impl Origin {
    fn into_input(self) -> Option<Input> {
        match self {
            Self::Disk(path, limits) => Input::open(path, limits).ok(),
            Self::Memory(input) => Some(input),
        }
    }
}
