//! `GranularitySelection`: an exact entry, or else the solution whose tiles fill the GPU best.

use kgraph_core::NumberExt;

use super::state::{Found, Search};
use crate::gemm::Gemm;
use crate::library::Solution;
use crate::library::property::granularity;
use crate::library::rules::entries::EXACT_OUTSIDE_INDICES;
use crate::library::trial::Asker;
use crate::names::Distance;
use crate::select::answer::{Action, Entry};
use crate::select::error::Error;
use crate::select::tree::{Granularity, Tree};

impl<'a> Search<'a> {
    pub(super) fn by_granularity(
        &mut self,
        tree: &'a Tree,
        node: &'a Granularity,
    ) -> Result<(), Error> {
        let found = self.exact_entry(tree, node)?.or_else(|| self.highest_score(tree, node));
        self.last_step(|| Action::Granularity { candidates: node.candidates.len() }, found)
    }

    fn exact_entry(&mut self, tree: &'a Tree, node: &'a Granularity) -> Found<'a> {
        let key = [self.gemm.m, self.gemm.n, self.gemm.batch, self.gemm.k];
        let Some(exact) = node.exact.iter().find(|exact| exact.key == key) else { return Ok(None) };
        let mut candidates = node.candidates.iter().map(|&slot| tree.solution(slot));
        let Some(solution) = candidates.find(|solution| solution.index == exact.value) else {
            let message = format!(
                "the exact entry for {key:?} names solution {}, which is not among its \
                 `indices`; upstream throws an exception",
                exact.value
            );
            return Err(Error::fault(&tree.path, &EXACT_OUTSIDE_INDICES, message));
        };
        let found = self.fitting(solution);
        if let Some(trace) = self.open_trace() {
            let key = key.map(|size| size as i64).to_vec();
            let entry = Some(Entry {
                names: vec!["M", "N", "batch", "K"],
                asked: key.clone(),
                key,
                exact: true,
                folded: None,
                measure: Distance::Equality,
                distance: None,
                speed: None,
            });
            match found {
                Some(_) => trace.entry = entry,
                None => self.record_passed_over(Some(solution), Asker::Search, entry),
            }
        }
        Ok(found)
    }

    /// A tie goes to the lowest index.
    fn highest_score(&mut self, tree: &'a Tree, node: &'a Granularity) -> Option<&'a Solution> {
        let solutions = node.candidates.iter().map(|&slot| tree.solution(slot));
        let mut ranked: Vec<_> = solutions.map(|it| (score(it, self.gemm), it)).collect();
        ranked.retain(|(score, _)| *score > 0.0);
        ranked.sort_by(|(left, _), (right, _)| right.total_cmp(left));
        for (_, solution) in ranked {
            if self.fitting(solution).is_some() {
                return Some(solution);
            }
            self.record_passed_over(Some(solution), Asker::Search, None);
        }
        None
    }
}

/// A solution's ideal speed, less what it loses to tiles and compute units that are partly idle.
fn score(solution: &Solution, gemm: &Gemm) -> f64 {
    let mapping = &solution.size_mapping;
    let mut m = gemm.m as f64;
    let mut n = gemm.n as f64;
    let mut batch = gemm.batch as f64;
    if mapping.pack_batch_dims() & 1 != 0 {
        m *= std::mem::replace(&mut batch, 1.0);
    }
    if mapping.pack_batch_dims() & 2 != 0 {
        n *= std::mem::replace(&mut batch, 1.0);
    }
    let [rows, columns, _] = mapping.macro_tile.into_padded().map(|size| size as f64);
    let [x, y, z] = mapping.work_group.into_padded().map(|size| size as f64);
    let tiles = batch * (m / rows).ceil() * (n / columns).ceil();
    let load = tiles / (gemm.cus as f64 / mapping.global_split_u as f64 / z);
    let waves = ((load + 1.0).floor() * x * y * z / 256.0).min(1.0);
    let used = |units: f64| f64::from(granularity(units as f32));
    ideal_speed(solution, gemm.k) * (used(m / rows) * used(n / columns) * used(load) * waves)
}

/// The speed that was measured at the nearest K, or at the smaller of two that are as near.
fn ideal_speed(solution: &Solution, k: u64) -> f64 {
    let speeds = solution.ideals.iter().flatten().map(|(key, speed)| {
        // Some files have these keys as strings.
        let own_k = key.as_i64().or_else(|| key.as_str()?.parse().ok()).unwrap_or(0);
        (own_k, speed.to_f64())
    });
    let nearest = speeds.min_by_key(|&(own_k, _)| (own_k.abs_diff(k as i64), own_k));
    nearest.map_or(0.0, |(_, speed)| speed)
}
