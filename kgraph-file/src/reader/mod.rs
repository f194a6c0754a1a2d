//! Opening files of any known kind, and working on many at once.

mod folders;
mod open;
mod runs;

pub use open::Reader;
pub use runs::Outcome;
