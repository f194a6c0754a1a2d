//! The tests of a problem that keep a kernel within its registers' and buffers' limits.

use kgraph_core::ShortArray;

use super::LoadLimits;
use super::min_k::MinK;
use crate::gemm::{BiasSource, Gemm, Size, product};
use crate::library::trial::{Relation, Trial, Verdict};

/// A buffer instruction has 32 bits for its offset.
pub(super) fn offset(trial: &mut Trial, name: &str, stride: u64, bytes: u64) -> Verdict {
    let otherwise =
        format_args!("{name} = {stride} makes an offset of {bytes} bytes, past 32 bits");
    trial.require(bytes < 1 << 32, otherwise)
}

pub(super) fn load_offsets(trial: &mut Trial, limits: &LoadLimits) -> Verdict {
    let Gemm { lda, ldb, a, b, .. } = trial.gemm;
    let in_a = lda.wrapping_mul(limits.depth_or_tile_0).wrapping_add(limits.shift_ptr_elem_a);
    let in_b = ldb.wrapping_mul(limits.depth_or_tile_1).wrapping_add(limits.shift_ptr_elem_b);
    let verdict_a = offset(trial, "lda", *lda, product([in_a, a.bytes()]));
    let verdict_b = offset(trial, "ldb", *ldb, product([in_b, b.bytes()]));
    verdict_a.min(verdict_b)
}

pub(super) fn enough_to_split(trial: &mut Trial, least: &MinK) -> Verdict {
    let least = match least {
        MinK::Classic(least) => *least,
        MinK::Lite(pair) => {
            let [each, own_split] = pair.into_padded();
            match (trial.gemm.options.split_k, own_split) {
                (Some(1), _) | (None, 1) => 0,
                (Some(split), _) => product([each as u64, split]),
                // In 2026, -1 leaves the split to the library.
                (None, ..=-1) => return trial.assume(true),
                (None, split) => product([each as u64, split as u64]),
            }
        }
    };
    trial.compare(trial.gemm.size(Gemm::K), Relation::AtLeast, least)
}

pub(super) fn workspace(trial: &mut Trial, value: &ShortArray<i32, 3>) -> Verdict {
    const MOST_FOR_A_SPLIT: u64 = 128 << 20;
    let gemm = trial.gemm;
    if let [per_element] = value[..] {
        return trial.workspace(product([gemm.outputs(), per_element as u64]));
    }
    let [per_element, per_bias, own_split] = value.into_padded();
    let split = gemm.options.split_k.unwrap_or(own_split.max(0) as u64);
    let copies = if split > 1 { split } else { 0 };
    let per_output = product([per_element as u64, copies]);
    let partial_sums = product([gemm.outputs(), per_output]);
    if partial_sums > MOST_FOR_A_SPLIT {
        let otherwise = format_args!("its split of K needs {partial_sums} bytes, past 128 MiB");
        return trial.require(false, otherwise);
    }
    let has_bias_gradient = gemm.options.gradient && gemm.options.bias.is_some();
    let for_bias = match gemm.options.bias_source {
        _ if !has_bias_gradient => 0,
        BiasSource::A => product([gemm.m, per_bias as u64, copies]),
        BiasSource::B => product([gemm.n, per_bias as u64, copies]),
        BiasSource::D if per_output == 0 => product([gemm.outputs(), gemm.compute.bytes()]),
        BiasSource::D => 0,
    };
    trial.workspace(partial_sums.wrapping_add(for_bias))
}

pub(super) fn synchronizer(trial: &mut Trial, value: &[i32]) -> Verdict {
    const SLOTS: u64 = 40960;
    // The form of 2026 has a sixth number.
    let &[rows, columns, first, second, threads] = value else {
        return trial.assume(true);
    };
    let tiles = |size: u64, tile: i32| (size as f32 / tile as f32).ceil() as u64;
    let tiles = product([tiles(trial.gemm.m, rows), tiles(trial.gemm.n, columns)]);
    let needed = product([tiles, first as u64, second as u64, threads as u64 / 64]);
    let otherwise = format_args!("it needs {needed} slots of the synchronizer's {SLOTS}");
    trial.require(needed <= SLOTS, otherwise)
}

pub(super) fn chiplets(trial: &mut Trial, value: &ShortArray<i32, 2>) -> Verdict {
    let [chiplets, group] = value.into_padded();
    // In 2026, -1 leaves the mapping to the library.
    let Ok(chiplets) = u64::try_from(chiplets) else { return trial.assume(true) };
    if !chiplets.is_power_of_two() {
        return trial.require(false, format_args!("{chiplets} chiplets are not a power of two"));
    }
    let group = match group {
        -1 => Size { name: "cus", value: trial.gemm.cus },
        _ => Size { name: "the group of workgroups", value: group as u64 },
    };
    trial.compare(Some(group), Relation::Multiple, chiplets)
}
