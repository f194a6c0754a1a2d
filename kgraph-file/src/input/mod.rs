//! A file in memory, and the documents that are loaded from it.

mod document;
mod edit;
mod envelope;
mod file;
mod rewrite;
mod signs;

pub use document::Document;
pub use envelope::Envelope;
pub use file::{Input, Quirks};
pub use rewrite::Conversion;
pub use signs::Sign;
