//! A serde `Serializer` and a `Deserializer` that only pass tokens, to a [`Sink`] or from a
//! [`Source`].
//!
//! A format that need not be the fastest implements one of those two small traits, in place of
//! serde's many methods.

mod reader;
mod sink;
mod source;
mod wrappers;
mod writer;

pub use reader::{Members, Reader};
pub use sink::{Remark, Scalar, Shape, Sink};
pub use source::{Cursor, Newtype, Source, Token, Want};
pub use wrappers::Wrappers;
pub use writer::write;
