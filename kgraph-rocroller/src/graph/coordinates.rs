//! The coordinate graph's dimensions and edges (upstream: `KernelGraph/CoordinateGraph`).

use educe::Educe;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::graph::AnyVariant;
use kgraph_core::{Mapping, NamedVariant, Nullable, UnknownVariant, defaults};

use crate::expression::{Expr, Register};
use crate::macros::{constructors, one_of};
use crate::names::{LayoutType, MemoryType};

one_of! {
    /// A node of the coordinate graph.
    #[kgraph(keep_unknown_keys, reserve = ["id"])]
    Dimension {
        ForLoop, Lane, Linear, Unroll, VGPR, VGPRBlockNumber, VGPRBlockIndex, VGPRBlockSet,
        SubDimension, ElementNumber, MacroTileIndex, MacroTileNumber, ThreadTileIndex,
        ThreadTileNumber, WaveTileIndex, WaveTileNumber, JammedWaveTileNumber, Wavefront, Workgroup,
        Workitem, Adhoc, User, LDS, MacroTile, ThreadTile, WaveTile in Box,
    }
}

/// Declares dimensions, each of which starts with a size and a stride.
/// After `only`, a dimension derives `Default` or `PartialEq` only if it says so.
macro_rules! dimensions {
    (only: $($(#[$doc:meta])* $name:ident { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Mapping)]
        #[kgraph(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            /// How many values the coordinate takes; often null.
            pub size: Expr,
            /// The distance from one to the next; often null.
            pub stride: Expr,
            $($fields)*
        }
    )*};
    ($($(#[$doc:meta])* $name:ident { $($fields:tt)* })*) => {
        dimensions!(only: $($(#[$doc])* #[derive(Default, PartialEq)] $name { $($fields)* })*);
    };
}

macro_rules! plain {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        dimensions!($($(#[$doc])* $name {})*);
        constructors!($($name(size: impl Into<Expr>, stride: impl Into<Expr>);)*);
    };
}

macro_rules! along_an_axis {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        dimensions!($($(#[$doc])* $name {
            /// The axis, from 0.
            pub dim: i32,
        })*);
        constructors!($($name(dim: i32, size: impl Into<Expr>, stride: impl Into<Expr>);)*);
    };
}

plain! {
    /// A loop's counter.
    ForLoop,
    /// A thread within a wavefront.
    Lane,
    /// A flat index.
    Linear,
    /// Which copy of an unrolled body.
    Unroll,
    /// A vector register.
    VGPR,
    /// A block of vector registers.
    VGPRBlockNumber,
    /// A vector register within its block.
    VGPRBlockIndex,
    /// A set of blocks of vector registers (2026).
    VGPRBlockSet,
}

along_an_axis! {
    /// One axis of a tensor.
    SubDimension,
    /// An element within a thread's tile.
    ElementNumber,
    /// A position within a macro tile.
    MacroTileIndex,
    /// Which macro tile.
    MacroTileNumber,
    /// A position within a thread tile.
    ThreadTileIndex,
    /// Which thread tile.
    ThreadTileNumber,
    /// A position within a wave tile.
    WaveTileIndex,
    /// Which wave tile.
    WaveTileNumber,
    /// Which of the wave tiles that one wavefront works on.
    JammedWaveTileNumber,
    /// A wavefront within a workgroup.
    Wavefront,
    /// A workgroup.
    Workgroup,
    /// A thread within a workgroup.
    Workitem,
}

dimensions! {
    /// A dimension that one transformation needs for itself.
    Adhoc {
        /// Its name, which is the tail of its tag: `Node.Adhoc.<name>`.
        #[kgraph(tail)]
        pub name: String,
    }

    /// A tensor or scalar in the user's memory.
    User {
        /// The kernel argument that points to it.
        pub argument_name: String,
    }

    /// A workgroup's tile. Its rank and sizes are -1 until they are decided.
    MacroTile {
        /// How many axes.
        pub rank: i32,
        /// Where it lives.
        pub memory_type: MemoryType,
        /// Its part in a multiplication.
        pub layout_type: LayoutType,
        /// Its size on each axis.
        pub sizes: Vec<i32>,
        /// The size of its thread or wave tiles.
        pub sub_tile_sizes: Vec<i32>,
    }

    /// A wavefront's tile.
    WaveTile {
        /// How many axes.
        pub rank: i32,
        /// Its size on each axis.
        pub sizes: Vec<i32>,
        /// Its part in a multiplication.
        pub layout: LayoutType,
        /// The registers that hold it.
        #[kgraph(flow)]
        pub vgpr: Nullable<Register>,
    }
}

dimensions! {
    only:
    /// An allocation in LDS. A flag that is `None` is false, and is written as the graph's
    /// generation needs.
    #[derive(Default)]
    LDS {
        /// Whether it is loaded straight from global memory (2025).
        #[kgraph(rename = "isDirect2LDS", with = BoolOrInteger)]
        pub is_direct_to_lds: Option<bool>,
    }

    /// A thread's tile. Its rank is -1 until it is decided.
    #[derive(PartialEq, Educe)]
    #[educe(Default)]
    ThreadTile {
        /// How many axes.
        #[educe(Default = -1)]
        pub rank: i32,
        /// Its size on each axis.
        pub sizes: Vec<i32>,
        /// How many of them a workgroup has on each axis.
        pub wsizes: Vec<i32>,
    }
}

impl PartialEq for LDS {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && self.stride == other.stride
            && self.is_direct_to_lds() == other.is_direct_to_lds()
    }
}

defaults!(LDS { is_direct_to_lds: bool = false; });

constructors! {
    Adhoc(name: impl Into<String>, size: impl Into<Expr>, stride: impl Into<Expr>);
    User(argument_name: impl Into<String>);
    MacroTile(rank: i32, memory_type: MemoryType, layout_type: LayoutType, sizes: impl Into<Vec<i32>>);
}

one_of! {
    /// An edge of the coordinate graph.
    #[kgraph(rename = "coordinate edge", reserve = ["id"])]
    CoordinateEdge { Transform, DataFlow }
}

/// How the output coordinates follow from the inputs.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(keep_unknown_keys, reserve = ["id"])]
#[non_exhaustive]
pub enum Transform {
    /// Makes a macro tile from a tensor's axes.
    ConstructMacroTile,
    /// Makes a tensor's axes from a macro tile.
    DestructMacroTile,
    /// Makes one row-major index from several.
    Flatten,
    /// The outputs do not depend on the inputs.
    Forget,
    /// The output takes the input's coordinate.
    Inherit,
    /// Sums the inputs, each times its stride.
    Join,
    /// Marks a result.
    MakeOutput,
    /// The output is the input.
    PassThrough,
    /// The reverse of `Join`.
    Split,
    /// Cuts a dimension into consecutive pieces.
    Sunder,
    /// The reverse of `Flatten`.
    Tile,
    /// One of two affine joins, by a condition.
    PiecewiseAffineJoin(PiecewiseAffineJoin),
    /// Swaps neighbouring columns, against LDS bank conflicts (2026).
    PairSwap(PairSwap),
    /// Rotates columns, against LDS bank conflicts (2026).
    Rotate(Rotate),
    /// A kind that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// The keys of [`Transform::PiecewiseAffineJoin`].
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PiecewiseAffineJoin {
    /// Which join applies.
    pub condition: Expr,
    /// For each join, a stride for each coordinate.
    pub strides: [Vec<Expr>; 2],
    /// For each join, its constant term.
    pub initial_values: [Expr; 2],
}

/// The keys of [`Transform::PairSwap`].
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PairSwap {
    /// How many rows are treated alike; a power of two.
    #[kgraph(alias = "rowsPerBankRow")]
    #[educe(Default = 1)]
    pub rows_per_group: u32,
}

/// The keys of [`Transform::Rotate`].
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rotate {
    /// How many columns.
    #[kgraph(alias = "numColumns")]
    pub num_positions: u32,
    /// How many rows are treated alike; a power of two.
    #[kgraph(alias = "rowsPerBankRow")]
    #[educe(Default = 1)]
    pub rows_per_group: u32,
    /// Whether it rotates back.
    #[kgraph(with = BoolOrInteger)]
    pub inverse: bool,
}

/// How data passes between dimensions.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(keep_unknown_keys, reserve = ["id"])]
#[non_exhaustive]
pub enum DataFlow {
    /// The output is made from the inputs.
    DataFlow,
    /// The two share storage, at different times.
    Alias,
    /// Holds a buffer descriptor.
    Buffer,
    /// One is a copy of the other.
    Duplicate,
    /// Holds an offset.
    Offset,
    /// Holds a stride.
    Stride,
    /// One is another view of the other's storage.
    View,
    /// Holds a base address (2026).
    BaseAddress,
    /// The two are the same dimension (2026).
    Identify,
    /// Holds a tensor data mover's descriptor (2026).
    TDM,
    /// One is an element of the other.
    Index {
        /// Which element.
        index: i32,
    },
    /// One is a segment of the other.
    Segment {
        /// Which segment.
        index: i32,
    },
    /// A kind that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// Whether a coordinate edge is a [`DataFlow`] edge of any kind, and so no transform.
pub(crate) fn is_data_flow(edge: &AnyVariant<'_>) -> bool {
    edge.name() == "DataFlow"
}
