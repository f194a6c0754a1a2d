//! An error, with the file that it is about.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Error, FileReport, Input};

/// An error, with the file that it is about.
#[derive(Debug)]
pub struct FileError(Box<Blamed>);

#[derive(Debug)]
struct Blamed {
    path: PathBuf,
    error: Error,
    report: FileReport,
}

impl FileError {
    /// Takes an error about a file whose text is not at hand.
    pub fn new(path: impl AsRef<Path>, error: impl Into<Error>) -> Self {
        Self::with_text(path.as_ref(), None, error.into())
    }

    /// The file. Its name is empty if the error is about none.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// What went wrong.
    pub fn error(&self) -> &Error {
        &self.0.error
    }

    /// The error as a check would report it. If it is no fault of the document's, the file is
    /// [`unreadable`](FileReport::unreadable).
    pub fn report(&self) -> &FileReport {
        &self.0.report
    }

    pub(crate) fn with_kind(mut self, kind: &'static str) -> Self {
        self.0.report.kind = Some(kind);
        self
    }

    fn with_text(path: &Path, text: Option<&str>, error: Error) -> Self {
        let mut report = FileReport::new(path, text, error.diagnostics().to_vec());
        if report.findings.is_empty() {
            report.unreadable = Some(error.to_string());
        }
        Self(Box::new(Blamed { path: path.into(), error, report }))
    }
}

impl Input {
    /// An error, as one about this file.
    pub fn blame(&self, error: impl Into<Error>) -> FileError {
        FileError::with_text(self.path(), self.text(), error.into())
    }
}

/// For an error that is about no single file.
impl<E: Into<Error>> From<E> for FileError {
    fn from(error: E) -> Self {
        Self::new("", error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only a finding does not name its file itself.
        match self.error().diagnostics() {
            [] => self.error().fmt(f),
            _ => write!(f, "{}: {}", self.path().display(), self.error()),
        }
    }
}

impl std::error::Error for FileError {}
