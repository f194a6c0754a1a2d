//! A kernel graph as the analyses see it, whatever the types of its elements.

use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId, Program};
use kgraph_core::{Path, UnknownKeys};

use super::edge::Edge;
use super::mapper::{Connection, Mapper};

/// A borrowed kernel graph, from [`KernelGraph::view`](super::KernelGraph::view).
///
/// It has no type parameters, so the analyses are compiled once, and not in each crate that adds an
/// operation. Making one takes time in proportion to the graph.
#[derive(Debug)]
#[non_exhaustive]
pub struct GraphView<'g> {
    /// The operations, and their order.
    pub control: Program<AnyVariant<'g>, Edge>,
    /// The dimensions, and how they follow from one another.
    pub coordinates: Hypergraph<AnyVariant<'g>, AnyVariant<'g>>,
    /// Which coordinates each operation touches.
    pub mapper: &'g Mapper,
    /// The graph's keys that kgraph does not know.
    pub unknown: &'g UnknownKeys,
    /// The connections, by operation and within each as the mapper has them.
    pub(super) by_operation: Vec<&'g Connection>,
}

impl<'g> GraphView<'g> {
    pub(super) fn new(
        control: Hypergraph<AnyVariant<'g>, Edge>,
        coordinates: Hypergraph<AnyVariant<'g>, AnyVariant<'g>>,
        mapper: &'g Mapper,
        unknown: &'g UnknownKeys,
    ) -> Self {
        let mut by_operation: Vec<_> = mapper.connections.iter().collect();
        by_operation.sort_by_key(|connection| connection.control);
        Self { control: control.into(), coordinates, mapper, unknown, by_operation }
    }

    /// The dimensions, and then the coordinate edges.
    pub(crate) fn all_coordinates(&self) -> impl Iterator<Item = (Id, AnyVariant<'g>)> {
        let dimensions = self.coordinates.nodes().map(|(id, &dimension)| (id.into(), dimension));
        dimensions.chain(self.coordinates.edges().map(|(id, &edge)| (id.into(), edge)))
    }

    /// All that may hold an expression: the operations, and then the coordinates.
    pub(crate) fn elements(&self) -> impl Iterator<Item = AnyVariant<'g>> {
        let operations = self.control.nodes().map(|(_, &operation)| operation);
        operations.chain(self.all_coordinates().map(|(_, coordinate)| coordinate))
    }

    /// The dimension, or the coordinate edge, with this id.
    pub fn coordinate(&self, id: Id) -> Option<AnyVariant<'g>> {
        let dimension = self.coordinates.node(NodeId(id.0));
        dimension.or_else(|| self.coordinates.edge(EdgeId(id.0))).copied()
    }

    /// An operation or a control edge as messages name it: `LoadTiled #5`.
    pub(crate) fn operation_name(&self, id: impl Into<Id>) -> String {
        let id = id.into();
        format!("{} #{id}", self.control.kind(id).unwrap_or_default())
    }

    /// A coordinate as messages name it: `LDS c14`.
    pub(crate) fn coordinate_name(&self, id: impl Into<Id>) -> String {
        let id = id.into();
        format!("{} c{id}", self.coordinates.kind(id).as_deref().unwrap_or("missing"))
    }

    /// Where an element of the control graph was in the graph's file.
    pub(crate) fn operation_path(&self, id: impl Into<Id>) -> Path {
        Path::new("control").concat(&self.control.path_of(id))
    }

    /// Where an element of the coordinate graph was in the graph's file.
    pub(crate) fn coordinate_path(&self, id: impl Into<Id>) -> Path {
        Path::new("coordinates").concat(&self.coordinates.path_of(id))
    }
}
