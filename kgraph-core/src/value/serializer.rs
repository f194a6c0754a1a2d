//! Turning a typed value into a `Value`.

use serde::ser::{self, Error as _, Serialize};

use super::tagged::without_mark;
use super::{Error, Mapping, Number, NumberExt, Value, ValueExt, json_number};
use crate::signal;
use crate::text::repeated_key;
use crate::trim::trimmed;

/// The value that a `T` is written as. Serde's enum variants with data become [`Value::Tagged`].
pub fn to_value<T: Serialize>(value: T) -> Result<Value, Error> {
    value.serialize(Serializer::<true>)
}

/// The serde `Serializer` of [`to_value`], if it is `EXACT`.
///
/// Otherwise it is serde_yaml's, outside of a [`signal::OWN_STYLE`]: an `f32` becomes an `f64`,
/// bytes become a list of numbers, and of repeated keys the last is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Serializer<const EXACT: bool>;

type Name = &'static str;

impl<const EXACT: bool> Serializer<EXACT> {
    /// To serde_yaml, a variant that is renamed `!Ref` has the tag `!Ref`, and not `!!Ref`.
    fn tag_name(variant: Name) -> Name {
        if EXACT { variant } else { without_mark(variant) }
    }
}

fn tagged(name: Option<&str>, value: Value) -> Value {
    match name {
        Some(name) => value.with_tag(name),
        None => value,
    }
}

/// The value that a [`signal::TAGGED`] represents, given its content, `{"!Tag": value}`.
pub(crate) fn from_tag_entry(content: Value) -> Value {
    match content {
        Value::Mapping(mapping) if mapping.len() == 1 => {
            let (tag, value) = mapping.into_iter().next().unwrap_or_default();
            tagged(tag.key_text().strip_prefix('!'), value)
        }
        other => other,
    }
}

/// A type states its own length, which may be wrong, so only this much room is made ahead.
fn capacity(length: Option<usize>) -> usize {
    length.unwrap_or(0).min(1 << 16)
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

impl<const EXACT: bool> ser::Serializer for Serializer<EXACT> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Items<EXACT>;
    type SerializeTuple = Items<EXACT>;
    type SerializeTupleStruct = Items<EXACT>;
    type SerializeTupleVariant = Items<EXACT>;
    type SerializeMap = Entries<EXACT>;
    type SerializeStruct = Entries<EXACT>;
    type SerializeStructVariant = Entries<EXACT>;

    scalars! {
        serialize_bool(bool) serialize_str(&str) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_f32(self, number: f32) -> Result<Value, Error> {
        Ok(if EXACT { Number::single(number).into() } else { number.into() })
    }

    fn serialize_char(self, value: char) -> Result<Value, Error> {
        Ok(value.to_string().into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Error> {
        Ok(if EXACT { Value::from_bytes(bytes) } else { bytes.into() })
    }

    fn serialize_none(self) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        value.serialize(self)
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
        if !EXACT && name == signal::OWN_STYLE {
            return to_value(value);
        }
        let content = value.serialize(self)?;
        Ok(if name == signal::TAGGED { from_tag_entry(content) } else { content })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<Value, Error> {
        Ok(tagged(Some(Self::tag_name(variant)), value.serialize(self)?))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<EXACT>, Error> {
        Ok(Items { variant: None, items: Vec::with_capacity(capacity(length)) })
    }

    fn serialize_tuple(self, length: usize) -> Result<Items<EXACT>, Error> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: Name, length: usize) -> Result<Items<EXACT>, Error> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Items<EXACT>, Error> {
        Ok(Items { variant: Some(Self::tag_name(variant)), ..self.serialize_seq(Some(length))? })
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Entries<EXACT>, Error> {
        Ok(Entries { variant: None, entries: Vec::with_capacity(capacity(length)) })
    }

    fn serialize_struct(self, name: Name, length: usize) -> Result<Entries<EXACT>, Error> {
        refuse_json_text(name)?;
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Entries<EXACT>, Error> {
        Ok(Entries { variant: Some(Self::tag_name(variant)), ..self.serialize_map(Some(length))? })
    }
}

/// A list that is being built.
#[derive(Debug)]
pub struct Items<const EXACT: bool> {
    variant: Option<Name>,
    items: Vec<Value>,
}

macro_rules! lists {
    ($($trait:ident::$method:ident),*) => {$(
        impl<const EXACT: bool> ser::$trait for Items<EXACT> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                self.items.push(item.serialize(Serializer::<EXACT>)?);
                Ok(())
            }

            fn end(self) -> Result<Value, Error> {
                Ok(tagged(self.variant, Value::Sequence(trimmed(self.items))))
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
}

/// A mapping that is being built.
#[derive(Debug)]
pub struct Entries<const EXACT: bool> {
    variant: Option<Name>,
    entries: Vec<(Value, Value)>,
}

impl<const EXACT: bool> ser::SerializeMap for Entries<EXACT> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.entries.push((key.serialize(Serializer::<EXACT>)?, Value::Null));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let (_, last) =
            self.entries.last_mut().ok_or_else(|| Error::custom("a value has no key"))?;
        *last = value.serialize(Serializer::<EXACT>)?;
        Ok(())
    }

    fn end(self) -> Result<Value, Error> {
        let mapping = if EXACT {
            Mapping::from_unique(trimmed(self.entries))
                .map_err(|key| Error::custom(repeated_key(&key.key_text())))?
        } else {
            self.entries.into_iter().collect()
        };
        Ok(tagged(self.variant, json_number::or_map::<Error>(mapping)?))
    }
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl<const EXACT: bool> ser::$trait for Entries<EXACT> {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Result<(), Error> {
                ser::SerializeMap::serialize_entry(self, key, value)
            }

            fn end(self) -> Result<Value, Error> {
                ser::SerializeMap::end(self)
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
