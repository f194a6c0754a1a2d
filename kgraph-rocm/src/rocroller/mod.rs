//! rocRoller's kernel graphs, expressions, commands and kernel metadata.
//!
//! These follow rocRoller at commit d7917613 (September 2025), and its 2026 sources where a type
//! says so. Each difference between the two is accepted on its own, since real files mix them.

pub mod command;
pub mod control;
pub mod coordinates;
mod data_type;
pub(crate) mod dataflow;
pub(crate) mod details;
mod draw;
mod editor;
pub mod expression;
pub(crate) mod generation;
pub(crate) mod graph;
pub mod kernel;
mod literal;
pub mod mapper;
mod names;
mod printed_id;
mod rules;
pub(crate) mod semantics;
mod view;

pub use command::Command;
pub use data_type::{DataType, PointerType, VarType};
pub(crate) use details::readable;
pub use draw::{Drawing, Part};
pub use editor::KernelEditor;
pub use expression::Expr;
pub use generation::{Generation, GenerationError};
pub use graph::KernelGraph;
pub(crate) use literal::RoundedFloats;
pub use literal::{BufferDescriptor, Literal};
pub use names::{DataDirection, LayoutType, MemoryType, RegType, ScaleMode};
pub use printed_id::PrintedId;
pub use semantics::{Body, Effect, Memory, Semantics};
pub use view::{GraphView, Site, Touch};
