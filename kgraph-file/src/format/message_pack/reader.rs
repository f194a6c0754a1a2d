//! MessagePack as tokens.
//!
//! It reads what rmp-serde reads, but refuses binary data where a list is expected. That crate would
//! take each byte for an integer, and so load a file that a check rejects.

use kgraph_core::tokens::{Cursor, Newtype, Reader, Source, Token, Want};
use kgraph_core::value::Error;
use kgraph_core::{Number, NumberExt};
use rmp::Marker;
use serde::de::{DeserializeOwned, Error as _};

const NIL: u8 = 0xc0;

/// Reads bytes that have been scanned, and so are no deeper than they may be.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    T::deserialize(Unread(bytes).reader())
}

/// The bytes that are still to be read.
pub(crate) struct Unread<'de>(pub(crate) &'de [u8]);

impl<'de> Unread<'de> {
    /// The next value.
    pub(crate) fn reader(&mut self) -> Reader<'_, 'de> {
        Reader::new(self)
    }

    fn bytes(&mut self, length: usize) -> Result<&'de [u8], Error> {
        self.0.split_off(..length).ok_or_else(|| Error::custom("the MessagePack is cut short"))
    }

    /// A big-endian number of this many bytes.
    fn unsigned(&mut self, width: usize) -> Result<u64, Error> {
        Ok(self.bytes(width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn length(&mut self, width: usize) -> Result<usize, Error> {
        usize::try_from(self.unsigned(width)?).map_err(Error::custom)
    }

    fn text(&mut self, length: usize) -> Result<Token<'de, 'de>, Error> {
        str::from_utf8(self.bytes(length)?).map(Token::BorrowedText).map_err(Error::custom)
    }

    /// MessagePack has no integers of 128 bits, and their bytes represent them.
    fn binary(&mut self, width: usize, want: Want) -> Result<Token<'de, 'de>, Error> {
        let length = self.length(width)?;
        let bytes = self.bytes(length)?;
        Ok(match (want, bytes.try_into()) {
            (Want::WideUnsigned, Ok(wide)) => number(u128::from_be_bytes(wide)),
            (Want::WideSigned, Ok(wide)) => number(i128::from_be_bytes(wide)),
            _ => Token::BorrowedBytes(bytes),
        })
    }

    #[inline(never)]
    fn any_token(&mut self, want: Want) -> Result<Token<'de, 'de>, Error> {
        Ok(match Marker::from_u8(self.unsigned(1)? as u8) {
            Marker::Null => Token::Unit,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(small) => number(small),
            Marker::FixNeg(small) => number(small),
            Marker::U8 => number(self.unsigned(1)?),
            Marker::U16 => number(self.unsigned(2)?),
            Marker::U32 => number(self.unsigned(4)?),
            Marker::U64 => number(self.unsigned(8)?),
            Marker::I8 => number(self.unsigned(1)? as i8),
            Marker::I16 => number(self.unsigned(2)? as i16),
            Marker::I32 => number(self.unsigned(4)? as i32),
            Marker::I64 => number(self.unsigned(8)?.cast_signed()),
            Marker::F32 => number(Number::single(f32::from_bits(self.unsigned(4)? as u32))),
            Marker::F64 => number(f64::from_bits(self.unsigned(8)?)),
            Marker::FixStr(length) => self.text(length.into())?,
            Marker::Str8 => self.length(1).and_then(|length| self.text(length))?,
            Marker::Str16 => self.length(2).and_then(|length| self.text(length))?,
            Marker::Str32 => self.length(4).and_then(|length| self.text(length))?,
            Marker::Bin8 => self.binary(1, want)?,
            Marker::Bin16 => self.binary(2, want)?,
            Marker::Bin32 => self.binary(4, want)?,
            Marker::FixArray(length) => list(length.into(), want),
            Marker::Array16 => list(self.length(2)?, want),
            Marker::Array32 => list(self.length(4)?, want),
            Marker::FixMap(length) => map(length.into(), want),
            Marker::Map16 => map(self.length(2)?, want),
            Marker::Map32 => map(self.length(4)?, want),
            _ => return Err(Error::custom("this is no plain MessagePack value")),
        })
    }
}

fn number<'de>(number: impl Into<Number>) -> Token<'de, 'de> {
    Token::Number(number.into())
}

/// A unit struct is written as an empty list.
fn list<'de>(length: usize, want: Want) -> Token<'de, 'de> {
    if length == 0 && want == Want::UnitStruct { Token::Unit } else { Token::List(length) }
}

/// A variant with a payload is written as a mapping from its name or index to that.
fn map<'de>(length: usize, want: Want) -> Token<'de, 'de> {
    if length == 1 && want == Want::Enum { Token::Variant } else { Token::Map(length) }
}

impl<'de> Source<'de> for Unread<'de> {
    fn is_human_readable(&self) -> bool {
        false
    }

    fn token(&mut self, _: Cursor, want: Want) -> Result<Token<'_, 'de>, Error> {
        // Most values are short strings or small numbers. With the rest out of line, these need
        // few registers.
        match *self.0 {
            [small @ ..=0x7f, ref rest @ ..] => {
                self.0 = rest;
                Ok(number(small))
            }
            [marker @ 0xa0..=0xbf, ref rest @ ..]
                if let Some((text, rest)) = rest.split_at_checked(usize::from(marker & 0x1f))
                    && let Ok(text) = str::from_utf8(text) =>
            {
                self.0 = rest;
                Ok(Token::BorrowedText(text))
            }
            _ => self.any_token(want),
        }
    }

    fn take_null(&mut self, _: Cursor) -> Result<bool, Error> {
        let [NIL, rest @ ..] = self.0 else { return Ok(false) };
        self.0 = rest;
        Ok(true)
    }

    fn newtype(&mut self, _: Cursor, _: &str) -> Result<Newtype, Error> {
        Ok(Newtype::Content)
    }

    fn can_skip_entries(&self) -> bool {
        false
    }

    fn locate(&self, _: Cursor, error: Error) -> Error {
        error
    }
}
