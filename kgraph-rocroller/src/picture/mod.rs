//! Drawings of a kernel graph, in Graphviz's DOT.

mod category;
mod draw;
mod outline;

pub use category::Category;
pub use draw::{Drawing, Part};
pub use outline::Outline;
