//! Making Python objects.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use kgraph_core::{Number, Value};
use kgraph_yaml::yaml11::{Builder, Scalar, Timestamp};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{
    PyBytes, PyDate, PyDateTime, PyDelta, PyDict, PyFloat, PyInt, PyList, PySet, PyString, PyTzInfo,
};

/// How many strings are remembered. A Tensile solution has some 250 keys.
const RECENT_STRINGS: usize = 4096;

/// A longer string is seldom repeated.
const SHORT_STRING: usize = 64;

type Object<'py> = Bound<'py, PyAny>;

/// Makes objects while the garbage collector rests. None of them is garbage, and before Python 3.12
/// it would go through them again and again.
pub(crate) struct Objects<'py> {
    py: Python<'py>,
    /// Recent strings, by their hashes. A key that repeats is then made, hashed and stored once.
    strings: Vec<Option<Bound<'py, PyString>>>,
    /// The module `gc`, if the collector is to be enabled again.
    paused: Option<Bound<'py, PyModule>>,
}

impl<'py> Objects<'py> {
    pub(crate) fn new(py: Python<'py>) -> PyResult<Self> {
        let mut objects = Self { py, strings: vec![None; RECENT_STRINGS], paused: None };
        if py.version_info() < (3, 12) {
            let gc = py.import("gc")?;
            if gc.call_method0("isenabled")?.is_truthy()? {
                gc.call_method0("disable")?;
                objects.paused = Some(gc);
            }
        }
        Ok(objects)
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
        if number.is_float() {
            number.to_f64().into_bound_py_any(self.py)
        } else if let Some(small) = number.as_i64() {
            small.into_bound_py_any(self.py)
        } else {
            self.py.get_type::<PyInt>().call1((number.to_string(),))
        }
    }

    fn string(&mut self, text: &str) -> Object<'py> {
        if text.len() > SHORT_STRING || !text.is_ascii() {
            return PyString::new(self.py, text).into_any();
        }
        let hash = FixedState::default().hash_one(text.as_bytes());
        let slot = &mut self.strings[hash as usize % RECENT_STRINGS];
        match slot {
            Some(recent) if recent.to_str().is_ok_and(|recent| recent == text) => {
                recent.clone().into_any()
            }
            _ => slot.insert(PyString::new(self.py, text)).clone().into_any(),
        }
    }

    #[cold]
    fn timestamp(&self, timestamp: Timestamp) -> PyResult<Object<'py>> {
        let py = self.py;
        let Timestamp { year, month, day, time } = timestamp;
        let Some(time) = time else {
            return Ok(PyDate::new(py, year.into(), month, day)?.into_any());
        };
        let zone = match time.zone {
            Some(minutes) => {
                Some(PyTzInfo::fixed_offset(py, PyDelta::new(py, 0, minutes * 60, 0, true)?)?)
            }
            None => None,
        };
        let datetime = PyDateTime::new(
            py,
            year.into(),
            month,
            day,
            time.hour,
            time.minute,
            time.second,
            time.microsecond,
            zone.as_ref(),
        );
        Ok(datetime?.into_any())
    }
}

impl Drop for Objects<'_> {
    fn drop(&mut self) {
        if let Some(gc) = &self.paused {
            // It has no way to fail.
            gc.call_method0("enable").ok();
        }
    }
}

/// A Python exception, boxed so that a result fits in two registers.
type Built<T> = Result<T, Box<PyErr>>;

impl<'py> Builder for Objects<'py> {
    type Value = Object<'py>;
    type Error = Box<PyErr>;

    #[inline(always)]
    fn scalar(&mut self, scalar: Scalar<'_>) -> Built<Object<'py>> {
        let py = self.py;
        Ok(match scalar {
            Scalar::Null => py.None().into_bound(py),
            Scalar::Bool(value) => value.into_bound_py_any(py)?,
            Scalar::Integer(number) => PyInt::new(py, number).into_any(),
            Scalar::LongInteger { digits, radix } => {
                py.get_type::<PyInt>().call1((digits, radix))?
            }
            Scalar::Float(number) => PyFloat::new(py, number).into_any(),
            Scalar::Timestamp(timestamp) => self.timestamp(timestamp)?,
            Scalar::String(text) => self.string(text),
            Scalar::Binary(bytes) => PyBytes::new(py, &bytes).into_any(),
        })
    }

    fn list(&mut self, items: impl ExactSizeIterator<Item = Object<'py>>) -> Built<Object<'py>> {
        Ok(PyList::new(self.py, items)?.into_any())
    }

    fn push(&mut self, list: &Object<'py>, item: Object<'py>) -> Built<()> {
        Ok(list.cast_exact::<PyList>().map_err(PyErr::from)?.append(item)?)
    }

    fn items(&self, value: &Object<'py>) -> Option<Vec<Object<'py>>> {
        Some(value.cast_exact::<PyList>().ok()?.iter().collect())
    }

    fn map(&mut self) -> Object<'py> {
        PyDict::new(self.py).into_any()
    }

    #[inline]
    fn insert(&mut self, map: &Object<'py>, key: Object<'py>, value: Object<'py>) -> Built<()> {
        Ok(map.cast_exact::<PyDict>().map_err(PyErr::from)?.set_item(key, value)?)
    }

    fn entries(&self, value: &Object<'py>) -> Option<Vec<(Object<'py>, Object<'py>)>> {
        Some(value.cast_exact::<PyDict>().ok()?.iter().collect())
    }

    fn clear(&mut self, map: &Object<'py>) {
        if let Ok(dict) = map.cast_exact::<PyDict>() {
            dict.clear();
        }
    }

    fn set(&mut self, map: Object<'py>) -> Built<Object<'py>> {
        Ok(self.py.get_type::<PySet>().call1((map,))?)
    }

    fn pair(&mut self, key: Object<'py>, value: Object<'py>) -> Built<Object<'py>> {
        Ok((key, value).into_bound_py_any(self.py)?)
    }
}
