//! From objects to text.

use kgraph_yaml::pyyaml::{Content, Flow, Node, Style};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDate, PyDateTime, PyDict, PyFloat, PyInt, PyList, PySet, PyString, PyTuple,
};

use super::{max_depth, problem};

pyo3::import_exception!(kgraph_rocm._errors, RepresenterError);

/// The options of `dump_all`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct DumpOptions {
    default_flow_style: Option<bool>,
    sort_keys: bool,
    indent: usize,
    width: usize,
    explicit_start: bool,
    explicit_end: bool,
    allow_unicode: bool,
    libyaml: bool,
    tag_tuples: bool,
}

/// The text of a stream of documents.
#[pyfunction]
pub(crate) fn dump_documents(
    documents: Vec<Bound<'_, PyAny>>,
    options: DumpOptions,
) -> PyResult<String> {
    let flow = match options.default_flow_style {
        Some(false) => Flow::Never,
        None => Flow::Innermost,
        Some(true) => Flow::Always,
    };
    let style = Style::new()
        .flow(flow)
        .sort_keys(options.sort_keys)
        .indent(options.indent)
        .width(options.width)
        .explicit_start(options.explicit_start)
        .explicit_end(options.explicit_end)
        .allow_unicode(options.allow_unicode)
        .libyaml(options.libyaml)
        .max_depth(max_depth());
    let roots = documents.into_iter().map(|root| Object::new(root, options.tag_tuples));
    style.dump(&roots.collect::<Vec<_>>()).map_err(|Failure(exception)| *exception)
}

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
        RepresenterError::new_err(problem(&error)).into()
    }
}

#[derive(Clone)]
pub(super) struct Object<'py> {
    object: Bound<'py, PyAny>,
    class: Class,
    /// Whether tuples within get `!!python/tuple`, as from PyYAML's plain `dump`.
    tag_tuples: bool,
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
        } else if object.is_exact_instance_of::<PyDate>()
            || object.is_exact_instance_of::<PyDateTime>()
        {
            Self::Date
        } else {
            Self::Other
        }
    }
}

impl<'py> Object<'py> {
    #[inline]
    pub(super) fn new(object: Bound<'py, PyAny>, tag_tuples: bool) -> Self {
        Self { class: Class::new(&object), object, tag_tuples }
    }

    #[inline]
    fn member(&self, object: Bound<'py, PyAny>) -> Self {
        Self::new(object, self.tag_tuples)
    }

    /// The text of a `str`, unless it has a lone surrogate.
    #[inline]
    fn text(&self) -> Option<&str> {
        self.object.cast_exact::<PyString>().ok()?.to_str().ok()
    }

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
        if sort && let Some(order) = sorted_order(out[start..].as_chunks().0)? {
            let unsorted = out.split_off(start);
            for index in order {
                out.extend_from_slice(&unsorted[2 * index..][..2]);
            }
        }
        Ok(())
    }
}

/// The indices of entries in the order of their keys. There is none if they are in order already,
/// or if Python cannot compare their keys.
fn sorted_order(entries: &[[Object<'_>; 2]]) -> PyResult<Option<Vec<usize>>> {
    let mut texts = Vec::with_capacity(entries.len());
    for (index, [key, _]) in entries.iter().enumerate() {
        match key.text() {
            Some(text) => texts.push((text, index)),
            None => return order_by_python(entries, key.object.py()),
        }
    }
    if texts.is_sorted() {
        return Ok(None);
    }
    // UTF-8 sorts as its code points do, and so as Python's strings.
    texts.sort_unstable();
    Ok(Some(texts.into_iter().map(|(_, index)| index).collect()))
}

fn order_by_python(entries: &[[Object<'_>; 2]], py: Python<'_>) -> PyResult<Option<Vec<usize>>> {
    let keys = PyList::new(py, entries.iter().map(|[key, _]| &key.object).zip(0..entries.len()))?;
    match keys.sort() {
        Ok(()) => keys.iter().map(|pair| pair.get_item(1)?.extract().map(Some)).collect(),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        Err(error) => Err(error),
    }
}

impl Node for Object<'_> {
    type Error = Failure;

    #[inline]
    fn content(&self) -> Result<Content<'_>, Failure> {
        let common = match self.class {
            Class::None => Some(Content::Null),
            Class::Bool => self.object.extract().ok().map(Content::Bool),
            Class::Int => self.object.extract().ok().map(Content::Integer),
            Class::Float => self.object.extract().ok().map(Content::Float),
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

    fn is_simple(&self) -> bool {
        !matches!(self.class, Class::List | Class::Tuple | Class::Dict | Class::Set | Class::Bytes)
    }

    fn members(&self, sort_keys: bool, members: &mut Vec<Self>) -> Result<(), Failure> {
        let object = &self.object;
        if let Ok(list) = object.cast_exact::<PyList>() {
            members.extend(list.iter().map(|item| self.member(item)));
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
        may_have_aliases.then(|| self.object.as_ptr().addr())
    }
}
