//! The errors that several parts of the crate report.

use kgraph_core::{Error, ErrorExt, ErrorKind, Location, text};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[cold]
pub(crate) fn too_deep(limit: usize) -> Error {
    let message = format!("collections nest deeper than {limit} levels; raise `max_depth`");
    Error::new(ErrorKind::DepthLimit, message)
}

#[cold]
pub(crate) fn repeated_key(name: &str, first: Location) -> Error {
    let message = format!("{} (first on line {})", text::repeated_key(name), first.line());
    Error::new(ErrorKind::RepeatedKey, message)
}
