//! What the forms of all answers share: styles, Markdown, tables and JSON.

mod style;
mod table;

pub use crate::format::Json;

pub use style::*;
pub use table::*;
