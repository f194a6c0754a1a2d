//! What makes a command faulty.

mod arguments;
mod tags;

use kgraph_core::{Finding, NamedVariant};

use super::{Behavior, Command};

impl<O: NamedVariant + Behavior + 'static> Command<O> {
    /// Reports tags that are undefined or defined twice, by the true data flow, and arguments that
    /// overlap, are misaligned, or disagree with their copies.
    pub fn check(&self) -> Vec<Finding> {
        [self.tag_faults(), self.layout_faults(), self.copy_faults()].concat()
    }
}
