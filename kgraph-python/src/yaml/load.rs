//! From text to objects.

use std::sync::Mutex;

use kgraph_yaml::yaml11::Loader;
use kgraph_yaml::{Error, Location, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use super::{max_depth, problem};
use crate::objects::Objects;

pyo3::import_exception!(kgraph_rocm._errors, MarkedYAMLError);

/// The only document of a `str` or `bytes`, which errors call `name`.
#[pyfunction]
pub(crate) fn load_document<'py>(
    text: &Bound<'py, PyAny>,
    name: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let mut loader = loader(text, name)?;
    let document = loader.only_document(&mut Objects::new(text.py())?);
    document.map_err(|error| exception(&error, Some(loader.text()), name))
}

/// The documents of a `str` or `bytes`, each read when it is asked for.
#[pyclass(frozen, module = "kgraph_rocm._native")]
pub(crate) struct Documents {
    loader: Mutex<Loader<'static>>,
    name: Py<PyAny>,
}

#[pymethods]
impl Documents {
    #[new]
    fn new(text: &Bound<'_, PyAny>, name: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { loader: Mutex::new(loader(text, &name)?.into_owned()), name: name.unbind() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Ok(mut loader) = self.loader.try_lock() else {
            return Err(PyValueError::new_err("another thread is reading these documents"));
        };
        let document = loader.next_document(&mut Objects::new(py)?);
        document.map_err(|error| exception(&error, Some(loader.text()), self.name.bind(py)))
    }
}

fn loader<'t>(text: &'t Bound<'_, PyAny>, name: &Bound<'_, PyAny>) -> PyResult<Loader<'t>> {
    let options = Options::new().max_depth(max_depth());
    if let Ok(bytes) = text.cast::<PyBytes>() {
        let loader = Loader::from_slice(bytes.as_bytes(), options);
        return loader.map_err(|error| exception(&error, None, name));
    }
    let string = text.cast::<PyString>()?;
    if let Ok(text) = string.to_str() {
        return Ok(Loader::new(text, options));
    }
    let lossy = string.to_string_lossy();
    let at = Location::new(&lossy, lossy.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
    Err(marked("a lone surrogate is no character".into(), at, Some(&lossy), name))
}

pub(super) fn exception(error: &Error, text: Option<&str>, name: &Bound<'_, PyAny>) -> PyErr {
    marked(problem(error), error.location().unwrap_or(Location::new("", 0)), text, name)
}

/// PyYAML's marks count characters, and count from 0.
fn marked(problem: String, at: Location, text: Option<&str>, name: &Bound<'_, PyAny>) -> PyErr {
    let index = text.map_or(at.index(), |text| text[..at.index()].chars().count());
    let errors = name.py().import("kgraph_rocm._errors");
    let position = (name, index, at.line() - 1, at.column() - 1);
    match errors.and_then(|errors| errors.call_method1("Mark", position)) {
        Ok(mark) => MarkedYAMLError::new_err((problem, mark.unbind())),
        Err(failure) => failure,
    }
}
