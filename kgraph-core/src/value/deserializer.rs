//! Reading a typed value out of a `Value`.

use std::borrow::Borrow;

use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::source::{Origin, ValueSource};
use super::{Error, Value};
use crate::tokens::Reader;

/// Reads a `T` out of a value, as `kgraph_yaml::from_str` reads it out of the value's text.
///
/// So a number or a boolean may be in a string, any scalar can be a string, null can be an empty
/// list or mapping, and a tag counts only where it names a variant or a `Value` keeps it.
///
/// A `Value` does not know how its scalars were spelt. As a string, one that was written `0x10`
/// gives `16`, `1.10` gives `1.1`, and any null gives the empty string.
///
/// To keep the value, call `T::deserialize(&value)`.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    T::deserialize(&value)
}

macro_rules! forward_to_reader {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            let mut source = ValueSource::new(self.borrow(), Origin::YAML);
            Reader::new(&mut source).$method($($argument,)* visitor)
        }
    )*};
}

macro_rules! deserializers {
    ($($type:ty),*) => {$(
        /// Reads as [`from_value`] does.
        impl<'de> Deserializer<'de> for $type {
            type Error = Error;

            crate::with_plain_requests!(forward_to_reader);

            forward_to_reader! {
                deserialize_ignored_any() deserialize_newtype_struct(name: &'static str)
                deserialize_struct(name: &'static str, fields: &'static [&'static str])
            }
        }

        impl IntoDeserializer<'_, Error> for $type {
            type Deserializer = Self;

            fn into_deserializer(self) -> Self {
                self
            }
        }
    )*};
}

deserializers!(Value, &Value);
