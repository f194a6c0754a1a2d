//! Reading MessagePack.

mod framing;
mod places;
mod reader;

pub(crate) use framing::{Fault, scan};
pub(crate) use places::{locate, repeated_keys};
pub(crate) use reader::{Unread, read};
