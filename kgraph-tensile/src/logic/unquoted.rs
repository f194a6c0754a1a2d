//! The integers of the header and the table. Our reader would take one in quotes too, but upstream
//! takes that for text.

use std::fmt;

use kgraph_core::adapters::Adapter;
use kgraph_core::description::Description;
use kgraph_core::{Describe, Read, Write};
use serde::de::{Deserializer, Error, Unexpected, Visitor};
use serde::ser::Serializer;

use super::optional::Optional;
use super::parameters::yaml11_meaning;

#[derive(Clone, Copy)]
pub(super) struct Unquoted<T>(pub(super) T);

pub(super) type UnquotedOrder = Optional<Vec<Unquoted<u32>>>;

pub(super) fn plain<T>(numbers: Vec<Unquoted<T>>) -> Vec<T> {
    numbers.into_iter().map(|Unquoted(number)| number).collect()
}

impl<T: Describe> Describe for Unquoted<T> {
    fn describe() -> Description {
        T::describe()
    }
}

impl<'de, C, T: Describe + TryFrom<i64>> Read<'de, C> for Unquoted<T> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let number = deserializer.deserialize_any(Integer)?;
        let out_of_range = |_| Error::custom(format!("{number} is out of range"));
        number.try_into().map(Self).map_err(out_of_range)
    }
}

impl<C, T: Write<C>> Write<C> for Unquoted<T> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        self.0.write(serializer, context)
    }
}

/// For a field that has plain integers.
impl Adapter<u32> for Unquoted<u32> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &()) -> Result<u32, D::Error> {
        <Self as Read<'de>>::read(deserializer, &()).map(|Self(number)| number)
    }

    fn write<S: Serializer>(number: &u32, serializer: S, _: &()) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(*number)
    }
}

struct Integer;

impl Visitor<'_> for Integer {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an integer")
    }

    fn visit_i64<E>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<i64, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i64, E> {
        if let Some(number) = yaml11_meaning(text).and_then(|it| it.as_i64()) {
            let message = format!("without quotes Tensile reads `{text}` as {number}; write that");
            return Err(E::custom(message));
        }
        Err(match text.parse::<i64>() {
            Ok(number) => E::custom(format!("{number} is in quotes, so Tensile takes it for text")),
            Err(_) => E::invalid_type(Unexpected::Str(text), &self),
        })
    }
}
