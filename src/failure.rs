//! How a run can end.

use std::io;

/// The end of a run that did its job.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Fine,
    /// It found a fault or a difference, and has said so.
    NotFine,
}

pub(crate) enum Failure {
    /// An input is faulty, and this is the report.
    Faulty(String),
    CouldNotRun(String),
    /// The reader of the output has had enough.
    PipeClosed,
}

pub(crate) type Outcome<T = Verdict> = Result<T, Failure>;

/// For errors in writing the output. Those in reading name their file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::CouldNotRun(format!("cannot write the output: {error}")),
        }
    }
}
