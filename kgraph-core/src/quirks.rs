//! The few types of other crates that need to be treated apart.
//!
//! Our own types say what they need by a [signal](crate::signal). These cannot be taught one, serde
//! has no way to ask a format or a visitor what it is, and one that refuses a request has been used
//! up. So they are known by the names of their types, which an optimized build compares at compile
//! time. `tests/core/formats.rs` fails if a name changes.

use std::any::type_name;

/// Whether this is an error of RON, which writes a newtype as parentheses, and has different
/// brackets for structs and maps, and for tuples and lists.
#[inline]
pub(crate) fn is_ron<E>() -> bool {
    type_name::<E>().starts_with("ron::")
}

/// A constant test that RON passes. It spares most formats the code that only RON would run.
pub(crate) const fn may_be_ron<E>() -> bool {
    size_of::<E>() > size_of::<usize>()
}

/// Whether this is a type of serde itself, such as its buffer for flattened, untagged and tagged
/// types.
#[inline]
pub(crate) fn is_of_serde<T>() -> bool {
    type_name::<T>().starts_with("serde::") || type_name::<T>().starts_with("serde_core::")
}

/// A constant test that the reader of a `#[serde(flatten)]` field passes, which is one reference.
pub(crate) const fn may_be_flattening<D>() -> bool {
    size_of::<D>() == size_of::<usize>()
}

/// Whether this reads a `#[serde(flatten)]` field.
#[inline]
pub(crate) fn is_flattening<D>() -> bool {
    is_of_serde::<D>() && type_name::<D>().contains("FlatMapDeserializer")
}

/// Whether this visitor fills serde's buffer, which refuses an enum.
pub(crate) fn fills_serdes_buffer<V>() -> bool {
    type_name::<V>().contains("ContentVisitor")
}

/// A constant test that what such a visitor makes passes.
pub(crate) const fn may_fill_serdes_buffer<T>() -> bool {
    size_of::<T>() <= 64
}

/// Whether this is a visitor of serde_json, whose `Value` has no place for a tag.
pub(crate) fn is_of_serde_json<V>() -> bool {
    type_name::<V>().trim_start_matches('<').starts_with("serde_json::")
}
