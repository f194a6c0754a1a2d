//! What takes the tokens of a value that is written.

use crate::value::refuse_json_text;
use crate::{Error, Number, NumberExt, Value, ValueExt, signal};

/// A value without members.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "they are serde's")]
pub enum Scalar<'a> {
    Null,
    UnitStruct,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    WideSigned(i128),
    WideUnsigned(u128),
    Single(f32),
    Double(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl Scalar<'_> {
    /// The same as a value.
    #[inline]
    pub fn to_value(self) -> Value {
        match self {
            Self::Null | Self::UnitStruct => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Signed(number) => number.into(),
            Self::Unsigned(number) => number.into(),
            Self::WideSigned(number) => number.into(),
            Self::WideUnsigned(number) => number.into(),
            Self::Single(number) => Number::single(number).into(),
            Self::Double(number) => number.into(),
            Self::Text(text) => text.into(),
            Self::Bytes(bytes) => Value::from_bytes(bytes),
        }
    }
}

/// A kind of collection.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "they are serde's")]
pub enum Shape {
    List,
    Map,
}

/// What serde's data model shows of a value beyond its tokens.
#[derive(Debug, Clone, Copy)]
pub enum Remark {
    /// The next value is within a newtype of this name, which may be a [signal](crate::signal).
    Newtype(&'static str),
    /// The next string was formatted. As the only key of a mapping, that is how serde_yaml's
    /// `Value` writes a tag.
    Displayed,
    /// The collection that has just been closed was in the order of a hash table.
    Unordered,
}

/// Takes a value token by token.
pub trait Sink {
    /// As [`serde::Serializer::is_human_readable`].
    fn is_human_readable(&self) -> bool;

    /// A whole value.
    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<(), Error>;

    /// A whole value that has a YAML tag.
    fn tagged(&mut self, value: Value) -> Result<(), Error>;

    /// Opens a collection, which may state its length.
    fn begin(&mut self, shape: Shape, length: Option<usize>) -> Result<(), Error>;

    /// Opens an enum's variant, whose one member is its payload.
    fn begin_variant(&mut self, name: &'static str) -> Result<(), Error>;

    /// Comes before each item of a list.
    fn item(&mut self) -> Result<(), Error>;

    /// Comes before the value of each key that is a scalar.
    fn key(&mut self, key: Scalar<'_>) -> Result<(), Error>;

    /// Comes before the value of any other key.
    fn compound_key(&mut self, key: Value) -> Result<(), Error>;

    /// Names a key that a struct of serde's has, and leaves out for now.
    fn skipped_key(&mut self, _name: &'static str) {}

    /// Most sinks have no use for these.
    fn remark(&mut self, _remark: Remark) {}

    /// A whole value as JSON, which is how serde_json's `RawValue` passes it.
    fn json_text(&mut self, _text: &str) -> Result<(), Error> {
        refuse_json_text(signal::JSON_TEXT)
    }

    /// Closes what was opened last.
    fn close(&mut self) -> Result<(), Error>;
}
