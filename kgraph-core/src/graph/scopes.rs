//! The structure of a control graph: its arcs, an order that respects them, and its scopes.

use std::fmt;

use super::hypergraph::{Hypergraph, Slot};
use super::ids::{EdgeId, Id, NodeId};
use crate::NamedVariant;

/// What a control edge means. All but `Sequence` mean "contains", and run in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, NamedVariant)]
#[kgraph(reserve = ["id"])]
pub enum Relation {
    /// The output runs before the input's body.
    Initialize,
    /// The output is in the input's body.
    Body,
    /// The output is in the input's other branch.
    Else,
    /// The output runs after the input's body.
    Increment,
    /// The output runs after the input, in the same scope.
    Sequence,
}

impl Relation {
    pub(super) const ALL: [Self; 5] =
        [Self::Initialize, Self::Body, Self::Else, Self::Increment, Self::Sequence];
}

/// An edge type that gives a graph a program order.
pub trait ControlEdge {
    /// What this edge means, or `None` if it has no bearing on the order.
    fn relation(&self) -> Option<Relation>;
}

impl ControlEdge for Relation {
    fn relation(&self) -> Option<Relation> {
        Some(*self)
    }
}

/// The nodes that one parent contains in one way, and those that follow them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The roots.
    Top,
    /// A section of a node.
    Within(NodeId, Relation),
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => f.write_str("the top level"),
            Self::Within(node, relation) => write!(f, "the {} of node {node}", relation.name()),
        }
    }
}

/// Why a graph cannot be walked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Each of these nodes leads to the next, and the last to the first.
    #[error("the control graph has a cycle: {}", cycle_text(.0))]
    Cycle(Vec<NodeId>),
    /// A Sequence edge joins nodes of two scopes.
    #[error(
        "Sequence edge {edge} crosses scopes: node {} is in {}, but node {} is in {}",
        from.0, from.1, to.0, to.1
    )]
    CrossesScopes {
        /// The edge.
        edge: EdgeId,
        /// Its input, and that node's scope.
        from: (NodeId, Scope),
        /// Its output, and that node's scope.
        to: (NodeId, Scope),
    },
    /// Two edges put one node in different scopes.
    #[error("edge {edge} puts node {node} in {}, but it is already in {}", scopes[1], scopes[0])]
    TwoScopes {
        /// The second edge.
        edge: EdgeId,
        /// The node.
        node: NodeId,
        /// The scopes.
        scopes: [Scope; 2],
    },
    /// An edge has not exactly one input and one output.
    #[error("control edge {0} needs exactly one input and one output")]
    NotBinary(EdgeId),
    /// A node that was asked for does not exist.
    #[error("there is no node {0}")]
    NoNode(NodeId),
}

impl Fault {
    /// The element to point at.
    pub fn element(&self) -> Id {
        match self {
            Self::Cycle(nodes) => nodes.first().map_or(Id(0), |&node| node.into()),
            Self::CrossesScopes { edge, .. }
            | Self::TwoScopes { edge, .. }
            | Self::NotBinary(edge) => (*edge).into(),
            Self::NoNode(node) => (*node).into(),
        }
    }
}

fn cycle_text(nodes: &[NodeId]) -> String {
    let ids: Vec<_> = nodes.iter().chain(nodes.first()).map(NodeId::to_string).collect();
    ids.join(" -> ")
}

/// A control edge, to a node given by its index in [`Structure::ids`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Arc {
    pub(super) to: usize,
    pub(super) relation: Relation,
    edge: EdgeId,
}

#[derive(Debug)]
pub(super) struct Structure {
    /// The nodes, ascending, so that indices order as ids do.
    pub(super) ids: Vec<NodeId>,
    /// Grouped by the node that they leave, and within a group by id.
    arcs: Vec<Arc>,
    /// Where each node's group starts, and where the last one ends.
    starts: Vec<usize>,
    /// Every arc leads forward in this order. It lacks the nodes in or behind a cycle.
    pub(super) sorted: Vec<usize>,
    /// `None` for the nodes that `sorted` lacks.
    pub(super) scopes: Vec<Option<Scope>>,
    pub(super) faults: Vec<Fault>,
}

impl Structure {
    /// The slots are large, so this goes through them once. Until all nodes are numbered, an arc
    /// leads to the position of a slot.
    pub(super) fn new<N, E: ControlEdge>(graph: &Hypergraph<N, E>) -> Self {
        let arc = |slot: &Slot<N, E>| {
            let relation = slot.edge()?.relation()?;
            let edge = EdgeId(slot.id.0);
            Some(match (&slot.inputs[..], &slot.outputs[..]) {
                ([_], [to]) if let Some(to) = graph.position(to.id) => {
                    Ok(Arc { to, relation, edge })
                }
                _ => Err(Fault::NotBinary(edge)),
            })
        };
        let size = graph.slots.len();
        let mut ids = Vec::with_capacity(size);
        let mut indices = Vec::with_capacity(size);
        let mut arcs = Vec::with_capacity(size);
        let mut starts = Vec::with_capacity(size + 1);
        let mut faults = Vec::new();
        for slot in &graph.slots {
            indices.push(ids.len() as u32);
            if slot.node().is_some() {
                let start = arcs.len();
                ids.push(NodeId(slot.id.0));
                starts.push(start);
                arcs.extend(slot.outputs.iter().filter_map(|link| arc(graph.slot(link.id)?)?.ok()));
                arcs[start..].sort_unstable_by_key(|arc| arc.edge);
            } else if let Some(Err(fault)) = arc(slot) {
                faults.push(fault);
            }
        }
        starts.push(arcs.len());
        for arc in &mut arcs {
            arc.to = indices[arc.to] as usize;
        }
        let scopes = vec![None; ids.len()];
        let mut structure = Self { ids, arcs, starts, sorted: Vec::new(), scopes, faults };
        structure.sort();
        structure.assign_scopes();
        structure.find_cycles();
        structure
    }

    pub(super) fn index(&self, id: NodeId) -> Result<usize, Fault> {
        self.ids.binary_search(&id).map_err(|_| Fault::NoNode(id))
    }

    /// The nodes to which a node's arcs of one relation lead.
    pub(super) fn targets(&self, node: usize, relation: Relation) -> impl Iterator<Item = usize> {
        self.arcs(node).iter().filter(move |arc| arc.relation == relation).map(|arc| arc.to)
    }

    pub(super) fn arcs(&self, node: usize) -> &[Arc] {
        &self.arcs[self.starts[node]..self.starts[node + 1]]
    }

    /// Every arc, after the node that it leaves.
    fn all_arcs(&self) -> impl Iterator<Item = (usize, &Arc)> {
        (0..self.ids.len()).flat_map(|from| self.arcs(from).iter().map(move |arc| (from, arc)))
    }

    fn sort(&mut self) {
        let mut waits = vec![0_u32; self.ids.len()];
        for arc in &self.arcs {
            waits[arc.to] += 1;
        }
        let mut sorted = Vec::with_capacity(waits.len());
        sorted.extend((0..waits.len()).filter(|&node| waits[node] == 0));
        let mut next = 0;
        while let Some(&node) = sorted.get(next) {
            for arc in self.arcs(node) {
                waits[arc.to] -= 1;
                if waits[arc.to] == 0 {
                    sorted.push(arc.to);
                }
            }
            next += 1;
        }
        self.sorted = sorted;
    }

    /// A node is in the scope of its first containing edge, or else of its first predecessor.
    fn assign_scopes(&mut self) {
        let mut claimed = vec![None; self.ids.len()];
        let mut faults = Vec::new();
        for (from, arc) in self.all_arcs().filter(|(_, arc)| arc.relation != Relation::Sequence) {
            let node = self.ids[arc.to];
            let scope = Scope::Within(self.ids[from], arc.relation);
            let first = *claimed[arc.to].get_or_insert(scope);
            if first != scope {
                faults.push(Fault::TwoScopes { edge: arc.edge, node, scopes: [first, scope] });
            }
        }
        for &node in &self.sorted {
            let scope = claimed[node].unwrap_or(Scope::Top);
            self.scopes[node] = Some(scope);
            for arc in self.arcs(node).iter().filter(|arc| arc.relation == Relation::Sequence) {
                let other = *claimed[arc.to].get_or_insert(scope);
                if other != scope {
                    let from = (self.ids[node], scope);
                    let to = (self.ids[arc.to], other);
                    faults.push(Fault::CrossesScopes { edge: arc.edge, from, to });
                }
            }
        }
        self.faults.extend(faults);
    }

    /// Each node that the sort left has a predecessor that it left too, so going back finds a cycle.
    fn find_cycles(&mut self) {
        if self.sorted.len() == self.ids.len() {
            return;
        }
        let mut previous = vec![0; self.ids.len()];
        for (from, arc) in self.all_arcs().filter(|&(from, _)| self.scopes[from].is_none()) {
            previous[arc.to] = from;
        }
        let mut seen = vec![false; self.ids.len()];
        let mut cycles = Vec::new();
        for mut node in (0..self.ids.len()).filter(|&node| self.scopes[node].is_none()) {
            let mut trail = Vec::new();
            while !std::mem::replace(&mut seen[node], true) {
                trail.push(node);
                node = previous[node];
            }
            if let Some(start) = trail.iter().position(|&earlier| earlier == node) {
                let mut cycle: Vec<_> =
                    trail[start..].iter().rev().map(|&node| self.ids[node]).collect();
                let lowest = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap_or_default();
                cycle.rotate_left(lowest);
                cycles.push(Fault::Cycle(cycle));
            }
        }
        self.faults.splice(..0, cycles);
    }

    /// The first cycle, which rules out any order.
    pub(super) fn acyclic(self) -> Result<Self, Fault> {
        match self.faults.first() {
            Some(cycle @ Fault::Cycle(_)) => Err(cycle.clone()),
            _ => Ok(self),
        }
    }
}
