//! A whole kernel graph.

use std::convert::Infallible;

use kgraph_core::graph::{AnyVariant, Hypergraph, Program};
use kgraph_core::search::{Hidden, Unchangeable};
use kgraph_core::{Finding, Mapping, NamedVariant, Path, UnknownKeys, search};
use serde::Serialize;

use super::control::Operation;
use super::coordinates::{CoordinateEdge, Dimension};
use super::edge::Edge;
use super::mapper::Mapper;
use super::view::GraphView;
use crate::expression::Expr;

/// A kernel: what it does, the coordinates that it does it on, and the connections between them.
///
/// To add operations, dimensions or coordinate edges, give an enum of your own that flattens the
/// built-in one. A graph, with what is added to it, is written for the rocRoller that it was read
/// from, and a new one for that of 2026. [`set_generation`](Self::set_generation) chooses.
///
/// ```
/// use kgraph_core::graph::Relation;
/// use kgraph_rocroller::KernelGraph;
/// use kgraph_rocroller::control::{Barrier, Kernel};
///
/// let mut graph: KernelGraph = KernelGraph::default();
/// let kernel = graph.control.add_node(Kernel::default())?;
/// graph.edit()?.append(kernel, Relation::Body, Barrier::default())?;
/// assert_eq!(graph.control.walk()?.len(), 2);
/// assert_eq!(graph.check(), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(block_items_in_flow, validate = Self::restore, custom_document)]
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
        let mut graph = Self {
            control: Program::default(),
            coordinates: Hypergraph::default(),
            mapper: Mapper::default(),
            unknown: UnknownKeys::default(),
        };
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

impl<O: NamedVariant + 'static, D: NamedVariant + 'static, E: NamedVariant + 'static>
    KernelGraph<O, D, E>
{
    /// Every breach of rocRoller's constraints, all that keeps the graph from being walked, what
    /// the operations' `verify` functions find, and the names that the reader of its generation
    /// throws on.
    pub fn check(&self) -> Vec<Finding> {
        self.unwritten_view().check()
    }

    /// Calls `visit` with each expression of the operations, the dimensions and the coordinate
    /// edges, however it is nested in them, and with its path. Operands are not visited apart.
    /// It fails for a field that it [cannot search](search), once the rest have been visited.
    pub fn each_expression<'g>(
        &'g self,
        mut visit: impl FnMut(&'g Expr, Path),
    ) -> Result<(), Hidden> {
        search::each(self, |expression, trail| visit(expression, trail.path()))
    }

    /// Like [`each_expression`](Self::each_expression), to change them. It also fails for one that
    /// is shared through an `Rc` or an `Arc`.
    pub fn each_expression_mut(
        &mut self,
        visit: impl FnMut(&mut Expr),
    ) -> Result<(), Unchangeable> {
        search::each_mut(self, visit)
    }

    /// A view for the checks, which need no element to be written.
    pub(crate) fn unwritten_view(&self) -> GraphView<'_> {
        let control = self.control.map(AnyVariant::unwritten, Edge::clone);
        let coordinates = self.coordinates.map(AnyVariant::unwritten, AnyVariant::unwritten);
        GraphView::new(control, coordinates, &self.mapper, &self.unknown)
    }
}

impl<O, D, E> KernelGraph<O, D, E>
where
    O: NamedVariant + Serialize + 'static,
    D: NamedVariant + Serialize + 'static,
    E: NamedVariant + Serialize + 'static,
{
    /// The graph as the analyses see it. Ask that for a summary, a listing or a diff.
    pub fn view(&self) -> GraphView<'_> {
        let control = self.control.map(AnyVariant::new, Edge::clone);
        let coordinates = self.coordinates.map(AnyVariant::new, AnyVariant::new);
        GraphView::new(control, coordinates, &self.mapper, &self.unknown)
    }
}
