//! Untyped data.

mod comparisons;
mod conversions;
mod deserializer;
mod display;
mod ext;
mod frames;
mod index;
pub(crate) mod json_number;
pub mod mapping;
mod members;
mod merge;
mod number;
#[doc(hidden)]
pub mod resolve;
mod serde_impls;
mod serializer;
mod source;
pub(crate) mod spelling;
mod tagged;
mod visitor;

pub use deserializer::from_value;
pub use ext::ValueExt;
pub use index::Index;
pub use mapping::Mapping;
pub use number::{Number, NumberExt};
#[doc(hidden)]
pub use serializer::Serializer;
pub use serializer::to_value;
pub(crate) use serializer::{from_tag_entry, refuse_json_text};
pub(crate) use source::{Origin, ValueSource};
pub use tagged::{Tag, TagExt, TaggedValue};
pub(crate) use visitor::ValueVisitor;

pub use crate::Error;

/// Any document, in the shape of serde_yaml's `Value`. It keeps the order and types of keys, and
/// integers apart from floats.
///
/// Indexing gives `Null` where there is nothing. It skips tags, as do the `as_` and `is_` methods.
/// `Display` is a one-line summary in the manner of flow style, for people: it does not
/// quote. [`ValueExt`] has more methods.
///
/// ```
/// let mut kernel = kgraph_core::Value::Null;
/// kernel["tile"] = [64, 32].into_iter().collect();
/// assert_eq!(kernel["tile"][1].as_u64(), Some(32));
/// assert_eq!(kernel.to_string(), "{tile: [64, 32]}");
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A list.
    Sequence(Sequence),
    /// A mapping.
    Mapping(Mapping),
    /// A value with a YAML tag. [Binary data](ValueExt::from_bytes) is one too.
    Tagged(Box<TaggedValue>),
}

/// The items of a list.
pub type Sequence = Vec<Value>;

impl Value {
    /// Whether this is null.
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.untagged(), Self::Null)
    }

    /// The boolean, if this is one.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self.untagged() { Some(*value) } else { None }
    }

    /// The integer, if this is one that fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    /// The integer, if this is one that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    /// The nearest `f64`, if this is a number.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_number().map(Number::to_f64)
    }

    /// The string, if this is one. Of binary data it is the base64.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        let mut value = self;
        while let Self::Tagged(tagged) = value {
            value = &tagged.value;
        }
        if let Self::String(text) = value { Some(text) } else { None }
    }

    /// `()`, if this is null.
    pub fn as_null(&self) -> Option<()> {
        self.is_null().then_some(())
    }

    /// Whether this is a boolean.
    pub fn is_bool(&self) -> bool {
        self.as_bool().is_some()
    }

    /// Whether this is an integer or a float.
    pub fn is_number(&self) -> bool {
        self.as_number().is_some()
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
        self.as_number().is_some_and(|number| number.is_f64())
    }

    /// Whether this is a string.
    pub fn is_string(&self) -> bool {
        self.as_str().is_some()
    }

    /// Whether this is a list.
    pub fn is_sequence(&self) -> bool {
        self.as_sequence().is_some()
    }

    /// The items, if this is a list.
    #[inline]
    pub fn as_sequence(&self) -> Option<&Sequence> {
        if let Self::Sequence(items) = self.untagged() { Some(items) } else { None }
    }

    /// The items to change, if this is a list.
    pub fn as_sequence_mut(&mut self) -> Option<&mut Sequence> {
        if let Self::Sequence(items) = self.untagged_mut() { Some(items) } else { None }
    }

    /// Whether this is a mapping.
    pub fn is_mapping(&self) -> bool {
        self.as_mapping().is_some()
    }

    /// The entries, if this is a mapping.
    #[inline]
    pub fn as_mapping(&self) -> Option<&Mapping> {
        if let Self::Mapping(map) = self.untagged() { Some(map) } else { None }
    }

    /// The entries to change, if this is a mapping.
    pub fn as_mapping_mut(&mut self) -> Option<&mut Mapping> {
        if let Self::Mapping(map) = self.untagged_mut() { Some(map) } else { None }
    }
}
