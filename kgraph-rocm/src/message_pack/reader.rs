//! MessagePack as a serde `Deserializer`.
//!
//! It reads what rmp-serde reads. That crate decodes within code that is generic over the visitor,
//! and so is compiled again for each of our many types. Here decoding is compiled once, and a type
//! that asks for a mapping gets only the code for a mapping.

use kgraph_core::value::Error;
use rmp::Marker;
use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Expected, IntoDeserializer,
    MapAccess, SeqAccess, Unexpected, Visitor,
};

/// Reads bytes that have been scanned, and so are no deeper than they may be.
pub(crate) fn read<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Error> {
    T::deserialize(Reader::new(&mut bytes))
}

/// The next value of some bytes.
pub(crate) struct Reader<'r, 'de> {
    rest: &'r mut &'de [u8],
    /// How many options and newtypes stand around it. `struct S(Option<Box<S>>)` has no end.
    wrappers: u8,
}

/// A scalar, or the start of a collection with its length.
enum Token<'de> {
    Nil,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Single(f32),
    Double(f64),
    Text(&'de str),
    Bytes(&'de [u8]),
    List(usize),
    Map(usize),
}

impl<'r, 'de> Reader<'r, 'de> {
    pub(crate) fn new(rest: &'r mut &'de [u8]) -> Self {
        Self { rest, wrappers: 0 }
    }

    fn bytes(&mut self, length: usize) -> Result<&'de [u8], Error> {
        self.rest.split_off(..length).ok_or_else(|| Error::custom("the MessagePack is cut short"))
    }

    /// A big-endian number of this many bytes.
    fn unsigned(&mut self, width: usize) -> Result<u64, Error> {
        Ok(self.bytes(width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn length(&mut self, width: usize) -> Result<usize, Error> {
        usize::try_from(self.unsigned(width)?).map_err(Error::custom)
    }

    fn text(&mut self, length: usize) -> Result<Token<'de>, Error> {
        str::from_utf8(self.bytes(length)?).map(Token::Text).map_err(Error::custom)
    }

    #[inline(never)]
    fn token(&mut self) -> Result<Token<'de>, Error> {
        Ok(match Marker::from_u8(self.unsigned(1)? as u8) {
            Marker::Null => Token::Nil,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(number) => Token::Unsigned(number.into()),
            Marker::FixNeg(number) => Token::Signed(number.into()),
            Marker::U8 => Token::Unsigned(self.unsigned(1)?),
            Marker::U16 => Token::Unsigned(self.unsigned(2)?),
            Marker::U32 => Token::Unsigned(self.unsigned(4)?),
            Marker::U64 => Token::Unsigned(self.unsigned(8)?),
            Marker::I8 => Token::Signed((self.unsigned(1)? as i8).into()),
            Marker::I16 => Token::Signed((self.unsigned(2)? as i16).into()),
            Marker::I32 => Token::Signed((self.unsigned(4)? as i32).into()),
            Marker::I64 => Token::Signed(self.unsigned(8)?.cast_signed()),
            Marker::F32 => Token::Single(f32::from_bits(self.unsigned(4)? as u32)),
            Marker::F64 => Token::Double(f64::from_bits(self.unsigned(8)?)),
            Marker::FixStr(length) => self.text(length.into())?,
            Marker::Str8 => self.length(1).and_then(|length| self.text(length))?,
            Marker::Str16 => self.length(2).and_then(|length| self.text(length))?,
            Marker::Str32 => self.length(4).and_then(|length| self.text(length))?,
            Marker::Bin8 => Token::Bytes(self.length(1).and_then(|length| self.bytes(length))?),
            Marker::Bin16 => Token::Bytes(self.length(2).and_then(|length| self.bytes(length))?),
            Marker::Bin32 => Token::Bytes(self.length(4).and_then(|length| self.bytes(length))?),
            Marker::FixArray(length) => Token::List(length.into()),
            Marker::Array16 => Token::List(self.length(2)?),
            Marker::Array32 => Token::List(self.length(4)?),
            Marker::FixMap(length) => Token::Map(length.into()),
            Marker::Map16 => Token::Map(self.length(2)?),
            Marker::Map32 => Token::Map(self.length(4)?),
            _ => return Err(Error::custom("this is no plain MessagePack value")),
        })
    }

    fn unwrapped(self) -> Result<Self, Error> {
        let too_many =
            || Error::custom(format!("options and newtypes nest deeper than {} levels", u8::MAX));
        Ok(Self { wrappers: self.wrappers.checked_add(1).ok_or_else(too_many)?, ..self })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_list<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let mut members = Members { rest: self.rest, left: length };
        let value = visitor.visit_seq(&mut members)?;
        members.finish(length)?;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_map<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let mut members = Members { rest: self.rest, left: length };
        let value = visitor.visit_map(&mut members)?;
        members.finish(length)?;
        Ok(value)
    }

    fn visit<V: Visitor<'de>>(self, token: Token<'de>, visitor: V) -> Result<V::Value, Error> {
        match token {
            Token::Nil => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Unsigned(number) => visitor.visit_u64(number),
            Token::Signed(number) => visitor.visit_i64(number),
            Token::Single(number) => visitor.visit_f32(number),
            Token::Double(number) => visitor.visit_f64(number),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::List(length) => self.visit_list(length, visitor),
            Token::Map(length) => self.visit_map(length, visitor),
        }
    }
}

#[cold]
fn wrong_type(token: &Token<'_>, wanted: &dyn Expected) -> Error {
    let found = match *token {
        Token::Nil => Unexpected::Unit,
        Token::Bool(value) => Unexpected::Bool(value),
        Token::Unsigned(number) => Unexpected::Unsigned(number),
        Token::Signed(number) => Unexpected::Signed(number),
        Token::Single(number) => Unexpected::Float(number.into()),
        Token::Double(number) => Unexpected::Float(number),
        Token::Text(text) => Unexpected::Str(text),
        Token::Bytes(bytes) => Unexpected::Bytes(bytes),
        Token::List(_) => Unexpected::Seq,
        Token::Map(_) => Unexpected::Map,
    };
    Error::invalid_type(found, wanted)
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let token = self.token()?;
        self.visit(token, visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    /// MessagePack has no integers of 128 bits, and their bytes stand for them.
    fn deserialize_u128<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Bytes(bytes) if let Ok(bytes) = bytes.try_into() => {
                visitor.visit_u128(u128::from_be_bytes(bytes))
            }
            other => self.visit(other, visitor),
        }
    }

    fn deserialize_i128<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Bytes(bytes) if let Ok(bytes) = bytes.try_into() => {
                visitor.visit_i128(i128::from_be_bytes(bytes))
            }
            other => self.visit(other, visitor),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        if self.rest.first() == Some(&Marker::Null.to_u8()) {
            self.token()?;
            return visitor.visit_none();
        }
        visitor.visit_some(self.unwrapped()?)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        mut self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Nil | Token::List(0) => visitor.visit_unit(),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.unwrapped()?)
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::List(length) => self.visit_list(length, visitor),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Map(length) => self.visit_map(length, visitor),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    /// A struct of serde's may have been written as a list of its values.
    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Map(length) => self.visit_map(length, visitor),
            Token::List(length) => self.visit_list(length, visitor),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    /// A variant is its name or its index or, with a payload, a mapping from that to the payload.
    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Text(name) => visitor.visit_enum(name.into_deserializer()),
            Token::Unsigned(index) if let Ok(index) = u32::try_from(index) => {
                visitor.visit_enum(index.into_deserializer())
            }
            Token::Map(1) => visitor
                .visit_enum(MapAccessDeserializer::new(&mut Members { rest: self.rest, left: 1 })),
            other => Err(wrong_type(&other, &visitor)),
        }
    }
}

/// The items of a list, or the entries of a mapping.
struct Members<'r, 'de> {
    rest: &'r mut &'de [u8],
    left: usize,
}

impl Members<'_, '_> {
    fn finish(&self, length: usize) -> Result<(), Error> {
        if self.left == 0 { Ok(()) } else { Err(Error::invalid_length(length, &"fewer members")) }
    }
}

impl<'de> SeqAccess<'de> for &mut Members<'_, 'de> {
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(Reader::new(self.rest)).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> MapAccess<'de> for &mut Members<'_, 'de> {
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Reader::new(self.rest))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}
