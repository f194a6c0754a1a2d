//! The edges of the control graph.

use kgraph_core::graph::{ControlEdge, Relation};
use kgraph_core::{NamedVariant, UnknownVariant};

/// An edge of the control graph.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(rename = "control edge", keep_unknown_keys, reserve = ["id"])]
#[non_exhaustive]
pub enum Edge {
    /// The output runs after the input.
    Sequence,
    /// The output runs once, before the input's body.
    Initialize,
    /// The output runs after each pass of the input's body.
    ForLoopIncrement,
    /// The output is in the input's body.
    Body,
    /// The output runs if the input's condition fails.
    Else,
    /// A kind that kgraph does not know. It orders nothing.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

impl ControlEdge for Edge {
    fn relation(&self) -> Option<Relation> {
        match self {
            Self::Sequence => Some(Relation::Sequence),
            Self::Initialize => Some(Relation::Initialize),
            Self::ForLoopIncrement => Some(Relation::Increment),
            Self::Body => Some(Relation::Body),
            Self::Else => Some(Relation::Else),
            Self::Unknown(_) => None,
        }
    }
}

impl From<Relation> for Edge {
    fn from(relation: Relation) -> Self {
        match relation {
            Relation::Sequence => Self::Sequence,
            Relation::Initialize => Self::Initialize,
            Relation::Increment => Self::ForLoopIncrement,
            Relation::Body => Self::Body,
            Relation::Else => Self::Else,
        }
    }
}
