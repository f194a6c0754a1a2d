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
//! [`DocumentTool`] is the tool for a format of your own. Without the default feature `rocm`, it is
//! all that this crate builds. The commands only print: their answers come from the libraries.

mod builder;
mod cli;
mod document_tool;
#[cfg(feature = "rocm")]
mod rocm;

pub use builder::Builder;
pub use document_tool::DocumentTool;
#[cfg(feature = "rocm")]
pub use rocm::Tool;

// A module for each page, so that a failure names its page and line.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/adding-an-operation.md")]
    mod adding_an_operation {}
    #[doc = include_str!("../docs/attributes.md")]
    mod attributes {}
    #[doc = include_str!("../docs/evolving-a-format.md")]
    mod evolving_a_format {}
    #[doc = include_str!("../docs/generations.md")]
    mod generations {}
    #[doc = include_str!("../docs/own-format.md")]
    mod own_format {}
    #[doc = include_str!("../docs/passes.md")]
    mod passes {}
    #[doc = include_str!("../docs/logic-files.md")]
    mod logic_files {}
    #[doc = include_str!("../docs/select.md")]
    mod select {}
    #[doc = include_str!("../docs/yaml.md")]
    mod yaml {}
    #[doc = include_str!("../docs/yaml-editing.md")]
    mod yaml_editing {}
    #[doc = include_str!("../docs/yaml-reference.md")]
    mod yaml_reference {}
}
