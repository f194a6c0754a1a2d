//! The rules of rocRoller's files. Those of one subject are in its folder.

pub use crate::command::rules::entries::*;
pub use crate::common_rules::*;
pub use crate::graph::rules::entries::*;

/// The groups of these rules.
pub static ROCROLLER_GROUPS: &[&kgraph_core::RuleGroup] =
    &[&ROCROLLER, &KERNEL_GRAPHS, &LOWERED, &COMMANDS];
