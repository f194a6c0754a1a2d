//! Following the View edges, whose two ends share their storage.

use itertools::Itertools;
use kgraph_core::graph::{AnyVariant, Id, NodeId};

use super::coordinates::{DataFlow, LDS};
use super::view::GraphView;

fn is_view(edge: &AnyVariant<'_>) -> bool {
    matches!(edge.payload(), Some(DataFlow::View))
}

/// The coordinate that this one's only View edge leads to, or else this one.
pub(crate) fn behind_view(graph: &GraphView<'_>, coordinate: Id) -> Id {
    only(graph.coordinates.successors(NodeId(coordinate.0), is_view)).unwrap_or(coordinate)
}

/// The coordinate that the only View edge to this one comes from, or else this one.
pub(crate) fn before_view(graph: &GraphView<'_>, coordinate: Id) -> Id {
    only(graph.coordinates.predecessors(NodeId(coordinate.0), is_view)).unwrap_or(coordinate)
}

/// The LDS coordinate that this one is, or is a view of.
pub(crate) fn buffer_behind(graph: &GraphView<'_>, coordinate: Id) -> Option<NodeId> {
    let storage = behind_view(graph, coordinate);
    graph.coordinate(storage)?.payload::<LDS>()?;
    Some(NodeId(storage.0))
}

fn only(nodes: impl Iterator<Item = NodeId>) -> Option<Id> {
    nodes.exactly_one().ok().map(Id::from)
}
