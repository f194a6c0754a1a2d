//! Other ways to read and write a field: `#[kgraph(with = Adapter)]`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::description::{Description, Shape};
use crate::truth::Truth;
use crate::{Describe, Read, ShortArray, Write};

/// Reads and writes a field of type `T` instead of `T`'s own mapping, if it has one.
///
/// `C` is the context that the field's struct names, and `()` if it names none.
///
/// An adapter `A` for `T` also serves a field of `Option<T>` or `Vec<T>`, nested in any way. Where
/// `T` depends on a type parameter, say so: `with = Option<A>`.
pub trait Adapter<T, C = ()> {
    /// Whether [`if_absent`](Self::if_absent) may give a value.
    const OPTIONAL: bool = false;

    /// The form on the wire; anything, unless this says otherwise.
    fn describe() -> Description {
        Description::new(Shape::Any)
    }

    /// What the field holds when its key is absent. `None` makes the key required.
    fn if_absent() -> Option<T> {
        None
    }

    /// Whether a field that holds this value is written without its key.
    fn is_absent(_value: &T) -> bool {
        false
    }

    /// Reads the field.
    fn read<'de, D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<T, D::Error>;

    /// Writes the field.
    fn write<S: Serializer>(value: &T, serializer: S, context: &C) -> Result<S::Ok, S::Error>;
}

/// Uses the type's `Serialize` and `Deserialize`, but refuses a key that one of its structs would drop.
#[derive(Debug)]
pub enum Serde {}

impl<T: Serialize + DeserializeOwned, C> Adapter<T, C> for Serde {
    const OPTIONAL: bool = true;

    fn if_absent() -> Option<T> {
        T::deserialize(Absent).ok()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<T, D::Error> {
        crate::strict::read_without_loss(deserializer)
    }

    fn write<S: Serializer>(value: &T, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }
}

/// Yields `None` to an `Option`, and nothing to any other type.
struct Absent;

impl<'de> Deserializer<'de> for Absent {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("absent"))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Uses the type's `Display` and `FromStr`.
#[derive(Debug)]
pub enum Text {}

impl<T: Display + FromStr<Err: Display>, C> Adapter<T, C> for Text {
    fn describe() -> Description {
        Description::new(Shape::Parsed)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<T, D::Error> {
        crate::__private::read_parsed(deserializer)
    }

    fn write<S: Serializer>(value: &T, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        // Not `collect_str`, in which serde_yaml takes a leading `!` for a tag.
        serializer.serialize_str(&value.to_string())
    }
}

/// Lets an array be given too few members, and fills it with defaults.
#[derive(Debug)]
pub enum Padded {}

impl<T, C, const N: usize> Adapter<[T; N], C> for Padded
where
    T: for<'de> Read<'de, C> + Write<C> + Default,
{
    fn describe() -> Description {
        ShortArray::<T, N>::describe()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<[T; N], D::Error> {
        ShortArray::read(deserializer, context).map(ShortArray::into_padded)
    }

    fn write<S: Serializer>(value: &[T; N], serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        value.write(serializer, context)
    }
}

/// Writes an `IndexMap` in the order of its keys instead of its own.
#[derive(Debug)]
pub enum Sorted {}

impl<K, V, H, C> Adapter<IndexMap<K, V, H>, C> for Sorted
where
    IndexMap<K, V, H>: for<'de> Read<'de, C>,
    K: Write<C> + Ord,
    V: Write<C>,
{
    fn describe() -> Description {
        Description::new(Shape::Map(K::describe, V::describe))
    }

    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        context: &C,
    ) -> Result<IndexMap<K, V, H>, D::Error> {
        Read::read(deserializer, context)
    }

    fn write<S: Serializer>(
        value: &IndexMap<K, V, H>,
        serializer: S,
        context: &C,
    ) -> Result<S::Ok, S::Error> {
        BTreeMap::from_iter(value).write(serializer, context)
    }
}

/// Lets a `bool` be given as an integer too, which is true unless it is 0. It is written as a
/// boolean.
#[derive(Debug)]
pub enum BoolOrInteger {}

impl<C> Adapter<bool, C> for BoolOrInteger {
    fn describe() -> Description {
        Truth::describe()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<bool, D::Error> {
        Truth::read(deserializer, &()).map(|Truth(truth)| truth)
    }

    fn write<S: Serializer>(value: &bool, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(*value)
    }
}
