//! Writing mappings, tags and styles.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{UnknownKeys, UnknownVariant, WithContext, Write, WriteMapping, signal};

/// A style's signal, or `()` for none. It is a type, so that the code for a signal is compiled only
/// for the few values that have one.
pub trait Style: Copy {
    fn of(self, value: impl Serialize) -> impl Serialize;
}

impl Style for () {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(self, value: impl Serialize) -> impl Serialize {
        value
    }
}

impl Style for &'static str {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(self, value: impl Serialize) -> impl Serialize {
        Styled { signal: self, value }
    }
}

struct Styled<T> {
    signal: &'static str,
    value: T,
}

impl<T: Serialize> Serialize for Styled<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        signal::write(self.signal, &self.value, serializer)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_styled<T: Write<C> + ?Sized, C, S: Serializer>(
    value: &T,
    style: impl Style,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    style.of(WithContext(value, context)).serialize(serializer)
}

/// Out of line: each caller that took this in would have it optimized once more.
#[inline(never)]
pub fn write_mapping<T: WriteMapping<C>, C, S: Serializer>(
    value: &T,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    // A map and not a struct, which MessagePack would write as a bare list of values.
    let mut map = serializer.serialize_map(None)?;
    value.entries(None, &mut map, context)?;
    map.end()
}

/// Writes a map, given a function that writes its entries.
pub fn write_entries<S: Serializer>(
    serializer: S,
    entries: impl FnOnce(&mut S::SerializeMap) -> Result<(), S::Error>,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    entries(&mut map)?;
    map.end()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_styled_mapping<T: WriteMapping<C>, C, S: Serializer>(
    value: &T,
    style: &'static str,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    struct Unstyled<'a, T, C>(&'a T, &'a C);

    impl<T: WriteMapping<C>, C> Serialize for Unstyled<'_, T, C> {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            write_mapping(self.0, serializer, self.1)
        }
    }

    signal::write(style, &Unstyled(value, context), serializer)
}

/// A dotted tag: its last part, and those before.
pub struct Tag<'a> {
    pub(super) outer: Option<&'a Tag<'a>>,
    pub(super) name: &'a str,
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(outer) = self.outer {
            outer.fmt(f)?;
            f.write_str(".")?;
        }
        f.write_str(self.name)
    }
}

impl Serialize for Tag<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.outer {
            None => serializer.serialize_str(self.name),
            Some(_) => serializer.collect_str(self),
        }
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
