//! The encoder as a serde `Serializer`. This is compiled for each type, so it only passes calls on.

use kgraph_core::value::Error;
use kgraph_core::{signal, to_value};
use serde::ser::{self, Serialize, Serializer};

use super::tokens::{Scalar, Shape};
use super::{Encoder, Target};

type Name = &'static str;

/// A newtype's name and content, as they were given.
struct Newtype<'a, T: ?Sized>(Name, &'a T);

impl Encoder<'_> {
    /// A variant's payload stands within a mapping of its name.
    fn begin_variant(&mut self, variant: Name) -> Result<(), Error> {
        self.begin(Shape::Map, Some(1))?;
        self.key(Ok(variant.into()))
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.scalar(Scalar::$variant(value.into()))
        }
    )*};
}

impl Serializer for &mut Encoder<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => WideSigned,
        serialize_u8(u8) => Unsigned,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => WideUnsigned,
        serialize_f32(f32) => Single,
        serialize_f64(f64) => Double,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn is_human_readable(&self) -> bool {
        self.target == Target::Json
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.scalar(Scalar::Null)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.scalar(Scalar::Null)
    }

    /// As serde_json and rmp-serde write it.
    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        if self.target == Target::Json {
            return self.scalar(Scalar::Null);
        }
        self.begin(Shape::List, Some(0))?;
        self.close()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<(), Error> {
        if name == signal::TAGGED {
            self.untagged(to_value(&Newtype(name, value)))
        } else {
            value.serialize(self)
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.begin_variant(variant)?;
        value.serialize(&mut *self)?;
        self.close()
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.begin(Shape::List, length)?;
        Ok(self)
    }

    fn serialize_tuple(self, length: usize) -> Result<Self, Error> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: Name, length: usize) -> Result<Self, Error> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Self, Error> {
        self.begin_variant(variant)?;
        self.serialize_seq(Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.begin(Shape::Map, length)?;
        Ok(self)
    }

    fn serialize_struct(self, _: Name, length: usize) -> Result<Self, Error> {
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Self, Error> {
        self.begin_variant(variant)?;
        self.serialize_map(Some(length))
    }
}

impl<T: Serialize + ?Sized> Serialize for Newtype<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(self.0, self.1)
    }
}

/// `$levels` is how many collections end with this one: a variant's mapping ends with its payload.
macro_rules! collections {
    ($($trait:ident::$method:ident($($key:ident)?), $levels:literal;)*) => {$(
        impl ser::$trait for &mut Encoder<'_> {
            type Ok = ();
            type Error = Error;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), Error> {
                collections!(@begin self $($key)?)?;
                value.serialize(&mut **self)
            }

            fn end(self) -> Result<(), Error> {
                (0..$levels).try_for_each(|_| self.close())
            }
        }
    )*};
    (@begin $encoder:ident) => { $encoder.member() };
    (@begin $encoder:ident $key:ident) => { $encoder.key(Ok($key.into())) };
}

collections! {
    SerializeSeq::serialize_element(), 1;
    SerializeTuple::serialize_element(), 1;
    SerializeTupleStruct::serialize_field(), 1;
    SerializeTupleVariant::serialize_field(), 2;
    SerializeStruct::serialize_field(key), 1;
    SerializeStructVariant::serialize_field(key), 2;
}

impl ser::SerializeMap for &mut Encoder<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key(to_value(key))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}
