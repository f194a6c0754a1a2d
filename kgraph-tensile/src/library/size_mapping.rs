//! How a solution divides a problem (upstream: `ContractionSolution::SizeMapping`).

use kgraph_core::{Mapping, ShortArray, UnknownKeys, defaults};

use crate::names::{TileProcessingStrategy, WorkAssignment};

/// How a solution divides a problem. U is the summed axis, K.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SizeMapping {
    /// A workgroup's threads.
    pub work_group: ShortArray<u64, 3>,
    /// A thread's tile.
    pub thread_tile: ShortArray<u64, 3>,
    /// A workgroup's tile.
    pub macro_tile: ShortArray<u64, 3>,
    /// How many starting points along U the workgroups spread over.
    pub stagger_u: u64,
    /// How much of U one iteration takes.
    pub depth_u: u64,
    /// How many workgroups share U; in 2026, -1 is automatic.
    pub global_split_u: i64,
    /// The distance between starting points, as a shift.
    pub stagger_stride_shift: u64,
    /// The order in which workgroups take tiles.
    pub work_group_mapping: i32,
    /// Whether it is compiled from source, rather than assembly.
    pub source_kernel: bool,
    /// How partial sums are gathered.
    pub global_accumulation: i32,
    /// Workspace bytes for each element of C.
    pub workspace_size_per_elem_c: u64,
    /// Whether batch axes are packed with free ones.
    pub pack_batch_dims: Option<u64>,
    /// Whether summed axes are packed together.
    pub pack_summation_dims: Option<i32>,
    /// The method of dividing by multiplication.
    pub magic_div_alg: Option<i32>,
    /// The Stream-K variant.
    pub stream_k: Option<i32>,
    /// Whether Stream-K sums with atomics.
    pub stream_k_atomic: Option<i32>,
    /// Persistent workgroups for each compute unit.
    pub persistent_kernel: Option<i32>,
    /// Whether they persist across the batch.
    pub persistent_kernel_along_batch: Option<bool>,
    /// Whether arguments are preloaded (classic).
    pub preload_kernargs: Option<i32>,
    /// A workgroup's wavefronts (TensileLite).
    pub wave_num: Option<u64>,
    /// The matrix instruction's M, N, K and blocks; empty for none (TensileLite).
    pub matrix_instruction: Option<ShortArray<i32, 4>>,
    /// The vector width of A's global reads (TensileLite).
    pub grvw_a: Option<u64>,
    /// The vector width of B's global reads (TensileLite).
    pub grvw_b: Option<u64>,
    /// The vector width for C (TensileLite).
    pub gwvw_c: Option<u64>,
    /// The vector width of D's global writes (TensileLite).
    pub gwvw_d: Option<u64>,
    /// Which workgroup index decides the starting point (TensileLite).
    pub stagger_u_mapping: Option<u64>,
    /// The prefetch of the kernel that gathers a global split (TensileLite).
    #[kgraph(rename = "globalSplitUPGR")]
    pub global_split_u_pgr: Option<u64>,
    /// Workspace bytes for each element of the bias (TensileLite).
    pub workspace_size_per_elem_bias: Option<u64>,
    /// How many chiplets workgroups are mapped over (TensileLite).
    #[kgraph(rename = "workGroupMappingXCC")]
    pub work_group_mapping_xcc: Option<i32>,
    /// How many workgroups that mapping takes at a time (TensileLite).
    #[kgraph(rename = "workGroupMappingXCCGroup")]
    pub work_group_mapping_xcc_group: Option<i32>,
    /// Whether a global split takes contiguous parts of U (TensileLite).
    pub global_split_u_coalesced: Option<bool>,
    /// Whether its workgroups are mapped in turn (TensileLite).
    pub global_split_u_work_group_mapping_round_robin: Option<bool>,
    /// Whether the activation is part of the kernel (TensileLite).
    pub activation_fused: Option<bool>,
    /// The hand-written kernel's name, if it is one (2024).
    #[kgraph(rename = "CustomKernelName")]
    pub custom_kernel_name: Option<String>,
    /// Workgroups for each compute unit (2026).
    #[kgraph(rename = "CUOccupancy")]
    pub cu_occupancy: Option<i32>,
    /// How many iterations ahead global memory is read (2026).
    #[kgraph(rename = "PrefetchGlobalRead")]
    pub prefetch_global_read: Option<i32>,
    /// The cycles of arithmetic in one iteration (2026).
    #[kgraph(rename = "MathClocksUnrolledLoop")]
    pub math_clocks_unrolled_loop: Option<i32>,
    /// The cache flags for A (2026).
    pub non_temporal_a: Option<i32>,
    /// The cache flags for B (2026).
    pub non_temporal_b: Option<i32>,
    /// The cache flags for D (2026).
    #[kgraph(rename = "NonTemporalD")]
    pub non_temporal_d: Option<i32>,
    /// Whether the main loop is scheduled by hand (2026).
    pub custom_main_loop_scheduling: Option<i32>,
    /// Whether wavefronts read A separately (2026).
    #[kgraph(rename = "WaveSeparateGlobalReadA")]
    pub wave_separate_global_read_a: Option<i32>,
    /// Whether wavefronts read B separately (2026).
    #[kgraph(rename = "WaveSeparateGlobalReadB")]
    pub wave_separate_global_read_b: Option<i32>,
    /// Whether reads of A and B alternate in order (2026).
    #[kgraph(rename = "UnrollLoopSwapGlobalReadOrder")]
    pub unroll_loop_swap_global_read_order: Option<i32>,
    /// Loads along A's contiguous axis (2026).
    #[kgraph(rename = "NumLoadsCoalescedA")]
    pub num_loads_coalesced_a: Option<i32>,
    /// Loads along B's contiguous axis (2026).
    #[kgraph(rename = "NumLoadsCoalescedB")]
    pub num_loads_coalesced_b: Option<i32>,
    /// The vector width for A (2026).
    #[kgraph(rename = "VectorWidthA")]
    pub vector_width_a: Option<i32>,
    /// The vector width for B (2026).
    #[kgraph(rename = "VectorWidthB")]
    pub vector_width_b: Option<i32>,
    /// How many parts of a workgroup share U (2026).
    #[kgraph(rename = "LocalSplitU")]
    pub local_split_u: Option<i32>,
    /// The synchronizer's size for each workgroup (2026).
    #[kgraph(rename = "synchronizerSizePerWG")]
    pub synchronizer_size_per_wg: Option<u64>,
    /// Whether A is loaded straight into registers (2026).
    #[kgraph(rename = "DirectToVgprA")]
    pub direct_to_vgpr_a: Option<bool>,
    /// Whether B is loaded straight into registers (2026).
    #[kgraph(rename = "DirectToVgprB")]
    pub direct_to_vgpr_b: Option<bool>,
    /// Whether A is loaded straight into LDS (2026).
    #[kgraph(rename = "DirectToLdsA")]
    pub direct_to_lds_a: Option<bool>,
    /// Whether B is loaded straight into LDS (2026).
    #[kgraph(rename = "DirectToLdsB")]
    pub direct_to_lds_b: Option<bool>,
    /// The arrangement of a workgroup's wavefronts (2026).
    #[kgraph(rename = "WaveGroup")]
    pub wave_group: Option<ShortArray<i32, 2>>,
    /// How tiles are divided; it supersedes `streamK` (2026).
    pub tile_processing_strategy: Option<TileProcessingStrategy>,
    /// How workgroups come by their work (2026).
    pub work_assignment: Option<WorkAssignment>,
    /// Whether Stream-K is held to whole tiles (2026).
    #[kgraph(rename = "streamKForceDPOnly")]
    pub stream_k_force_dp_only: Option<i32>,
    /// Whether the next tile is prefetched (2026).
    pub prefetch_across_persistent: Option<i32>,
    /// Whether the gathering of a global split is chosen at run time (2026).
    #[kgraph(rename = "adaptiveGemmGSUA")]
    pub adaptive_gemm_gsu_a: Option<i32>,
    /// Whether the cache flags are chosen at run time (2026).
    #[kgraph(rename = "adaptiveGemmNTAB")]
    pub adaptive_gemm_nt_ab: Option<i32>,
    /// The temporal hint for A (2026).
    pub temporal_hint_a: Option<i32>,
    /// The temporal hint for B (2026).
    pub temporal_hint_b: Option<i32>,
    /// The hardware's scheduling mode (2026).
    #[kgraph(rename = "ExpertSchedulingMode")]
    pub expert_scheduling_mode: Option<i32>,
    /// Whether the temporal hints apply (2026).
    pub has_temporal_hint: Option<bool>,
    /// Whether it is built from subtiles (2026).
    pub use_subtile_impl: Option<bool>,
    /// Whether the matrix instruction's operands are swapped (2026).
    #[kgraph(rename = "SourceSwap")]
    pub source_swap: Option<bool>,
    /// The workgroups of a cluster (2026).
    pub cluster_dim: Option<ShortArray<u64, 3>>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

defaults!(SizeMapping {
    pack_batch_dims: u64 = 0;
    stream_k, stream_k_atomic: i32 = 0;
});
