//! The edits of several nodes at once: wrapping them, and copying one with its contents.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::{BinaryEdge, EditError, Editor, Location};
use crate::graph::{ControlEdge, NodeId, Relation, Scope};

/// The nodes that a copy has made.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Copies {
    /// The copy of the node that was asked for.
    pub root: NodeId,
    /// The copy of each original, that one included.
    pub of: BTreeMap<NodeId, NodeId>,
}

impl<N, E: ControlEdge + From<Relation>> Editor<'_, N, E> {
    /// Puts nodes of one scope in the body of a new one, which replaces them.
    ///
    /// What ran before any of them then runs before all of them, and likewise after.
    pub fn wrap(
        &mut self,
        nodes: impl IntoIterator<Item = NodeId>,
        wrapper: impl Into<N>,
    ) -> Result<NodeId, EditError> {
        let members: BTreeSet<_> = nodes.into_iter().collect();
        let location = self.common_location(&members)?;
        let mut entering = Vec::new();
        let mut leaving = Vec::new();
        for &member in &members {
            entering.extend(
                self.edges_to(member).into_iter().filter(|wire| !members.contains(&wire.from)),
            );
            let is_leaving = |wire: &BinaryEdge| {
                wire.relation == Relation::Sequence && !members.contains(&wire.to)
            };
            leaving.extend(self.edges_from(member).into_iter().filter(is_leaving));
        }
        let overtaken =
            self.following_up_to(leaving.iter().map(|wire| wire.to).collect(), location.rank, None);
        if let Some(back) = entering.iter().find(|wire| overtaken.contains(&wire.from)) {
            return Err(EditError::InBetween(back.from));
        }
        self.program.reserve_ids(1 + members.len())?;

        let id = self.add(wrapper.into(), location)?;
        self.raise(overtaken, location.rank);
        // Members that shared a neighbour would leave the wrapper with that edge twice.
        let mut moved = HashSet::default();
        let entering = entering.iter().map(|wire| (wire, wire.from, id));
        for (wire, from, to) in entering.chain(leaving.iter().map(|wire| (wire, id, wire.to))) {
            if moved.insert((from, to)) {
                self.program.set_ends(wire.id, [from], [to])?;
            } else {
                self.program.remove_edge(wire.id)?;
            }
        }
        for member in members {
            self.locations
                .entry(member)
                .and_modify(|location| location.scope = Scope::Within(id, Relation::Body));
            if self.edges_to(member).is_empty() {
                self.link(Relation::Body, id, member)?;
            }
        }
        Ok(id)
    }

    /// The scope of these nodes, and their highest rank.
    fn common_location(&self, nodes: &BTreeSet<NodeId>) -> Result<Location, EditError> {
        let mut common = self.location(*nodes.first().ok_or(EditError::NothingToWrap)?)?;
        for &node in nodes {
            let Location { scope, rank } = self.location(node)?;
            if scope != common.scope {
                return Err(EditError::OtherScope { node, actual: scope, wanted: common.scope });
            }
            common.rank = common.rank.max(rank);
        }
        Ok(common)
    }

    /// Copies a node with all that it contains, under fresh ids, and [inserts](Self::insert_after)
    /// the copy after `previous`, which may be in any scope.
    pub fn copy_after(&mut self, original: NodeId, previous: NodeId) -> Result<Copies, EditError>
    where
        N: Clone,
    {
        self.location(original)?;
        let location = self.location(previous)?;
        let mut originals = self.with_contents(original);
        // Ids break ties in a walk, so the copies get theirs in the order of the originals'.
        originals.sort_unstable();
        let inner = originals.iter().filter(|&&node| node != original);
        let wires: Vec<_> = inner.flat_map(|&node| self.edges_to(node)).collect();
        self.program.reserve_ids(originals.len() + wires.len() + 1)?;

        let mut copy_of = BTreeMap::new();
        for &node in &originals {
            copy_of.insert(node, self.program.copy_node(node)?);
        }
        for &node in &originals {
            let location = match self.locations[&node] {
                Location { scope: Scope::Within(parent, section), rank } if node != original => {
                    Location { scope: Scope::Within(copy_of[&parent], section), rank }
                }
                _ => location,
            };
            self.locations.insert(copy_of[&node], location);
        }
        for wire in wires {
            self.link(wire.relation, copy_of[&wire.from], copy_of[&wire.to])?;
        }
        let root = copy_of[&original];
        self.splice_after(previous, root)?;
        Ok(Copies { root, of: copy_of })
    }
}
