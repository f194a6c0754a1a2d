//! Ids. Nodes and edges share one space, and an id stays with its element for good.

use std::fmt;

use crate::Scalar;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Scalar)]
        #[kgraph(transparent)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// The id of a node or an edge.
    Id,
    /// The id of a node.
    NodeId,
    /// The id of an edge.
    EdgeId,
}

impl From<NodeId> for Id {
    fn from(node: NodeId) -> Self {
        Self(node.0)
    }
}

impl From<EdgeId> for Id {
    fn from(edge: EdgeId) -> Self {
        Self(edge.0)
    }
}
