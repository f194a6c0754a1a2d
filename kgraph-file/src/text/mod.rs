//! What the forms of all answers share: styles, Markdown, tables and JSON.

mod json;

mod style;
mod table;

pub use json::*;

pub use style::*;
pub use table::*;
