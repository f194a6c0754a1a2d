//! The block, its kernels and their arguments.

use educe::Educe;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::{Mapping, Nullable, UnknownKeys, Value};

use crate::command::Command;
use crate::data_type::VarType;
use crate::expression::Expr;
use crate::graph::KernelGraph;
use crate::names::DataDirection;

/// The whole block, with graphs of type `G` and commands of type `C`.
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(block_items_in_flow, custom_document)]
#[non_exhaustive]
pub struct Metadata<G: Mapping = KernelGraph, C: Mapping = Command> {
    /// The version of the block's format.
    #[kgraph(rename = "amdhsa.version")]
    #[educe(Default = [1, 2])]
    pub version: [i32; 2],
    /// The kernels. rocRoller writes one.
    #[kgraph(rename = "amdhsa.kernels")]
    pub kernels: Vec<Kernel<G, C>>,
    /// The target, such as `amdgcn-amd-amdhsa--gfx90a`.
    #[kgraph(rename = "amdhsa.target")]
    pub target: Option<String>,
    /// The id, argument sizes and format of each call of `printf`.
    #[kgraph(rename = "amdhsa.printf")]
    pub printf: Option<Vec<String>>,
    /// Tensile's parameters for a custom kernel.
    #[kgraph(rename = "custom.config")]
    pub custom_config: Option<Value>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// One kernel.
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default(bound(false)))]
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
    #[educe(Default = Some(0))]
    pub agpr_count: Option<i32>,
    /// The most threads in a workgroup.
    #[kgraph(rename = ".max_flat_workgroup_size")]
    pub max_flat_workgroup_size: i32,
    /// The threads of a workgroup on each axis.
    #[kgraph(rename = ".workgroup_size")]
    #[educe(Default = Some([1; 3]))]
    pub workgroup_size: Option<[u32; 3]>,
    /// How many axes the launch has.
    #[kgraph(rename = ".kernel_dimensions")]
    #[educe(Default = Some(1))]
    pub kernel_dimensions: Option<i32>,
    /// The threads of a wavefront.
    #[kgraph(rename = ".wavefront_size")]
    pub wavefront_size: i32,
    /// The threads of the launch on each axis.
    #[kgraph(rename = ".workitem_count")]
    #[educe(Default = Some(Default::default()))]
    pub workitem_count: Option<[Expr; 3]>,
    /// The bytes of LDS that are added at launch.
    #[kgraph(rename = ".dynamic_sharedmemory_bytes")]
    #[educe(Default = Some(Expr::default()))]
    pub dynamic_shared_memory_bytes: Option<Expr>,
    /// Its arguments.
    #[kgraph(rename = ".args")]
    #[educe(Default = Some(Vec::new()))]
    pub arguments: Option<Vec<Argument>>,
    /// Its graph, which rocRoller writes if `ROCROLLER_SERIALIZE_KERNEL_GRAPH` is set.
    #[kgraph(rename = ".kernel_graph")]
    pub graph: Option<Nullable<G>>,
    /// rocRoller's own drawing of the graph.
    #[kgraph(rename = ".kernel_graph_dot")]
    pub graph_dot: Option<String>,
    /// The command that it was made from.
    #[kgraph(rename = ".command")]
    #[educe(Default = Some(Nullable(None)))]
    pub command: Option<Nullable<C>>,
    /// Its source language, such as `OpenCL C`.
    #[kgraph(rename = ".language")]
    pub language: Option<String>,
    /// The major and minor version of that language.
    #[kgraph(rename = ".language_version")]
    pub language_version: Option<[u32; 2]>,
    /// The workgroup size that a launch must have, unless it is all 0.
    #[kgraph(rename = ".reqd_workgroup_size")]
    pub required_workgroup_size: Option<[u32; 3]>,
    /// The workgroup size that a launch is likely to have.
    #[kgraph(rename = ".workgroup_size_hint")]
    pub workgroup_size_hint: Option<[u32; 3]>,
    /// The type that it mostly computes in.
    #[kgraph(rename = ".vec_type_hint")]
    pub vec_type_hint: Option<String>,
    /// The symbol through which another kernel launches it.
    #[kgraph(rename = ".device_enqueue_symbol")]
    pub device_enqueue_symbol: Option<String>,
    /// How many stores spill a scalar register.
    #[kgraph(rename = ".sgpr_spill_count")]
    pub sgpr_spill_count: Option<u32>,
    /// How many stores spill a vector register.
    #[kgraph(rename = ".vgpr_spill_count")]
    pub vgpr_spill_count: Option<u32>,
    /// `normal`, `init` or `fini`.
    #[kgraph(rename = ".kind")]
    pub kind: Option<String>,
    /// The most workgroups of a launch along x, as LLVM writes the key.
    #[kgraph(rename = ".max_num_workgroups_x")]
    pub max_num_workgroups_x: Option<u32>,
    /// The most workgroups of a launch along y, as LLVM writes the key.
    #[kgraph(rename = ".max_num_workgroups_y")]
    pub max_num_workgroups_y: Option<u32>,
    /// The most workgroups of a launch along z, as LLVM writes the key.
    #[kgraph(rename = ".max_num_workgroups_z")]
    pub max_num_workgroups_z: Option<u32>,
    /// The most workgroups of a launch along x, as LLVM's manual spells the key.
    #[kgraph(rename = ".max_num_work_groups_x")]
    pub max_num_work_groups_x: Option<u32>,
    /// The most workgroups of a launch along y, as LLVM's manual spells the key.
    #[kgraph(rename = ".max_num_work_groups_y")]
    pub max_num_work_groups_y: Option<u32>,
    /// The most workgroups of a launch along z, as LLVM's manual spells the key.
    #[kgraph(rename = ".max_num_work_groups_z")]
    pub max_num_work_groups_z: Option<u32>,
    /// Whether its stack's size is known only at run time.
    #[kgraph(rename = ".uses_dynamic_stack", with = BoolOrInteger)]
    pub uses_dynamic_stack: Option<bool>,
    /// Whether it runs in WGP mode: a boolean in LLVM's manual, and 0 or 1 in its output.
    #[kgraph(rename = ".workgroup_processor_mode")]
    pub workgroup_processor_mode: Option<Value>,
    /// 1 if the launch must be a multiple of the workgroup's size.
    #[kgraph(rename = ".uniform_work_group_size")]
    pub uniform_work_group_size: Option<u32>,
    /// The workgroups of a cluster on each axis.
    #[kgraph(rename = ".cluster_dims")]
    pub cluster_dims: Option<[u32; 3]>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// An argument of a kernel.
#[derive(Debug, Clone, PartialEq, Mapping, Educe)]
#[educe(Default)]
#[kgraph(rename = "KernelMetadataArgument")]
#[non_exhaustive]
pub struct Argument {
    /// Its name.
    #[kgraph(rename = ".name")]
    #[educe(Default = Some(String::new()))]
    pub name: Option<String>,
    /// Its size in bytes.
    #[kgraph(rename = ".size")]
    pub size: i32,
    /// Its offset among the arguments, in bytes.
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
    #[educe(Default = "by_value")]
    pub value_kind: String,
    /// Its type in the source language.
    #[kgraph(rename = ".type_name")]
    pub type_name: Option<String>,
    /// Its scalar type, which LLVM ignores.
    #[kgraph(rename = ".value_type")]
    pub value_type: Option<String>,
    /// For a pointer to dynamic LDS, the alignment of what it points to.
    #[kgraph(rename = ".pointee_align")]
    pub pointee_align: Option<u32>,
    /// For an image or a pipe, the access that was declared.
    #[kgraph(rename = ".access")]
    pub access: Option<DataDirection>,
    /// Whether it is declared `const`.
    #[kgraph(rename = ".is_const", with = BoolOrInteger)]
    pub is_const: Option<bool>,
    /// Whether it is declared `restrict`.
    #[kgraph(rename = ".is_restrict", with = BoolOrInteger)]
    pub is_restrict: Option<bool>,
    /// Whether it is declared `volatile`.
    #[kgraph(rename = ".is_volatile", with = BoolOrInteger)]
    pub is_volatile: Option<bool>,
    /// Whether it is declared `pipe`.
    #[kgraph(rename = ".is_pipe", with = BoolOrInteger)]
    pub is_pipe: Option<bool>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// A kernel's graph or command, unless its key is absent or null.
pub(super) fn present<T>(part: &Option<Nullable<T>>) -> Option<&T> {
    part.as_ref()?.0.as_ref()
}
