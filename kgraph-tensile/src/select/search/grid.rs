//! The distance `GridBased`. A *cell* is a run of entries with the same M and N.

use std::ops::Range;

use indexmap::IndexMap;

use super::sizes::{Hit, Lookup, Winner};
use crate::gemm::Flavor;
use crate::library::{Solution, SolutionIndex};
use crate::names::Distance;
use crate::select::error::Error;

/// The sizes that a grid is searched for.
#[derive(Clone, Copy)]
pub(super) struct GridPoint {
    m: i64,
    n: i64,
    k: i64,
    /// Whether keys are M, N, batch and K. Otherwise K is their third number, whatever that is.
    has_batch: bool,
}

impl GridPoint {
    /// The lower, the better. Within a cell, it goes by K and the batch.
    pub(super) fn score(self, key: &[i64]) -> f64 {
        /// Past this size, a cell is rated by its distance, and not by the share of it that is used.
        const LARGE: f64 = 32768.0;
        let m = self.m as f64;
        let n = self.n as f64;
        let cell_m = key[0] as f64;
        let cell_n = key[1] as f64;
        let along_m = if m > LARGE { 1.0 } else { (m / cell_m).ceil() };
        let along_n = if n > LARGE { 1.0 } else { (n / cell_n).ceil() };
        let base = if m <= LARGE && n <= LARGE {
            let used = m * n / (along_m * cell_m * along_n * cell_n);
            100.0 * along_m * along_n / used.powi(2)
        } else {
            10000.0 * along_m * along_n * ((m - cell_m).powi(2) + (n - cell_n).powi(2)).sqrt()
        };
        let gap = |own: i64, asked: i64| {
            (own as f64 - asked as f64).abs() / (own as f64 + 8.0 * asked as f64)
        };
        if self.has_batch {
            base.round() + gap(key[3], self.k) + gap(key[2], 1)
        } else {
            base.round() + gap(key[2], self.k)
        }
    }
}

impl<'a> Lookup<'a, '_> {
    pub(super) fn grid_point(&self) -> GridPoint {
        match (self.tree.flavor, &self.asked[..]) {
            // TensileLite folds the batch into the greater of M and N.
            (Flavor::Lite, &[m, n, batch, k, ..]) if m > n => {
                GridPoint { m: m.saturating_mul(batch), n, k, has_batch: true }
            }
            (Flavor::Lite, &[m, n, batch, k, ..]) => {
                GridPoint { m, n: n.saturating_mul(batch), k, has_batch: true }
            }
            (_, key) => GridPoint { m: key[0], n: key[1], k: key[2], has_batch: false },
        }
    }

    /// The M and N that a grid is searched for, if they are not the problem's own.
    pub(super) fn folded(&self) -> Option<[i64; 2]> {
        if self.table.distance != Distance::GridBased {
            return None;
        }
        let GridPoint { m, n, .. } = self.grid_point();
        ([m, n] != self.asked[..2]).then_some([m, n])
    }

    pub(super) fn on_grid(&mut self) -> Winner<'a> {
        let mut cell = 0..0;
        while cell.end < self.table.len() {
            cell = self.next_cell(cell.end);
            if let Some(hit) = self.winner_of(cell.clone())? {
                return Ok(Some(hit));
            }
        }
        // Upstream walks back from the last cell, which is near the table's end, not the problem.
        self.first_of((0..cell.start).rev())
    }

    /// The winners of the cells in a triangle that starts at the problem: so many cells of the
    /// first M, one fewer of the next, and so on.
    pub(super) fn top_of_grid(&mut self, wanted: usize) -> Result<Vec<&'a Solution>, Error> {
        let length = self.table.len();
        let mut list = IndexMap::new();
        // No triangle needs to be wider than the table is long.
        let mut width =
            (1..=length).find(|width| width * (width + 1) / 2 >= wanted).unwrap_or(length);
        let mut count = 0;
        let mut cell = 0..0;
        while list.len() < wanted && cell.end < length {
            let mut start = cell.end;
            if count == width && width > 1 {
                width -= 1;
                count = 0;
                start = self.end_of_m(cell.start);
            }
            if start == length {
                cell = length..length;
                break;
            }
            count += 1;
            cell = self.next_cell(start);
            let winner = self.winner_of(cell.clone())?;
            self.add_to(&mut list, winner)?;
        }
        for position in (0..cell.start).rev() {
            if list.len() == wanted {
                break;
            }
            let hit = self.try_entry(position)?;
            self.add_to(&mut list, hit)?;
        }
        Ok(list.into_values().collect())
    }

    fn add_to(
        &mut self,
        list: &mut IndexMap<SolutionIndex, &'a Solution>,
        hit: Option<Hit<'a>>,
    ) -> Result<(), Error> {
        if let Some(hit) = hit
            && list.insert(hit.solution.index, hit.solution).is_none()
        {
            self.note_twins(hit.position)?;
        }
        Ok(())
    }

    /// The least M and then the least N that are large enough, or else the last, from `start` on.
    fn next_cell(&self, start: usize) -> Range<usize> {
        let table = self.table;
        let point = self.grid_point();
        let m = point.m.min(table.key(table.len() - 1)[0]);
        let first = table.seek(start..table.len(), |key| key[0] < m);
        let end_of_m = self.end_of_m(first);
        let n = point.n.min(table.key(end_of_m - 1)[1]);
        let first = table.seek(first..end_of_m, |key| key[1] < n);
        let n = table.key(first)[1];
        first..table.seek(first..end_of_m, |key| key[1] <= n)
    }

    /// The position after the last entry that has the M of this one.
    fn end_of_m(&self, position: usize) -> usize {
        let m = self.table.key(position)[0];
        self.table.seek(position..self.table.len(), |key| key[0] <= m)
    }

    /// The entry of least score that yields. A tie goes to the earliest, and not to the fastest.
    fn winner_of(&mut self, cell: Range<usize>) -> Winner<'a> {
        let point = self.grid_point();
        let mut ranked: Vec<_> =
            cell.map(|position| (point.score(self.table.key(position)), position)).collect();
        ranked.retain(|(score, _)| *score < f64::MAX);
        ranked.sort_by(|(left, _), (right, _)| left.total_cmp(right));
        self.first_of(ranked.into_iter().map(|(_, position)| position))
    }
}
