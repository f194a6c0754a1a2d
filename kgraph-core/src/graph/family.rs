//! A node's parent and children, without a walk of the whole graph.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::scopes::{ControlEdge, Relation, Scope};

impl<N, E: ControlEdge> Hypergraph<N, E> {
    /// The scope that a node is in, which names its parent. It is `None` if there is no such node,
    /// or a cycle is in the way.
    ///
    /// This goes back to the scope's start. An [`Editor`](super::Editor) knows each node's at once.
    pub fn scope(&self, mut node: NodeId) -> Option<Scope> {
        self.node(node)?;
        let mut passed = HashSet::default();
        while passed.insert(node) {
            let edges = self
                .incoming(node)
                .filter_map(|edge| Some((self.edge(edge)?.relation()?, self.inputs(edge).next()?)));
            // Sequence is the last of the relations, so an edge that contains the node comes first.
            match edges.min() {
                None => return Some(Scope::Top),
                Some((Relation::Sequence, previous)) => node = previous,
                Some((section, parent)) => return Some(Scope::Within(parent, section)),
            }
        }
        None
    }

    /// The nodes directly within one section of a node, each after all that it follows, and
    /// otherwise in ascending id.
    pub fn children(&self, parent: NodeId, section: Relation) -> Vec<NodeId> {
        let followers =
            |node| self.successors(node, |edge| edge.relation() == Some(Relation::Sequence));
        let is_section =
            |edge: &E| section != Relation::Sequence && edge.relation() == Some(section);
        let mut waiting: Vec<_> = self.successors(parent, is_section).collect();
        let mut members = HashSet::default();
        let mut unmet = HashMap::<NodeId, usize>::default();
        while let Some(node) = waiting.pop() {
            if members.insert(node) {
                for follower in followers(node) {
                    *unmet.entry(follower).or_default() += 1;
                    waiting.push(follower);
                }
            }
        }
        let mut ready: BTreeSet<_> =
            members.into_iter().filter(|node| !unmet.contains_key(node)).collect();
        let mut children = Vec::new();
        while let Some(node) = ready.pop_first() {
            children.push(node);
            for follower in followers(node) {
                if *unmet.entry(follower).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(follower);
                }
            }
        }
        children
    }
}
