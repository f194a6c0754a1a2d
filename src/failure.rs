//! How a run can end.

use std::path::PathBuf;
use std::process::ExitCode;

use kgraph_rocm::file::Diagnostic;
use serde_json::json;

use crate::report;

/// The end of a run that has said all that it had to say.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Fine = 0,
    /// It found a fault or a difference.
    NotFine = 1,
    /// It could not do all of its job.
    Unfinished = 2,
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        Self::from(verdict as u8)
    }
}

pub(crate) enum Failure {
    /// An input is faulty. `report` says so with an excerpt.
    Faulty {
        file: PathBuf,
        diagnostic: Box<Diagnostic>,
        report: String,
    },
    CouldNotRun(String),
}

pub(crate) type Outcome<T = Verdict> = Result<T, Failure>;

impl Failure {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Faulty { .. } => Verdict::NotFine,
            Self::CouldNotRun(_) => Verdict::Unfinished,
        }
    }

    pub(crate) fn report(&self) -> String {
        match self {
            Self::Faulty { report, .. } => report.clone(),
            Self::CouldNotRun(why) => report::failure(why),
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Faulty { file, diagnostic, .. } => {
                let mut error = report::diagnostic_json(diagnostic);
                error["file"] = file.to_string_lossy().into();
                json!({ "error": error })
            }
            Self::CouldNotRun(why) => json!({ "error": { "message": why } }),
        }
    }
}
