//! The libraries' errors, as exceptions.

use std::error::Error as _;
use std::io;
use std::path::Path;

use kgraph_rocm::file::{self, FileError, Position, Refusal};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;

pyo3::import_exception!(kgraph_rocm._errors, Error);

pub(crate) fn from_file_error(failure: FileError) -> PyErr {
    about(failure.path(), failure.error())
}

/// An error about the file at `path`, or about none if that is empty.
pub(crate) fn about(path: &Path, error: &file::Error) -> PyErr {
    let file = (path != "").then(|| path.as_os_str().to_owned());
    if let file::Error::Io(error) = error {
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        // From the number, Python picks the subclass, such as `FileNotFoundError`.
        if let Some(cause) = cause
            && let Some(number) = cause.raw_os_error().filter(|_| cfg!(unix))
        {
            return PyOSError::new_err((number, cause.kind().to_string(), file));
        }
    }
    let Some(first) = error.diagnostics().first() else {
        return match error {
            file::Error::Io(error) => io::Error::new(error.kind(), error.to_string()).into(),
            file::Error::Refused(why @ Refusal::NoStack(_)) => {
                PyMemoryError::new_err(why.to_string())
            }
            _ => Error::new_err((error.to_string(), file)),
        };
    };
    let (line, column, offset) = match first.position {
        Some(Position::Text(at)) => (Some(at.line()), Some(at.column()), None),
        Some(Position::Byte(offset)) => (None, None, Some(offset)),
        None => (None, None, None),
    };
    let finding = &first.finding;
    let steps = (!finding.path.is_root()).then(|| finding.path.to_full_string());
    Error::new_err((finding.message.clone(), file, line, column, offset, steps, finding.rule))
}
