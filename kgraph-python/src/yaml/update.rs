//! From a text and objects to the text, edited.

use kgraph_yaml::Options;
use kgraph_yaml::yaml11::{self, Loader};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::dump::{Failure, Object};
use super::load::exception;
use super::{STACK_PER_LEVEL, max_depth_at};
use crate::objects::Objects;

/// A text, changed to load as these documents. Unless it `is_stream`, it must have at most one.
#[pyfunction]
pub(crate) fn update_documents<'py>(
    py: Python<'py>,
    text: &str,
    documents: Vec<Bound<'py, PyAny>>,
    is_stream: bool,
) -> PyResult<String> {
    // The editor takes more stack than the loader.
    let options = Options::new().max_depth(max_depth_at(2 * STACK_PER_LEVEL));
    let name = PyString::new(py, "<unicode string>");
    let load = |text: &str| -> Result<Vec<Object<'py>>, Failure> {
        let mut loader = Loader::new(text, options);
        let mut objects = Objects::new(py)?;
        let loaded = if is_stream {
            std::iter::from_fn(|| loader.next_document(&mut objects).transpose()).collect()
        } else {
            let only = loader.only_document(&mut objects);
            only.map(|only| vec![only.unwrap_or_else(|| py.None().into_bound(py))])
        };
        let loaded = loaded.map_err(|error| exception(&error, Some(loader.text()), &name))?;
        Ok(loaded.into_iter().map(|root| Object::new(root, false)).collect())
    };
    let roots: Vec<_> = documents.into_iter().map(|root| Object::new(root, false)).collect();
    yaml11::update(text, &roots, options, load).map_err(|Failure(exception)| *exception)
}
