//! What makes a command faulty.

mod arguments;
pub(crate) mod entries;
mod tags;

use kgraph_core::{Finding, NamedVariant};

use super::behavior::Behavior;
use super::document::Command;

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    /// Reports tags that are undefined or defined twice, by the true data flow, and arguments that
    /// overlap, are misaligned, or disagree with their copies. Warns of the keys that the reader of
    /// the command's generation would miss, and of the names that it throws on.
    pub fn check(&self) -> Vec<Finding> {
        let names = self.names().warnings(self.generation());
        [self.tag_faults(), self.layout_faults(), self.copy_faults(), self.missing_keys(), names]
            .concat()
    }
}
