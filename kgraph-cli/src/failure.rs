//! How a run can end.

use std::path::Path;

use kgraph_core::{Value, WithContext, to_value};
use kgraph_rocm::answers::FileReport;
use kgraph_rocm::file::{Error, Kind, Source};

use crate::{hints, output};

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

/// For an error that is no fault of a file's.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::CouldNotRun(hints::for_error(&error))
    }
}

impl Failure {
    /// An error about a file that has been read.
    pub(crate) fn of(source: &Source, error: Error) -> Self {
        Self::of_source(source, &error)
    }

    pub(crate) fn of_source(source: &Source, error: &Error) -> Self {
        Self::new(source.input.path(), Some(source.kind), source.input.text(), error)
    }

    /// An error in reading a file.
    pub(crate) fn of_file(path: &Path, error: Error) -> Self {
        Self::new(path, None, None, &error)
    }

    pub(crate) fn new(path: &Path, kind: Option<Kind>, text: Option<&str>, error: &Error) -> Self {
        if error.diagnostics().is_empty() {
            return Self::CouldNotRun(hints::for_error(error));
        }
        let mut report = FileReport::new(path, kind, text, error.diagnostics().to_vec());
        hints::add(&mut report);
        hints::add_way_to_look(&mut report);
        Self::Faulty(report)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Faulty(_) | Self::NoAnswer(_) => Verdict::NotFine,
            Self::CouldNotRun(_) => Verdict::Unfinished,
        }
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Faulty(report) => format!("{report:#}"),
            Self::NoAnswer(why) | Self::CouldNotRun(why) => output::error_line(why),
        }
    }

    /// `{"error": {...}}`, with a message, or with the first finding and its file.
    pub(crate) fn to_value(&self) -> Value {
        let (finding, key, text) = match self {
            Self::Faulty(report) => (report.findings.first(), "file", &report.file),
            Self::NoAnswer(why) | Self::CouldNotRun(why) => (None, "message", why),
        };
        let mut error = match to_value(&WithContext(&finding, &())) {
            Ok(Value::Mapping(keys)) => keys,
            _ => Default::default(),
        };
        error.insert(key.into(), text.as_str().into());
        Value::from_entries([("error", Value::Mapping(error))])
    }
}
