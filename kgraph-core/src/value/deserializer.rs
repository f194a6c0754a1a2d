//! Reading a typed value out of a `Value`.

use std::marker::PhantomData;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer,
    VariantAccess, Visitor,
};

use super::source::{Origin, ValueSource};
use super::{Error, Number, TagExt, TaggedValue, Value};
use crate::Scalars;
use crate::tokens::Reader;

/// Reads a `T` out of a value, as `kgraph_yaml::from_str` reads it out of the value's text.
///
/// So a number or a boolean may be in a string, null can be an empty list or mapping, and a tag
/// counts only where it names a variant or a `Value` keeps it.
///
/// But a `Value` does not know whether its `1.1` was written `1.10`. So, keys aside, only a string
/// is read as a string.
///
/// To keep the value, or to borrow its strings, call `T::deserialize(&value)`.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    T::deserialize(&value)
}

impl Scalars {
    /// Reads a `T` out of a value that came from a format with such scalars. Unlike [`from_value`],
    /// `Textual` gives a string the usual spelling of a number, as a check of that file needs.
    pub fn read<T: DeserializeOwned>(self, value: &Value) -> Result<T, Error> {
        self.read_seed(PhantomData, value)
    }

    /// Like [`read`](Self::read), through a seed.
    pub fn read_seed<'de, S: DeserializeSeed<'de>>(
        self,
        seed: S,
        value: &Value,
    ) -> Result<S::Value, Error> {
        seed.deserialize(Reader::new(&mut ValueSource::new(value, self.into())))
    }
}

macro_rules! from_owned {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            Reader::new(&mut ValueSource::new(&self, Origin::CALLER)).$method($($argument,)* visitor)
        }
    )*};
}

macro_rules! from_borrowed {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            Reader::new(&mut ValueSource::borrowing(self)).$method($($argument,)* visitor)
        }
    )*};
}

macro_rules! values {
    ($($type:ty: $forward:ident),*) => {$(
        /// Reads as [`from_value`] does.
        impl<'de> Deserializer<'de> for $type {
            type Error = Error;

            crate::with_plain_requests!($forward);

            $forward! {
                deserialize_ignored_any() deserialize_newtype_struct(name: &'static str)
                deserialize_struct(name: &'static str, fields: &'static [&'static str])
            }
        }

        impl<'de> IntoDeserializer<'de, Error> for $type {
            type Deserializer = Self;

            fn into_deserializer(self) -> Self {
                self
            }
        }

        /// The value as a variant's payload.
        impl<'de> VariantAccess<'de> for $type {
            type Error = Error;

            fn unit_variant(self) -> Result<(), Error> {
                Deserialize::deserialize(self)
            }

            fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
                seed.deserialize(self)
            }

            fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
                self.deserialize_seq(visitor)
            }

            fn struct_variant<V: Visitor<'de>>(
                self,
                fields: &'static [&'static str],
                visitor: V,
            ) -> Result<V::Value, Error> {
                self.deserialize_struct("", fields, visitor)
            }
        }
    )*};
}

values!(Value: from_owned, &'de Value: from_borrowed);

/// Implements a `Deserializer` that gives the same to every request.
macro_rules! self_describing {
    ($($($type:ty),* => |$value:ident, $visitor:ident| $visit:expr;)*) => {$($(
        impl<'de> Deserializer<'de> for $type {
            type Error = Error;

            fn deserialize_any<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value, Error> {
                let $value = self;
                $visit
            }

            fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
                visitor.visit_unit()
            }

            serde::forward_to_deserialize_any! {
                bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
                option unit unit_struct newtype_struct seq tuple tuple_struct map struct enum
                identifier
            }
        }
    )*)*};
}

self_describing! {
    Number, &Number => |number, visitor| number.visit(visitor);
    TaggedValue, &'de TaggedValue => |tagged, visitor| visitor.visit_enum(tagged);
}

impl<'de> EnumAccess<'de> for TaggedValue {
    type Error = Error;
    type Variant = Value;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Value), Error> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.tag.name());
        Ok((seed.deserialize(name)?, self.value))
    }
}

impl<'de> EnumAccess<'de> for &'de TaggedValue {
    type Error = Error;
    type Variant = &'de Value;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, &'de Value), Error> {
        let name = BorrowedStrDeserializer::<Error>::new(self.tag.name());
        Ok((seed.deserialize(name)?, &self.value))
    }
}
