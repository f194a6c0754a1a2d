//! What a kernel graph holds, in numbers.

use kgraph_core::Mapping;
use kgraph_core::graph::{Hypergraph, Named, NodeId};
use kgraph_file::Counts;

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

/// What one of a kernel's two graphs holds.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct HypergraphSummary {
    /// How many nodes.
    pub nodes: usize,
    /// How many edges.
    pub edges: usize,
    /// How many inputs and outputs the edges have in all.
    pub incidences: usize,
    /// The nodes with no incoming edge.
    pub roots: Vec<NodeId>,
    /// The nodes with no outgoing edge.
    pub leaves: Vec<NodeId>,
    /// How many nodes and edges there are of each kind.
    pub kinds: Counts,
}

impl GraphSummary {
    /// Summarizes a graph.
    pub fn new(graph: &GraphView<'_>) -> Self {
        Self {
            control: hypergraph_summary(&graph.control),
            coordinates: hypergraph_summary(&graph.coordinates),
            connections: graph.mapper.connections.len(),
        }
    }
}

fn hypergraph_summary<N: Named, E: Named>(graph: &Hypergraph<N, E>) -> HypergraphSummary {
    let mut kinds = Counts::default();
    let mut incidences = 0;
    for (_, node) in graph.nodes() {
        kinds.add(&node.kind_name(), 1);
    }
    for (id, edge) in graph.edges() {
        kinds.add(&edge.kind_name(), 1);
        incidences += graph.inputs(id).count() + graph.outputs(id).count();
    }
    HypergraphSummary {
        nodes: graph.nodes().count(),
        edges: graph.edges().count(),
        incidences,
        roots: graph.roots().collect(),
        leaves: graph.leaves().collect(),
        kinds,
    }
}
