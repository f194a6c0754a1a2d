//! The table of rules: one entry for each thing that a check looks for.
//!
//! ```
//! let rule = kgraph_rocm::rules::all().find(|rule| rule.name == "cycle").unwrap();
//! assert!(rule.remedy.starts_with("Remove one edge"));
//! ```

use kgraph_core::{Rule, RuleGroup};
pub use kgraph_file::rules::*;
pub use kgraph_rocroller::rules::*;
pub use kgraph_tensile::rules::*;

/// Every group of rules, in the order of the manual.
pub fn groups() -> impl Iterator<Item = &'static RuleGroup> {
    [FILE_GROUPS, ROCROLLER_GROUPS, TENSILE_GROUPS].into_iter().flatten().copied()
}

/// Every rule.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    groups().flat_map(|group| group.rules).copied()
}
