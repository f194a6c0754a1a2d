//! The keys that the loader of one generation needs, and that the types leave optional.

use kgraph_core::{Finding, Path, Severity, Tally};
use kgraph_file::rules::MISSING_KEY;

use super::document::SolutionLibrary;
use super::solution::Solution;

/// A key that a loader needs.
struct Need {
    /// The part of a solution that has the key, unless the solution itself does.
    part: Option<&'static str>,
    key: &'static str,
    is_lacking: fn(&Solution) -> bool,
}

/// The keys that are needed of a solution and of its two large parts, each with its field.
macro_rules! needs {
    (
        solution: [$($key:literal $field:ident),* $(,)?],
        problem_type: [$($type_key:literal $type_field:ident),* $(,)?],
        size_mapping: [$($size_key:literal $size_field:ident),* $(,)?],
    ) => {
        &[
            $(Need { part: None, key: $key, is_lacking: |it| it.$field.is_none() },)*
            $(Need {
                part: Some("problemType"),
                key: $type_key,
                is_lacking: |it| it.problem_type.$type_field.is_none(),
            },)*
            $(Need {
                part: Some("sizeMapping"),
                key: $size_key,
                is_lacking: |it| it.size_mapping.$size_field.is_none(),
            },)*
        ]
    };
}

const CLASSIC: &[Need] = needs! {
    solution: [],
    problem_type: [],
    size_mapping: [
        "persistentKernel" persistent_kernel,
        "persistentKernelAlongBatch" persistent_kernel_along_batch,
    ],
};

const LITE: &[Need] = needs! {
    solution: ["internalArgsSupport" internal_args_support],
    problem_type: ["transA" trans_a, "transB" trans_b, "computeType" compute_type],
    size_mapping: [
        "waveNum" wave_num,
        "grvwA" grvw_a,
        "grvwB" grvw_b,
        "gwvwC" gwvw_c,
        "gwvwD" gwvw_d,
        "staggerUMapping" stagger_u_mapping,
        "globalSplitUPGR" global_split_u_pgr,
        "workspaceSizePerElemBias" workspace_size_per_elem_bias,
        "matrixInstruction" matrix_instruction,
        "workGroupMappingXCC" work_group_mapping_xcc,
        "workGroupMappingXCCGroup" work_group_mapping_xcc_group,
        "globalSplitUCoalesced" global_split_u_coalesced,
        "globalSplitUWorkGroupMappingRoundRobin" global_split_u_work_group_mapping_round_robin,
    ],
};

const LITE_2024: &[Need] = needs! {
    solution: [],
    problem_type: ["computeInputType" compute_input_type],
    size_mapping: [],
};

const LITE_2026: &[Need] = needs! {
    solution: ["taskPredicate" task_predicate],
    problem_type: [
        "computeInputTypeA" compute_input_type_a,
        "computeInputTypeB" compute_input_type_b,
    ],
    size_mapping: [
        "CUOccupancy" cu_occupancy,
        "PrefetchGlobalRead" prefetch_global_read,
        "MathClocksUnrolledLoop" math_clocks_unrolled_loop,
        "nonTemporalA" non_temporal_a,
        "nonTemporalB" non_temporal_b,
        "NonTemporalD" non_temporal_d,
        "customMainLoopScheduling" custom_main_loop_scheduling,
        "WaveSeparateGlobalReadA" wave_separate_global_read_a,
        "WaveSeparateGlobalReadB" wave_separate_global_read_b,
        "UnrollLoopSwapGlobalReadOrder" unroll_loop_swap_global_read_order,
        "NumLoadsCoalescedA" num_loads_coalesced_a,
        "NumLoadsCoalescedB" num_loads_coalesced_b,
        "VectorWidthA" vector_width_a,
        "VectorWidthB" vector_width_b,
        "LocalSplitU" local_split_u,
        "synchronizerSizePerWG" synchronizer_size_per_wg,
        "DirectToVgprA" direct_to_vgpr_a,
        "DirectToVgprB" direct_to_vgpr_b,
        "DirectToLdsA" direct_to_lds_a,
        "DirectToLdsB" direct_to_lds_b,
        "WaveGroup" wave_group,
    ],
};

const ARGUMENTS_2026: &[Need] = &[Need {
    part: Some("internalArgsSupport"),
    key: "useSFC",
    is_lacking: |it| it.internal_args_support.as_ref().is_some_and(|it| it.use_sfc.is_none()),
}];

/// No key names the generation. A `taskPredicate` does not tell, since ROCm 7.1 and 7.2 have one
/// beside the keys of 2024, but a compute input type for each of A and B does.
fn generation(solution: &Solution) -> (&'static str, &'static [&'static [Need]]) {
    let types = &solution.problem_type;
    if solution.kernel_name.is_none() {
        ("classic Tensile", &[CLASSIC])
    } else if types.compute_input_type_a.is_some() || types.compute_input_type_b.is_some() {
        ("TensileLite of 2026", &[LITE, LITE_2026, ARGUMENTS_2026])
    } else {
        ("TensileLite of 2024", &[LITE, LITE_2024])
    }
}

/// One finding for each key. They are warnings, since a file may be from between generations.
pub(crate) fn missing_keys(library: &SolutionLibrary) -> Vec<Finding> {
    let mut tally = Tally::default();
    for (index, solution) in library.solutions().iter().enumerate() {
        let (name, needs) = generation(solution);
        for &Need { part, key, is_lacking } in needs.iter().copied().flatten() {
            if !is_lacking(solution) {
                continue;
            }
            tally.add((name, key), |_| {
                let mut path = Path::new("solutions").join(index);
                path.0.extend(part.map(Into::into));
                let message = format!("missing key `{key}`, which {name} needs");
                MISSING_KEY.at(path, message).with_severity(Severity::Warning)
            });
        }
    }
    tally.into_findings()
}
