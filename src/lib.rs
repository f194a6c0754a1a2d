//! The `kgraph` command line, for the built-in types or for your own.
//!
//! ```no_run
//! use kgraph_core::{Mapping, NamedVariant};
//! use kgraph_rocm::rocroller::control::Operation;
//!
//! #[derive(Mapping)]
//! #[kgraph(reads(User), text = "into L{level}")]
//! struct Prefetch {
//!     level: u8,
//! }
//!
//! #[derive(NamedVariant)]
//! enum MyOperation {
//!     Prefetch(Prefetch),
//!     #[kgraph(flatten)]
//!     Builtin(Operation),
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     kgraph::Tool::<MyOperation>::main()
//! }
//! ```
//!
//! The commands only print. Their answers come from [`kgraph_rocm::answers`].

mod tool;

pub use tool::Tool;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/adding-an-operation.md")]
#[doc = include_str!("../docs/attributes.md")]
#[doc = include_str!("../docs/generations.md")]
#[doc = include_str!("../docs/passes.md")]
#[doc = include_str!("../docs/logic-files.md")]
#[doc = include_str!("../docs/select.md")]
#[doc = include_str!("../docs/yaml.md")]
#[doc = include_str!("../docs/yaml-reference.md")]
mod manual {}
