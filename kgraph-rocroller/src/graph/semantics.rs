//! An operation in its graph, and what it does, as the attributes of its struct say.

use std::any::Any;
use std::fmt;

use kgraph_core::graph::{AnyVariant, Id, NodeId};
use kgraph_core::{EnumCase, Finding, Path, Severity};

use super::mapper::{Connection, Role};
use super::rules::entries::VERIFY;
use super::view::GraphView;
use crate::expression::Reads;

/// What an operation does with a coordinate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effect {
    /// It reads the value.
    Read,
    /// It replaces the value.
    Write,
    /// It reads the value and replaces it in one step, as a Multiply does its accumulator.
    Update,
    /// It gives the coordinate a value within its body.
    Bind,
    /// It gives up the storage.
    Free,
}

impl Effect {
    /// Whether the old value is used.
    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::Update)
    }

    /// Whether a new value is put in the coordinate's storage.
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Update)
    }
}

/// How an operation loads or stores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Whether any two operations of its kind must be in a definite order after the last pass.
    pub is_ordered: bool,
    /// Whether it reads and writes the far end of a View edge in place of the near one.
    pub follows_views: bool,
}

/// How the operations run that an operation contains.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Body {
    /// Whether they may not run at all.
    pub is_optional: bool,
    /// Whether they may run again.
    pub is_repeated: bool,
}

type Hook<T> = fn(&dyn Any, &Site<'_>) -> T;

/// What the attributes of an operation's struct say that it does. See [`Site::semantics`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Semantics {
    /// Whether it says all that it reads and writes. If not, an analysis cannot tell what it does.
    pub is_described: bool,
    /// Whether it waits for the whole workgroup.
    pub is_barrier: bool,
    /// How it loads or stores, if it does.
    pub memory: Option<Memory>,
    /// How its body runs, if it takes one.
    pub body: Option<Body>,
    accesses: &'static [Declared],
    /// Whether rocRoller's tracer reports the coordinates that its expressions read.
    traces_expressions: bool,
    verify: Option<Hook<Vec<Finding>>>,
    text: Option<Hook<String>>,
}

impl Semantics {
    /// Those of an operation that says nothing, or is unknown.
    pub const UNKNOWN: Self = Self {
        is_described: false,
        is_barrier: false,
        memory: None,
        body: None,
        accesses: &[],
        traces_expressions: false,
        verify: None,
        text: None,
    };
}

/// For generated code.
#[doc(hidden)]
impl Semantics {
    pub const fn with_accesses(
        self,
        accesses: &'static [Declared],
        traces_expressions: bool,
    ) -> Self {
        Self { is_described: true, accesses, traces_expressions, ..self }
    }

    pub const fn with_barrier(self) -> Self {
        Self { is_barrier: true, ..self }
    }

    pub const fn with_memory(self, is_ordered: bool, follows_views: bool) -> Self {
        Self { memory: Some(Memory { is_ordered, follows_views }), ..self }
    }

    pub const fn with_body(self, is_optional: bool, is_repeated: bool) -> Self {
        Self { body: Some(Body { is_optional, is_repeated }), ..self }
    }

    pub const fn with_verify(self, verify: Hook<Vec<Finding>>) -> Self {
        Self { verify: Some(verify), ..self }
    }

    pub const fn with_text(self, text: Hook<String>) -> Self {
        Self { text: Some(text), ..self }
    }
}

/// One entry of `reads(...)` or its like.
#[doc(hidden)]
#[derive(Debug)]
pub struct Declared {
    pub effect: Effect,
    pub connections: Connections,
    pub is_traced: bool,
    /// Given the operation, the condition after `if`.
    pub applies: fn(&dyn Any) -> bool,
}

/// The roles that an entry names.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Connections {
    All,
    /// A name and an index, or any index.
    Role(&'static str, Option<i32>),
    /// An operand, and a kind of coordinate.
    Operand(&'static str, &'static str),
}

impl Connections {
    pub(crate) fn include(self, role: &Role) -> bool {
        match (self, role) {
            (Self::All, _) => true,
            (Self::Operand(operand, kind), Role::TypeAndNaryArgument { id, argument }) => {
                argument.name() == operand && id == kind
            }
            (Self::Operand(..), _) => false,
            (Self::Role(name, index), _) => {
                name_and_index(role).is_some_and(|(own_name, own_index)| {
                    own_name == name && index.is_none_or(|index| index == own_index)
                })
            }
        }
    }
}

/// As the attribute spells them.
impl fmt::Display for Connections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Role(name, Some(0)) => f.write_str(name),
            Self::Role(name, Some(index)) => write!(f, "{name}[{index}]"),
            Self::Role(name, None) => write!(f, "{name}[_]"),
            Self::Operand(operand, kind) => write!(f, "{operand}.{kind}"),
        }
    }
}

fn name_and_index(role: &Role) -> Option<(&str, i32)> {
    match role {
        Role::NaryArgument { argument } => Some((argument.name(), 0)),
        Role::ComputeIndex { argument, index } => Some((argument.name(), *index)),
        Role::TypeAndSubDimension { id, subdimension } => Some((id, *subdimension)),
        Role::BaseOffset { base, subdimension } => Some((base, *subdimension)),
        Role::UnrollStride { unroll_stride, unroll_dimension } => {
            Some((unroll_stride, *unroll_dimension))
        }
        Role::None | Role::TypeAndNaryArgument { .. } | Role::Unknown(_) => None,
    }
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

/// What an operation does with one coordinate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Access {
    /// The dimension, or the coordinate edge.
    pub(crate) coordinate: Id,
    /// What it does with it.
    pub(crate) effect: Effect,
    /// Whether rocRoller's tracer of 2025 would report this of a built-in operation.
    pub(crate) is_traced: bool,
    /// Whether it touches only a part of the coordinate, by way of an Index or a Segment.
    pub(crate) is_partial: bool,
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
    pub(crate) fn connected(&self, role: &str) -> Option<Id> {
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
    pub(crate) fn touches(&self) -> Vec<Access> {
        let is_traced = self.semantics().traces_expressions;
        let read =
            |coordinate| Access { coordinate, effect: Effect::Read, is_traced, is_partial: false };
        let mut touches: Vec<_> = self.reads().coordinates().map(read).collect();
        for &Declared { effect, connections, is_traced, .. } in self.declared() {
            for coordinate in self.connected_in(connections) {
                touches.push(Access { coordinate, effect, is_traced, is_partial: false });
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
    pub(crate) fn own_text(&self) -> Option<String> {
        let text = (self.semantics().text?)(self.operation.any_payload(), self);
        Some(text.trim().to_owned())
    }

    /// What the operation's `verify` function finds, at paths within the graph.
    pub(crate) fn verify(&self) -> Vec<Finding> {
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

impl GraphView<'_> {
    /// The operation with this id, in its graph.
    pub(crate) fn site(&self, id: NodeId) -> Option<Site<'_>> {
        Some(Site { graph: self, id, operation: *self.control.node(id)? })
    }

    /// Every operation in its graph, in ascending id.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.control.nodes().map(|(id, &operation)| Site { graph: self, id, operation })
    }
}
