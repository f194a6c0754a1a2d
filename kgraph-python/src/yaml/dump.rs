//! From objects to text.

use kgraph_yaml::pyyaml::{Flow, Style};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use super::node::Object;
use super::{declined, max_depth};

/// Dumps as one of PyYAML's dumpers does.
#[pyclass(frozen, module = "kgraph_rocm._native")]
pub(crate) struct FastDumper {
    tag_tuples: bool,
    #[pyo3(get)]
    libyaml: bool,
}

#[pymethods]
impl FastDumper {
    #[new]
    #[pyo3(signature = (*, tag_tuples, libyaml))]
    fn new(tag_tuples: bool, libyaml: bool) -> Self {
        Self { tag_tuples, libyaml }
    }

    /// What PyYAML's `dump` returns with these keywords.
    fn dump<'py>(
        &self,
        data: Bound<'py, PyAny>,
        options: &Bound<'py, PyDict>,
    ) -> Bound<'py, PyAny> {
        let py = data.py();
        self.try_dump(data, options).unwrap_or_else(|| declined(py))
    }
}

impl FastDumper {
    fn try_dump<'py>(
        &self,
        data: Bound<'py, PyAny>,
        options: &Bound<'py, PyDict>,
    ) -> Option<Bound<'py, PyAny>> {
        let py = data.py();
        let mut style = Style::new().libyaml(self.libyaml).max_depth(max_depth());
        let mut as_bytes = false;
        for (name, value) in options {
            let is_on = || value.is_truthy().ok();
            style = match name.extract().ok()? {
                "allow_unicode" => style.allow_unicode(is_on()?),
                "explicit_start" => style.explicit_start(is_on()?),
                "explicit_end" => style.explicit_end(is_on()?),
                "sort_keys" => style.sort_keys(is_on()?),
                "default_flow_style" if value.is_none() => style.flow(Flow::Innermost),
                "default_flow_style" => {
                    style.flow(if is_on()? { Flow::Always } else { Flow::Never })
                }
                "default_style" | "version" | "tags" | "line_break" | "encoding" | "indent"
                | "width"
                    if value.is_none() =>
                {
                    style
                }
                "indent" => style.indent(value.extract::<u16>().ok()?.into()),
                "width" => style.width(self.width(&value)?),
                "canonical" if !is_on()? => style,
                "line_break" if value.extract::<&str>().ok()? == "\n" => style,
                "encoding" if matches!(value.extract().ok()?, "utf-8" | "utf8" | "UTF-8") => {
                    as_bytes = true;
                    style
                }
                _ => return None,
            };
        }
        let text = style.dump(Object::root(data, self.tag_tuples)).ok()?;
        Some(if as_bytes {
            PyBytes::new(py, &text).into_any()
        } else {
            PyString::from_bytes(py, &text).ok()?.into_any()
        })
    }

    /// A negative width is no limit to libyaml, and the default to PyYAML's own emitter.
    fn width(&self, width: &Bound<'_, PyAny>) -> Option<usize> {
        if self.libyaml {
            return Some(width.extract::<i32>().ok()?.try_into().unwrap_or(usize::MAX));
        }
        let columns: f64 = width.extract().ok()?;
        // The cast saturates, so an infinite width is no limit.
        (columns == columns.trunc()).then_some(columns as usize)
    }
}
