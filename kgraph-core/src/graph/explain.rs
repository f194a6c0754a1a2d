//! How one pair of nodes is ordered, and why, in linear time.

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::order::{OrderError, Ordering};
use super::scopes::{Arc, ControlEdge, Relation, Structure};

/// The ordering of two nodes, with its reason.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// How left is ordered against right.
    pub ordering: Ordering,
    /// Why. `None` if the nodes are the same, or have no ancestor in common.
    pub reason: Option<Reason>,
}

/// The nearest ancestor that decides an ordering, with the shortest way to each node. A way is
/// empty if that node is the ancestor.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Where both ways start.
    pub ancestor: NodeId,
    /// Each edge's kind and output, down to the left node.
    pub to_left: Vec<(Relation, NodeId)>,
    /// Likewise, down to the right node.
    pub to_right: Vec<(Relation, NodeId)>,
}

/// How far each node is from a target, if it leads there.
struct Distances<'a> {
    structure: &'a Structure,
    by_node: Vec<Option<usize>>,
}

/// An ancestor of two nodes, its first step towards each, and the order that those give.
struct Candidate<'a> {
    ordering: Ordering,
    ancestor: usize,
    to_left: Option<&'a Arc>,
    to_right: Option<&'a Arc>,
}

impl<'a> Distances<'a> {
    fn new(structure: &'a Structure, target: usize) -> Self {
        let mut distances = Self { structure, by_node: vec![None; structure.ids.len()] };
        for &node in structure.sorted.iter().rev() {
            let onward = distances.step(node, None).and_then(|arc| distances.by_node[arc.to]);
            distances.by_node[node] =
                if node == target { Some(0) } else { onward.map(|distance| distance + 1) };
        }
        distances
    }

    /// The best first step, of a given kind or of any.
    fn step(&self, node: usize, relation: Option<Relation>) -> Option<&'a Arc> {
        let arcs = self
            .structure
            .arcs(node)
            .iter()
            .filter(|arc| relation.is_none_or(|kind| kind == arc.relation));
        arcs.filter(|arc| self.by_node[arc.to].is_some()).min_by_key(|arc| self.by_node[arc.to])
    }

    /// The ways in which a node leads to the target: `None` if it is the target.
    fn starts(&self, node: usize) -> Vec<Option<&'a Arc>> {
        match self.by_node[node] {
            Some(0) => vec![None],
            Some(_) => Relation::ALL
                .iter()
                .filter_map(|&kind| self.step(node, Some(kind)))
                .map(Some)
                .collect(),
            None => Vec::new(),
        }
    }

    fn length(&self, start: Option<&Arc>) -> usize {
        start.and_then(|arc| self.by_node[arc.to]).map_or(0, |distance| distance + 1)
    }

    fn way(&self, start: Option<&'a Arc>) -> Vec<(Relation, NodeId)> {
        let arcs = std::iter::successors(start, |arc| self.step(arc.to, None));
        arcs.map(|arc| (arc.relation, self.structure.ids[arc.to])).collect()
    }
}

/// What the first steps from an ancestor say of the order.
fn verdict(to_left: Option<&Arc>, to_right: Option<&Arc>) -> Ordering {
    match (to_left.map(|arc| arc.relation), to_right.map(|arc| arc.relation)) {
        (left, right) if left == right => Ordering::Undefined,
        (None, Some(relation)) if relation != Relation::Sequence => Ordering::RightInBodyOfLeft,
        (left, right) if left < right => Ordering::LeftFirst,
        _ => verdict(to_right, to_left).reversed(),
    }
}

impl<N, E: ControlEdge> Hypergraph<N, E> {
    /// How `left` is ordered against `right`, and why.
    pub fn order(&self, left: NodeId, right: NodeId) -> Result<Order, OrderError> {
        let structure = Structure::new(self).acyclic()?;
        let to_left = Distances::new(&structure, structure.index(left)?);
        let to_right = Distances::new(&structure, structure.index(right)?);
        if left == right {
            return Ok(Order { ordering: Ordering::Undefined, reason: None });
        }
        // Each node that leads to both has its say, once for each pair of kinds of first edge.
        let mut candidates = Vec::new();
        for node in 0..structure.ids.len() {
            let rights = to_right.starts(node);
            for a in to_left.starts(node) {
                let candidate = |&b| Candidate {
                    ordering: verdict(a, b),
                    ancestor: node,
                    to_left: a,
                    to_right: b,
                };
                candidates.extend(rights.iter().map(candidate));
            }
        }
        let mut defined = candidates
            .iter()
            .map(|candidate| candidate.ordering)
            .filter(|&ordering| ordering != Ordering::Undefined);
        let ordering = defined.next().unwrap_or(Ordering::Undefined);
        if defined.any(|other| other != ordering) {
            return Err(OrderError::Conflict(left, right));
        }
        let nearest =
            candidates.into_iter().filter(|candidate| candidate.ordering == ordering).min_by_key(
                |candidate| to_left.length(candidate.to_left) + to_right.length(candidate.to_right),
            );
        let reason = nearest.map(|candidate| Reason {
            ancestor: structure.ids[candidate.ancestor],
            to_left: to_left.way(candidate.to_left),
            to_right: to_right.way(candidate.to_right),
        });
        Ok(Order { ordering, reason })
    }
}
