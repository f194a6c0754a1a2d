//! Which aliases still give their value once the anchors have been edited.
//!
//! One that does not is only noted. A pass of its own writes it out, which changes no value, and
//! then the edit starts again and finds an ordinary node there.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use kgraph_core::Value;

use super::data::{Data, Kind, Tape};
use super::editor::{Change, Editor, Lead};
use super::syntax::{Member, Node};
use crate::Result;
use crate::parse::Mark;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// The anchors that the new text has so far, by the ids of their nodes.
    bindings: HashMap<usize, Binding<'a>>,
    /// For each name, the last of those.
    in_force: HashMap<&'a str, usize>,
    /// How many aliases in ignored nodes have followed a changed anchor.
    followed_changes: usize,
    /// The aliases whose anchor is not in force, by the ids of their anchors' nodes.
    orphans: BTreeMap<usize, Vec<usize>>,
    /// What this pass has found that must be written out.
    found: WriteOut,
    /// What this pass writes out, if it is one for that.
    pub(super) writing: Option<WriteOut>,
}

/// The aliases and merge keys to write out, by the ids of their nodes and values.
#[derive(Default)]
pub(super) struct WriteOut {
    aliases: HashSet<usize>,
    /// The aliases that take over an anchor that has been removed.
    heirs: HashSet<usize>,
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
        self.in_force.insert(node.anchor?, node.id());
        let changed = change.filter(|change| change.differs());
        self.bindings.insert(node.id(), changed.map_or(Binding::Unchanged, Binding::Changed));
        let open = OpenBinding { id: node.id(), followed_changes: self.followed_changes };
        change.is_none().then_some(open)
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
    pub(super) fn into_write_out(mut self) -> Option<WriteOut> {
        for (anchor, mut aliases) in self.orphans {
            aliases.sort_unstable();
            if aliases.len() > 1 && !self.bindings.contains_key(&anchor) {
                self.found.heirs.insert(aliases[0]);
                aliases.truncate(1);
            }
            self.found.aliases.extend(aliases);
        }
        (!self.found.aliases.is_empty() || !self.found.merges.is_empty()).then_some(self.found)
    }
}

impl<'a> Editor<'a> {
    pub(super) fn alias(
        &mut self,
        node: &Node<'a>,
        name: &'a str,
        target: Mark,
        lead: Lead,
        change: Option<Change<'a>>,
    ) -> Result<()> {
        let aliases = &mut self.aliases;
        let is_in_force = aliases.in_force.get(name) == Some(&target.cursor.at);
        if let Some(writing) = &aliases.writing {
            if is_in_force && !writing.aliases.contains(&node.id()) {
                return Ok(());
            }
            let anchor = writing.heirs.contains(&node.id()).then_some(name);
            let mut copy = Tape::default();
            self.copy_node(target, matches!(lead, Lead::Flow | Lead::Entry), 0, &mut copy)?;
            let node = Node { anchor, ..node.clone() };
            return self.replace(&node, lead, Change { old: Data::UNKNOWN, new: copy.data() });
        }
        if !is_in_force {
            aliases.orphans.entry(target.cursor.at).or_default().push(node.id());
            return Ok(());
        }
        let binding = aliases.bindings.get(&target.cursor.at).unwrap_or(&Binding::Unchanged);
        let still_holds = match (*binding, change) {
            (Binding::Unchanged, None) => true,
            (Binding::Unchanged, Some(own)) => !own.differs(),
            (_, None) => {
                aliases.followed_changes += 1;
                true
            }
            (Binding::Changed(_), Some(own)) if own.new.kind() == Kind::Cycle => !own.differs(),
            (Binding::Changed(anchored), Some(own)) => anchored.new == own.new,
            (Binding::Unknown, Some(_)) => false,
        };
        match change {
            _ if still_holds => {}
            // Nothing of a scalar would be left in its copy.
            Some(own) if own.differs() && !own.old.has_members() => {
                self.replace(node, lead, own)?
            }
            _ => drop(aliases.found.aliases.insert(node.id())),
        }
        Ok(())
    }
}
