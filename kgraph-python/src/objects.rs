//! Making Python objects.

use kgraph_core::{Number, NumberExt, TagExt, Value, ValueExt};
use kgraph_yaml::yaml11::{Builder, Scalar, Timestamp};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PySet};
use pyo3::{IntoPyObjectExt, intern};

use crate::strings::Strings;

type Object<'py> = Bound<'py, PyAny>;

/// Makes objects while the garbage collector rests. None of them is garbage, and before Python 3.12
/// it would go through them again and again.
pub(crate) struct Objects<'py> {
    py: Python<'py>,
    strings: Strings,
    /// The object for NaN, if all are to be one.
    nan: Option<Object<'py>>,
    /// The module `gc`, if the collector is to be enabled again.
    paused: Option<&'py Bound<'py, PyModule>>,
}

impl<'py> Objects<'py> {
    pub(crate) fn new(py: Python<'py>) -> PyResult<Self> {
        static GC: PyOnceLock<Option<Py<PyModule>>> = PyOnceLock::new();
        let gc = GC.get_or_try_init(py, || {
            (py.version_info() < (3, 12)).then(|| py.import("gc").map(Bound::unbind)).transpose()
        })?;
        let mut objects = Self { py, strings: Strings::borrow(), nan: None, paused: None };
        if let Some(gc) = gc.as_ref().map(|gc| gc.bind(py))
            && gc.call_method0(intern!(py, "isenabled"))?.is_truthy()?
        {
            gc.call_method0(intern!(py, "disable"))?;
            objects.paused = Some(gc);
        }
        Ok(objects)
    }

    pub(crate) fn with_nan(mut self, nan: &Object<'py>) -> Self {
        self.nan = Some(nan.clone());
        self
    }

    /// An untyped document. A tagged value becomes a dict from its tag, as in JSON.
    pub(crate) fn of_value(&mut self, value: Value) -> PyResult<Object<'py>> {
        let py = self.py;
        match value {
            Value::Null => Ok(py.None().into_bound(py)),
            Value::Bool(value) => value.into_bound_py_any(py),
            Value::Number(number) => self.number(number),
            Value::String(text) => Ok(self.string(&text)),
            _ if let Some(bytes) = value.to_bytes() => Ok(PyBytes::new(py, &bytes).into_any()),
            Value::Sequence(items) => {
                let items = items.into_iter().map(|item| self.of_value(item));
                Ok(PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
            }
            Value::Mapping(map) => {
                let dict = PyDict::new(py);
                for (key, value) in map {
                    dict.set_item(self.key(key)?, self.of_value(value)?)?;
                }
                Ok(dict.into_any())
            }
            Value::Tagged(tagged) => {
                self.of_value(Value::from_entries([(tagged.tag.name(), tagged.value)]))
            }
        }
    }

    /// A list or a dict cannot be a key, so such a key becomes text, as in JSON.
    fn key(&mut self, key: Value) -> PyResult<Object<'py>> {
        match key {
            binary if binary.is_bytes() => self.of_value(binary),
            Value::Sequence(_) | Value::Mapping(_) | Value::Tagged(_) => {
                Ok(self.string(&key.key_text()))
            }
            scalar => self.of_value(scalar),
        }
    }

    fn number(&self, number: Number) -> PyResult<Object<'py>> {
        if number.is_f64() {
            number.to_f64().into_bound_py_any(self.py)
        } else if let Some(small) = number.as_i64() {
            small.into_bound_py_any(self.py)
        } else {
            self.py.get_type::<PyInt>().call1((number.to_string(),))
        }
    }

    #[inline]
    fn string(&mut self, text: &str) -> Object<'py> {
        self.strings.get(self.py, text).into_any()
    }

    /// As in PyYAML, the classes are looked up each time. Test tools replace them to stop the clock.
    #[cold]
    fn timestamp(&self, timestamp: Timestamp) -> PyResult<Object<'py>> {
        static DATETIME: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
        let py = self.py;
        let module =
            DATETIME.get_or_try_init(py, || py.import("datetime").map(Bound::unbind))?.bind(py);
        let Timestamp { year, month, day, time } = timestamp;
        let Some(time) = time else {
            return module.call_method1(intern!(py, "date"), (year, month, day));
        };
        let zone = time.zone.map(|minutes| {
            let offset = module.call_method1(intern!(py, "timedelta"), (0, minutes * 60))?;
            module.call_method1(intern!(py, "timezone"), (offset,))
        });
        let zone = zone.transpose()?;
        let parts = (year, month, day, time.hour, time.minute, time.second, time.microsecond, zone);
        module.call_method1(intern!(py, "datetime"), parts)
    }
}

impl Drop for Objects<'_> {
    fn drop(&mut self) {
        if let Some(gc) = &self.paused {
            // It has no way to fail.
            gc.call_method0(intern!(self.py, "enable")).ok();
        }
    }
}

impl<'py> Builder for Objects<'py> {
    type Value = Object<'py>;

    #[inline(always)]
    fn scalar(&mut self, scalar: Scalar<'_>) -> Option<Object<'py>> {
        let py = self.py;
        Some(match scalar {
            Scalar::Null => py.None().into_bound(py),
            Scalar::Bool(value) => value.into_bound_py_any(py).ok()?,
            Scalar::Integer(number) => PyInt::new(py, number).into_any(),
            Scalar::LongInteger { digits, radix } => {
                py.get_type::<PyInt>().call1((digits, radix)).ok()?
            }
            Scalar::Float(number) if number.is_nan() => self.nan.clone()?,
            Scalar::Float(number) => PyFloat::new(py, number).into_any(),
            Scalar::Timestamp(timestamp) => self.timestamp(timestamp).ok()?,
            Scalar::String(text) => self.string(text),
            Scalar::Binary(bytes) => PyBytes::new(py, &bytes).into_any(),
        })
    }

    fn list(&mut self, items: impl ExactSizeIterator<Item = Object<'py>>) -> Option<Object<'py>> {
        Some(PyList::new(self.py, items).ok()?.into_any())
    }

    fn push(&mut self, list: &Object<'py>, item: Object<'py>) -> Option<()> {
        list.cast_exact::<PyList>().ok()?.append(item).ok()
    }

    fn items(&self, value: &Object<'py>) -> Option<Vec<Object<'py>>> {
        Some(value.cast_exact::<PyList>().ok()?.iter().collect())
    }

    fn map(&mut self) -> Object<'py> {
        PyDict::new(self.py).into_any()
    }

    #[inline]
    fn insert(&mut self, map: &Object<'py>, key: Object<'py>, value: Object<'py>) -> Option<()> {
        map.cast_exact::<PyDict>().ok()?.set_item(key, value).ok()
    }

    fn entry_count(&self, value: &Object<'py>) -> Option<usize> {
        Some(value.cast_exact::<PyDict>().ok()?.len())
    }

    fn merge(&mut self, map: &Object<'py>, sources: &[Object<'py>]) -> Option<()> {
        let map = map.cast_exact::<PyDict>().ok()?;
        let own = map.copy().ok()?.into_any();
        map.clear();
        for source in sources.iter().chain([&own]) {
            map.update(source.cast_exact::<PyDict>().ok()?.as_mapping()).ok()?;
        }
        Some(())
    }

    fn is_same(&self, one: &Object<'py>, other: &Object<'py>) -> bool {
        one.is(other)
    }

    fn set(&mut self, map: Object<'py>) -> Option<Object<'py>> {
        self.py.get_type::<PySet>().call1((map,)).ok()
    }

    fn tuple(&mut self, list: Object<'py>) -> Option<Object<'py>> {
        Some(list.cast_exact::<PyList>().ok()?.to_tuple().into_any())
    }
}
