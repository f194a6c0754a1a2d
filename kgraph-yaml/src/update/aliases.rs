//! Which aliases still give their value once the anchors have been edited.
//!
//! One that does not is written out. If its own members change too, it is only noted: a pass of its
//! own writes it out, and then the edit starts again and finds an ordinary node there.

use foldhash::{HashMap, HashSet};
use kgraph_core::Value;

use super::change::Change;
use super::data::{Data, Kind};
use super::syntax::{Member, Node};
use crate::parse::Mark;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// The anchors that the new text has so far, by the ids of their nodes.
    bindings: HashMap<usize, Binding<'a>>,
    /// For each name, the last of those.
    in_force: HashMap<&'a str, usize>,
    /// How many aliases in ignored nodes have followed a changed anchor.
    followed_changes: usize,
    /// Whether members are being written in another order, so that an anchor may be yet to come.
    pub(super) is_reordering: bool,
    /// For each name, the offset of the last `*` before it, once an anchor has been missed.
    last_uses: Option<HashMap<&'a str, usize>>,
    /// What this pass has found that must be written out.
    pub(super) found: WriteOut,
    /// What this pass writes out, if it is one for that.
    pub(super) writing: Option<WriteOut>,
}

/// The aliases and merge keys to write out, by the ids of their nodes and values.
#[derive(Default)]
pub(super) struct WriteOut {
    /// For each alias, whether it takes over an anchor that has been removed.
    pub(super) aliases: HashMap<usize, bool>,
    /// For each merge key, the keys that the edit goes on to remove.
    pub(super) merges: HashMap<usize, HashSet<Value>>,
}

/// What has become of an anchor's value.
#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Unchanged,
    Changed(Change<'a>),
    /// The type ignores the node, but it has an alias of a changed anchor.
    Unknown,
}

/// An anchor of an ignored node that is being visited.
pub(super) struct OpenBinding {
    id: usize,
    followed_changes: usize,
}

impl<'a> Aliases<'a> {
    pub(super) fn bind(
        &mut self,
        node: &Node<'a>,
        change: Option<Change<'a>>,
    ) -> Option<OpenBinding> {
        self.define(node.anchor?, node.id(), change);
        let open = OpenBinding { id: node.id(), followed_changes: self.followed_changes };
        change.is_none().then_some(open)
    }

    pub(super) fn define(&mut self, name: &'a str, id: usize, change: Option<Change<'a>>) {
        self.in_force.insert(name, id);
        let changed = change.filter(|change| change.differs());
        self.bindings.insert(id, changed.map_or(Binding::Unchanged, Binding::Changed));
    }

    pub(super) fn close(&mut self, open: Option<OpenBinding>) {
        if let Some(open) = open
            && self.followed_changes > open.followed_changes
        {
            self.bindings.insert(open.id, Binding::Unknown);
        }
    }

    pub(super) fn binding(&self, node: &Node<'_>) -> Binding<'a> {
        self.bindings.get(&node.id()).copied().unwrap_or(Binding::Unchanged)
    }

    pub(super) fn dissolve(&mut self, merge: &Member, unwanted: &[Data<'_>]) {
        let unwanted = unwanted.iter().map(|key| key.to_value()).collect();
        self.found.merges.insert(merge.value.cursor.at, unwanted);
    }

    /// What has to be written out before the edit can be made.
    pub(super) fn into_write_out(self) -> Option<WriteOut> {
        (!self.found.aliases.is_empty() || !self.found.merges.is_empty()).then_some(self.found)
    }

    /// Whether an alias of `target` gives the value that it had, were it written here.
    pub(super) fn is_intact(&self, name: &str, target: Mark) -> bool {
        self.in_force.get(name) == Some(&target.cursor.at)
            && matches!(self.bindings.get(&target.cursor.at), Some(Binding::Unchanged))
    }

    /// Whether an alias of `target` gives its new value.
    pub(super) fn holds(&mut self, name: &str, target: Mark, change: Option<Change<'a>>) -> bool {
        if self.in_force.get(name) != Some(&target.cursor.at) {
            return false;
        }
        let binding = self.bindings.get(&target.cursor.at).unwrap_or(&Binding::Unchanged);
        match (*binding, change) {
            (Binding::Unchanged, None) => true,
            (Binding::Unchanged, Some(own)) => !own.differs(),
            (_, None) => {
                self.followed_changes += 1;
                true
            }
            (Binding::Changed(_), Some(own)) if own.new.kind() == Kind::Cycle => !own.differs(),
            (Binding::Changed(anchored), Some(own)) => anchored.new == own.new,
            (Binding::Unknown, Some(_)) => false,
        }
    }

    /// Whether the anchor of the alias at `offset` has been removed, and later aliases need it.
    pub(super) fn needs_heir(
        &mut self,
        text: &'a str,
        offset: usize,
        name: &str,
        target: Mark,
    ) -> bool {
        if self.is_reordering || self.bindings.contains_key(&target.cursor.at) {
            return false;
        }
        let last_uses = self.last_uses.get_or_insert_with(|| {
            let ends_name = |it: char| it.is_whitespace() || "*,[]{}".contains(it);
            let name_after = |star: usize| text[star + 1..].split(ends_name).next();
            text.match_indices('*')
                .filter_map(|(star, _)| Some((name_after(star)?, star)))
                .collect()
        });
        last_uses.get(name).is_some_and(|&last| last > offset)
    }
}
