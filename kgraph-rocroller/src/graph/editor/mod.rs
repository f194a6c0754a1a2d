//! Editing a kernel graph, with its connections kept in step.

mod indexed_mapper;
mod readers;

use std::collections::BTreeSet;

use educe::Educe;
use kgraph_core::NamedVariant;
use kgraph_core::graph::{
    AnyVariant, Copies, EdgeId, EditError, Editor, Fault, GraphError, Hypergraph, Id, NodeId,
    Relation,
};

use self::indexed_mapper::IndexedMapper;
use self::readers::{Holder, Readers};
use super::control::Operation;
use super::coordinates::{CoordinateEdge, Dimension};
use super::document::KernelGraph;
use super::edge::Edge;
use super::mapper::Role;
use super::semantics::Semantics;
use crate::expression::Reads;

/// Edits a [`KernelGraph`]. An edit that would break the graph's structure, or leave a connection or
/// an expression dangling, is an error and changes nothing.
///
/// It dereferences to the control graph's [`Editor`] for questions, such as an operation's `scope`
/// and `children`. Making one takes time in proportion to the graph, and each edit then in
/// proportion to what it touches. So make one for a whole pass.
#[derive(Debug, Educe)]
#[educe(Deref)]
pub struct KernelEditor<'g, O = Operation, D = Dimension, E = CoordinateEdge> {
    #[educe(Deref)]
    control: Editor<'g, O, Edge>,
    coordinates: &'g mut Hypergraph<D, E>,
    mapper: IndexedMapper<'g>,
    readers: Readers,
}

impl<O: NamedVariant + 'static, D: NamedVariant, E: NamedVariant> KernelGraph<O, D, E> {
    /// Starts to edit a graph that can be walked.
    pub fn edit(&mut self) -> Result<KernelEditor<'_, O, D, E>, Fault> {
        let mut readers = Readers::default();
        for (id, _) in self.control.nodes() {
            readers.note(Holder::Operation(id.into()));
        }
        let dimensions = self.coordinates.nodes().map(|(id, _)| Id::from(id));
        for id in dimensions.chain(self.coordinates.edges().map(|(id, _)| id.into())) {
            readers.note(Holder::Coordinate(id));
        }
        Ok(KernelEditor {
            readers,
            control: self.control.edit()?,
            coordinates: &mut self.coordinates,
            mapper: IndexedMapper::new(&mut self.mapper),
        })
    }
}

/// The operations.
impl<O: NamedVariant + 'static, D, E> KernelEditor<'_, O, D, E> {
    /// An operation's payload, if it is a `T`.
    pub fn payload<T: 'static>(&self, operation: NodeId) -> Option<&T> {
        self.control.node(operation)?.payload()
    }

    /// An operation's payload, to change, if it is a `T`.
    pub fn payload_mut<T: 'static>(&mut self, operation: NodeId) -> Option<&mut T> {
        self.payload::<T>(operation)?;
        self.changed(operation);
        self.control.node_mut(operation)?.payload_mut()
    }

    /// As [`Editor::insert_before`].
    pub fn insert_before(
        &mut self,
        next: NodeId,
        operation: impl Into<O>,
    ) -> Result<NodeId, EditError> {
        let id = self.control.insert_before(next, operation)?;
        Ok(self.changed(id))
    }

    /// As [`Editor::insert_after`].
    pub fn insert_after(
        &mut self,
        previous: NodeId,
        operation: impl Into<O>,
    ) -> Result<NodeId, EditError> {
        let id = self.control.insert_after(previous, operation)?;
        Ok(self.changed(id))
    }

    /// As [`Editor::append`].
    pub fn append(
        &mut self,
        parent: NodeId,
        section: Relation,
        operation: impl Into<O>,
    ) -> Result<NodeId, EditError> {
        needs_body(self.control.node(parent).ok_or(GraphError::NoNode(parent))?)?;
        let id = self.control.append(parent, section, operation)?;
        Ok(self.changed(id))
    }

    /// As [`Editor::erase`]. The connections of what is erased go too, and their coordinates stay.
    pub fn erase(&mut self, operation: NodeId) -> Result<Vec<(NodeId, O)>, EditError> {
        let erased = self.control.erase(operation)?;
        for (id, _) in &erased {
            self.mapper.remove_operation((*id).into());
        }
        Ok(erased)
    }

    /// As [`Editor::replace`]. The connections stay.
    pub fn replace(&mut self, id: NodeId, operation: impl Into<O>) -> Result<O, EditError> {
        let operation = operation.into();
        let contains = |edge: &Edge| !matches!(edge, Edge::Sequence | Edge::Unknown(_));
        if self.control.successors(id, contains).next().is_some() {
            needs_body(&operation)?;
        }
        self.changed(id);
        self.control.replace(id, operation)
    }

    /// As [`Editor::wrap`]. To make a loop, wrap in a `ForLoopOp`, and [`append`](Self::append) its
    /// Initialize and its Increment.
    pub fn wrap(
        &mut self,
        operations: impl IntoIterator<Item = NodeId>,
        wrapper: impl Into<O>,
    ) -> Result<NodeId, EditError> {
        let wrapper = wrapper.into();
        needs_body(&wrapper)?;
        let id = self.control.wrap(operations, wrapper)?;
        Ok(self.changed(id))
    }

    /// As [`Editor::copy_after`]. Each copy is connected to the coordinates of its original.
    pub fn copy_after(&mut self, original: NodeId, previous: NodeId) -> Result<Copies, EditError>
    where
        O: Clone,
    {
        let copies = self.control.copy_after(original, previous)?;
        for (&original, &copy) in &copies.of {
            self.mapper.copy_operation(original.into(), copy.into());
            self.changed(copy);
        }
        Ok(copies)
    }

    /// As [`Editor::sequence`].
    pub fn sequence(&mut self, first: NodeId, second: NodeId) -> Result<EdgeId, EditError> {
        self.control.sequence(first, second)
    }

    /// As [`Editor::rewire`].
    pub fn rewire(&mut self, edge: EdgeId, from: NodeId, to: NodeId) -> Result<(), EditError> {
        self.control.rewire(edge, from, to)
    }

    /// As [`Editor::unlink`].
    pub fn unlink(&mut self, edge: EdgeId) -> Result<Edge, EditError> {
        self.control.unlink(edge)
    }

    /// Notes that an operation's expressions are new, or may have changed.
    fn changed(&mut self, operation: NodeId) -> NodeId {
        self.readers.note(Holder::Operation(operation.into()));
        operation
    }
}

/// The coordinates, and the connections to them.
impl<O, D, E> KernelEditor<'_, O, D, E> {
    /// The coordinate graph.
    pub fn coordinates(&self) -> &Hypergraph<D, E> {
        self.coordinates
    }

    /// Adds a dimension.
    pub fn add_dimension(&mut self, dimension: impl Into<D>) -> Result<NodeId, EditError> {
        let id = self.coordinates.add_node(dimension)?;
        self.readers.note(Holder::Coordinate(id.into()));
        Ok(id)
    }

    /// Adds an edge between dimensions.
    pub fn add_coordinate_edge(
        &mut self,
        edge: impl Into<E>,
        inputs: impl IntoIterator<Item = NodeId>,
        outputs: impl IntoIterator<Item = NodeId>,
    ) -> Result<EdgeId, EditError> {
        let id = self.coordinates.connect(edge, inputs, outputs)?;
        self.readers.note(Holder::Coordinate(id.into()));
        Ok(id)
    }

    /// The coordinate that an operation has in a role.
    pub fn coordinate(&self, operation: NodeId, role: &Role) -> Option<Id> {
        self.mapper.coordinate(operation.into(), role)
    }

    /// The operations that are connected to a coordinate.
    pub fn operations_on(&self, coordinate: impl Into<Id>) -> BTreeSet<NodeId> {
        self.mapper.operations_on(coordinate.into())
    }

    /// Gives an operation a coordinate in a role, in place of any that it had there.
    pub fn connect(
        &mut self,
        operation: NodeId,
        coordinate: impl Into<Id>,
        role: Role,
    ) -> Result<(), EditError> {
        let coordinate = coordinate.into();
        self.control.node(operation).ok_or(GraphError::NoNode(operation))?;
        if !self.coordinates.contains(coordinate) {
            return Err(GraphError::NoNode(NodeId(coordinate.0)).into());
        }
        self.disconnect(operation, &role);
        self.mapper.connect(operation.into(), coordinate, role);
        Ok(())
    }

    /// Removes an operation's connection in a role, and gives the coordinate that it led to.
    pub fn disconnect(&mut self, operation: NodeId, role: &Role) -> Option<Id> {
        self.mapper.disconnect(operation.into(), role)
    }
}

impl<O: NamedVariant + 'static, D: NamedVariant + 'static, E: NamedVariant + 'static>
    KernelEditor<'_, O, D, E>
{
    /// Removes a dimension, the edges that have no other end on its side, and all connections to
    /// those. It refuses while an expression elsewhere reads any of them.
    pub fn erase_dimension(&mut self, dimension: NodeId) -> Result<D, EditError> {
        self.coordinates.node(dimension).ok_or(GraphError::NoNode(dimension))?;
        let edges = self.coordinates.edges_needing(dimension);
        let doomed: Vec<Id> = edges.map(Id::from).chain([dimension.into()]).collect();
        for &coordinate in &doomed {
            self.refuse_if_read(coordinate, &doomed)?;
        }
        let erased = self.coordinates.remove_node(dimension)?;
        for coordinate in doomed {
            self.mapper.remove_coordinate(coordinate);
        }
        Ok(erased)
    }

    /// The expressions of the `doomed` coordinates do not count.
    fn refuse_if_read(&mut self, coordinate: Id, doomed: &[Id]) -> Result<(), EditError> {
        let reads = |holder| match holder {
            Holder::Operation(id) => reads_of(&self.control, id),
            Holder::Coordinate(id) => reads_of(self.coordinates, id),
        };
        for holder in self.readers.find(coordinate, reads) {
            let reader = match holder {
                Holder::Operation(id) => format!("operation #{id}"),
                Holder::Coordinate(id) if doomed.contains(&id) => continue,
                Holder::Coordinate(id) => format!("coordinate c{id}"),
            };
            return Err(match reads(holder).hidden {
                Some(hidden) => EditError::MayBeRead { coordinate, reader, hidden },
                None => EditError::StillRead { coordinate, reader },
            });
        }
        Ok(())
    }
}

/// What an element's expressions read. One that has been erased reads nothing.
fn reads_of<N, E>(graph: &Hypergraph<N, E>, id: Id) -> Reads
where
    N: NamedVariant + 'static,
    E: NamedVariant + 'static,
{
    let node = graph.node(NodeId(id.0)).map(AnyVariant::unwritten);
    let Some(element) = node.or(graph.edge(EdgeId(id.0)).map(AnyVariant::unwritten)) else {
        return Reads::default();
    };
    Reads::within(element, graph.unknown_keys(id))
}

/// An operation that says nothing of itself may take a body, for all that is known.
fn needs_body<O: NamedVariant + 'static>(operation: &O) -> Result<(), EditError> {
    match AnyVariant::unwritten(operation).semantics() {
        Some(Semantics { is_described: true, body: None, .. }) => {
            Err(EditError::NoBody(operation.kind()))
        }
        _ => Ok(()),
    }
}
