//! A source as a serde `Deserializer`.

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error as _, Expected, IntoDeserializer,
    MapAccess, SeqAccess, Unexpected, VariantAccess, Visitor,
};

use super::{Cursor, Newtype, Source, Token, Want, Wrappers};
use crate::description::VERSION_KEY;
use crate::signal::{LOOK_AHEAD, TagForm};
use crate::{Error, ErrorExt};

type Name = &'static str;

/// One value of a source.
pub struct Reader<'s, 'de> {
    source: &'s mut dyn Source<'de>,
    cursor: Cursor,
    wrappers: Wrappers,
}

impl<'s, 'de> Reader<'s, 'de> {
    /// The source's outermost value.
    #[inline]
    pub fn new(source: &'s mut dyn Source<'de>) -> Self {
        Self::at(source, 0, 0)
    }

    #[inline]
    fn at(source: &'s mut dyn Source<'de>, depth: u32, member: usize) -> Self {
        Self { source, cursor: Cursor { depth, member }, wrappers: Wrappers::NONE }
    }

    #[inline]
    fn members(self, length: usize) -> Members<'s, 'de> {
        Members { source: self.source, depth: self.cursor.depth + 1, length, read: 0 }
    }

    /// Hands over whatever value the source gives for `want`.
    fn visit<V: Visitor<'de>>(self, want: Want, visitor: V) -> Result<V::Value, Error> {
        match self.source.token(self.cursor, want)? {
            Token::Unit => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Number(number) => number.visit(visitor),
            Token::Text(text) => visitor.visit_str(text),
            Token::BorrowedText(text) => visitor.visit_borrowed_str(text),
            Token::Bytes(bytes) => visitor.visit_bytes(bytes),
            Token::BorrowedBytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::List(length) => self.visit_list(length, visitor),
            Token::Map(length) => self.visit_map(length, visitor),
            Token::Tagged => self.visit(Want::AnyWithTag(TagForm::taken_by(&visitor)), visitor),
            Token::Variant => visitor.visit_enum(Variant(self.members(1))),
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_list<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let mut items = self.members(length);
        let list = visitor.visit_seq(&mut items);
        if list.is_ok() && items.read < length { Err(too_long(length)) } else { list }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_map<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let mut entries = self.members(length);
        let map = visitor.visit_map(&mut entries);
        if map.is_ok() && entries.has_unread_entries() { Err(too_long(length)) } else { map }
    }
}

#[cold]
fn about_later_key(error: Error, key: &str) -> Error {
    error.under(key.into()).beside_entry()
}

#[cold]
fn too_long(length: usize) -> Error {
    Error::invalid_length(length, &"fewer members")
}

#[cold]
fn wrong_type(token: &Token<'_, '_>, wanted: &dyn Expected) -> Error {
    let found = match *token {
        Token::Unit => Unexpected::Unit,
        Token::Bool(value) => Unexpected::Bool(value),
        Token::Number(number) => number.unexpected(),
        Token::Text(text) | Token::BorrowedText(text) => Unexpected::Str(text),
        Token::Bytes(bytes) | Token::BorrowedBytes(bytes) => Unexpected::Bytes(bytes),
        Token::List(_) => Unexpected::Seq,
        Token::Map(_) => Unexpected::Map,
        Token::Variant | Token::Tagged => Unexpected::Enum,
        Token::Refused(found) => found,
    };
    Error::invalid_type(found, wanted)
}

macro_rules! requests {
    ($($($method:ident($($argument:ty),*))+ => $want:ident;)*) => {$($(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* visitor: V) -> Result<V::Value, Error> {
            self.visit(Want::$want, visitor)
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    requests! {
        deserialize_bool() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() => IntegerOrBool;
        deserialize_i128() => WideSigned;
        deserialize_u128() => WideUnsigned;
        deserialize_f32() => Single;
        deserialize_f64() => Double;
        deserialize_char() deserialize_str() deserialize_string() deserialize_identifier() => Text;
        deserialize_bytes() deserialize_byte_buf() => Bytes;
        deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(Name, usize) => List;
        deserialize_map() => Map;
        deserialize_struct(Name, &'static [Name]) => Struct;
        deserialize_any() => Any;
        deserialize_unit() => Unit;
        deserialize_unit_struct(Name) => UnitStruct;
        deserialize_ignored_any() => Ignored;
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        if self.source.take_null(self.cursor)? {
            return visitor.visit_none();
        }
        self.wrappers = self.wrappers.one_more()?;
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.wrappers = self.wrappers.one_more()?;
        let newtype = self.source.newtype(self.cursor, name)?;
        self.cursor = Cursor { depth: self.cursor.depth + 1, member: 0 };
        match newtype {
            Newtype::Content => visitor.visit_newtype_struct(self),
            Newtype::Reply => {
                let key = name.strip_prefix(LOOK_AHEAD).unwrap_or(name);
                self.deserialize_str(visitor).map_err(|error| about_later_key(error, key))
            }
            Newtype::IntegerReply => {
                self.deserialize_u64(visitor).map_err(|error| about_later_key(error, VERSION_KEY))
            }
            Newtype::NoReply => visitor.visit_none().map_err(Error::beside_entry),
        }
    }

    /// A variant without a payload may be its name or its index alone.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: Name,
        _: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.source.token(self.cursor, Want::Enum)? {
            Token::Variant => visitor.visit_enum(Variant(self.members(1))),
            Token::Text(name) | Token::BorrowedText(name) => {
                visitor.visit_enum(name.into_deserializer())
            }
            Token::Number(number) if let Some(Ok(index)) = number.as_u64().map(u32::try_from) => {
                visitor.visit_enum(index.into_deserializer())
            }
            other => Err(wrong_type(&other, &visitor)),
        }
    }

    fn is_human_readable(&self) -> bool {
        self.source.is_human_readable()
    }
}

/// The items of a list, or the entries of a mapping.
pub struct Members<'s, 'de> {
    source: &'s mut dyn Source<'de>,
    depth: u32,
    length: usize,
    /// How many items or keys have been read.
    read: usize,
}

impl<'s, 'de> Members<'s, 'de> {
    /// For a source that starts within a mapping of this many entries.
    pub(crate) fn outermost(source: &'s mut dyn Source<'de>, length: usize) -> Self {
        Self { source, depth: 0, length, read: 0 }
    }

    /// Moves on to the next item or entry, and gives its index.
    #[inline]
    fn advance(&mut self) -> Option<usize> {
        if self.read == self.length {
            return None;
        }
        self.read += 1;
        Some(self.read - 1)
    }

    /// Whether entries are left that the source cannot skip.
    #[inline]
    fn has_unread_entries(&self) -> bool {
        self.read < self.length && !self.source.can_skip_entries()
    }

    #[inline]
    fn member<S: DeserializeSeed<'de>>(
        &mut self,
        member: usize,
        seed: S,
    ) -> Result<S::Value, Error> {
        seed.deserialize(Reader::at(self.source, self.depth, member))
            .map_err(|error| self.source.locate(Cursor { depth: self.depth, member }, error))
    }
}

impl<'de> SeqAccess<'de> for &mut Members<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(item) = self.advance() else { return Ok(None) };
        self.member(item, seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.read)
    }
}

impl<'de> MapAccess<'de> for &mut Members<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(entry) = self.advance() else { return Ok(None) };
        seed.deserialize(Reader::at(self.source, self.depth, 2 * entry)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        // Before the first key this is a member that no mapping has, which the source refuses.
        self.member((2 * self.read).wrapping_sub(1), seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.read)
    }
}

/// A variant's name and its payload.
struct Variant<'s, 'de>(Members<'s, 'de>);

impl<'s, 'de> EnumAccess<'de> for Variant<'s, 'de> {
    type Error = Error;
    type Variant = Reader<'s, 'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Reader<'s, 'de>), Error> {
        let Members { source, depth, .. } = self.0;
        let name = seed.deserialize(Reader::at(source, depth, 0))?;
        Ok((name, Reader::at(source, depth, 1)))
    }
}

impl<'de> VariantAccess<'de> for Reader<'_, 'de> {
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
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
