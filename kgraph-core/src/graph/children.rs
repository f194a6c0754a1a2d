//! A node's children, without a walk of the whole graph.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::scopes::{ControlEdge, Relation};

impl<N, E: ControlEdge> Hypergraph<N, E> {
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
