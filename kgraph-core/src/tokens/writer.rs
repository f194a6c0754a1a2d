//! A sink as a serde `Serializer`.

use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::{Remark, Scalar, Shape, Sink};
use crate::quirks::is_in_hash_order;
use crate::value::{self, Error};
use crate::{Value, signal, to_value};

type Name = &'static str;

/// Gives a value to a sink.
pub fn write<T: Serialize + ?Sized>(value: &T, sink: &mut dyn Sink) -> Result<(), Error> {
    value.serialize(&mut Tokens { sink, role: Role::Value, json_struct: None })
}

/// What is being written.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    /// A key. A scalar is passed on as it comes, which spares each key an allocation.
    Key,
    /// A key that has turned out to be no scalar, and of which the sink has been given nothing.
    CompoundKey,
}

struct Tokens<'s> {
    sink: &'s mut dyn Sink,
    role: Role,
    /// The name of the open struct, if it is serde_json's around the text of a number or a value.
    json_struct: Option<Name>,
}

impl Tokens<'_> {
    fn key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.role = Role::Key;
        let written = key.serialize(&mut *self);
        match std::mem::replace(&mut self.role, Role::Value) {
            Role::CompoundKey => self.sink.compound_key(to_value(key)?),
            Role::Key | Role::Value => written,
        }
    }

    #[inline]
    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<(), Error> {
        if self.role == Role::Value { self.sink.scalar(scalar) } else { self.sink.key(scalar) }
    }

    /// The sink, for what is no scalar. In a key that ends the attempt.
    #[inline]
    fn compound(&mut self) -> Result<&mut dyn Sink, Error> {
        if self.role == Role::Value {
            return Ok(self.sink);
        }
        self.role = Role::CompoundKey;
        Err(ser::Error::custom("the key is no scalar"))
    }

    fn tagged(&mut self, entry: Result<Value, Error>) -> Result<(), Error> {
        self.compound()?.tagged(value::from_tag_entry(entry?))
    }

    #[cold]
    fn json(&mut self, name: Name, text: Result<Value, Error>) -> Result<(), Error> {
        if name == signal::JSON_TEXT {
            return self.compound()?.json_text(text?.as_str().unwrap_or_default());
        }
        value::json_number::parse::<Error>(&text?)?.serialize(self)
    }

    /// Closes a collection whose members came from an `I`.
    fn close_collected<I>(&mut self) -> Result<(), Error> {
        self.sink.close()?;
        if is_in_hash_order::<I>() {
            self.sink.remark(Remark::Unordered);
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<(), Error> {
            self.scalar(Scalar::$variant(value.into()))
        }
    )*};
}

impl Serializer for &mut Tokens<'_> {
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
        // A compound key is made a `Value`, and a scalar one has to agree with that.
        self.role != Role::Value || self.sink.is_human_readable()
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.scalar(Scalar::Null)
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        self.scalar(Scalar::UnitStruct)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<(), Error> {
        if name == signal::TAGGED {
            return self.tagged(to_value(value));
        }
        self.sink.remark(Remark::Newtype(name));
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.compound()?.begin_variant(variant)?;
        value.serialize(&mut *self)?;
        self.sink.close()
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.compound()?.begin(Shape::List, length)?;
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
        self.compound()?.begin_variant(variant)?;
        self.serialize_seq(Some(length))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.compound()?.begin(Shape::Map, length)?;
        Ok(self)
    }

    fn serialize_struct(self, name: Name, length: usize) -> Result<Self, Error> {
        if matches!(name, signal::JSON_NUMBER | signal::JSON_TEXT) {
            self.json_struct = Some(name);
            return Ok(self);
        }
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Self, Error> {
        self.compound()?.begin_variant(variant)?;
        self.serialize_map(Some(length))
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.sink.remark(Remark::Displayed);
        self.serialize_str(&value.to_string())
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<(), Error> {
        let items = items.into_iter();
        self.compound()?.begin(Shape::List, known_length(&items))?;
        for item in items {
            self.sink.item()?;
            item.serialize(&mut *self)?;
        }
        self.close_collected::<I>()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<(), Error> {
        let entries = entries.into_iter();
        self.compound()?.begin(Shape::Map, known_length(&entries))?;
        for (key, value) in entries {
            self.key(&key)?;
            value.serialize(&mut *self)?;
        }
        self.close_collected::<I>()
    }
}

fn known_length(members: &impl Iterator) -> Option<usize> {
    let (least, most) = members.size_hint();
    most.filter(|&most| most == least)
}

/// `$levels` is how much ends with this collection: a variant ends with its payload.
macro_rules! collections {
    ($($trait:ident::$method:ident($($key:ident)?), $levels:literal;)*) => {$(
        impl ser::$trait for &mut Tokens<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), Error> {
                collections!(@begin self $($key)?)?;
                value.serialize(&mut **self)
            }

            $(fn skip_field(&mut self, $key: Name) -> Result<(), Error> {
                self.sink.skipped_key($key);
                Ok(())
            })?

            fn end(self) -> Result<(), Error> {
                (0..$levels).try_for_each(|_| self.sink.close())
            }
        }
    )*};
    (@begin $tokens:ident) => { $tokens.sink.item() };
    (@begin $tokens:ident $key:ident) => { $tokens.key($key) };
}

collections! {
    SerializeSeq::serialize_element(), 1;
    SerializeTuple::serialize_element(), 1;
    SerializeTupleStruct::serialize_field(), 1;
    SerializeTupleVariant::serialize_field(), 2;
    SerializeStructVariant::serialize_field(key), 2;
}

impl ser::SerializeStruct for &mut Tokens<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: Name,
        value: &T,
    ) -> Result<(), Error> {
        if let Some(name) = self.json_struct {
            return self.json(name, to_value(value));
        }
        ser::SerializeMap::serialize_entry(self, key, value)
    }

    fn skip_field(&mut self, key: Name) -> Result<(), Error> {
        self.sink.skipped_key(key);
        Ok(())
    }

    fn end(self) -> Result<(), Error> {
        if self.json_struct.take().is_some() { Ok(()) } else { self.sink.close() }
    }
}

impl ser::SerializeMap for &mut Tokens<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut **self)
    }

    #[inline]
    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), Error>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.key(key)?;
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Error> {
        self.sink.close()
    }
}
