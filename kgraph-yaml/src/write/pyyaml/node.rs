//! What the writer needs to know of a value.

use std::borrow::Cow;

use kgraph_core::{Number, NumberExt, TagExt, Value, ValueExt};

use crate::tag::second_tag;
use crate::{Error, Result};

/// A reference to a value, for [`Style::dump`](super::Style::dump). Unlike serde's values, several
/// may be the same one, and a collection may contain itself.
pub trait Node: Sized {
    /// Why a value cannot be written.
    type Error: From<Error>;

    /// What the value is.
    fn content(&self) -> Result<Content<'_>, Self::Error>;

    /// Whether its content is other than a list, a mapping or binary data.
    fn is_simple(&self) -> bool;

    /// Appends the items of a list, or the keys and values of a mapping in turn.
    fn members(&self, sort_keys: bool, members: &mut Vec<Self>) -> Result<(), Self::Error>;

    /// Its tag, without the first `!`: `Local`, or `!set`.
    fn tag(&self) -> Option<&str>;

    /// A number that only references to this same value have, if they are to become its aliases.
    fn identity(&self) -> Option<usize>;
}

/// What a [`Node`] is.
#[derive(Debug, Clone, PartialEq)]
pub enum Content<'a> {
    /// Null.
    Null,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Integer(i64),
    /// An integer of any size, in decimal.
    LongInteger(String),
    /// A float.
    Float(f64),
    /// A date or a time, as `2001-12-14` or `2001-12-14 21:59:43`.
    Timestamp(String),
    /// A string.
    String(&'a str),
    /// Binary data.
    Binary(Cow<'a, [u8]>),
    /// A list.
    List,
    /// A mapping.
    Map,
}

impl Node for &Value {
    type Error = Error;

    fn content(&self) -> Result<Content<'_>> {
        if self.tag().is_some() && untagged(self).is_bytes() {
            return Err(second_tag());
        }
        Ok(match untagged(self) {
            Value::Null => Content::Null,
            Value::Bool(value) => Content::Bool(*value),
            // By way of its text, an `f32` keeps its few digits.
            Value::Number(number) if number.is_f64() => {
                Content::Float(number.to_string().parse().unwrap_or(number.to_f64()))
            }
            Value::Number(number) => match number.as_i64() {
                Some(integer) => Content::Integer(integer),
                None => Content::LongInteger(number.to_string()),
            },
            Value::String(text) => Content::String(text),
            Value::Sequence(_) => Content::List,
            Value::Mapping(_) => Content::Map,
            binary @ Value::Tagged(_) => {
                Content::Binary(binary.to_bytes().ok_or_else(second_tag)?.into())
            }
        })
    }

    fn is_simple(&self) -> bool {
        let value = untagged(self);
        !matches!(value, Value::Sequence(_) | Value::Mapping(_)) && !value.is_bytes()
    }

    fn members(&self, sort_keys: bool, members: &mut Vec<Self>) -> Result<()> {
        match untagged(self) {
            Value::Sequence(items) => members.extend(items),
            Value::Mapping(map) => {
                let mut entries: Vec<_> = map.iter().collect();
                if sort_keys {
                    sort_by_key(&mut entries);
                }
                members.extend(entries.into_iter().flat_map(|(key, value)| [key, value]));
            }
            _ => {}
        }
        Ok(())
    }

    fn tag(&self) -> Option<&str> {
        Some(self.as_tagged()?.tag.name())
    }

    fn identity(&self) -> Option<usize> {
        None
    }
}

/// The value without its outermost tag.
fn untagged(value: &Value) -> &Value {
    value.as_tagged().map_or(value, |tagged| &tagged.value)
}

/// Python cannot order a string and a number, and PyYAML then leaves the keys as they are.
fn sort_by_key(entries: &mut [(&Value, &Value)]) {
    let number = |key: &Value| key.as_f64().or(key.as_bool().map(f64::from));
    if entries.iter().all(|(key, _)| key.as_str().is_some()) {
        entries.sort_by_key(|(key, _)| key.as_str());
    } else if entries.iter().all(|(key, _)| number(key).is_some()) {
        entries.sort_by(|(left, _), (right, _)| {
            let rounded = |key| number(key).unwrap_or_default();
            // Large integers may round to one float.
            let exact = |key: &Value| key.as_number().and_then(Number::as_i128);
            rounded(left).total_cmp(&rounded(right)).then(exact(left).cmp(&exact(right)))
        });
    }
}
