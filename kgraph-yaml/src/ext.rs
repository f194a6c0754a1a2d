//! The methods that serde_yaml's types lack. As traits that a program has to import, they hide
//! none of its own.

pub use kgraph_core::{NumberExt, TagExt, ValueExt};

pub use crate::read::DeserializerExt;
