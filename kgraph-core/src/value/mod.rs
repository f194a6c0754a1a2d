//! Untyped data.

mod builder;
mod conversions;
mod error;
mod frames;
mod index;
pub(crate) mod json_number;
mod map;
pub mod mapping;
mod merge;
mod number;
#[cfg(feature = "plain-eq")]
mod plain_eq;
mod reader;
mod serde_impls;
mod source;
pub(crate) mod spelling;
mod writer;

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

pub use builder::to_value;
pub use error::Error;
pub use index::Index;
pub use map::Map;
pub use mapping::Mapping;
pub(crate) use mapping::hash_unordered;
pub use number::Number;
pub use reader::from_value;
pub(crate) use serde_impls::ValueVisitor;
pub(crate) use source::{Origin, ValueSource};
pub use writer::Serializer;
pub(crate) use writer::{newtype, refuse_json_text};

use crate::{Path, Segment};

/// Any document. It keeps the order and types of keys, and integers apart from floats.
///
/// Indexing by key or place gives `Null` where there is nothing, and passes over tags. `Display` is
/// a one-line summary in the manner of flow style, for people: it does not quote.
///
/// ```
/// let mut kernel = kgraph_core::Value::Null;
/// kernel["tile"] = [64, 32].into_iter().collect();
/// assert_eq!(kernel["tile"][1].as_u64(), Some(32));
/// assert_eq!(kernel.to_string(), "{tile: [64, 32]}");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// With a tag of a whole word, a value is copied word by word, and not in pieces that overlap.
#[repr(u64)]
pub enum Value {
    /// Null.
    #[default]
    Null,
    /// A boolean.
    Bool(bool),
    /// An integer or a float.
    Number(Number),
    /// A string.
    String(String),
    /// Binary data.
    Bytes(Box<[u8]>),
    /// A list.
    List(Vec<Value>),
    /// A mapping.
    Map(Map),
    /// A YAML tag, without its `!`, and the value that it tags.
    Tagged(Box<(String, Value)>),
}

impl Value {
    /// The value at the end of a path.
    pub fn at(&self, path: &Path) -> Option<&Self> {
        let mut value = self;
        for segment in &path.0 {
            value = match segment {
                Segment::Index(index) => value.as_list()?.get(*index)?,
                Segment::Key(name) => {
                    let (_, member) =
                        value.as_map()?.iter().find(|(key, _)| key.key_text() == *name)?;
                    member
                }
            };
        }
        Some(value)
    }

    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The integer, if this is one that fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u128()?.try_into().ok()
    }

    /// The integer, if this is one that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i128()?.try_into().ok()
    }

    /// The nearest `f64`, if this is a number.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_number().map(Number::to_f64)
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The entries, if this is a mapping.
    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// The keys and values if this is a mapping, and else nothing.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Self, &Self)> + Clone {
        self.as_map().unwrap_or(Map::EMPTY).iter()
    }

    /// The value without its tags.
    pub fn untagged(&self) -> &Self {
        let mut value = self;
        while let Self::Tagged(tagged) = value {
            let (_, inner) = &**tagged;
            value = inner;
        }
        value
    }

    /// The value without its tags, to change.
    pub fn untagged_mut(&mut self) -> &mut Self {
        let mut value = self;
        while let Self::Tagged(tagged) = value {
            let (_, inner) = &mut **tagged;
            value = inner;
        }
        value
    }

    /// The text by which a [`Path`] names this value as a key.
    pub fn key_text(&self) -> Cow<'_, str> {
        match self {
            Self::String(text) => Cow::Borrowed(text),
            other => Cow::Owned(other.to_string()),
        }
    }
}

/// What serde_yaml's `Value` has besides. Those about collections pass over tags.
impl Value {
    /// Makes a [`List`](Self::List), as serde_yaml's variant does. It is no pattern.
    #[expect(non_snake_case, reason = "it stands in for a variant")]
    pub fn Sequence(items: Vec<Self>) -> Self {
        Self::List(items)
    }

    /// Makes a [`Map`](Self::Map), as serde_yaml's variant does. It is no pattern.
    #[expect(non_snake_case, reason = "it stands in for a variant")]
    pub fn Mapping(mapping: Mapping) -> Self {
        Self::Map(mapping.into())
    }

    /// `()`, if this is null.
    pub fn as_null(&self) -> Option<()> {
        self.is_null().then_some(())
    }

    /// Whether this is a boolean.
    pub fn is_bool(&self) -> bool {
        matches!(self, Self::Bool(_))
    }

    /// Whether this is an integer or a float.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// Whether this is an integer that fits an `i64`.
    pub fn is_i64(&self) -> bool {
        self.as_i64().is_some()
    }

    /// Whether this is an integer that fits a `u64`.
    pub fn is_u64(&self) -> bool {
        self.as_u64().is_some()
    }

    /// Whether this is a float, even a whole one.
    pub fn is_f64(&self) -> bool {
        self.as_number().is_some_and(Number::is_float)
    }

    /// Whether this is a string.
    pub fn is_string(&self) -> bool {
        matches!(self, Self::String(_))
    }

    /// Whether this is a list.
    pub fn is_sequence(&self) -> bool {
        self.as_sequence().is_some()
    }

    /// The items, if this is a list.
    pub fn as_sequence(&self) -> Option<&Vec<Self>> {
        if let Self::List(items) = self.untagged() { Some(items) } else { None }
    }

    /// The items to change, if this is a list.
    pub fn as_sequence_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::List(items) = self.untagged_mut() { Some(items) } else { None }
    }

    /// Whether this is a mapping.
    pub fn is_mapping(&self) -> bool {
        self.as_mapping().is_some()
    }

    /// The entries, if this is a mapping.
    pub fn as_mapping(&self) -> Option<&Mapping> {
        if let Self::Map(map) = self.untagged() { Some(map) } else { None }
    }

    /// The entries to change, if this is a mapping.
    pub fn as_mapping_mut(&mut self) -> Option<&mut Mapping> {
        if let Self::Map(map) = self.untagged_mut() { Some(map) } else { None }
    }
}

/// A [`Value`], or any chain of references and pointers that leads to one.
pub trait AsValue {
    /// The value.
    fn as_value(&self) -> &Value;
}

impl AsValue for Value {
    fn as_value(&self) -> &Value {
        self
    }
}

impl<P: Deref<Target: AsValue>> AsValue for P {
    fn as_value(&self) -> &Value {
        (**self).as_value()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |place: usize| if place == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => f.write_str(text),
            Self::Bytes(bytes) => write!(f, "<{} bytes>", bytes.len()),
            Self::Tagged(tagged) => {
                let (tag, value) = &**tagged;
                write!(f, "!{tag} {value}")
            }
            Self::List(items) => {
                f.write_str("[")?;
                for (place, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(place))?;
                }
                f.write_str("]")
            }
            Self::Map(map) => {
                f.write_str("{")?;
                for (place, (key, value)) in map.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(place))?;
                }
                f.write_str("}")
            }
        }
    }
}
