//! Writing mappings, tags and styles.

use std::marker::PhantomData;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::outline::Feature;
use super::tag::Tag;
use crate::context::Member;
use crate::text::abridged;
use crate::{UnknownKeys, UnknownVariant, ValueExt, Write, WriteMapping, signal, to_value};

/// A style's signal, or `()` for none. It is a type, so that a value with no style pays nothing.
pub trait Style: Copy {
    fn apply(self, value: impl Serialize) -> impl Serialize;
}

impl Style for () {
    #[inline]
    fn apply(self, value: impl Serialize) -> impl Serialize {
        value
    }
}

impl Style for &'static str {
    #[inline]
    fn apply(self, value: impl Serialize) -> impl Serialize {
        Styled { signal: self, value }
    }
}

struct Styled<T> {
    signal: &'static str,
    value: T,
}

impl<T: Serialize> Serialize for Styled<T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        signal::write(self.signal, &self.value, serializer)
    }
}

#[inline]
pub fn write_styled<T: Write<C> + ?Sized, C, S: Serializer>(
    value: &T,
    style: impl Style,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    style.apply(Member(value, context)).serialize(serializer)
}

/// The entries of a type that is no [`WriteMapping`]: one that is written by its own fields and
/// read as another type, or an untagged or external enum whose variant has named fields.
pub trait OwnEntries<C> {
    fn entries<M: SerializeMap>(
        &self,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>;
}

struct OfMapping<'a, T>(&'a T);

impl<T: WriteMapping<C>, C> OwnEntries<C> for OfMapping<'_, T> {
    #[inline]
    fn entries<M: SerializeMap>(
        &self,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        self.0.entries(outer, map, context)
    }
}

/// Entries as a map. As a struct, MessagePack would write them as a bare list of values.
pub(super) struct AsMap<'a, T, C> {
    pub(super) entries: &'a T,
    pub(super) context: &'a C,
}

impl<T: OwnEntries<C>, C> Serialize for AsMap<'_, T, C> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A binary format states the length first, and would have to buffer the map to learn it.
        let mut length = None;
        if !serializer.is_human_readable() {
            let mut counter = Counter { length: 0, error: PhantomData::<S::Error> };
            self.entries.entries(None, &mut counter, self.context)?;
            length = Some(counter.length);
        }
        let mut map = serializer.serialize_map(length)?;
        self.entries.entries(None, &mut map, self.context)?;
        map.end()
    }
}

/// Counts entries, without writing them.
struct Counter<E> {
    length: usize,
    error: PhantomData<E>,
}

impl<E: Error> SerializeMap for Counter<E> {
    type Ok = ();
    type Error = E;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, _: &K) -> Result<(), E> {
        self.length += 1;
        Ok(())
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, _: &V) -> Result<(), E> {
        Ok(())
    }

    fn end(self) -> Result<(), E> {
        Ok(())
    }
}

#[inline]
pub fn write_own_entries<T: OwnEntries<C>, C, S: Serializer>(
    entries: &T,
    style: impl Style,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    style.apply(AsMap { entries, context }).serialize(serializer)
}

#[inline]
pub fn write_mapping<T: WriteMapping<C>, C, S: Serializer>(
    value: &T,
    style: impl Style,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    if const { T::OUTLINE.tail } && !value.tail().is_empty() {
        return Err(Error::custom(format!(
            "`{}` would lose its `tail` field, which is part of a tag; write it within its enum",
            T::NAME
        )));
    }
    write_own_entries(&OfMapping(value), style, serializer, context)
}

/// Writes the entries of a mapping beside other keys. A flattened map within it must have none of
/// those, or the key would be there twice, or be read back as a field's.
#[inline]
pub(crate) fn write_beside<T: WriteMapping<C>, C, M: SerializeMap>(
    value: &T,
    is_taken: impl Fn(&str) -> bool,
    map: &mut M,
    context: &C,
) -> Result<(), M::Error> {
    if const { T::OUTLINE.has(Feature::Map) } {
        let is_taken = |key: &str| is_taken(key) && !T::OUTLINE.has_key(key);
        return value.entries(None, &mut Beside { map, is_taken: &is_taken }, context);
    }
    value.entries(None, map, context)
}

/// Passes on entries, but refuses the keys that are taken.
struct Beside<'a, M> {
    map: &'a mut M,
    is_taken: &'a dyn Fn(&str) -> bool,
}

impl<M: SerializeMap> Beside<'_, M> {
    fn check<K: Serialize + ?Sized>(&self, key: &K) -> Result<(), M::Error> {
        let key = to_value(key).map_err(Error::custom)?;
        let key = key.key_text();
        if (self.is_taken)(&key) {
            let key = abridged(&key);
            return Err(Error::custom(format!(
                "the key `{key}` of a flattened map is also a field's"
            )));
        }
        Ok(())
    }
}

impl<M: SerializeMap> SerializeMap for Beside<'_, M> {
    type Ok = ();
    type Error = M::Error;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Result<(), M::Error> {
        self.check(key)?;
        self.map.serialize_key(key)
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), M::Error> {
        self.map.serialize_value(value)
    }

    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), M::Error>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.check(key)?;
        self.map.serialize_entry(key, value)
    }

    fn end(self) -> Result<(), M::Error> {
        Ok(())
    }
}

pub fn write_tag<M: SerializeMap>(
    key: &'static str,
    outer: Option<&Tag<'_>>,
    name: &str,
    tail: &str,
    map: &mut M,
) -> Result<(), M::Error> {
    let head = Tag { outer, name };
    let with_tail = Tag { outer: Some(&head), name: tail };
    map.serialize_entry(key, if tail.is_empty() { &head } else { &with_tail })
}

#[inline]
pub fn write_unknown_keys<M: SerializeMap>(
    keys: &UnknownKeys,
    map: &mut M,
) -> Result<(), M::Error> {
    if keys.is_empty() {
        return Ok(());
    }
    keys.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))
}

pub fn write_unknown_variant<M: SerializeMap>(
    variant: &UnknownVariant,
    key: &'static str,
    outer: Option<&Tag<'_>>,
    map: &mut M,
) -> Result<(), M::Error> {
    write_tag(key, outer, variant.name(), "", map)?;
    write_unknown_keys(variant.keys(), map)
}
