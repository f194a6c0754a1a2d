//! A `Value`'s scalars as text, and its strings as other scalars.

use super::resolve::{Meaning, resolve};
use super::{Number, NumberExt, Value};

/// How the format that a value came from types its scalars.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scalars {
    /// By their text, as in YAML: `true` can be a string, and `'3'` an integer.
    Textual,
    /// Likewise, but only a string is a string, as within a type marked `strict_strings`.
    StrictStrings,
    /// Exactly, as in MessagePack.
    Typed,
}

/// The null, boolean or number that text spells, to a type that wants one.
pub(crate) fn meaning(text: &str) -> Option<Value> {
    match resolve(text).as_integer(text) {
        Meaning::Null => Some(Value::Null),
        Meaning::Bool(value) => Some(value.into()),
        other => Number::from_meaning(other, text).map(Value::from),
    }
}

/// The usual text of a scalar that is no string. That of null is empty.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}
