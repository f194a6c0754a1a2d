//! Selecting solutions.

use std::path::PathBuf;

use kgraph_rocm::file::Limits;
use kgraph_rocm::rocroller::Options;
use kgraph_rocm::tensile::select::{Error, Query, Selector};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::failure;
use crate::reader::{Reader, json, without_gil};

/// A solution library that is ready for queries.
#[pyclass(frozen, module = "kgraph_rocm._native")]
pub(crate) struct Library {
    selector: Selector,
    limits: Limits,
}

#[pymethods]
impl Library {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, reader: &Reader) -> PyResult<Self> {
        let files = reader.files(Options::default())?;
        let limits = files.limits;
        let selector =
            without_gil(py, limits, || Selector::open_with(&files, &path).map_err(exception))?;
        Ok(Self { selector, limits })
    }

    /// The JSON of the selection for a query, given as the names and texts of its fields.
    fn select(&self, py: Python<'_>, fields: Vec<(String, String)>) -> PyResult<String> {
        let mut query = Query::default();
        for (name, text) in &fields {
            query.set(name, text).map_err(exception)?;
        }
        without_gil(py, self.limits, || json(&self.selector.explain(&query).map_err(exception)?))
    }
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Query(message) => PyValueError::new_err(message),
        Error::File(error) => failure::about(error.path(), error.error()),
        other => failure::Error::new_err(other.to_string()),
    }
}
