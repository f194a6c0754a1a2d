//! Drawings of a kernel graph, in Graphviz's DOT.

mod category;
mod draw;
mod outline;

pub(crate) use self::category::Category;
pub use self::draw::{Drawing, Part};
pub use self::outline::Outline;
