//! How a run can end.

use kgraph_core::{Value, ValueExt, WithContext, to_value};
use kgraph_file::{Error, FileError, FileReport, Refusal};

use super::hints::{self, Hints};

/// The end of a run that has said all that it had to say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Fine = 0,
    /// It found a fault or a difference.
    NotFine = 1,
    /// It could not do all of its job.
    Unfinished = 2,
}

impl Verdict {
    pub(crate) fn fine_if(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::NotFine }
    }
}

pub(crate) enum Failure {
    /// An input is faulty.
    Faulty(FileReport),
    /// An input has nothing to answer with, though there is no finding to report.
    NoAnswer(String),
    CouldNotRun(String),
}

pub(crate) type Outcome<T = Verdict> = Result<T, Failure>;

impl<E: Into<FileError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(&error.into())
    }
}

impl Failure {
    pub(crate) fn new(error: &FileError) -> Self {
        if let Error::Refused(failed @ Refusal::PassFailed { .. }) = error.error() {
            return Self::NoAnswer(failed.to_string());
        }
        if error.report().findings.is_empty() {
            return Self::CouldNotRun(hints::for_error(error.error()));
        }
        Self::Faulty(error.report().clone())
    }

    pub(crate) fn with_hints(mut self, hints: &Hints) -> Self {
        if let Self::Faulty(report) = &mut self {
            hints.add_to_failure(report);
        }
        self
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Faulty(_) | Self::NoAnswer(_) => Verdict::NotFine,
            Self::CouldNotRun(_) => Verdict::Unfinished,
        }
    }

    /// `{"error": {...}}`, with a message, or with the first finding and its file.
    pub(crate) fn to_value(&self) -> Value {
        let (finding, key, text) = match self {
            Self::Faulty(report) => (report.findings.first(), "file", &report.file),
            Self::NoAnswer(why) | Self::CouldNotRun(why) => (None, "message", why),
        };
        let mut error = match to_value(WithContext(&finding, &())) {
            Ok(Value::Mapping(keys)) => keys,
            _ => Default::default(),
        };
        error.insert(key.into(), text.as_str().into());
        Value::from_entries([("error", Value::Mapping(error))])
    }
}
