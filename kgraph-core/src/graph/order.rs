//! How every pair of nodes is ordered.
//!
//! Let S(n, k) be all that is reached by one edge of kind k from n, and then by any edges. Then n
//! contains S(n, k) for each containing kind, n is before S(n, Sequence), and each S(n, k) is
//! before those of the later kinds.

use educe::Educe;
use fixedbitset::FixedBitSet;

use super::hypergraph::Hypergraph;
use super::ids::NodeId;
use super::scopes::{ControlEdge, Fault, Relation, Structure};
use crate::EnumCase;

/// How a left node is ordered against a right one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, EnumCase)]
pub enum Ordering {
    /// Left runs before right.
    LeftFirst,
    /// Right contains left, at any depth.
    LeftInBodyOfRight,
    /// Right runs before left.
    RightFirst,
    /// Left contains right, at any depth.
    RightInBodyOfLeft,
    /// Nothing orders them.
    Undefined,
}

impl Ordering {
    pub(super) const DEFINED: [Self; 4] =
        [Self::LeftFirst, Self::LeftInBodyOfRight, Self::RightFirst, Self::RightInBodyOfLeft];

    /// The ordering with left and right swapped.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::LeftFirst => Self::RightFirst,
            Self::RightFirst => Self::LeftFirst,
            Self::LeftInBodyOfRight => Self::RightInBodyOfLeft,
            Self::RightInBodyOfLeft => Self::LeftInBodyOfRight,
            Self::Undefined => Self::Undefined,
        }
    }
}

/// Why nodes have no order.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// The graph has a cycle, or lacks a node that was asked for.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The rules give these nodes two different orderings.
    #[error("{}", conflict_text(*.0, *.1))]
    Conflict(NodeId, NodeId),
}

fn conflict_text(left: NodeId, right: NodeId) -> String {
    if left == right {
        format!("node {left} would run before itself")
    } else {
        format!("nodes {left} and {right} are ordered in two ways")
    }
}

/// The ordering of every pair of nodes. It takes half a byte for each ordered pair; for a single
/// question, [`Hypergraph::order`] takes linear time and memory.
#[derive(Educe)]
#[educe(Debug)]
pub struct Orderings {
    pub(super) ids: Vec<NodeId>,
    /// One for each of `Ordering::DEFINED`. The row of a left node has only the higher nodes.
    #[educe(Debug(ignore))]
    matrices: [Matrix; 4],
}

/// A set of nodes for each node, all by their indices in `ids`.
type Matrix = Vec<FixedBitSet>;

impl Orderings {
    /// Works out the orderings.
    pub fn new<N, E: ControlEdge>(graph: &Hypergraph<N, E>) -> Result<Self, OrderError> {
        let structure = Structure::new(graph).acyclic()?;
        let reach = reach(&structure);
        let before = before(&structure, &reach);
        let after = after(&structure, &reach);
        let contains = contains(&structure, &reach);
        // These are large, so no more than four are held at once.
        drop(reach);
        let mut matrices = [before, within(&structure), after, contains];
        let ids = structure.ids;
        for left in 0..ids.len() {
            let rows = matrices.each_mut().map(|matrix| &mut matrix[left]);
            if let Some(right) = first_in_two(&rows) {
                return Err(OrderError::Conflict(ids[left], ids[right]));
            }
            for row in rows {
                row.remove_range(..left);
            }
        }
        Ok(Self { ids, matrices })
    }

    /// How `left` is ordered against `right`, if both are nodes.
    pub fn get(&self, left: NodeId, right: NodeId) -> Option<Ordering> {
        Some(self.at(self.index(left)?, self.index(right)?))
    }

    /// Calls `visit` with each pair of these nodes, in their order, that `other` orders differently,
    /// and with its ordering here and there. A node that either lacks is skipped.
    pub fn each_difference(
        &self,
        other: &Self,
        nodes: &[NodeId],
        mut visit: impl FnMut(NodeId, NodeId, Ordering, Ordering),
    ) {
        let indices = |&id: &NodeId| Some((id, self.index(id)?, other.index(id)?));
        let nodes: Vec<_> = nodes.iter().filter_map(indices).collect();
        for (index, &(left, left_here, left_there)) in nodes.iter().enumerate() {
            for &(right, right_here, right_there) in &nodes[index + 1..] {
                let here = self.at(left_here, right_here);
                let there = other.at(left_there, right_there);
                if here != there {
                    visit(left, right, here, there);
                }
            }
        }
    }

    pub(super) fn index(&self, id: NodeId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    fn at(&self, left: usize, right: usize) -> Ordering {
        if left > right {
            return self.at(right, left).reversed();
        }
        let holding = self.matrices.iter().position(|matrix| matrix[left].contains(right));
        holding.map_or(Ordering::Undefined, |index| Ordering::DEFINED[index])
    }

    /// How many pairs, with the lower id on the left, have this ordering.
    pub fn count(&self, ordering: Ordering) -> usize {
        if ordering == Ordering::Undefined {
            let pairs = self.ids.len() * self.ids.len().saturating_sub(1) / 2;
            return pairs
                - Ordering::DEFINED.map(|defined| self.count(defined)).iter().sum::<usize>();
        }
        self.rows(ordering).map(|(_, rights)| rights.count_ones(..)).sum()
    }

    /// Each left node that has this ordering to higher ids, and the indices of those.
    pub(super) fn rows(&self, ordering: Ordering) -> impl Iterator<Item = (NodeId, &FixedBitSet)> {
        let rows = self.matrices.get(ordering as usize).into_iter().flatten();
        self.ids.iter().copied().zip(rows).filter(|(_, rights)| !rights.is_clear())
    }
}

/// The lowest node that two of the sets have.
fn first_in_two(sets: &[&mut FixedBitSet]) -> Option<usize> {
    let mut shared = Vec::new();
    for (index, one) in sets.iter().enumerate() {
        for other in sets[..index].iter().filter(|other| !one.is_disjoint(other)) {
            shared.extend(one.intersection(other).next());
        }
    }
    shared.into_iter().min()
}

fn empty_matrix(structure: &Structure) -> Matrix {
    let size = structure.ids.len();
    vec![FixedBitSet::with_capacity(size); size]
}

/// For each node, itself and all that its edges lead to.
fn reach(structure: &Structure) -> Matrix {
    let mut reach = empty_matrix(structure);
    for &node in structure.sorted.iter().rev() {
        let mut row = std::mem::take(&mut reach[node]);
        row.insert(node);
        for arc in structure.arcs(node) {
            row.union_with(&reach[arc.to]);
        }
        reach[node] = row;
    }
    reach
}

/// For each node, those that it contains.
fn contains(structure: &Structure, reach: &Matrix) -> Matrix {
    let mut contains = empty_matrix(structure);
    for (node, row) in contains.iter_mut().enumerate() {
        for arc in structure.arcs(node).iter().filter(|arc| arc.relation != Relation::Sequence) {
            row.union_with(&reach[arc.to]);
        }
    }
    contains
}

/// For each node, those that contain it.
fn within(structure: &Structure) -> Matrix {
    let mut within = empty_matrix(structure);
    for &node in &structure.sorted {
        let row = std::mem::take(&mut within[node]);
        for arc in structure.arcs(node) {
            within[arc.to].union_with(&row);
            if arc.relation != Relation::Sequence {
                within[arc.to].insert(node);
            }
        }
        within[node] = row;
    }
    within
}

/// For each node, those that it runs before.
fn before(structure: &Structure, reach: &Matrix) -> Matrix {
    let mut before = empty_matrix(structure);
    let mut later = FixedBitSet::new();
    for &node in &structure.sorted {
        // A node passes down what it is before by way of an ancestor, and its own later sections.
        later.clone_from(&before[node]);
        for relation in Relation::ALL.into_iter().rev() {
            for next in structure.targets(node, relation) {
                before[next].union_with(&later);
            }
            for next in structure.targets(node, relation) {
                later.union_with(&reach[next]);
            }
            if relation == Relation::Sequence {
                before[node].clone_from(&later);
            }
        }
    }
    before
}

/// For each node, those that it runs after.
fn after(structure: &Structure, reach: &Matrix) -> Matrix {
    let mut after = empty_matrix(structure);
    let mut earlier = FixedBitSet::new();
    for &node in &structure.sorted {
        // A node passes down what it is after, and its own earlier sections.
        earlier.clone_from(&after[node]);
        for relation in Relation::ALL {
            if relation == Relation::Sequence {
                earlier.insert(node);
            }
            for next in structure.targets(node, relation) {
                after[next].union_with(&earlier);
            }
            if relation != Relation::Sequence {
                for next in structure.targets(node, relation) {
                    earlier.union_with(&reach[next]);
                }
            }
        }
    }
    after
}
