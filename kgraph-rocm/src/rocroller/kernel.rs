//! The `.amdgpu_metadata` block of an assembly file (upstream: `AssemblyKernel`).
//!
//! Keys that only rocRoller writes are optional, so other compilers' blocks are read too.

use kgraph_core::{Mapping, Nullable, UnknownKeys};

use super::{Command, DataDirection, Expr, KernelGraph, VarType};

/// The whole block, with graphs of type `G` and commands of type `C`.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(block_items_in_flow)]
#[non_exhaustive]
pub struct Metadata<G: Mapping = KernelGraph, C: Mapping = Command> {
    /// The version of the block's format.
    #[kgraph(rename = "amdhsa.version")]
    pub version: [i32; 2],
    /// The kernels. rocRoller writes one.
    #[kgraph(rename = "amdhsa.kernels")]
    pub kernels: Vec<Kernel<G, C>>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// One kernel.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Kernel<G: Mapping = KernelGraph, C: Mapping = Command> {
    /// Its name.
    #[kgraph(rename = ".name")]
    pub name: String,
    /// The symbol of its descriptor.
    #[kgraph(rename = ".symbol")]
    pub symbol: String,
    /// The bytes of its arguments.
    #[kgraph(rename = ".kernarg_segment_size")]
    pub kernarg_segment_size: i32,
    /// The bytes of LDS that a workgroup needs.
    #[kgraph(rename = ".group_segment_fixed_size")]
    pub group_segment_fixed_size: i32,
    /// The bytes of private memory that a thread needs.
    #[kgraph(rename = ".private_segment_fixed_size")]
    pub private_segment_fixed_size: i32,
    /// The alignment of its arguments.
    #[kgraph(rename = ".kernarg_segment_align")]
    pub kernarg_segment_align: i32,
    /// How many scalar registers it uses.
    #[kgraph(rename = ".sgpr_count")]
    pub sgpr_count: i32,
    /// How many vector registers it uses.
    #[kgraph(rename = ".vgpr_count")]
    pub vgpr_count: i32,
    /// How many accumulator registers it uses.
    #[kgraph(rename = ".agpr_count")]
    pub agpr_count: Option<i32>,
    /// The most threads in a workgroup.
    #[kgraph(rename = ".max_flat_workgroup_size")]
    pub max_flat_workgroup_size: i32,
    /// The threads of a workgroup on each axis.
    #[kgraph(rename = ".workgroup_size")]
    pub workgroup_size: Option<[u32; 3]>,
    /// How many axes the launch has.
    #[kgraph(rename = ".kernel_dimensions")]
    pub kernel_dimensions: Option<i32>,
    /// The threads of a wavefront.
    #[kgraph(rename = ".wavefront_size")]
    pub wavefront_size: i32,
    /// The threads of the launch on each axis.
    #[kgraph(rename = ".workitem_count")]
    pub workitem_count: Option<[Expr; 3]>,
    /// The bytes of LDS that are added at launch.
    #[kgraph(rename = ".dynamic_sharedmemory_bytes")]
    pub dynamic_shared_memory_bytes: Option<Expr>,
    /// Its arguments.
    #[kgraph(rename = ".args")]
    pub arguments: Option<Vec<Argument>>,
    /// Its graph, which rocRoller writes if `ROCROLLER_SERIALIZE_KERNEL_GRAPH` is set.
    #[kgraph(rename = ".kernel_graph")]
    pub graph: Option<Nullable<G>>,
    /// rocRoller's own drawing of the graph.
    #[kgraph(rename = ".kernel_graph_dot")]
    pub graph_dot: Option<String>,
    /// The command that it was made from.
    #[kgraph(rename = ".command")]
    pub command: Option<Nullable<C>>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// An argument of a kernel.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename = "KernelMetadataArgument")]
#[non_exhaustive]
pub struct Argument {
    /// Its name.
    #[kgraph(rename = ".name")]
    pub name: Option<String>,
    /// Its size in bytes.
    #[kgraph(rename = ".size")]
    pub size: i32,
    /// Its place among the arguments, in bytes.
    #[kgraph(rename = ".offset")]
    pub offset: i32,
    /// How the host works it out.
    #[kgraph(rename = ".expression")]
    pub expression: Option<Expr>,
    /// Its type.
    #[kgraph(rename = ".variableType")]
    pub variable_type: Option<VarType>,
    /// For a pointer, the memory that it points to: `global`.
    #[kgraph(rename = ".address_space")]
    pub address_space: Option<String>,
    /// For a pointer, what the kernel does with that memory.
    #[kgraph(rename = ".actual_access")]
    pub actual_access: Option<DataDirection>,
    /// `global_buffer` for a pointer, and `by_value` for a value.
    #[kgraph(rename = ".value_kind")]
    pub value_kind: String,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}
