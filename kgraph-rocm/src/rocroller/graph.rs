//! The kernel graph (upstream: `KernelGraph.hpp`).

use kgraph_core::graph::{Hypergraph, Program};
use kgraph_core::{Mapping, UnknownKeys};

use super::control::{Edge, Operation};
use super::coordinates::{CoordinateEdge, Dimension};
use super::mapper::Mapper;

/// A kernel: what it does, the coordinates that it does it on, and the connections between them.
///
/// To add operations, dimensions or coordinate edges, give an enum of your own that flattens the
/// built-in one. A graph is written in the form that was read, and a new one in that of 2026.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(block_items_in_flow)]
#[non_exhaustive]
pub struct KernelGraph<O: Mapping = Operation, D: Mapping = Dimension, E: Mapping = CoordinateEdge>
{
    /// The operations, and their order.
    pub control: Program<O, Edge>,
    /// The dimensions, and how they follow from one another.
    pub coordinates: Hypergraph<D, E>,
    /// Which coordinates each operation touches.
    pub mapper: Mapper,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl<O: Mapping, D: Mapping, E: Mapping> Default for KernelGraph<O, D, E> {
    fn default() -> Self {
        let (control, coordinates, mapper, unknown) = Default::default();
        Self { control, coordinates, mapper, unknown }
    }
}
