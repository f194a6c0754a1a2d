//! The few types of other crates that need to be treated apart.
//!
//! Our own types say what they need by a [signal](crate::signal). These cannot be taught one, serde
//! has no way to ask a format or a visitor what it is, and one that refuses a request has been used
//! up. So they are known by their crate and the name of their type. `tests/core/formats.rs` fails if
//! a name changes.

use std::any::type_name;

/// The path of a type without its generic arguments, which may name anyone's types.
#[inline]
fn path_of<T>() -> &'static str {
    let name = type_name::<T>();
    name.split_once('<').map_or(name, |(path, _)| path)
}

/// Whether this is an error of RON, which writes a newtype as parentheses, and has different
/// brackets for structs and maps, and for tuples and lists.
#[inline]
pub(crate) fn is_ron<E>() -> bool {
    type_name::<E>().starts_with("ron::")
}

/// Whether this is a type of serde itself, such as its buffer for flattened, untagged and tagged
/// types.
#[inline]
pub(crate) fn is_of_serde<T>() -> bool {
    type_name::<T>().starts_with("serde::") || type_name::<T>().starts_with("serde_core::")
}

/// Whether this reads a `#[serde(flatten)]` field.
#[inline]
pub(crate) fn is_flattening<D>() -> bool {
    is_of_serde::<D>() && path_of::<D>().ends_with("::FlatMapDeserializer")
}

/// Whether this is serde's buffer, whose visitor refuses an enum. The buffer is private to serde, so
/// only that visitor makes one, alone or within a wrapper that passes its calls on.
pub(crate) fn is_serdes_buffer<T>() -> bool {
    is_of_serde::<T>()
        && matches!(path_of::<T>().rsplit("::").next(), Some("Content" | "TagOrContent"))
}

/// Whether this is a visitor of serde_json, whose `Value` cannot hold a tag.
pub(crate) fn is_of_serde_json<V>() -> bool {
    let name = type_name::<V>();
    let owner = deserialize_impl_around(name).unwrap_or(name);
    owner.starts_with("serde_json::")
}

/// The type whose `Deserialize` impl declares the type of this name, which is then called
/// `<Type as serde_core::de::Deserialize<'_>>::deserialize::Name`.
fn deserialize_impl_around(name: &str) -> Option<&str> {
    let (owner, implemented) = name.strip_prefix('<')?.split_once(" as ")?;
    implemented.starts_with("serde_core::de::Deserialize").then_some(owner)
}

/// Whether this is a reference to a hash set or a hash map, as those pass to `collect_seq` and
/// `collect_map`. Two equal ones give their members in different orders.
pub(crate) fn is_in_hash_order<I>() -> bool {
    let path = path_of::<I>();
    path.starts_with('&') && (path.ends_with("::HashSet") || path.ends_with("::HashMap"))
}
