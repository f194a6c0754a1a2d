//! Why an edit is refused.

use crate::graph::{EdgeId, GraphError, Id, NodeId, Scope};
use crate::search::Hidden;

/// An edit that would break the graph. Nothing has been changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// An element does not exist, or the ids have run out.
    #[error(transparent)]
    Graph(#[from] GraphError),
    /// This root was to be erased.
    #[error("node {0} is a root, and cannot be erased; replace it")]
    Root(NodeId),
    /// A node was to be in a scope that it is not in.
    #[error("node {node} is in {actual}, not in {wanted}")]
    OtherScope {
        /// The node.
        node: NodeId,
        /// Where it is.
        actual: Scope,
        /// Where it would have to be.
        wanted: Scope,
    },
    /// An edge from the first node to the second would close a cycle.
    #[error("an edge from node {0} to node {1} would close a cycle")]
    Cycle(NodeId, NodeId),
    /// No edge would lead to this node any more.
    #[error("no edge would lead to node {0}; give it another first")]
    Stranded(NodeId),
    /// This node would have to run in the middle of those that were to be wrapped, but is not one of them.
    #[error("node {0} runs between the nodes to wrap; wrap it too")]
    InBetween(NodeId),
    /// No nodes were given to wrap.
    #[error("there are no nodes to wrap")]
    NothingToWrap,
    /// `Sequence` was given as a section.
    #[error("Sequence is no section of a node; insert after the node")]
    NoSection,
    /// This edge has no bearing on the order, so there is no telling what its ends may be.
    #[error("edge {0} is of no known kind")]
    UnknownEdge(EdgeId),
    /// An operation of this kind, which takes no body, was to contain others.
    #[error("a {0} takes no body")]
    NoBody(String),
    /// A coordinate was to be erased that an expression reads.
    #[error("an expression of {reader} reads c{coordinate}; change that first")]
    StillRead {
        /// The coordinate.
        coordinate: Id,
        /// The element that has the expression, such as `operation #8`.
        reader: String,
    },
    /// A coordinate was to be erased that an expression may read, in a field that cannot be searched.
    #[error("cannot tell whether {reader} reads c{coordinate}: {hidden}")]
    MayBeRead {
        /// The coordinate.
        coordinate: Id,
        /// The element that has the field.
        reader: String,
        /// The field.
        hidden: Hidden,
    },
}
