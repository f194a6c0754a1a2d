//! The graph in memory.

use std::collections::BTreeSet;

use educe::Educe;
use foldhash::HashSet;
use smallvec::SmallVec;

use super::erased::Named;
use super::form::{Form, ListFlag, Origin};
use super::ids::{EdgeId, Id, NodeId};
use crate::{NamedVariant, Path, UnknownKeys};

/// A directed graph in which an edge has an ordered list of input nodes, and one of outputs.
///
/// Memory follows the number of elements, however large their ids. Two graphs are equal if their
/// elements, and the ends of their edges, are.
#[derive(Debug, Clone, Educe)]
#[educe(Default)]
pub struct Hypergraph<N, E> {
    /// In ascending id. A removed element leaves its slot, so that nothing has to move.
    pub(super) slots: Vec<Slot<N, E>>,
    /// By id, to avoid a search among the slots. An id that no element has may have any position
    /// here, and those past the end are searched for.
    pub(super) positions: Vec<u32>,
    #[educe(Default = 1)]
    pub(super) next_id: u64,
    pub(super) form: Form,
    pub(super) list_flags: &'static [ListFlag],
    pub(super) unknown: UnknownKeys,
}

#[derive(Debug, Clone)]
pub(super) struct Slot<N, E> {
    pub(super) id: Id,
    pub(super) element: Option<Element<N, E>>,
    pub(super) unknown: UnknownKeys,
    /// The element's index in the file that it came from.
    pub(super) listed: u32,
    pub(super) origin: Origin,
    pub(super) inputs: Links,
    pub(super) outputs: Links,
}

#[derive(Debug, Clone, PartialEq, NamedVariant)]
pub(super) enum Element<N, E> {
    Node(N),
    Edge(E),
}

pub(super) type Links = SmallVec<[Link; 2]>;

#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub(super) id: Id,
    /// The node's rank among the edge's inputs or outputs. Removals leave gaps, which files show.
    pub(super) rank: u32,
}

#[derive(Clone, Copy)]
enum Side {
    Inputs,
    Outputs,
}

impl Side {
    fn opposite(self) -> Self {
        match self {
            Self::Inputs => Self::Outputs,
            Self::Outputs => Self::Inputs,
        }
    }
}

/// An edit that the graph refuses.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// There is no such node.
    #[error("there is no node {0}")]
    NoNode(NodeId),
    /// There is no such edge.
    #[error("there is no edge {0}")]
    NoEdge(EdgeId),
    /// The node appears twice among an edge's inputs, or among its outputs.
    #[error("node {0} appears twice on one side of an edge")]
    RepeatedEnd(NodeId),
    /// The last id has been used.
    #[error("no id is left below {}", u32::MAX)]
    OutOfIds,
}

impl<N, E> Slot<N, E> {
    pub(super) fn new(id: Id, element: Element<N, E>, unknown: UnknownKeys, listed: usize) -> Self {
        let listed = listed as u32;
        Self {
            id,
            element: Some(element),
            unknown,
            listed,
            origin: Origin::New,
            inputs: Links::new(),
            outputs: Links::new(),
        }
    }

    pub(super) fn node(&self) -> Option<&N> {
        if let Some(Element::Node(node)) = &self.element { Some(node) } else { None }
    }

    fn links(&mut self, side: Side) -> &mut Links {
        match side {
            Side::Inputs => &mut self.inputs,
            Side::Outputs => &mut self.outputs,
        }
    }

    fn edit(&mut self) -> Option<&mut Element<N, E>> {
        self.origin.edit();
        self.element.as_mut()
    }

    pub(super) fn edge(&self) -> Option<&E> {
        if let Some(Element::Edge(edge)) = &self.element { Some(edge) } else { None }
    }
}

pub(super) fn ids(links: &[Link]) -> impl Iterator<Item = Id> {
    links.iter().map(|link| link.id)
}

fn node_ids(links: &[Link]) -> impl Iterator<Item = NodeId> {
    links.iter().map(|link| NodeId(link.id.0))
}

fn edge_ids(links: &[Link]) -> impl Iterator<Item = EdgeId> {
    links.iter().map(|link| EdgeId(link.id.0))
}

impl<N, E> Hypergraph<N, E> {
    #[inline]
    pub(super) fn position(&self, id: Id) -> Option<usize> {
        let position = match self.positions.get(id.0 as usize) {
            Some(&position) => position as usize,
            None => self.find_position(id)?,
        };
        let slot = &self.slots[position];
        (slot.id == id && slot.element.is_some()).then_some(position)
    }

    /// Ids ascend by at least one a slot, which bounds the search: with no gaps it takes one step.
    #[inline(never)]
    fn find_position(&self, id: Id) -> Option<usize> {
        let first = self.slots.first()?.id.0;
        let last = self.slots.last()?.id.0;
        let high = (id.0.checked_sub(first)? as usize).min(self.slots.len() - 1);
        let low = (self.slots.len() - 1).saturating_sub(last.checked_sub(id.0)? as usize);
        Some(low + self.slots.get(low..=high)?.binary_search_by_key(&id, |slot| slot.id).ok()?)
    }

    pub(super) fn slot(&self, id: impl Into<Id>) -> Option<&Slot<N, E>> {
        self.position(id.into()).map(|position| &self.slots[position])
    }

    fn slot_mut(&mut self, id: impl Into<Id>) -> Option<&mut Slot<N, E>> {
        self.position(id.into()).map(|position| &mut self.slots[position])
    }

    pub(super) fn live(&self) -> impl Iterator<Item = &Slot<N, E>> + Clone {
        self.slots.iter().filter(|slot| slot.element.is_some())
    }

    /// Fails unless this many more elements can get an id. One stays free, for a file's `nextIndex`.
    pub(super) fn reserve_ids(&self, count: usize) -> Result<(), GraphError> {
        let end = self.next_id.saturating_add(count as u64);
        if end > u32::MAX.into() { Err(GraphError::OutOfIds) } else { Ok(()) }
    }

    fn add(&mut self, element: Element<N, E>) -> Result<Id, GraphError> {
        self.reserve_ids(1)?;
        let id = Id(self.next_id as u32);
        self.next_id += 1;
        self.slots.push(Slot::new(id, element, UnknownKeys::default(), self.slots.len()));
        Ok(id)
    }

    /// Adds a node under the next id.
    pub fn add_node(&mut self, node: impl Into<N>) -> Result<NodeId, GraphError> {
        self.add(Element::Node(node.into())).map(|id| NodeId(id.0))
    }

    /// Adds an edge from its inputs to its outputs, each in order.
    pub fn connect(
        &mut self,
        edge: impl Into<E>,
        inputs: impl IntoIterator<Item = NodeId>,
        outputs: impl IntoIterator<Item = NodeId>,
    ) -> Result<EdgeId, GraphError> {
        let inputs = self.ends(inputs)?;
        let outputs = self.ends(outputs)?;
        let id = self.add(Element::Edge(edge.into()))?;
        self.attach(id, Side::Inputs, inputs);
        self.attach(id, Side::Outputs, outputs);
        Ok(EdgeId(id.0))
    }

    /// Gives an edge other inputs and outputs, each in order.
    pub(super) fn set_ends(
        &mut self,
        edge: EdgeId,
        inputs: impl IntoIterator<Item = NodeId>,
        outputs: impl IntoIterator<Item = NodeId>,
    ) -> Result<(), GraphError> {
        self.edge(edge).ok_or(GraphError::NoEdge(edge))?;
        for (side, ends) in
            [(Side::Inputs, self.ends(inputs)?), (Side::Outputs, self.ends(outputs)?)]
        {
            // A side that stays may be a node with a great many edges, which is then left alone.
            let stays =
                self.slot_mut(edge).is_some_and(|slot| ids(slot.links(side)).eq(ids(&ends)));
            if !stays {
                self.detach(edge.into(), side);
                self.attach(edge.into(), side, ends);
            }
        }
        Ok(())
    }

    /// Adds a copy of a node, with its unknown keys and without its edges, under the next id.
    pub(super) fn copy_node(&mut self, original: NodeId) -> Result<NodeId, GraphError>
    where
        N: Clone,
    {
        let node = self.node(original).ok_or(GraphError::NoNode(original))?.clone();
        let unknown = self.unknown_keys(original).cloned().unwrap_or_default();
        let copy = self.add_node(node)?;
        if let Some(slot) = self.slot_mut(copy) {
            slot.unknown = unknown;
        }
        Ok(copy)
    }

    /// Links an element, on a side that is empty, to others and them to it.
    fn attach(&mut self, id: Id, side: Side, ends: Links) {
        for end in &ends {
            if let Some(other) = self.slot_mut(end.id) {
                other.links(side.opposite()).push(Link { id, rank: end.rank });
            }
        }
        if let Some(slot) = self.slot_mut(id) {
            *slot.links(side) = ends;
        }
    }

    /// Removes an element's links on one side, from both of their ends.
    fn detach(&mut self, id: Id, side: Side) {
        let Some(slot) = self.slot_mut(id) else { return };
        for end in std::mem::take(slot.links(side)) {
            let Some(other) = self.slot_mut(end.id) else { continue };
            let links = other.links(side.opposite());
            // Links mostly ascend, as they were made, and then a node with many is not scanned.
            let guess = links.binary_search_by_key(&id, |link| link.id).ok();
            if let Some(index) = guess.or_else(|| links.iter().position(|link| link.id == id)) {
                links.remove(index);
            }
        }
    }

    fn ends(&self, nodes: impl IntoIterator<Item = NodeId>) -> Result<Links, GraphError> {
        let link = |(node, rank): (NodeId, u32)| match self.node(node) {
            Some(_) => Ok(Link { id: node.into(), rank }),
            None => Err(GraphError::NoNode(node)),
        };
        let links: Links = nodes.into_iter().zip(0..).map(link).collect::<Result<_, _>>()?;
        repeated(ids(&links)).map_or(Ok(links), |id| Err(GraphError::RepeatedEnd(NodeId(id.0))))
    }

    /// Puts another node under an id, with the same edges, and returns the old one.
    pub fn replace_node(&mut self, id: NodeId, node: impl Into<N>) -> Result<N, GraphError> {
        let old = std::mem::replace(self.node_mut(id).ok_or(GraphError::NoNode(id))?, node.into());
        if let Some(slot) = self.slot_mut(id) {
            slot.unknown = UnknownKeys::default();
        }
        Ok(old)
    }

    /// The edges for which a node is the only input or the only output.
    pub fn edges_needing(&self, id: NodeId) -> impl Iterator<Item = EdgeId> {
        let incoming = self.incoming(id).filter(|&edge| self.outputs(edge).nth(1).is_none());
        let outgoing = self.outgoing(id).filter(|&edge| self.inputs(edge).nth(1).is_none());
        incoming.chain(outgoing)
    }

    /// Removes a node, and the [edges that need it](Self::edges_needing).
    pub fn remove_node(&mut self, id: NodeId) -> Result<N, GraphError> {
        self.node(id).ok_or(GraphError::NoNode(id))?;
        let stranded: Vec<_> = self.edges_needing(id).collect();
        let removed = self.remove(id.into());
        for edge in stranded {
            self.remove(edge.into());
        }
        match removed {
            Some(Element::Node(node)) => Ok(node),
            _ => Err(GraphError::NoNode(id)),
        }
    }

    /// Removes an edge.
    pub(super) fn remove_edge(&mut self, id: EdgeId) -> Result<E, GraphError> {
        self.edge(id).ok_or(GraphError::NoEdge(id))?;
        match self.remove(id.into()) {
            Some(Element::Edge(edge)) => Ok(edge),
            _ => Err(GraphError::NoEdge(id)),
        }
    }

    fn remove(&mut self, id: Id) -> Option<Element<N, E>> {
        self.detach(id, Side::Inputs);
        self.detach(id, Side::Outputs);
        self.slot_mut(id)?.element.take()
    }

    /// Whether there is a node or an edge with this id.
    pub fn contains(&self, id: impl Into<Id>) -> bool {
        self.slot(id).is_some()
    }

    /// The node with this id.
    pub fn node(&self, id: NodeId) -> Option<&N> {
        self.slot(id)?.node()
    }

    /// The edge with this id.
    pub fn edge(&self, id: EdgeId) -> Option<&E> {
        self.slot(id)?.edge()
    }

    /// The node with this id, to change.
    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut N> {
        self.node(id)?;
        if let Element::Node(node) = self.slot_mut(id)?.edit()? { Some(node) } else { None }
    }

    /// The edge with this id, to change.
    pub fn edge_mut(&mut self, id: EdgeId) -> Option<&mut E> {
        self.edge(id)?;
        if let Element::Edge(edge) = self.slot_mut(id)?.edit()? { Some(edge) } else { None }
    }

    /// The keys of an element that its type did not know. Replacing the element drops them.
    pub fn unknown_keys(&self, id: impl Into<Id>) -> Option<&UnknownKeys> {
        self.slot(id).map(|slot| &slot.unknown)
    }

    /// The keys beside `elements` that the graph did not know.
    pub fn own_unknown_keys(&self) -> &UnknownKeys {
        &self.unknown
    }

    /// The id that the next element would get.
    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    /// The nodes, in ascending id.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &N)> {
        self.slots.iter().filter_map(|slot| Some((NodeId(slot.id.0), slot.node()?)))
    }

    /// The edges, in ascending id.
    pub fn edges(&self) -> impl Iterator<Item = (EdgeId, &E)> {
        self.slots.iter().filter_map(|slot| Some((EdgeId(slot.id.0), slot.edge()?)))
    }

    /// An edge's inputs, in order.
    pub fn inputs(&self, edge: EdgeId) -> impl Iterator<Item = NodeId> {
        let slot = self.slot(edge).filter(|slot| slot.edge().is_some());
        node_ids(slot.map_or(&[], |slot| &slot.inputs))
    }

    /// An edge's outputs, in order.
    pub fn outputs(&self, edge: EdgeId) -> impl Iterator<Item = NodeId> {
        let slot = self.slot(edge).filter(|slot| slot.edge().is_some());
        node_ids(slot.map_or(&[], |slot| &slot.outputs))
    }

    /// The edges that have this node as an output.
    pub fn incoming(&self, node: NodeId) -> impl Iterator<Item = EdgeId> {
        let slot = self.slot(node).filter(|slot| slot.node().is_some());
        edge_ids(slot.map_or(&[], |slot| &slot.inputs))
    }

    /// The edges that have this node as an input.
    pub fn outgoing(&self, node: NodeId) -> impl Iterator<Item = EdgeId> {
        let slot = self.slot(node).filter(|slot| slot.node().is_some());
        edge_ids(slot.map_or(&[], |slot| &slot.outputs))
    }

    /// The outputs of this node's outgoing edges of a kind, in order.
    pub fn successors(
        &self,
        node: NodeId,
        kind: impl Fn(&E) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        let edges = self.outgoing(node).filter(move |&edge| self.edge(edge).is_some_and(&kind));
        edges.flat_map(|edge| self.outputs(edge))
    }

    /// The inputs of this node's incoming edges of a kind, in order.
    pub fn predecessors(
        &self,
        node: NodeId,
        kind: impl Fn(&E) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        let edges = self.incoming(node).filter(move |&edge| self.edge(edge).is_some_and(&kind));
        edges.flat_map(|edge| self.inputs(edge))
    }

    /// The nodes with no incoming edge.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        let roots =
            self.slots.iter().filter(|slot| slot.node().is_some() && slot.inputs.is_empty());
        roots.map(|slot| NodeId(slot.id.0))
    }

    /// The nodes with no outgoing edge.
    pub fn leaves(&self) -> impl Iterator<Item = NodeId> {
        let leaves =
            self.slots.iter().filter(|slot| slot.node().is_some() && slot.outputs.is_empty());
        leaves.map(|slot| NodeId(slot.id.0))
    }

    /// The nodes within `distance` edges of these elements, in either direction. An edge counts
    /// as its ends.
    pub fn around(
        &self,
        centres: impl IntoIterator<Item = Id>,
        distance: usize,
    ) -> BTreeSet<NodeId> {
        let mut near = BTreeSet::new();
        let mut crossed = HashSet::default();
        let mut reached = Vec::new();
        let mut cross = |edge: EdgeId, reached: &mut Vec<NodeId>| {
            if crossed.insert(edge) {
                reached.extend(self.inputs(edge).chain(self.outputs(edge)));
            }
        };
        for Id(id) in centres {
            if self.node(NodeId(id)).is_some() {
                reached.push(NodeId(id));
            } else {
                cross(EdgeId(id), &mut reached);
            }
        }
        for step in 0..=distance.min(self.slots.len()) {
            for node in std::mem::take(&mut reached) {
                if near.insert(node) && step < distance {
                    for edge in self.incoming(node).chain(self.outgoing(node)) {
                        cross(edge, &mut reached);
                    }
                }
            }
        }
        near
    }

    /// A graph with the same ids and ends, whose elements are made from these.
    pub fn map<'g, M, F>(
        &'g self,
        mut node: impl FnMut(&'g N) -> M,
        mut edge: impl FnMut(&'g E) -> F,
    ) -> Hypergraph<M, F> {
        let slot = |slot: &'g Slot<N, E>| Slot {
            id: slot.id,
            element: slot.element.as_ref().map(|element| match element {
                Element::Node(own) => Element::Node(node(own)),
                Element::Edge(own) => Element::Edge(edge(own)),
            }),
            unknown: slot.unknown.clone(),
            listed: slot.listed,
            origin: slot.origin,
            inputs: slot.inputs.clone(),
            outputs: slot.outputs.clone(),
        };
        Hypergraph {
            slots: self.slots.iter().map(slot).collect(),
            positions: self.positions.clone(),
            next_id: self.next_id,
            form: self.form,
            list_flags: self.list_flags,
            unknown: self.unknown.clone(),
        }
    }

    /// Where an element was in the file that this graph was read from.
    pub fn path_of(&self, id: impl Into<Id>) -> Path {
        let elements = Path::new("elements");
        self.slot(id).map_or(elements.clone(), |slot| elements.join(slot.listed as usize))
    }
}

impl<N: Named, E: Named> Hypergraph<N, E> {
    /// The name of an element's innermost variant, as [`NamedVariant::kind`] gives it.
    pub fn kind(&self, id: impl Into<Id>) -> Option<String> {
        Some(match self.slot(id)?.element.as_ref()? {
            Element::Node(node) => node.kind_name(),
            Element::Edge(edge) => edge.kind_name(),
        })
    }
}

/// An id that appears twice.
pub(super) fn repeated(ids: impl IntoIterator<Item = Id>) -> Option<Id> {
    let mut sorted: SmallVec<[Id; 8]> = ids.into_iter().collect();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

impl<N: PartialEq, E: PartialEq> PartialEq for Hypergraph<N, E> {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Slot<N, E>, &Slot<N, E>)| {
            let same_ends =
                || ids(&a.inputs).eq(ids(&b.inputs)) && ids(&a.outputs).eq(ids(&b.outputs));
            (a.id, &a.element, &a.unknown) == (b.id, &b.element, &b.unknown)
                && (a.node().is_some() || same_ends())
        };
        self.live().count() == other.live().count()
            && self.live().zip(other.live()).all(same)
            && self.unknown == other.unknown
    }
}
