#![doc = include_str!("../README.md")]
//!
//! The types follow rocRoller at commit d7917613 (September 2025), and its 2026 sources where a type
//! says so. Each difference between the two is accepted on its own, since real files mix them.

// The derives name this crate by the one that users depend on.
extern crate self as kgraph_rocm;

mod argument;
pub mod command;
mod common_rules;
mod data_type;
pub mod dataflow;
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

pub use crate::command::Command;
pub use crate::data_type::{DataType, PointerType, VarType};
pub use crate::dialect::Dialect;
pub use crate::dump::assembly::{open, open_strict, save};
pub use crate::dump::kind::{Elements, Options};
pub use crate::expression::Expr;
pub use crate::generation::{Generation, GenerationError};
pub use crate::graph::{
    Body, Effect, GraphView, KernelEditor, KernelGraph, Memory, PrintedId, Semantics, Site,
    Unanswerable, control, coordinates, mapper,
};
pub use crate::literal::{BufferDescriptor, Literal};
pub use crate::names::{DataDirection, LayoutType, MemoryType, RegType, ScaleMode};
