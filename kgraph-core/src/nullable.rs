//! Mappings that may be null without using the format's own null.

use serde::de::{Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use crate::__private::{self as private, Outline, Part, Tag, Vacancy};
use crate::description::{Description, Shape};
use crate::search::searches;
use crate::truth::Truth;
use crate::{Describe, Mapping, Read, ReadMapping, Seed, Write, WriteMapping};

pub(crate) const NULL_KEY: &str = "is-null";

/// A mapping, or `{is-null: true}` for none: the way C++ serializers write a null pointer.
///
/// `is-null: false` is accepted beside the mapping's own keys, and an integer in place of the
/// boolean. The mapping's style is not inherited: put `flow` on the field.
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
        Description::of(Shape::Nullable(T::describe))
    }

    searches!(|nullable, search| nullable.0.search(search), nullable.0.search_mut(search));
}

impl<T: Mapping> Mapping for Nullable<T> {
    const NAME: &'static str = T::NAME;
    const KEYS: &'static [&'static str] = T::KEYS;
    const OUTLINE: &'static Outline =
        &Outline { keys: &[NULL_KEY], parts: &[Part::flattened(T::OUTLINE)], ..Outline::EMPTY };
    const WITHOUT_ID: () = T::WITHOUT_ID;
    type Partial = (Option<Truth>, T::Partial);

    #[inline]
    fn start() -> Self::Partial {
        let () = Self::GUARDS;
        (None, T::start())
    }

    fn vacancy((_, inner): &mut Self::Partial) -> Vacancy<'_> {
        T::vacancy(inner)
    }
}

impl<'de, C, T: ReadMapping<'de, C>> ReadMapping<'de, C> for Nullable<T> {
    #[inline]
    fn offer<A: MapAccess<'de>>(
        (null, inner): &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error> {
        match key {
            NULL_KEY => private::read_field(null, NULL_KEY, map, Seed::new(&())),
            _ => T::offer(inner, key, map, context),
        }
    }

    #[inline]
    fn finish<E: Error>((null, inner): Self::Partial, context: &C) -> Result<Self, E> {
        if null == Some(Truth(true)) {
            return Ok(Self(None));
        }
        Ok(Self(Some(T::finish(inner, context)?)))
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
            Some(inner) => inner.entries(None, map, context),
            None => map.serialize_entry(NULL_KEY, &true),
        }
    }
}

impl<'de, C, T: ReadMapping<'de, C>> Read<'de, C> for Nullable<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        private::read_mapping(deserializer, context)
    }
}

impl<C, T: WriteMapping<C>> Write<C> for Nullable<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        private::write_mapping(self, serializer, context)
    }
}

crate::impls::serde_through_kgraph!([T] Nullable<T>);
