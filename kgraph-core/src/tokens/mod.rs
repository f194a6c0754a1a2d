//! One serde `Serializer` and one `Deserializer`, for `Value` and for formats that need not be the
//! fastest.
//!
//! The code that reads or writes a type is compiled again for each deserializer and serializer.
//! These two only pass tokens from a [`Source`] or to a [`Sink`], so that code is compiled once for
//! all sources, and once for all sinks.

mod key;
mod reader;
mod sink;
mod source;
mod writer;

pub use reader::{Members, Reader};
pub use sink::{Scalar, Shape, Sink};
pub use source::{Newtype, Place, Source, Token, Want};
pub use writer::write;
