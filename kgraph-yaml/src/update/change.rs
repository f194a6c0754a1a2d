//! A node's old and new value.

use super::data::Data;

/// What a node loads as, and what it is to load as. A node that the type ignores has no change.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub(super) old: Data<'a>,
    pub(super) new: Data<'a>,
}

impl Change<'_> {
    pub(super) fn differs(self) -> bool {
        self.old != self.new
    }
}
