//! Reading MessagePack, for a document that holds some within its binary data.

mod framing;
mod positions;
mod reader;

pub use framing::{Fault, Scanned, scan};
pub use positions::locate;
pub(crate) use positions::repeated_keys;
pub(crate) use reader::Unread;
pub use reader::read;
