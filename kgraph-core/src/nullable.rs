//! Mappings that may be null without using the format's own null.

use serde::de::{Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use crate::__private::{self as private, KeyAction, Outline, Part, Tag};
use crate::description::{Description, Shape};
use crate::search::searches;
use crate::truth::Truth;
use crate::{Describe, Mapping, Read, ReadMapping, Seed, Write, WriteMapping};

pub(crate) const NULL_KEY: &str = "is-null";

pub(crate) const NOT_EMPTY: &str =
    "a mapping with `is-null: true` can have no other key than its tag";

/// A mapping, or `{is-null: true}` for none: the way C++ serializers write a null pointer.
///
/// `is-null: false` is accepted beside the mapping's own keys, and an integer instead of the
/// boolean. Beside `is-null: true`, only a tag is. The mapping's style is not inherited: put `flow`
/// on the field.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Nullable<T>(pub Option<T>);

impl<T> Default for Nullable<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Mapping> Describe for Nullable<T> {
    const GUARDS: () =
        private::guards::flatten(&Outline { keys: &[NULL_KEY], ..Outline::EMPTY }, T::OUTLINE);

    fn describe() -> Description {
        Description::new(Shape::Nullable(T::describe))
    }

    searches!(|nullable, search| nullable.0.search(search), nullable.0.search_mut(search));
}

/// A `Nullable`, as far as it has been read.
#[allow(missing_debug_implementations, reason = "only generated code meets this type")]
pub struct PartialNullable<P> {
    null: Option<Truth>,
    inner: P,
    /// Whether the inner mapping has taken a key that is no tag.
    has_data: bool,
}

impl<T: Mapping> Mapping for Nullable<T> {
    const NAME: &'static str = T::NAME;
    const KEYS: &'static [&'static str] = T::KEYS;
    const OUTLINE: &'static Outline =
        &Outline { keys: &[NULL_KEY], parts: &[Part::flattened(T::OUTLINE)], ..Outline::EMPTY };
    const WITHOUT_ID: () = T::WITHOUT_ID;
    type Partial = PartialNullable<T::Partial>;

    #[inline]
    fn start() -> Self::Partial {
        let () = Self::GUARDS;
        PartialNullable { null: None, inner: T::start(), has_data: false }
    }

    fn key_action(partial: &mut Self::Partial) -> KeyAction<'_> {
        T::key_action(&mut partial.inner)
    }
}

impl<'de, C, T: ReadMapping<'de, C>> ReadMapping<'de, C> for Nullable<T> {
    #[inline]
    fn read_entry<A: MapAccess<'de>>(
        partial: &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error> {
        if key == NULL_KEY {
            return private::read_field(&mut partial.null, NULL_KEY, map, Seed::new(&()));
        }
        let is_taken = T::read_entry(&mut partial.inner, key, map, context)?;
        if is_taken && !partial.has_data {
            partial.has_data = !T::OUTLINE.has_tag_key(key);
        }
        Ok(is_taken)
    }

    #[inline]
    fn finish<E: Error>(mut partial: Self::Partial, context: &C) -> Result<Self, E> {
        if partial.null != Some(Truth(true)) {
            return Ok(Self(Some(T::finish(partial.inner, context)?)));
        }
        if partial.has_data || T::key_action(&mut partial.inner).has_kept_a_key() {
            return Err(E::custom(NOT_EMPTY));
        }
        Ok(Self(None))
    }
}

impl<C, T: WriteMapping<C>> WriteMapping<C> for Nullable<T> {
    fn entries<M: SerializeMap>(
        &self,
        _outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        let () = Self::GUARDS;
        match &self.0 {
            Some(inner) => private::write_beside(inner, |key| key == NULL_KEY, map, context),
            None => map.serialize_entry(NULL_KEY, &true),
        }
    }
}

impl<'de, C, T: ReadMapping<'de, C>> Read<'de, C> for Nullable<T> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        private::read_mapping(deserializer, context)
    }
}

impl<C, T: WriteMapping<C>> Write<C> for Nullable<T> {
    #[inline]
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        private::write_mapping(self, (), serializer, context)
    }
}

crate::impls::serde_through_kgraph!([T] Nullable<T>);
