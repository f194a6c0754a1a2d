#![doc = include_str!("../README.md")]
//!
//! [`Options`] has the limits. [`Deserializer`] reads streams of documents, and [`Serializer`]
//! writes them. For untyped data, read a [`Value`]. Types derived with `kgraph_core` also choose
//! between flow and block style.

mod error;
pub mod events;
pub mod ext;
mod lines;
mod locate;
mod options;
mod parse;
mod read;
mod search;
mod survey;
mod tag;
mod update;
pub mod value;
pub mod with;
mod write;
pub mod yaml11;

use std::io;

// A program may import all of these with `*`, so any name that serde_yaml lacks can clash there.
pub use error::Result;
pub use kgraph_core::value::mapping;
pub use kgraph_core::{Error, ErrorKind, Location};
pub use options::Options;
use parse::ScalarStyle;
pub use read::Deserializer;
use serde::Serialize;
use serde::de::{Deserialize, DeserializeOwned};
pub use update::{update, update_all};
pub use value::{Index, Mapping, Number, Sequence, Value, from_value, to_value};
pub use write::{Serializer, pyyaml};

/// Reads a text of one document. Strings with no escapes or folding can be borrowed from it.
pub fn from_str<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T> {
    Options::new().from_str(text)
}

/// Reads one document from UTF-8, or from UTF-16 with a byte order mark.
pub fn from_slice<'de, T: Deserialize<'de>>(bytes: &'de [u8]) -> Result<T> {
    Options::new().from_slice(bytes)
}

/// Reads all of `reader`, and then one document from its bytes.
pub fn from_reader<R: io::Read, T: DeserializeOwned>(reader: R) -> Result<T> {
    Options::new().from_reader(reader)
}

/// Writes one document, with no `---`.
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    Options::new().to_string(value)
}

/// Writes one document, with no `---`, in large pieces: `writer` needs no buffer.
pub fn to_writer<W: io::Write, T: Serialize + ?Sized>(writer: W, value: &T) -> Result<()> {
    Options::new().to_writer(writer, value)
}
