//! The one loop that reads every derived mapping.

use std::fmt;
use std::marker::PhantomData;

use indexmap::map::Entry;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::{Deserialize, de};

use super::choice::{Awaiting, Choose};
use super::outline::Names;
use crate::text::{abridged, nearest};
use crate::value::{Entries, ValueVisitor};
use crate::{ReadMapping, UnknownKeys, Value, signal};

/// What a partly read mapping can do about a key that none of its fields took.
pub enum Vacancy<'a> {
    /// The key may belong to a variant that is not yet known.
    Tag(&'a mut dyn Awaiting),
    /// It can be kept.
    Keys(&'a mut UnknownKeys),
    /// It is an error; these keys, and those of further parts, would have been taken.
    Closed(Names, Vec<Names>),
}

impl<'a> Vacancy<'a> {
    #[inline]
    pub fn closed(keys: Names) -> Self {
        Self::Closed(keys, Vec::new())
    }

    #[inline]
    #[must_use]
    pub fn or(self, other: Vacancy<'a>) -> Self {
        match (self, other) {
            (Self::Closed(keys, mut more), Self::Closed(others, still_more)) => {
                more.extend([others].into_iter().chain(still_more));
                Self::Closed(keys, more)
            }
            (tag @ Self::Tag(_), _) | (_, tag @ Self::Tag(_)) => tag,
            (keys @ Self::Keys(_), _) | (_, keys) => keys,
        }
    }
}

#[inline]
pub fn read_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, &[], Keys(context, PhantomData))
}

/// Like [`read_mapping`], after a [signal] to the format.
pub fn read_signalled_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    signal: &'static str,
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(signal, Keys(context, PhantomData))
}

struct Keys<'c, T, C>(&'c C, PhantomData<T>);

impl<'de, T: ReadMapping<'de, C>, C> Visitor<'de> for Keys<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a mapping ({})", T::NAME)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        read_mapping(inner, self.0)
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut partial = T::start();
        fill::<T, C, A>(&mut partial, &mut map, self.0)?;
        T::finish(partial, self.0)
    }
}

#[inline]
fn fill<'de, T: ReadMapping<'de, C>, C, A: MapAccess<'de>>(
    partial: &mut T::Partial,
    map: &mut A,
    context: &C,
) -> Result<(), A::Error> {
    while let Some(key) = map.next_key_seed(KeySeed)? {
        while !T::offer(partial, key.name(), map, context)? {
            match place(T::vacancy(partial), &key, map)? {
                Placed::Kept => break,
                Placed::TagRead => {}
                Placed::Buffered(rest) => {
                    // Types without a tag are spared the code that reads from a buffer.
                    if const { T::OUTLINE.has_tag() } {
                        fill::<T, C, _>(partial, &mut Entries::new(&rest), context)
                            .map_err(Error::custom)?;
                    }
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

enum Placed {
    Kept,
    /// The variant is now known, and the key's value is still to be read.
    TagRead,
    /// The format cannot look ahead, so here is the rest of the mapping.
    Buffered(Vec<(Value, Value)>),
}

#[inline(never)]
fn place<'de, A: MapAccess<'de>>(
    vacancy: Vacancy<'_>,
    key: &Key<'de>,
    map: &mut A,
) -> Result<Placed, A::Error> {
    match vacancy {
        Vacancy::Tag(awaiting) => {
            let Some(value) = map.next_value_seed(LookAhead(awaiting))? else {
                return Ok(Placed::TagRead);
            };
            let mut rest = vec![(key.to_value(), *value)];
            while let Some(entry) = map.next_entry()? {
                rest.push(entry);
            }
            Ok(Placed::Buffered(rest))
        }
        Vacancy::Keys(keys) => match keys.entry(key.to_value()) {
            Entry::Vacant(slot) => {
                slot.insert(map.next_value()?);
                Ok(Placed::Kept)
            }
            Entry::Occupied(_) => {
                Err(Error::custom(format!("repeated key `{}`", abridged(key.name()))))
            }
        },
        Vacancy::Closed(keys, mut lists) => {
            lists.push(keys);
            let key = key.text();
            Err(Error::unknown_field(&key, expected(&key, &lists)))
        }
    }
}

/// The nearest name or, failing that, the longest list: serde's errors take one static list.
pub(super) fn expected(word: &str, lists: &[Names]) -> Names {
    let near = nearest(word, lists.iter().flat_map(|list| list.iter().copied()));
    let mut all = lists.iter().flat_map(|list| list.iter());
    match all.find(|name| Some(**name) == near) {
        Some(name) => std::slice::from_ref(name),
        None => lists.iter().copied().max_by_key(|list| list.len()).unwrap_or_default(),
    }
}

/// Asks for the tag. Yields the current value instead if the format does not know the request.
struct LookAhead<'a>(&'a mut dyn Awaiting);

impl<'de> DeserializeSeed<'de> for LookAhead<'_> {
    type Value = Option<Box<Value>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_newtype_struct(self.0.request(), self)
    }
}

impl<'de> Visitor<'de> for LookAhead<'_> {
    type Value = Option<Box<Value>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name")
    }

    fn visit_str<E: Error>(self, tag: &str) -> Result<Self::Value, E> {
        Choose(self.0).visit_str(tag).map(|()| None)
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::missing_field(&self.0.request()[signal::LOOK_AHEAD.len()..]))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        Value::deserialize(inner).map(|value| Some(Box::new(value)))
    }
}

/// A key, of any type, since an unknown one must be written back as it was.
enum Key<'de> {
    Borrowed(&'de str),
    Other(Box<(String, Value)>),
}

impl Key<'_> {
    #[cold]
    fn other(value: Value) -> Self {
        Self::Other(Box::new((value.key_text().into_owned(), value)))
    }

    #[inline]
    fn name(&self) -> &str {
        match self {
            Self::Borrowed(name) => name,
            Self::Other(other) => &other.0,
        }
    }

    fn text(&self) -> String {
        self.name().to_owned()
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Borrowed(name) => Value::from(*name),
            Self::Other(other) => other.1.clone(),
        }
    }
}

struct KeySeed;

impl<'de> DeserializeSeed<'de> for KeySeed {
    type Value = Key<'de>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! other_keys {
    ($($visit:ident($type:ty))*) => {$(
        fn $visit<E: de::Error>(self, key: $type) -> Result<Key<'de>, E> {
            ValueVisitor.$visit(key).map(Key::other)
        }
    )*};
}

impl<'de> Visitor<'de> for KeySeed {
    type Value = Key<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Key<'de>, E> {
        Ok(Key::Borrowed(key))
    }

    fn visit_unit<E>(self) -> Result<Key<'de>, E> {
        Ok(Key::other(Value::Null))
    }

    other_keys!(visit_str(&str) visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64));
}
