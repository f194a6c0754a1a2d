//! What gives the tokens of a value that is read.

use crate::Error;
use crate::Number;
use crate::signal::TagForm;

/// Which value is meant. A source that can only give its values in order can ignore it.
#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    /// How many collections, variants and newtypes are open around it.
    pub depth: u32,
    /// Which member of the innermost it is. A mapping's keys and values count by turns, and so do
    /// a variant's name and payload.
    pub member: usize,
}

/// What a type has asked for. A source may fit its answer to that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "most are serde's")]
pub enum Want {
    Any,
    /// Any value again, now that it is known to have a tag.
    AnyWithTag(TagForm),
    Ignored,
    Unit,
    UnitStruct,
    IntegerOrBool,
    WideSigned,
    WideUnsigned,
    Single,
    Double,
    Text,
    Bytes,
    List,
    Map,
    Struct,
    Enum,
}

/// A scalar, or the start of a value that has members.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "most are serde's")]
pub enum Token<'s, 'de> {
    Unit,
    Bool(bool),
    Number(Number),
    Text(&'s str),
    BorrowedText(&'de str),
    Bytes(&'s [u8]),
    BorrowedBytes(&'de [u8]),
    /// With the number of its items.
    List(usize),
    /// With the number of its entries.
    Map(usize),
    /// Only for [`Want::Enum`] and [`Want::AnyWithTag`].
    Variant,
    /// Only for [`Want::Any`]: the value has a tag, and is to be asked for again.
    Tagged,
    /// The value will not do, whatever the type would make of it. This says what it is.
    Refused(serde::de::Unexpected<'s>),
}

/// The answer to a request for a newtype, which may be a [signal](crate::signal).
#[derive(Debug, Clone, Copy)]
pub enum Newtype {
    /// It is open, and its content is its one member.
    Content,
    /// Likewise, but the member is the text that answers a signal.
    Reply,
    /// Likewise, with an integer.
    IntegerReply,
    /// The answer to a signal is that there is no such text.
    NoReply,
}

/// Gives a value token by token.
pub trait Source<'de> {
    /// As [`serde::Deserializer::is_human_readable`].
    fn is_human_readable(&self) -> bool;

    /// Takes a scalar, or opens a value that has members.
    fn token(&mut self, cursor: Cursor, want: Want) -> Result<Token<'_, 'de>, Error>;

    /// Takes a value if it is null, and says whether it was.
    fn take_null(&mut self, cursor: Cursor) -> Result<bool, Error>;

    /// Opens a newtype of this name.
    fn newtype(&mut self, cursor: Cursor, name: &str) -> Result<Newtype, Error>;

    /// Whether a type may leave some entries of a mapping unread.
    fn can_skip_entries(&self) -> bool;

    /// Adds an item's index, or a value's key, to the path of an error.
    fn locate(&self, cursor: Cursor, error: Error) -> Error;
}
