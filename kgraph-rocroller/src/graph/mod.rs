//! The kernel graph (upstream: `KernelGraph.hpp`).

pub mod control;
pub mod coordinates;
mod diff;
mod document;
mod edge;
mod editor;
pub(crate) mod gaps;
mod generation;
mod kind;
pub mod mapper;
mod printed_id;
mod question;
pub(crate) mod rules;
pub(crate) mod semantics;
mod summary;
mod view;
pub(crate) mod view_edges;

pub use self::document::KernelGraph;
pub use self::editor::KernelEditor;
pub use self::printed_id::PrintedId;
pub use self::question::Unanswerable;
pub use self::semantics::{Body, Effect, Memory, Semantics, Site};
pub(crate) use self::summary::GraphSummary;
pub use self::view::GraphView;
