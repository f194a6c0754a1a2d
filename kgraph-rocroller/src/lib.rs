//! rocRoller's kernel graphs, expressions, commands and kernel metadata, and the answers about them.
//!
//! rocRoller compiles a GPU kernel through a graph of operations.
//!
//! These follow rocRoller at commit d7917613 (September 2025), and its 2026 sources where a type
//! says so. Each difference between the two is accepted on its own, since real files mix them.

// The derives name this crate by the one that users depend on.
extern crate self as kgraph_rocm;

pub mod command;
mod data_type;
pub mod dataflow;
mod details;
mod dialect;
mod dump;
pub mod expression;
mod generation;
mod graph;
pub mod kernel;
pub mod listing;
mod literal;
mod macros;
mod names;
pub mod page;
pub mod picture;
pub mod rules;

#[doc(hidden)]
pub mod __private;

pub use command::Command;
pub use data_type::{DataType, PointerType, VarType};
pub use dialect::Dialect;
pub use dump::assembly::{ASSEMBLY, open, open_strict, save};
pub use dump::kind::{Elements, Options};
pub use expression::Expr;
pub use generation::{Generation, GenerationError};
pub use graph::editor::KernelEditor;
pub use graph::printed_id::PrintedId;
pub use graph::question::Unanswerable;
pub use graph::semantics::{Body, Effect, Memory, Semantics};
pub use graph::summary::{GraphSummary, HypergraphSummary};
pub use graph::view::{GraphView, Site, Touch};
pub use graph::{KernelGraph, control, coordinates, mapper};
pub use literal::{BufferDescriptor, Literal};
pub use names::{DataDirection, LayoutType, MemoryType, RegType, ScaleMode};
