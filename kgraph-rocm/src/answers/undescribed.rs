//! The operations that an analysis had to pass over.

use std::fmt;

use kgraph_core::{Sequence, sort};

use super::NamedOperation;
use super::style::Styles;
use crate::rocroller::GraphView;

/// The operations that do not say what they read and write: unknown ones, and those whose struct
/// has no such attribute. Its text has a line for each kind, and is empty if there are none.
#[derive(Debug, Clone, Default, PartialEq, Sequence)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Undescribed {
    /// The operations, in ascending id.
    pub operations: Vec<NamedOperation>,
}

impl GraphView<'_> {
    /// The operations that do not say what they read and write.
    pub fn undescribed(&self) -> Undescribed {
        let sites = self.sites().filter(|site| !site.semantics().is_described);
        Undescribed { operations: sites.map(|site| self.named(site.id)).collect() }
    }
}

impl fmt::Display for Undescribed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { yellow, .. } = Styles::of(f);
        for operations in sort::groups(&self.operations, |operation| &operation.kind) {
            write!(f, "{yellow}cannot tell{yellow:#} what {} reads and writes", operations[0])?;
            if operations.len() > 1 {
                write!(f, " (and {} more of its kind)", operations.len() - 1)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
