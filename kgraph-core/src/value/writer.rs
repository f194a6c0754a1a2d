//! A serde `Serializer` whose result is a `Value`.

use std::vec::Drain;

use serde::ser::{self, Error as _, Serialize};

use super::serde_impls::repeated;
use super::{Error, Map, Value, json_number, to_value};
use crate::signal;

/// Gives what [`to_value`] gives, where a serde `Serializer` is wanted.
#[derive(Debug, Clone, Copy)]
pub struct Serializer;

type Name = &'static str;

pub(super) fn tagged(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(name) => Value::Tagged(Box::new((name.to_owned(), value))),
        None => value,
    }
}

/// The content of a newtype, which is a tagged value if its name says so.
pub(crate) fn newtype(name: Name, content: Result<Value, Error>) -> Result<Value, Error> {
    match content? {
        Value::Map(mut map) if name == signal::TAGGED && map.len() == 1 => {
            let (tag, value) = map.entries.remove(0);
            Ok(tagged(tag.key_text().strip_prefix('!'), value))
        }
        value => Ok(value),
    }
}

/// A mapping, from its keys and values by turns.
pub(super) fn map_of(mut members: Drain<'_, Value>) -> Result<Value, Error> {
    let mut entries = Vec::with_capacity(members.len() / 2);
    while let Some(key) = members.next()
        && let Some(value) = members.next()
    {
        entries.push((key, value));
    }
    json_number::or_map(Map::checked(entries).map_err(|key| Error::custom(repeated(&key)))?)
}

/// Written as the struct that it poses as, a `RawValue` would be JSON's text under a private key.
pub(crate) fn refuse_json_text(name: Name) -> Result<(), Error> {
    if name == signal::JSON_TEXT {
        return Err(Error::custom("a `RawValue` is only text; parse it into a `Value` first"));
    }
    Ok(())
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Result<Value, Error> {
            Ok(value.into())
        }
    )*};
}

impl ser::Serializer for Serializer {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Collection;
    type SerializeTuple = Collection;
    type SerializeTupleStruct = Collection;
    type SerializeTupleVariant = Collection;
    type SerializeMap = Collection;
    type SerializeStruct = Collection;
    type SerializeStructVariant = Collection;

    scalars! {
        serialize_bool(bool) serialize_str(&str) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_char(self, value: char) -> Result<Value, Error> {
        Ok(value.to_string().into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Error> {
        Ok(Value::Bytes(bytes.into()))
    }

    fn serialize_none(self) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        to_value(value)
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: Name) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<Value, Error> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<Value, Error> {
        newtype(name, to_value(value))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<Value, Error> {
        Ok(tagged(Some(variant), to_value(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Collection, Error> {
        Ok(Collection::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<Collection, Error> {
        Ok(Collection::default())
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Collection, Error> {
        Ok(Collection::default())
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Collection, Error> {
        Ok(Collection { variant: Some(variant), ..Collection::default() })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Collection, Error> {
        Ok(Collection::default())
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Collection, Error> {
        refuse_json_text(name)?;
        Ok(Collection::default())
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Collection, Error> {
        Ok(Collection { variant: Some(variant), ..Collection::default() })
    }
}

/// The items of a list, or the keys and values of a mapping by turns.
#[derive(Debug, Default)]
pub struct Collection {
    variant: Option<Name>,
    items: Vec<Value>,
}

impl Collection {
    fn push<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        self.items.push(to_value(item)?);
        Ok(())
    }

    fn into_list(self) -> Result<Value, Error> {
        Ok(tagged(self.variant, Value::List(self.items)))
    }

    fn into_map(mut self) -> Result<Value, Error> {
        Ok(tagged(self.variant, map_of(self.items.drain(..))?))
    }
}

macro_rules! collections {
    ($($trait:ident: $($method:ident($($key:ident)?))+ => $end:ident;)*) => {$(
        impl ser::$trait for Collection {
            type Ok = Value;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), Error> {
                $(self.push($key)?;)?
                self.push(value)
            })+

            fn end(self) -> Result<Value, Error> {
                self.$end()
            }
        }
    )*};
}

collections! {
    SerializeSeq: serialize_element() => into_list;
    SerializeTuple: serialize_element() => into_list;
    SerializeTupleStruct: serialize_field() => into_list;
    SerializeTupleVariant: serialize_field() => into_list;
    SerializeMap: serialize_key() serialize_value() => into_map;
    SerializeStruct: serialize_field(key) => into_map;
    SerializeStructVariant: serialize_field(key) => into_map;
}
