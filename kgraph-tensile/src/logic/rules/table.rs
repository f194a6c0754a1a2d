//! The faults of the table of sizes.

use foldhash::{HashMap, HashMapExt};
use kgraph_core::text::abridged;
use kgraph_core::{Path, ValueExt};

use super::checker::{Checker, is_model};
use super::entries::{MISSING_TABLE, REPEATED_SIZE, SHORT_SIZE, SIZE_RANGE, SPEED};
use crate::library::rules::entries::UNREFERENCED_SOLUTION;
use crate::logic::contents::{GEMM_INDICES, LEADING_DIMENSIONS, LibraryType};
use crate::logic::generation::Generation;
use crate::logic::row::Row;

/// The bound of a range that has none.
const UNBOUNDED: i64 = -1;

impl Checker<'_> {
    pub(super) fn table(&mut self) {
        let file = self.file;
        let library_type = file.library_type();
        if file.offers_all_solutions() {
            return;
        }
        let path = file.path_of("ExactLogic");
        let is_needed =
            !is_model(&library_type) && !matches!(library_type, LibraryType::Unknown(_));
        if is_needed && file.table.get().is_none() {
            let message = format!("the library type `{library_type}` needs a table of sizes");
            self.report.error(&MISSING_TABLE, path.clone(), message);
        }
        self.rows(&path);
        if self.generation != Generation::Classic {
            self.repeated_sizes(&path);
        }
        self.unused_solutions();
    }

    fn rows(&mut self, table: &Path) {
        let file = self.file;
        let least = file.index_order.get().map_or(0, Vec::len);
        let bounds = (file.library_type() == LibraryType::Range).then(|| file.size_length());
        for (index, row) in file.rows().iter().enumerate() {
            if let Some(bounds) = bounds {
                self.ranges(row, bounds, || table.join(index).join(0));
            } else if row.sizes.len() < least {
                let message = format!(
                    "this row has {} sizes, and the index order has {least}",
                    row.sizes.len()
                );
                self.report.error(&SHORT_SIZE, table.join(index).join(0), message);
            }
            self.reference(row.choice.solution, || table.join(index).join(1).join(0));
            if row.choice.speed.as_number().is_none() {
                let speed = abridged(&row.choice.speed.to_string());
                let message = format!("the speed `{speed}` is not a number");
                self.report.error(&SPEED, table.join(index).join(1).join(1), message);
            }
        }
    }

    fn ranges(&mut self, row: &Row, bounds: usize, path: impl Fn() -> Path) {
        if row.sizes.len() != bounds {
            let message = format!(
                "this row has {} numbers, not {bounds}: a lower and an upper bound for each size",
                row.sizes.len()
            );
            return self.report.error(&SIZE_RANGE, path(), message);
        }
        for (axis, &[lower, upper]) in row.sizes.as_chunks().0.iter().enumerate() {
            if upper != UNBOUNDED && upper < lower.max(0) {
                let message = format!("no size is in the range from {lower} to {upper}");
                self.report.error(&SIZE_RANGE, path().join(2 * axis), message);
            }
        }
    }

    fn repeated_sizes(&mut self, table: &Path) {
        let file = self.file;
        let size_length = file.size_length();
        let has_batch = size_length != GEMM_INDICES
            || matches!(
                file.library_type(),
                LibraryType::Equality | LibraryType::GridBased | LibraryType::Unknown(_)
            );
        let mut firsts = HashMap::with_capacity(file.rows().len());
        for (index, row) in file.rows().iter().enumerate() {
            let (size, rest) = row.sizes.split_at(size_length.min(row.sizes.len()));
            // Real files have rows that differ only in what follows the leading dimensions.
            let extra = rest.get(LEADING_DIMENSIONS..).unwrap_or_default();
            let key = match size {
                [m_and_n @ .., _batch, k] if !has_batch => (m_and_n, Some(k), extra),
                _ => (size, None, extra),
            };
            let first = *firsts.entry(key).or_insert(index);
            if first == index {
                continue;
            }
            self.report.warn(&REPEATED_SIZE, || {
                let earlier = &file.rows()[first].sizes;
                let shown = abridged(&format!("{size:?}"));
                let message = if *earlier == row.sizes {
                    format!("row {first} has the size {shown} too")
                } else if earlier.starts_with(size) {
                    format!("row {first} has the size {shown} too; leading dimensions do not count")
                } else {
                    let library_type = file.library_type();
                    format!("row {first} has this M, N and K too; under `{library_type}` the batch does not count")
                };
                (table.join(index).join(0), message)
            });
        }
    }

    fn unused_solutions(&mut self) {
        let file = self.file;
        // The rule is about files that go by their table alone.
        if file.range_logic.get().is_some() || file.tile_selection_indices.get().is_some() {
            return;
        }
        for index in file.unused_solutions() {
            self.report.warn(&UNREFERENCED_SOLUTION, || {
                let message = format!("no row names the solution at position {index}");
                (file.path_of("Solutions").join(index), message)
            });
        }
    }
}
