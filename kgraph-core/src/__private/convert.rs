//! Types that are read or written as another type: `from`, `try_from` and `into`.

use std::fmt::Display;

use serde::de::Error;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::tag::Tag;
use super::write::{Style, write_entries};

/// A `From` is a `TryFrom` too, so this serves both.
pub fn converted<T: TryFrom<Other, Error: Display>, Other, E: Error>(other: Other) -> Result<T, E> {
    T::try_from(other).map_err(E::custom)
}

/// The `entries` of a type that is written by its own fields and read as another type. It is no
/// [`WriteMapping`](crate::WriteMapping) unless that other type is a mapping.
pub trait OwnEntries<C> {
    fn entries<M: SerializeMap>(
        &self,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>;
}

pub fn write_own_entries<T: OwnEntries<C>, C, S: Serializer>(
    value: &T,
    style: impl Style,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    struct Unstyled<'a, T, C> {
        value: &'a T,
        context: &'a C,
    }

    impl<T: OwnEntries<C>, C> Serialize for Unstyled<'_, T, C> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            write_entries(serializer, |map| self.value.entries(None, map, self.context))
        }
    }

    style.apply(Unstyled { value, context }).serialize(serializer)
}
