//! What a kernel graph holds, in numbers.

use kgraph_core::Mapping;
use kgraph_file::HypergraphSummary;

use super::view::GraphView;

/// What a kernel graph holds.
#[derive(Mapping)]
#[kgraph(write_only)]
pub(crate) struct GraphSummary {
    /// The operations and their edges.
    control: HypergraphSummary,
    /// The dimensions and their edges.
    coordinates: HypergraphSummary,
    /// How many connections there are between the two.
    connections: usize,
}

impl GraphSummary {
    /// Summarizes a graph.
    pub(crate) fn new(graph: &GraphView<'_>) -> Self {
        Self {
            control: HypergraphSummary::new(&graph.control),
            coordinates: HypergraphSummary::new(&graph.coordinates),
            connections: graph.mapper.connections.len(),
        }
    }
}
