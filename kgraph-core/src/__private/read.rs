//! Reading a derived mapping from any format.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Unexpected, Visitor};

use super::fill::{fill, fill_from};
use super::outline::Feature;
use super::{flattened, version};
use crate::{ReadMapping, quirks, signal};

#[inline]
pub fn read_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    if quirks::is_flattening::<D>() {
        if const { T::OUTLINE.has(Feature::UnknownKeys) && T::OUTLINE.version.is_some() } {
            return deserializer.deserialize_map(MappingVisitor::new(context));
        }
        if const { T::OUTLINE.has(Feature::UnknownKeys) } {
            return flattened::read(deserializer, context);
        }
        // Serde hands over the keys that are listed, and leaves the others to its other fields.
        let keys = flattened::all_keys(T::OUTLINE);
        return deserializer.deserialize_struct(T::NAME, keys, MappingVisitor::new(context));
    }
    // RON writes `{"a": 1}`, and `(a: 1)` will do as well.
    if quirks::is_ron::<D::Error>() {
        return deserializer.deserialize_any(MappingVisitor::new(context));
    }
    // The list has every key or none, so that no one takes a key for unknown that is not in it.
    let keys = const { if T::OUTLINE.has_only_own_keys() { T::OUTLINE.keys } else { &[] } };
    deserializer.deserialize_struct(T::NAME, keys, MappingVisitor::new(context))
}

/// Like [`read_mapping`], after a [signal] to the format.
pub fn read_signalled_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    signal: &'static str,
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    signal::read(signal, MappingVisitor::new(context), deserializer)
}

/// A mapping whose values are each read under [`signal::STRICT_STRINGS`]. A type that is flattened
/// or is a payload has no value of its own to send that signal for.
pub struct StrictValues<A>(pub A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for StrictValues<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(StrictSeed(seed))
    }
}

struct StrictSeed<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for StrictSeed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        signal::read(signal::STRICT_STRINGS, self, deserializer)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for StrictSeed<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(inner)
    }
}

struct MappingVisitor<'c, T, C> {
    context: &'c C,
    output: PhantomData<T>,
}

impl<'c, T, C> MappingVisitor<'c, T, C> {
    fn new(context: &'c C) -> Self {
        Self { context, output: PhantomData }
    }
}

impl<'de, T: ReadMapping<'de, C>, C> Visitor<'de> for MappingVisitor<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a mapping ({})", T::NAME)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        read_mapping(inner, self.context)
    }

    /// RON's `()` is a struct with no keys as well.
    fn visit_unit<E: Error>(self) -> Result<T, E> {
        if quirks::is_ron::<E>() {
            return self.visit_map(no_entries());
        }
        Err(E::invalid_type(Unexpected::Unit, &self))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        if const { T::OUTLINE.version.is_some() } {
            return version::read(map, self.context);
        }
        read_own_keys(&mut map, self.context)
    }
}

pub(super) fn no_entries<'de, E: Error>() -> impl MapAccess<'de, Error = E> {
    serde::de::value::MapDeserializer::new(std::iter::empty::<((), ())>())
}

/// Reads a mapping that has no version, or whose version has been found to be the type's own.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_own_keys<'de, T: ReadMapping<'de, C>, C, A: MapAccess<'de>>(
    map: &mut A,
    context: &C,
) -> Result<T, A::Error> {
    let mut partial = T::start();
    let rest = fill(
        &mut partial,
        map,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |partial, key, map| T::read_entry(partial, key, map, context),
        T::key_action,
    )?;
    if let Some(rest) = rest {
        std::hint::cold_path();
        fill_from(
            &mut partial,
            &rest.entries,
            rest.origin,
            |partial, key, map| T::read_entry(partial, key, map, context),
            T::key_action,
        )
        .map_err(Error::custom)?;
    }
    T::finish(partial, context)
}
