//! Editing a control graph so that it stays one: with one root, no cycle, and each node in one scope.
//!
//! Each edit checks all that could go wrong before it changes anything.

mod edges;
mod error;
mod groups;

pub use error::EditError;
pub use groups::Copies;

use educe::Educe;
use foldhash::{HashMap, HashSet};

use super::hypergraph::GraphError;
use super::ids::{EdgeId, NodeId};
use super::program::Program;
use super::scopes::{ControlEdge, Fault, Relation, Scope};

/// Edits a [`Program`], which it dereferences to.
///
/// Making one takes time in proportion to the graph, and each edit then in proportion to what it
/// touches. So make one for a whole pass.
///
/// ```
/// # use kgraph_core::{NamedVariant, graph::*};
/// #[derive(Debug, Clone, PartialEq, NamedVariant)]
/// enum Op { Main, Load, Wait, Store }
///
/// let mut program = Program::<Op, Relation>::default();
/// let main = program.add_node(Op::Main)?;
/// let mut editor = program.edit()?;
/// let load = editor.append(main, Relation::Body, Op::Load)?;
/// let store = editor.insert_after(load, Op::Store)?;
/// let wait = editor.insert_before(store, Op::Wait)?;
/// editor.erase(wait)?;
///
/// assert_eq!(editor.children(main, Relation::Body), [load, store]);
/// assert_eq!(program.order(load, store)?.ordering, Ordering::LeftFirst);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Educe)]
#[educe(Deref)]
pub struct Editor<'g, N, E> {
    #[educe(Deref)]
    program: &'g mut Program<N, E>,
    locations: HashMap<NodeId, Location>,
}

/// Where a node is.
#[derive(Debug, Clone, Copy)]
struct Location {
    scope: Scope,
    /// It never falls along a Sequence edge. So a search for a node need not pass one of a higher
    /// rank, and stays near the edit.
    rank: usize,
}

/// A control edge that bears on the order.
#[derive(Clone, Copy)]
struct BinaryEdge {
    id: EdgeId,
    relation: Relation,
    from: NodeId,
    to: NodeId,
}

impl<N, E: ControlEdge + From<Relation>> Program<N, E> {
    /// Starts to edit a graph that can be walked.
    pub fn edit(&mut self) -> Result<Editor<'_, N, E>, Fault> {
        let steps = self.walk()?.into_iter().enumerate();
        let locations =
            steps.map(|(rank, step)| (step.id, Location { scope: step.scope, rank })).collect();
        Ok(Editor { program: self, locations })
    }
}

impl<N, E: ControlEdge + From<Relation>> Editor<'_, N, E> {
    /// The scope that a node is in, which names its parent.
    pub fn scope(&self, node: NodeId) -> Option<Scope> {
        self.locations.get(&node).map(|location| location.scope)
    }

    /// A node, to change.
    pub fn node_mut(&mut self, node: NodeId) -> Option<&mut N> {
        self.program.node_mut(node)
    }

    /// Replaces a node, and keeps its id, edges and contents. Gives the old one.
    pub fn replace(&mut self, id: NodeId, node: impl Into<N>) -> Result<N, EditError> {
        Ok(self.program.replace_node(id, node)?)
    }

    /// Adds a node that runs before `next`, and after all that `next` ran after.
    pub fn insert_before(&mut self, next: NodeId, node: impl Into<N>) -> Result<NodeId, EditError> {
        let location = self.location(next)?;
        self.program.reserve_ids(2)?;
        let id = self.add(node.into(), location)?;
        for wire in self.edges_to(next) {
            self.program.set_ends(wire.id, [wire.from], [id])?;
        }
        self.link(Relation::Sequence, id, next)?;
        Ok(id)
    }

    /// Adds a node that runs after `previous` and its contents, and before all that they ran before.
    pub fn insert_after(
        &mut self,
        previous: NodeId,
        node: impl Into<N>,
    ) -> Result<NodeId, EditError> {
        let location = self.location(previous)?;
        self.program.reserve_ids(2)?;
        let id = self.add(node.into(), location)?;
        self.splice_after(previous, id)?;
        Ok(id)
    }

    /// Adds a node that runs after all that is in one section of `parent`, which may be empty.
    pub fn append(
        &mut self,
        parent: NodeId,
        section: Relation,
        node: impl Into<N>,
    ) -> Result<NodeId, EditError> {
        self.location(parent)?;
        if section == Relation::Sequence {
            return Err(EditError::NoSection);
        }
        let mut last = self.children(parent, section);
        last.retain(|&child| self.followers(child).is_empty());
        self.program.reserve_ids(2 + last.len())?;
        let rank = last.iter().map(|child| self.locations[child].rank).max().unwrap_or(0);
        let id = self.add(node.into(), Location { scope: Scope::Within(parent, section), rank })?;
        if last.is_empty() {
            self.link(section, parent, id)?;
        }
        for child in last {
            self.link(Relation::Sequence, child, id)?;
        }
        Ok(id)
    }

    /// Removes a node with all that it contains, and gives them, the node first. What ran before it
    /// still runs before what ran after it.
    pub fn erase(&mut self, node: NodeId) -> Result<Vec<(NodeId, N)>, EditError> {
        self.location(node)?;
        let incoming = self.edges_to(node);
        if incoming.is_empty() {
            return Err(EditError::Root(node));
        }
        let followers = self.followers(node);
        self.program.reserve_ids(incoming.len().saturating_mul(followers.len()))?;
        for (index, &follower) in followers.iter().enumerate() {
            let present: HashSet<_> =
                self.edges_to(follower).iter().map(|wire| (wire.from, wire.relation)).collect();
            for wire in
                incoming.iter().filter(|wire| !present.contains(&(wire.from, wire.relation)))
            {
                // The first follower takes over the edges, so that their ids and their order stay.
                if index == 0 {
                    self.program.set_ends(wire.id, [wire.from], [follower])?;
                } else {
                    self.link(wire.relation, wire.from, follower)?;
                }
            }
        }
        let mut erased = Vec::new();
        for id in self.with_contents(node) {
            self.locations.remove(&id);
            erased.push((id, self.program.remove_node(id)?));
        }
        Ok(erased)
    }

    fn location(&self, node: NodeId) -> Result<Location, EditError> {
        self.locations.get(&node).copied().ok_or(GraphError::NoNode(node).into())
    }

    fn add(&mut self, node: N, location: Location) -> Result<NodeId, GraphError> {
        let id = self.program.add_node(node)?;
        self.locations.insert(id, location);
        Ok(id)
    }

    fn link(&mut self, relation: Relation, from: NodeId, to: NodeId) -> Result<EdgeId, GraphError> {
        self.program.connect(relation, [from], [to])
    }

    /// Puts a node that has no Sequence edge yet between `previous` and its followers.
    fn splice_after(&mut self, previous: NodeId, node: NodeId) -> Result<(), GraphError> {
        for wire in
            self.edges_from(previous).into_iter().filter(|wire| wire.relation == Relation::Sequence)
        {
            self.program.set_ends(wire.id, [node], [wire.to])?;
        }
        self.link(Relation::Sequence, previous, node)?;
        Ok(())
    }

    fn binary_edge(&self, id: EdgeId) -> Option<BinaryEdge> {
        let relation = self.program.edge(id)?.relation()?;
        Some(BinaryEdge {
            id,
            relation,
            from: self.program.inputs(id).next()?,
            to: self.program.outputs(id).next()?,
        })
    }

    fn edges_to(&self, node: NodeId) -> Vec<BinaryEdge> {
        self.program.incoming(node).filter_map(|id| self.binary_edge(id)).collect()
    }

    fn edges_from(&self, node: NodeId) -> Vec<BinaryEdge> {
        self.program.outgoing(node).filter_map(|id| self.binary_edge(id)).collect()
    }

    /// The nodes that a Sequence edge puts after this one, each once.
    fn followers(&self, node: NodeId) -> Vec<NodeId> {
        let is_sequence = |edge: &E| edge.relation() == Some(Relation::Sequence);
        let mut followers: Vec<_> = self.program.successors(node, is_sequence).collect();
        followers.sort_unstable();
        followers.dedup();
        followers
    }

    /// A node, and then all that it contains at any depth.
    fn with_contents(&self, node: NodeId) -> Vec<NodeId> {
        let mut found = vec![node];
        let mut seen = HashSet::default();
        let mut next = 0;
        while let Some(&outer) = found.get(next) {
            for wire in self.edges_from(outer) {
                let leaves_the_node = outer == node && wire.relation == Relation::Sequence;
                if !leaves_the_node && seen.insert(wire.to) {
                    found.push(wire.to);
                }
            }
            next += 1;
        }
        found
    }

    /// The starts, and what follows them, as far as their ranks are at most `rank`. An edge that
    /// is `going` is not followed.
    fn following_up_to(
        &self,
        starts: Vec<NodeId>,
        rank: usize,
        going: Option<EdgeId>,
    ) -> HashSet<NodeId> {
        let mut found = HashSet::default();
        let mut waiting = starts;
        while let Some(node) = waiting.pop() {
            if self.locations[&node].rank <= rank && found.insert(node) {
                let is_onward = |wire: &BinaryEdge| {
                    wire.relation == Relation::Sequence && Some(wire.id) != going
                };
                waiting.extend(
                    self.edges_from(node).into_iter().filter(is_onward).map(|wire| wire.to),
                );
            }
        }
        found
    }

    /// Gives nodes a rank, so that they may follow another of that rank.
    fn raise(&mut self, nodes: HashSet<NodeId>, rank: usize) {
        for node in nodes {
            self.locations.entry(node).and_modify(|location| location.rank = rank);
        }
    }
}
