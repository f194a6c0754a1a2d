//! The kernel graph (upstream: `KernelGraph.hpp`).

mod generation;

use std::convert::Infallible;

use kgraph_core::graph::{Hypergraph, Program};
use kgraph_core::{Mapping, Path, UnknownKeys};

use super::control::{Edge, Operation};
use super::coordinates::{CoordinateEdge, Dimension};
use super::mapper::Mapper;

/// A kernel: what it does, the coordinates that it does it on, and the connections between them.
///
/// To add operations, dimensions or coordinate edges, give an enum of your own that flattens the
/// built-in one. A graph, with what is added to it, is written for the rocRoller that it was read
/// from, and a new one for that of 2026. [`set_generation`](Self::set_generation) chooses.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(block_items_in_flow, validate = Self::restore)]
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
        let mut graph = Self { control, coordinates, mapper, unknown };
        graph.name_flags();
        graph
    }
}

impl<O: Mapping, D: Mapping, E: Mapping> KernelGraph<O, D, E> {
    fn restore(&mut self) -> Result<(), Infallible> {
        self.name_flags();
        Ok(())
    }
}

pub(super) fn connection_path(place: usize) -> Path {
    Path::of("mapper").join("connections").join(place)
}
