//! Showing objects to the writer and the editor.

use kgraph_yaml::ErrorKind;
use kgraph_yaml::pyyaml::{Content, Node};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PySet, PyString, PyTuple};

use super::MAX_DEPTH;

pyo3::import_exception!(kgraph_rocm.yaml.representer, RepresenterError);

/// An exception, boxed so that results stay small.
pub(super) struct Failure(pub(super) Box<PyErr>);

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl From<PyErr> for Failure {
    fn from(exception: PyErr) -> Self {
        Self(Box::new(exception))
    }
}

impl From<kgraph_yaml::Error> for Failure {
    fn from(error: kgraph_yaml::Error) -> Self {
        // The messages about limits would name options that only Rust has.
        let problem = match error.kind() {
            ErrorKind::DepthLimit => format!(
                "collections nest deeper than {MAX_DEPTH} levels, or than this thread has stack for"
            ),
            ErrorKind::AliasLimit => "shared objects expand the text far beyond its size".into(),
            _ => error.message().into(),
        };
        RepresenterError::new_err(problem).into()
    }
}

pub(super) struct Object<'py> {
    object: Bound<'py, PyAny>,
    class: Class,
    /// Whether tuples within get `!!python/tuple`, as from PyYAML's plain `dump`.
    tag_tuples: bool,
    is_root: bool,
}

/// The exact type of an object. As in PyYAML, a subclass is another type.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    None,
    Bool,
    Int,
    Float,
    Str,
    Bytes,
    /// A `date` or a `datetime`.
    Date,
    List,
    Tuple,
    Dict,
    Set,
    Other,
}

impl Class {
    #[inline]
    fn new(object: &Bound<'_, PyAny>) -> Self {
        if object.is_exact_instance_of::<PyString>() {
            Self::Str
        } else if object.is_exact_instance_of::<PyInt>() {
            Self::Int
        } else if object.is_exact_instance_of::<PyBool>() {
            Self::Bool
        } else if object.is_exact_instance_of::<PyFloat>() {
            Self::Float
        } else if object.is_exact_instance_of::<PyList>() {
            Self::List
        } else if object.is_exact_instance_of::<PyDict>() {
            Self::Dict
        } else {
            Self::rare(object)
        }
    }

    fn rare(object: &Bound<'_, PyAny>) -> Self {
        if object.is_none() {
            Self::None
        } else if object.is_exact_instance_of::<PyTuple>() {
            Self::Tuple
        } else if object.is_exact_instance_of::<PyBytes>() {
            Self::Bytes
        } else if object.is_exact_instance_of::<PySet>() {
            Self::Set
        } else if is_date(object) {
            Self::Date
        } else {
            Self::Other
        }
    }
}

/// It goes by the name, since PyO3 would keep for good a class that a test tool has put in `datetime`.
fn is_date(object: &Bound<'_, PyAny>) -> bool {
    let class = object.get_type();
    class.name().is_ok_and(|name| name == "date" || name == "datetime")
        && class.module().is_ok_and(|module| module == "datetime")
}

impl<'py> Object<'py> {
    pub(super) fn root(object: Bound<'py, PyAny>, tag_tuples: bool) -> Self {
        Self { class: Class::new(&object), object, tag_tuples, is_root: true }
    }

    #[inline]
    fn member(&self, object: Bound<'py, PyAny>) -> Self {
        Self { class: Class::new(&object), object, tag_tuples: self.tag_tuples, is_root: false }
    }

    /// Whether it may have other references than ours and that of its collection.
    #[inline]
    #[expect(deprecated, reason = "what replaces it is unsafe")]
    fn may_be_shared(&self) -> bool {
        self.is_root || self.object.get_refcnt() > 2
    }

    /// The text of a `str`, unless it has a lone surrogate.
    #[inline]
    fn text(&self) -> Option<&str> {
        self.object.cast_exact::<PyString>().ok()?.to_str().ok()
    }

    #[cold]
    fn rare_content(&self) -> PyResult<Content<'_>> {
        let object = &self.object;
        match self.class {
            Class::Int => Ok(Content::LongInteger(object.str()?.extract()?)),
            Class::Date => Ok(Content::Timestamp(object.str()?.extract()?)),
            Class::Bytes => Ok(Content::Binary(object.cast::<PyBytes>()?.as_bytes().into())),
            Class::Str => {
                Err(RepresenterError::new_err("cannot write a `str` with a lone surrogate"))
            }
            _ => {
                let name = object.get_type().fully_qualified_name()?;
                Err(RepresenterError::new_err(format!("cannot write an object of type `{name}`")))
            }
        }
    }

    fn entries(&self, dict: &Bound<'py, PyDict>, sort: bool, out: &mut Vec<Self>) -> PyResult<()> {
        let start = out.len();
        for (key, value) in dict {
            out.push(self.member(key));
            out.push(self.member(value));
        }
        if sort { sort_by_key(out[start..].as_chunks_mut().0) } else { Ok(()) }
    }
}

/// As in PyYAML, keys that Python cannot compare stay in their order.
fn sort_by_key(entries: &mut [[Object<'_>; 2]]) -> PyResult<()> {
    let mut order = match order_of_texts(entries) {
        Some(order) => order,
        None => order_by_python(entries)?,
    };
    // `order` says which entry belongs at each index. This follows each of its cycles.
    for start in 0..order.len() {
        let mut index = start;
        while order[index] != start {
            let source = std::mem::replace(&mut order[index], index);
            entries.swap(index, source);
            index = source;
        }
        order[index] = index;
    }
    Ok(())
}

/// The indices of the entries by their keys, if all are strings. It is empty if they are in order.
fn order_of_texts(entries: &[[Object<'_>; 2]]) -> Option<Vec<usize>> {
    if entries.len() < 2 {
        return Some(Vec::new());
    }
    let mut keys = Vec::with_capacity(entries.len());
    for (index, [key, _]) in entries.iter().enumerate() {
        // UTF-8 sorts as its code points do, and so as Python's strings.
        let text = key.text()?.as_bytes();
        keys.push((prefix(text), text, index));
    }
    if keys.is_sorted() {
        return Some(Vec::new());
    }
    keys.sort_unstable();
    Some(keys.into_iter().map(|(_, _, index)| index).collect())
}

/// A number that orders most texts at once.
#[inline]
fn prefix(text: &[u8]) -> u64 {
    match text.first_chunk() {
        Some(first) => u64::from_be_bytes(*first),
        None => text.iter().rev().fold(0, |later, &byte| u64::from(byte) << 56 | later >> 8),
    }
}

fn order_by_python(entries: &[[Object<'_>; 2]]) -> PyResult<Vec<usize>> {
    let py = entries[0][0].object.py();
    let keys = PyList::new(py, entries.iter().map(|[key, _]| &key.object).zip(0..entries.len()))?;
    match keys.sort() {
        Ok(()) => keys.iter().map(|pair| pair.get_item(1)?.extract()).collect(),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

impl Node for Object<'_> {
    type Error = Failure;

    #[inline(always)]
    fn content(&self) -> Result<Content<'_>, Failure> {
        let common = match self.class {
            Class::None => Some(Content::Null),
            Class::Bool => self.object.cast::<PyBool>().ok().map(|it| Content::Bool(it.is_true())),
            Class::Int => self.object.extract().ok().map(Content::Integer),
            Class::Float => self.object.cast::<PyFloat>().ok().map(|it| Content::Float(it.value())),
            Class::Str => self.text().map(Content::String),
            Class::List | Class::Tuple => Some(Content::List),
            Class::Dict | Class::Set => Some(Content::Map),
            Class::Bytes | Class::Date | Class::Other => None,
        };
        match common {
            Some(content) => Ok(content),
            None => Ok(self.rare_content()?),
        }
    }

    #[inline]
    fn is_simple(&self) -> bool {
        !matches!(self.class, Class::List | Class::Tuple | Class::Dict | Class::Set | Class::Bytes)
    }

    fn members(&self, sort_keys: bool, members: &mut Vec<Self>) -> Result<(), Failure> {
        let object = &self.object;
        if let Ok(list) = object.cast_exact::<PyList>() {
            for item in list {
                members.push(self.member(item));
            }
        } else if let Ok(dict) = object.cast_exact::<PyDict>() {
            self.entries(dict, sort_keys, members)?;
        } else if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            members.extend(tuple.iter().map(|item| self.member(item)));
        } else if let Ok(set) = object.cast_exact::<PySet>() {
            let dict = PyDict::new(object.py());
            for key in set {
                dict.set_item(key, object.py().None())?;
            }
            self.entries(&dict, sort_keys, members)?;
        }
        Ok(())
    }

    #[inline]
    fn tag(&self) -> Option<&str> {
        match self.class {
            Class::Set => Some("!set"),
            Class::Tuple if self.tag_tuples => Some("!python/tuple"),
            _ => None,
        }
    }

    #[inline]
    fn identity(&self) -> Option<usize> {
        let may_have_aliases = match self.class {
            Class::List | Class::Dict | Class::Set | Class::Date => true,
            // Python has only one empty tuple.
            Class::Tuple => self.object.is_empty().is_ok_and(|is_empty| !is_empty),
            _ => false,
        };
        (may_have_aliases && self.may_be_shared()).then(|| self.object.as_ptr().addr())
    }
}
