//! Solutions, and other open mappings.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use kgraph_core::Value;
use kgraph_core::value::resolve::{Meaning, resolve};
use kgraph_yaml::yaml11::Scalar;
use smol_str::SmolStr;

pub(super) const PROBLEM_TYPE: &str = "ProblemType";

/// Named values of any type, in the order of the file. No name repeats. Look-up takes linear time.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Parameters {
    // Solutions share what they have in common, until one of them is changed.
    pub(super) names: Arc<Vec<SmolStr>>,
    pub(super) values: Arc<Vec<Value>>,
}

impl Parameters {
    /// Takes entries whose names do not repeat, and shares the names of `like` if they are the same.
    pub(crate) fn from_distinct(
        entries: impl IntoIterator<Item = (SmolStr, Value)>,
        like: Option<&Self>,
    ) -> Self {
        let (names, values): (Vec<_>, _) = entries.into_iter().unzip();
        let names = match like {
            Some(like) if *like.names == names => Arc::clone(&like.names),
            _ => Arc::new(names),
        };
        Self { names, values: Arc::new(values) }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.len() == name.len() && known == name)
    }

    /// The value of a name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.index_of(name).map(|index| &self.values[index])
    }

    /// Sets a value, and returns the one that it replaces. A new name goes where sorting would put it.
    pub fn insert(&mut self, name: &str, value: impl Into<Value>) -> Option<Value> {
        if let Some(index) = self.index_of(name) {
            let values = Arc::make_mut(&mut self.values);
            return Some(std::mem::replace(&mut values[index], value.into()));
        }
        let index = self.sorted_index(name);
        Arc::make_mut(&mut self.names).insert(index, name.into());
        Arc::make_mut(&mut self.values).insert(index, value.into());
        None
    }

    /// Removes a name, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        let index = self.index_of(name)?;
        Arc::make_mut(&mut self.names).remove(index);
        Some(Arc::make_mut(&mut self.values).remove(index))
    }

    /// The names and their values.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.names.iter().map(SmolStr::as_str).zip(self.values.iter())
    }

    /// Whether a switch is there, and on.
    pub(super) fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(is_on)
    }

    /// It searches from the end, since a solution may start with its labels.
    pub(super) fn sorted_index(&self, name: &str) -> usize {
        self.names.iter().rposition(|known| known.as_str() < name).map_or(0, |index| index + 1)
    }
}

/// As in Python, any value turns a switch on but false, zero, null and one that is empty.
pub(super) fn is_on(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_on) => *is_on,
        Value::String(text) => yaml11_meaning(text).map_or(!text.is_empty(), |it| is_on(&it)),
        Value::Sequence(items) => !items.is_empty(),
        Value::Mapping(entries) => !entries.is_empty(),
        other => other.as_f64() != Some(0.0),
    }
}

/// The boolean or number that Tensile's reader of YAML 1.1 takes a word with no quotes for, though
/// it is a string in YAML 1.2: `no`, `010`, `1_000`.
pub(super) fn yaml11_meaning(word: &str) -> Option<Value> {
    let value = match Scalar::from_plain(word).ok()? {
        Scalar::Bool(value) => value.into(),
        Scalar::Integer(number) => number.into(),
        Scalar::Float(number) => number.into(),
        _ => return None,
    };
    (resolve(word) == Meaning::Text).then_some(value)
}

/// Of repeated names, the last value counts.
impl<'a, V: Into<Value>> FromIterator<(&'a str, V)> for Parameters {
    fn from_iter<I: IntoIterator<Item = (&'a str, V)>>(entries: I) -> Self {
        let unique: IndexMap<_, _> = entries.into_iter().collect();
        Self::from_distinct(
            unique.into_iter().map(|(name, value)| (name.into(), value.into())),
            None,
        )
    }
}

impl fmt::Debug for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A kernel and its launch settings, as the file has them. [`Kernel`](super::Kernel) adds the
/// file's defaults.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// All keys but a `ProblemType` that is a mapping.
    pub parameters: Parameters,
    /// The solution's copy of the file's problem type, which files before 2026 have.
    pub problem_type: Option<Parameters>,
}

impl From<Parameters> for Solution {
    fn from(parameters: Parameters) -> Self {
        Self { parameters, problem_type: None }
    }
}
