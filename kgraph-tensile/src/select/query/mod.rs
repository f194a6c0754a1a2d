//! A question as people ask it: whatever it leaves out has a default.

mod bench;
mod fields;
mod file;
mod fill;
mod spelling;

pub use self::fields::{Field, Query};
pub use self::file::{QueryFile, QueryLine};
