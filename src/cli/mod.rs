//! What every tool has: the commands for any kind of file, and the ways to print and to fail.
//!
//! Nothing here is generic over a document, so a crate with types of its own compiles none of it again.

pub(crate) mod args;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod diff;
pub(crate) mod failure;
pub(crate) mod graphviz;
pub(crate) mod hints;
pub(crate) mod info;
pub(crate) mod output;
pub(crate) mod program;
pub(crate) mod schema;
pub(crate) mod session;
