//! The rules of Tensile's files. Each is in the folder of its kind of file.

pub use crate::lazy::entries::*;
pub use crate::library::rules::entries::*;
pub use crate::logic::rules::entries::*;

/// The groups of these rules.
pub static TENSILE_GROUPS: &[&kgraph_core::RuleGroup] = &[&TENSILE, &LOGIC_FILES, &MAPPING_FILES];
