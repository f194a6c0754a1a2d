//! What a kernel graph holds, in numbers.

use kgraph_core::Mapping;
use kgraph_file::HypergraphSummary;

use super::view::GraphView;

/// What a kernel graph holds.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct GraphSummary {
    /// The operations and their edges.
    pub control: HypergraphSummary,
    /// The dimensions and their edges.
    pub coordinates: HypergraphSummary,
    /// How many connections there are between the two.
    pub connections: usize,
}

impl GraphSummary {
    /// Summarizes a graph.
    pub fn new(graph: &GraphView<'_>) -> Self {
        Self {
            control: HypergraphSummary::new(&graph.control),
            coordinates: HypergraphSummary::new(&graph.coordinates),
            connections: graph.mapper.connections.len(),
        }
    }
}
