//! A control graph as an indented program.

pub(crate) mod operations;
mod runs;
mod text;

pub use self::operations::{ListedConnection, ListedOperation, Listing, ListingOptions, Section};
pub(crate) use self::runs::Run;
pub use self::text::Layout;
