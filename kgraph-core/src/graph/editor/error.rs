//! Why an edit is refused.

use std::fmt;

use crate::graph::{EdgeId, GraphError, Id, NodeId, Scope};
use crate::search::Hidden;

/// An edit that would break the graph. Nothing has been changed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// An element does not exist, or the ids have run out.
    Graph(GraphError),
    /// This root was to be erased.
    Root(NodeId),
    /// A node was to be in a scope that it is not in.
    OtherScope {
        /// The node.
        node: NodeId,
        /// Where it is.
        actual: Scope,
        /// Where it would have to be.
        wanted: Scope,
    },
    /// An edge from the first node to the second would close a cycle.
    Cycle(NodeId, NodeId),
    /// No edge would lead to this node any more.
    Stranded(NodeId),
    /// This node would have to run in the middle of those that were to be wrapped, but is not one of them.
    InBetween(NodeId),
    /// No nodes were given to wrap.
    NothingToWrap,
    /// `Sequence` was given as a section.
    NoSection,
    /// This edge has no bearing on the order, so there is no telling what its ends may be.
    UnknownEdge(EdgeId),
    /// An operation of this kind, which takes no body, was to contain others.
    NoBody(String),
    /// A coordinate was to be erased that an expression reads.
    StillRead {
        /// The coordinate.
        coordinate: Id,
        /// The element that has the expression, such as `operation #8`.
        reader: String,
    },
    /// A coordinate was to be erased that an expression may read, in a field that cannot be searched.
    MayBeRead {
        /// The coordinate.
        coordinate: Id,
        /// The element that has the field.
        reader: String,
        /// The field.
        hidden: Hidden,
    },
}

impl From<GraphError> for EditError {
    fn from(error: GraphError) -> Self {
        Self::Graph(error)
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Graph(error) => error.fmt(f),
            Self::Root(node) => {
                write!(f, "node {node} is a root, and cannot be erased; replace it")
            }
            Self::OtherScope { node, actual, wanted } => {
                write!(f, "node {node} is in {actual}, not in {wanted}")
            }
            Self::Cycle(from, to) => {
                write!(f, "an edge from node {from} to node {to} would close a cycle")
            }
            Self::Stranded(node) => {
                write!(f, "no edge would lead to node {node}; give it another first")
            }
            Self::InBetween(node) => {
                write!(f, "node {node} runs between the nodes to wrap; wrap it too")
            }
            Self::NothingToWrap => f.write_str("there are no nodes to wrap"),
            Self::NoSection => {
                f.write_str("Sequence is no section of a node; insert after the node")
            }
            Self::UnknownEdge(edge) => write!(f, "edge {edge} is of no known kind"),
            Self::NoBody(kind) => write!(f, "a {kind} takes no body"),
            Self::MayBeRead { coordinate, reader, hidden } => {
                write!(f, "cannot tell whether {reader} reads c{coordinate}: {hidden}")
            }
            Self::StillRead { coordinate, reader } => {
                write!(f, "an expression of {reader} reads c{coordinate}; change that first")
            }
        }
    }
}

impl std::error::Error for EditError {}
