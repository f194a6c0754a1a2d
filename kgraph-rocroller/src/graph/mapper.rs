//! Which coordinates each operation touches (upstream: `ControlToCoordinateMapper`).

use std::fmt;

use educe::Educe;
use kgraph_core::graph::Id;
use kgraph_core::{Mapping, NamedVariant, Path, UnknownKeys, UnknownVariant, names};

/// The connections from the control graph to the coordinate graph. A [`Site`](super::Site) and a
/// [`KernelEditor`](super::KernelEditor) look them up.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Mapper {
    /// In the order read, which carries no meaning.
    pub connections: Vec<Connection>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl Mapper {
    /// Adds a connection.
    pub fn connect(&mut self, control: impl Into<Id>, coordinate: impl Into<Id>, role: Role) {
        self.connections.push(Connection::new(control.into(), coordinate.into(), role));
    }
}

/// One connection. An operation has one coordinate in each role.
#[derive(Debug, Clone, Mapping, Educe)]
#[educe(PartialEq)]
#[non_exhaustive]
pub struct Connection {
    /// The operation.
    pub control: Id,
    /// The dimension, or the coordinate edge.
    pub coordinate: Id,
    /// What the coordinate is to the operation.
    #[kgraph(rename = "connection")]
    pub role: Role,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
    /// Whether it came from a file.
    #[kgraph(skip, default = true)]
    #[educe(PartialEq(ignore))]
    pub(super) was_read: bool,
}

impl Connection {
    pub(super) fn new(control: Id, coordinate: Id, role: Role) -> Self {
        Self { control, coordinate, role, unknown: UnknownKeys::default(), was_read: false }
    }
}

/// What a coordinate is to an operation. `Display` gives a short name: `DEST`, `User[1]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, NamedVariant)]
#[kgraph(flow, rename = "connection")]
#[non_exhaustive]
pub enum Role {
    /// A connection with no particular role.
    #[kgraph(rename = "none")]
    None,
    /// An operand or the result.
    NaryArgument {
        /// Which operand the coordinate is, or that it is the result.
        argument: NaryArgument,
    },
    /// The dimension of a kind.
    TypeAndSubDimension {
        /// The kind's name.
        id: String,
        /// Which of several coordinates of this kind it is, from 0.
        subdimension: i32,
    },
    /// An operand's dimension of a kind.
    TypeAndNaryArgument {
        /// The kind's name.
        id: String,
        /// Which operand.
        argument: NaryArgument,
    },
    /// An argument of a `ComputeIndex` (2025).
    ComputeIndex {
        /// The part that the coordinate plays in an address.
        argument: ComputeIndexArgument,
        /// Which of several coordinates with this part it is, from 0.
        index: i32,
    },
    /// The stride of an unrolled dimension (2026).
    #[kgraph(rename_all = "camelCase")]
    UnrollStride {
        /// The kind's name.
        unroll_stride: String,
        /// Which unrolled dimension.
        unroll_dimension: i32,
    },
    /// A base offset (2026).
    BaseOffset {
        /// The kind's name.
        base: String,
        /// Which of several coordinates of this kind it is, from 0.
        subdimension: i32,
    },
    /// A role that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

impl Role {
    /// The role of an operation's result, `DEST`.
    pub const DEST: Self = Self::NaryArgument { argument: NaryArgument::Dest };

    /// The role of an operation's first coordinate of a kind, such as `MacroTile` or `LDS`.
    pub fn of_kind(kind: impl Into<String>) -> Self {
        Self::TypeAndSubDimension { id: kind.into(), subdimension: 0 }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None | Self::Unknown(_) => f.write_str(self.name()),
            Self::NaryArgument { argument } => argument.fmt(f),
            Self::TypeAndSubDimension { id, subdimension: 0 } => f.write_str(id),
            Self::TypeAndSubDimension { id, subdimension } => write!(f, "{id}[{subdimension}]"),
            Self::TypeAndNaryArgument { id, argument } => write!(f, "{argument}.{id}"),
            Self::ComputeIndex { argument, index: 0 } => argument.fmt(f),
            Self::ComputeIndex { argument, index } => write!(f, "{argument}[{index}]"),
            Self::UnrollStride { unroll_stride, unroll_dimension } => {
                write!(f, "unroll.{unroll_stride}[{unroll_dimension}]")
            }
            Self::BaseOffset { base, subdimension } => write!(f, "base.{base}[{subdimension}]"),
        }
    }
}

names! {
    /// An operand or the result of an operation.
    #[kgraph(rename_all = "SCREAMING_SNAKE_CASE")]
    NaryArgument {
        #[default] Dest, Lhs, Rhs, LhsScale, RhsScale,
        #[kgraph(rename = "Invalid")] Unset,
    }

    /// A part in the working out of an index.
    #[kgraph(rename_all = "UPPERCASE")]
    ComputeIndexArgument {
        #[default] Target, Increment, Base, Offset, Stride, Buffer, BaseAddress,
        #[kgraph(rename = "Invalid")] Unset,
    }
}

pub(crate) fn connection_path(position: usize) -> Path {
    Path::new("mapper").join("connections").join(position)
}
