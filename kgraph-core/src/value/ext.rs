//! The methods of a `Value` that serde_yaml's lacks.

use std::borrow::Cow;

use serde::Deserializer;

use super::mapping::{self, Mapping};
use super::visitor::ValueVisitor;
use super::{Number, NumberExt, Tag, TaggedValue, Value};
use crate::{Path, Segment, signal};

/// More methods for [`Value`] than serde_yaml has.
///
/// They are in a trait because a method of the type itself would hide one of the same name in a
/// trait that a program wrote for serde_yaml's `Value`.
pub trait ValueExt {
    /// A mapping of these keys and values. Of repeated keys, the last value is kept.
    fn from_entries<K: Into<Value>, V: Into<Value>>(
        entries: impl IntoIterator<Item = (K, V)>,
    ) -> Value;

    /// Binary data. It is held as YAML writes it, in base64 under the tag `!!binary`, and other
    /// formats get the bytes.
    fn from_bytes(bytes: &[u8]) -> Value;

    /// Reads a value, except that a YAML scalar comes as the string that was written: `-0` keeps
    /// its sign and `0.10` its digits. This is for scalars with spellings of their own.
    fn verbatim<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error>;

    /// The value at the end of a path.
    fn at(&self, path: &Path) -> Option<&Value>;

    /// The same, to change. Each key on the way has to be a string.
    fn at_mut(&mut self, path: &Path) -> Option<&mut Value>;

    /// The number, if this is one.
    fn as_number(&self) -> Option<Number>;

    /// The items if this is a list, and else nothing.
    fn items(&self) -> &[Value];

    /// The keys and values if this is a mapping, and else nothing.
    fn entries(&self) -> mapping::Iter<'_>;

    /// The text by which a [`Path`] names this value as a key.
    fn key_text(&self) -> Cow<'_, str>;

    /// Whether this is binary data.
    fn is_bytes(&self) -> bool;

    /// The bytes, if this is binary data.
    fn to_bytes(&self) -> Option<Vec<u8>>;

    /// This value under the tag whose [name](super::TagExt::name) is given.
    #[must_use]
    fn with_tag(self, name: impl Into<String>) -> Value;

    /// The outermost tag and its value, if there is a tag other than that of binary data.
    fn as_tagged(&self) -> Option<&TaggedValue>;

    /// The value without its tags. Binary data keeps its `!!binary`.
    fn untagged(&self) -> &Value;

    /// Like `==`, except that `0.0` and `-0.0` are two values.
    fn is_identical(&self, other: &Value) -> bool;

    /// Calls `visit` with this value and each collection within it, and a way to get its path.
    fn each_collection(&self, visit: impl FnMut(&Value, &dyn Fn() -> Path));
}

impl ValueExt for Value {
    fn from_entries<K: Into<Self>, V: Into<Self>>(
        entries: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        Self::Mapping(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        TaggedValue::binary(bytes).into()
    }

    fn verbatim<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        signal::read(signal::VERBATIM, ValueVisitor, deserializer)
    }

    fn at(&self, path: &Path) -> Option<&Self> {
        let mut value = self;
        for segment in &path.0 {
            value = match segment {
                Segment::Index(index) => value.as_sequence()?.get(*index)?,
                Segment::Key(name) => {
                    let (_, member) = value.entries().find(|(key, _)| key.key_text() == *name)?;
                    member
                }
            };
        }
        Some(value)
    }

    fn at_mut(&mut self, path: &Path) -> Option<&mut Self> {
        path.0.iter().try_fold(self, |value, segment| match segment {
            Segment::Index(index) => value.as_sequence_mut()?.get_mut(*index),
            Segment::Key(name) => value.get_mut(name.as_str()),
        })
    }

    #[inline]
    fn as_number(&self) -> Option<Number> {
        if let Self::Number(number) = self.untagged() { Some(*number) } else { None }
    }

    #[inline]
    fn items(&self) -> &[Self] {
        self.as_sequence().map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn entries(&self) -> mapping::Iter<'_> {
        self.as_mapping().unwrap_or(Mapping::EMPTY).iter()
    }

    fn key_text(&self) -> Cow<'_, str> {
        match self {
            Self::String(text) => Cow::Borrowed(text),
            other => Cow::Owned(other.to_string()),
        }
    }

    fn is_bytes(&self) -> bool {
        matches!(self, Self::Tagged(tagged) if tagged.base64().is_some())
    }

    fn to_bytes(&self) -> Option<Vec<u8>> {
        if let Self::Tagged(tagged) = self { tagged.bytes() } else { None }
    }

    fn with_tag(self, name: impl Into<String>) -> Self {
        TaggedValue { tag: Tag { name: name.into() }, value: self }.into()
    }

    #[inline]
    fn as_tagged(&self) -> Option<&TaggedValue> {
        match self {
            Self::Tagged(tagged) if tagged.base64().is_none() => Some(tagged),
            _ => None,
        }
    }

    #[inline]
    fn untagged(&self) -> &Self {
        let mut value = self;
        while let Some(tagged) = value.as_tagged() {
            value = &tagged.value;
        }
        value
    }

    fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => left.cmp_by_size(*right).is_eq(),
            (Self::Sequence(left), Self::Sequence(right)) => {
                left.len() == right.len()
                    && left.iter().zip(right).all(|(left, right)| left.is_identical(right))
            }
            (Self::Mapping(left), Self::Mapping(right)) => {
                left.equals_by(right, Self::is_identical)
            }
            (Self::Tagged(left), Self::Tagged(right)) => {
                left.tag == right.tag && left.value.is_identical(&right.value)
            }
            _ => self == other,
        }
    }

    fn each_collection(&self, mut visit: impl FnMut(&Self, &dyn Fn() -> Path)) {
        walk(self, &mut Vec::new(), &mut visit);
    }
}

/// `trail` has the index and any key of each member on the way to `value`.
fn walk<'v>(
    value: &'v Value,
    trail: &mut Vec<(usize, Option<&'v Value>)>,
    visit: &mut dyn FnMut(&Value, &dyn Fn() -> Path),
) {
    let segment = |&(index, key): &(usize, Option<&Value>)| {
        key.map_or(Segment::Index(index), |key| Segment::from(&*key.key_text()))
    };
    let value = value.untagged();
    visit(value, &|| Path(trail.iter().map(segment).collect()));
    let items = value.items().iter().map(|item| (None, item));
    let members = items.chain(value.entries().map(|(key, value)| (Some(key), value)));
    for (index, (key, member)) in members.enumerate() {
        if matches!(member.untagged(), Value::Sequence(_) | Value::Mapping(_)) {
            trail.push((index, key));
            walk(member, trail, visit);
            trail.pop();
        }
    }
}
