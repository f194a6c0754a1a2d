//! Literal values (upstream: `CommandArgumentValue`).

mod adapters;
mod rounded;
mod spelling;
mod value;

pub(crate) use self::rounded::RoundedFloats;
pub(crate) use self::spelling::{HoldsLiteral, Spelling};
pub use self::value::{BufferDescriptor, Literal};
