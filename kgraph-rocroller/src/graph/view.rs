//! A kernel graph as the analyses see it, whatever the types of its elements.

use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId, Program};
use kgraph_core::{Finding, Path, Severity, UnknownKeys};

use super::control::Edge;
use super::mapper::{Connection, Mapper};
use super::semantics::{Connections, Declared, Effect, Semantics};
use crate::expression::Reads;
use crate::rules::VERIFY;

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
    by_operation: Vec<&'g Connection>,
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

    /// The operation with this id, in its graph.
    pub fn site(&self, id: NodeId) -> Option<Site<'_>> {
        Some(Site { graph: self, id, operation: *self.control.node(id)? })
    }

    /// Every operation in its graph, in ascending id.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.control.nodes().map(|(id, &operation)| Site { graph: self, id, operation })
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
    pub fn operation_name(&self, id: impl Into<Id>) -> String {
        let id = id.into();
        format!("{} #{id}", self.control.kind(id).unwrap_or_default())
    }

    /// A coordinate as messages name it: `LDS c14`.
    pub fn coordinate_name(&self, id: impl Into<Id>) -> String {
        let id = id.into();
        format!("{} c{id}", self.coordinates.kind(id).as_deref().unwrap_or("missing"))
    }

    /// Where an element of the control graph stood in the graph's file.
    pub fn operation_path(&self, id: impl Into<Id>) -> Path {
        under("control", self.control.path_of(id))
    }

    /// Where an element of the coordinate graph stood in the graph's file.
    pub fn coordinate_path(&self, id: impl Into<Id>) -> Path {
        under("coordinates", self.coordinates.path_of(id))
    }
}

fn under(key: &str, mut path: Path) -> Path {
    path.0.insert(0, key.into());
    path
}

/// One operation in its graph. Its `verify` and `text` functions are given this.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Site<'a> {
    /// The whole graph.
    pub graph: &'a GraphView<'a>,
    /// The operation's id.
    pub id: NodeId,
    /// The operation.
    pub operation: AnyVariant<'a>,
}

/// What an operation does with one coordinate that it names itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The dimension, or the coordinate edge.
    pub coordinate: Id,
    /// What it does with it.
    pub effect: Effect,
    /// Whether rocRoller's tracer of 2025 would report this of a built-in operation.
    pub is_traced: bool,
}

impl<'a> Site<'a> {
    /// What the operation's attributes say that it does.
    pub fn semantics(&self) -> &'static Semantics {
        self.operation.semantics().unwrap_or(&Semantics::UNKNOWN)
    }

    /// The operation's connections.
    pub fn connections(&self) -> &'a [&'a Connection] {
        let all = &self.graph.by_operation;
        let start = all.partition_point(|connection| connection.control < self.id.into());
        let end = all.partition_point(|connection| connection.control <= self.id.into());
        &all[start..end]
    }

    /// The coordinate in a role, spelled as `kgraph walk` prints it: `DEST`, `LDS`, `User[1]`.
    pub fn connected(&self, role: &str) -> Option<Id> {
        // Of two connections in one role, rocRoller keeps the last.
        let found =
            self.connections().iter().rfind(|connection| connection.role.to_string() == role);
        found.map(|connection| connection.coordinate)
    }

    /// The dimension in a role, if it is a `T`.
    pub fn dimension<T: 'static>(&self, role: &str) -> Option<&'a T> {
        self.graph.coordinate(self.connected(role)?)?.payload()
    }

    /// The coordinates that the operation's expressions read, and those that its attributes name.
    pub fn touches(&self) -> Vec<Touch> {
        let is_traced = self.semantics().traces_expressions;
        let read = |coordinate| Touch { coordinate, effect: Effect::Read, is_traced };
        let mut touches: Vec<_> = self.reads().coordinates().map(read).collect();
        for &Declared { effect, connections, is_traced, .. } in self.declared() {
            for coordinate in self.connected_in(connections) {
                touches.push(Touch { coordinate, effect, is_traced });
            }
        }
        touches
    }

    /// What the operation's expressions read.
    pub(crate) fn reads(&self) -> Reads {
        Reads::within(self.operation, self.graph.control.unknown_keys(self.id))
    }

    /// The accesses that the operation's attributes declare, and whose conditions hold.
    pub(crate) fn declared(&self) -> impl Iterator<Item = &'static Declared> + use<'a> {
        let payload = self.operation.any_payload();
        self.semantics().accesses.iter().filter(move |declared| (declared.applies)(payload))
    }

    /// The coordinates that the operation has in some roles.
    pub(crate) fn connected_in(&self, roles: Connections) -> impl Iterator<Item = Id> + use<'a> {
        let connections = self.connections().iter().filter(move |it| roles.include(&it.role));
        connections.map(|connection| connection.coordinate)
    }

    /// The one-line text that the operation gives itself, if it does.
    pub fn own_text(&self) -> Option<String> {
        let text = (self.semantics().text?)(self.operation.any_payload(), self);
        Some(text.trim().to_owned())
    }

    /// What the operation's `verify` function finds, at paths within the graph.
    pub fn verify(&self) -> Vec<Finding> {
        let Some(verify) = self.semantics().verify else { return Vec::new() };
        let findings = verify(self.operation.any_payload(), self).into_iter();
        findings.map(|finding| finding.under(&self.graph.operation_path(self.id))).collect()
    }

    /// For `verify` to return: an error at one of the operation's keys or, with `""`, at all of it.
    pub fn error(&self, key: &str, message: impl Into<String>) -> Finding {
        let path = if key.is_empty() { Path::default() } else { Path::new(key) };
        VERIFY.at(path, message)
    }

    /// Like [`error`](Self::error), for a warning.
    pub fn warning(&self, key: &str, message: impl Into<String>) -> Finding {
        self.error(key, message).with_severity(Severity::Warning)
    }
}
