//! The control graph's operations and edges (upstream: `KernelGraph/ControlGraph`).

use educe::Educe;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::graph::Id;
use kgraph_core::{Mapping, UnknownKeys, defaults};

pub use super::edge::Edge;
use super::semantics::Site;
use crate::data_type::{DataType, VarType};
use crate::expression::Expr;
use crate::macros::{constructors, one_of};
use crate::names::{RegType, ScaleMode};

one_of! {
    /// A node of the control graph.
    #[kgraph(keep_unknown_keys, reserve = ["id"])]
    Operation {
        Kernel, Scope, Block, NOP, Barrier, WaitZero, SetCoordinate, ForLoopOp, DoWhileOp,
        ConditionalOp, AssertOp, UnrollOp, Assign, SeedPRNG, Deallocate, ComputeIndex, Exchange,
        LoadLinear, LoadTiled, LoadVGPR, LoadSGPR, LoadLDSTile, LoadTileDirect2LDS,
        LoadTiledTDMToLDS, StoreLinear, StoreTiled, StoreVGPR, StoreSGPR, StoreLDSTile, Multiply,
        TensorContraction in Box,
    }
}

macro_rules! without_keys {
    ($($(#[$attribute:meta])* $name:ident,)*) => {$(
        #[derive(Debug, Clone, Default, PartialEq, Mapping)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {}

    )*};
}

without_keys! {
    /// The root.
    #[kgraph(body)]
    Kernel,
    /// Frees the registers of its body at its end.
    #[kgraph(body)]
    Scope,
    /// Keeps its body together when instructions are scheduled.
    #[kgraph(body)]
    Block,
    /// Does nothing; it holds edges.
    #[kgraph(body)]
    NOP,
    /// Waits for the whole workgroup.
    #[kgraph(barrier, reads(all))]
    Barrier,
    /// Waits for all memory operations.
    #[kgraph(inert)]
    WaitZero,
    /// Stores a linear dimension.
    #[kgraph(memory, reads(Linear), untraced(writes(User)))]
    StoreLinear,
    /// Stores a vector register.
    #[kgraph(memory(unordered), reads(VGPR), untraced(writes(User)))]
    StoreVGPR,
}

// Upstream writes these through one trait, and asserts that none has outgrown it.
macro_rules! like_load_linear {
    ($($(#[$attribute:meta])* $name:ident,)*) => {$(
        #[derive(Debug, Clone, Default, PartialEq, Mapping)]
        $(#[$attribute])*
        #[kgraph(rename_all = "camelCase", keys = ["varType"], same_size_as = LoadLinear)]
        #[repr(C)]
        #[non_exhaustive]
        pub struct $name {
            /// The type of the elements.
            pub var_type: VarType,
        }

        constructors!($name(var_type: impl Into<VarType>););
    )*};
}

like_load_linear! {
    /// Loads a linear dimension.
    #[kgraph(memory, writes(Linear), untraced(reads(User)))]
    LoadLinear,
    /// Swaps values between lanes.
    #[kgraph(reads(MacroTile), untraced(writes(DEST)))]
    Exchange,
    /// Loads a tile from global memory straight into LDS.
    #[kgraph(memory, reads(MacroTile), writes(LDS))]
    #[kgraph(untraced(reads(User, Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
    LoadTileDirect2LDS,
    /// Loads a tile into LDS through the tensor data mover (2026).
    #[kgraph(memory, untraced(writes(LDS), reads(MacroTile, User, TDM[_], Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
    LoadTiledTDMToLDS,
    /// Stores a tile in LDS.
    #[kgraph(memory, reads(MacroTile), writes(LDS))]
    #[kgraph(untraced(reads(Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
    StoreLDSTile,
}

macro_rules! with_condition {
    ($($(#[$attribute:meta])* $name:ident { $label:ident },)*) => {$(
        #[derive(Debug, Clone, Default, PartialEq, Mapping)]
        $(#[$attribute])*
        #[kgraph(rename_all = "camelCase")]
        #[kgraph(computed(key = "conditionStr", of = condition, with = Expr::written_text, keep = Expr::keep_text))]
        #[non_exhaustive]
        pub struct $name {
            /// Its name in the assembly's labels and comments.
            pub $label: String,
            /// The condition.
            pub condition: Expr,
        }

        constructors!($name($label: impl Into<String>, condition: impl Into<Expr>););
    )*};
}

with_condition! {
    /// Runs Initialize, then Body and ForLoopIncrement for as long as the condition holds.
    #[kgraph(body(optional, repeated), text = "{loop_name} while {condition}")]
    ForLoopOp { loop_name },
    /// Runs its body, and again for as long as the condition holds.
    #[kgraph(body(repeated), text = "{loop_name} while {condition}")]
    DoWhileOp { loop_name },
    /// Runs Body if the condition holds, and Else if not.
    #[kgraph(body(optional), text = "{condition_name} if {condition}")]
    ConditionalOp { condition_name },
    /// Stops the kernel unless the condition holds.
    #[kgraph(inert, text = "{assert_name} that {condition}")]
    AssertOp { assert_name },
}

/// Gives a coordinate a value within its body.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(computed(key = "valueStr", of = value, with = Expr::written_text, keep = Expr::keep_text))]
#[kgraph(body, binds(all), untraced(expressions), text = Self::text)]
#[non_exhaustive]
pub struct SetCoordinate {
    /// The value.
    pub value: Expr,
}

impl SetCoordinate {
    fn text(&self, site: &Site<'_>) -> String {
        let coordinate = site.connections().first().map(|connection| connection.coordinate);
        format!("{} = {}", target(coordinate), self.value)
    }
}

/// The left side of an assignment.
fn target(coordinate: Option<Id>) -> String {
    coordinate.map_or("_".into(), |id| format!("c{id}"))
}

/// Repeats its body in the code. Lowering replaces it, so a lowered graph has no body under one.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(computed(key = "sizeStr", of = size, with = Expr::written_text, keep = Expr::keep_text))]
#[kgraph(untraced(expressions))]
#[non_exhaustive]
pub struct UnrollOp {
    /// How many times the body is unrolled.
    pub size: Expr,
}

/// Puts an expression's value in registers.
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(computed(key = "expressionStr", of = expression, with = Expr::written_text, keep = Expr::keep_text))]
#[kgraph(writes(all), text = Self::text)]
#[non_exhaustive]
pub struct Assign {
    /// The kind of register.
    pub reg_type: RegType,
    /// The value.
    pub expression: Expr,
    /// How many values.
    #[educe(Default = 1)]
    pub value_count: u64,
}

impl Assign {
    fn text(&self, site: &Site<'_>) -> String {
        let Self { reg_type, expression, value_count } = self;
        let count = if *value_count == 1 { String::new() } else { format!(" x{value_count}") };
        format!("{} = {expression} ({reg_type}{count})", target(site.connected("DEST")))
    }
}

/// Seeds the random number generator.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(computed(key = "addTIDStr", of = add_tid, with = as_digit))]
#[kgraph(reads(RHS), writes(DEST))]
#[non_exhaustive]
pub struct SeedPRNG {
    /// Whether each thread adds its id to the seed.
    #[kgraph(rename = "addTID", with = BoolOrInteger)]
    pub add_tid: bool,
}

fn as_digit(flag: &bool) -> &'static str {
    if *flag { "1" } else { "0" }
}

/// Frees a coordinate's registers.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(frees(all))]
#[non_exhaustive]
pub struct Deallocate {
    /// Kernel arguments to free too.
    #[kgraph(omit_empty)]
    pub arguments: Vec<String>,
}

/// Works out a tile's offsets and strides (2025).
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(untraced(writes(OFFSET[_], STRIDE[_], BUFFER[_], BASEADDRESS[_])))]
#[non_exhaustive]
pub struct ComputeIndex {
    /// Whether the coordinate graph is followed forward.
    #[kgraph(with = BoolOrInteger)]
    pub forward: bool,
    /// Whether it is for a load straight into LDS.
    #[kgraph(rename = "isDirect2LDS", with = BoolOrInteger)]
    pub is_direct_to_lds: bool,
    /// The type of the elements.
    pub value_type: DataType,
    /// The type of the offset.
    pub offset_type: DataType,
    /// The type of the stride.
    pub stride_type: DataType,
}

/// Loads a tile. A flag that is `None` is false, and is written as the graph's generation needs.
#[derive(Debug, Clone, Default, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(through_views), writes(MacroTile))]
#[kgraph(untraced(reads(User, Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
#[non_exhaustive]
pub struct LoadTiled {
    /// The type of the elements.
    pub var_type: VarType,
    /// Whether the tile is transposed (2025).
    #[kgraph(with = BoolOrInteger)]
    pub is_transposed_tile: Option<bool>,
    /// Whether it goes straight into LDS (2025).
    #[kgraph(rename = "isDirect2LDS", with = BoolOrInteger)]
    pub is_direct_to_lds: Option<bool>,
}

impl PartialEq for LoadTiled {
    fn eq(&self, other: &Self) -> bool {
        self.var_type == other.var_type
            && self.is_transposed_tile() == other.is_transposed_tile()
            && self.is_direct_to_lds() == other.is_direct_to_lds()
    }
}

defaults!(LoadTiled {
    is_transposed_tile, is_direct_to_lds: bool = false;
});

/// Loads a tile from LDS.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(through_views), reads(LDS), writes(MacroTile))]
#[kgraph(untraced(reads(Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
#[non_exhaustive]
pub struct LoadLDSTile {
    /// The type of the elements.
    pub var_type: VarType,
    /// Whether the tile is transposed.
    #[kgraph(with = BoolOrInteger)]
    pub is_transposed_tile: bool,
}

/// Loads a vector register.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(unordered), writes(VGPR), untraced(reads(User)))]
#[non_exhaustive]
pub struct LoadVGPR {
    /// The type of the value.
    pub var_type: VarType,
    /// Whether all threads load the same value.
    #[kgraph(with = BoolOrInteger)]
    pub scalar: bool,
}

/// Loads a scalar register.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(unordered), writes(VGPR), untraced(reads(User)))]
#[non_exhaustive]
pub struct LoadSGPR {
    /// The type of the value.
    pub var_type: VarType,
}

/// Stores a tile.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(through_views), reads(MacroTile))]
#[kgraph(untraced(writes(User), reads(Offset[_], Stride[_], Buffer[_], BaseAddress[_])))]
#[non_exhaustive]
pub struct StoreTiled {
    /// The type of the elements.
    pub var_type: VarType,
    /// The instructions' flags.
    pub buf_opts: BufferOptions,
}

/// Stores a scalar register.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(memory(unordered), reads(VGPR), untraced(writes(User)))]
#[non_exhaustive]
pub struct StoreSGPR {
    /// The type of the value.
    pub var_type: VarType,
    /// The instruction's flags.
    pub buf_opts: BufferOptions,
}

/// The flags of a buffer instruction.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct BufferOptions {
    /// A vector register holds an offset.
    #[kgraph(with = BoolOrInteger)]
    pub offen: bool,
    /// Globally coherent.
    #[kgraph(with = BoolOrInteger)]
    pub glc: bool,
    /// System-level coherent.
    #[kgraph(with = BoolOrInteger)]
    pub slc: bool,
    /// The high bit of the coherence scope.
    #[kgraph(with = BoolOrInteger)]
    pub sc1: bool,
    /// The data goes to LDS.
    #[kgraph(with = BoolOrInteger)]
    pub lds: bool,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// Multiplies wave tiles, and accumulates.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[kgraph(reads(LHS.MacroTile, RHS.MacroTile), updates(DEST.MacroTile))]
#[kgraph(reads(LHS_SCALE.MacroTile if Self::has_scale_tile_a, LHS_SCALE if Self::has_one_scale_a))]
#[kgraph(reads(RHS_SCALE.MacroTile if Self::has_scale_tile_b, RHS_SCALE if Self::has_one_scale_b))]
#[non_exhaustive]
pub struct Multiply {
    /// How A is scaled.
    pub scale_a: ScaleMode,
    /// How B is scaled.
    pub scale_b: ScaleMode,
}

impl Multiply {
    fn has_scale_tile_a(&self) -> bool {
        self.scale_a == ScaleMode::Separate
    }

    fn has_scale_tile_b(&self) -> bool {
        self.scale_b == ScaleMode::Separate
    }

    fn has_one_scale_a(&self) -> bool {
        self.scale_a == ScaleMode::SingleScale
    }

    fn has_one_scale_b(&self) -> bool {
        self.scale_b == ScaleMode::SingleScale
    }
}

/// Contracts two tensors. Lowering turns it into loops of [`Multiply`].
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(rename_all = "camelCase", size = 208)]
#[kgraph(untraced(reads(LHS, RHS, LHS_SCALE, RHS_SCALE), writes(DEST)))]
#[repr(C)]
#[non_exhaustive]
pub struct TensorContraction {
    /// A's contracted dimensions.
    pub a_dims: Vec<i32>,
    /// B's contracted dimensions.
    pub b_dims: Vec<i32>,
    /// How A is scaled.
    pub scale_mode_a: ScaleMode,
    /// How B is scaled.
    pub scale_mode_b: ScaleMode,
    /// The size of A's scale blocks.
    pub scale_strides_a: Vec<u64>,
    /// The size of B's scale blocks.
    pub scale_strides_b: Vec<u64>,
    /// The tile in which A's scales have been shuffled.
    pub scale_pre_shuffled_tile_a: Vec<u64>,
    /// The tile in which B's scales have been shuffled.
    pub scale_pre_shuffled_tile_b: Vec<u64>,
    /// The accumulator's type.
    #[educe(Default = DataType::Float.into())]
    pub acc_type: VarType,
}

constructors! {
    SetCoordinate(value: impl Into<Expr>);
    UnrollOp(size: impl Into<Expr>);
    Assign(reg_type: RegType, expression: impl Into<Expr>, value_count: u64);
    LoadTiled(var_type: impl Into<VarType>);
    LoadLDSTile(var_type: impl Into<VarType>);
    LoadVGPR(var_type: impl Into<VarType>, scalar: bool);
    LoadSGPR(var_type: impl Into<VarType>);
    StoreTiled(var_type: impl Into<VarType>);
    StoreSGPR(var_type: impl Into<VarType>);
    Multiply(scale_a: ScaleMode, scale_b: ScaleMode);
}
