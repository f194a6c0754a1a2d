//! Matching the rows of two tables by their sizes.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use kgraph_core::Path;

use super::attributes::KernelChanges;
use super::side::{Side, distinct};
use super::{Difference, Served, SizeAction, SizeChange};
use crate::logic::identity::{Fingerprint, hash_by_value};
use crate::logic::row::{Position, Row};

/// A table of sizes in one of the files.
#[derive(Default)]
pub(crate) struct Table<'a> {
    pub(crate) rows: &'a [Row],
    /// How many of a row's first members are its size.
    pub(crate) size_length: usize,
    /// Where the rows are in their file.
    pub(crate) path: Path,
}

/// Two versions of a table. The one that a file lacks is empty.
pub(crate) struct TablePair<'a> {
    /// What to call it, if the files have several.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) old: Table<'a>,
    pub(crate) new: Table<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn solutions(&self) -> impl Iterator<Item = Position> {
        self.rows.iter().map(|row| row.choice.solution)
    }

    fn size(&self, index: usize) -> &'a [i64] {
        let sizes = &self.rows[index].sizes;
        &sizes[..self.size_length.min(sizes.len())]
    }

    fn indices_by_size(&self) -> Vec<usize> {
        (0..self.rows.len()).sorted_by_key(|&index| self.size(index)).collect()
    }

    /// Each size and its rows, given [`indices_by_size`](Self::indices_by_size).
    fn sizes<'s>(
        &'s self,
        sorted: &'s [usize],
    ) -> impl Iterator<Item = (&'a [i64], &'s [usize])> + 's {
        let chunks = sorted.chunk_by(|&one, &next| self.size(one) == self.size(next));
        chunks.map(|indices| (self.size(indices[0]), indices))
    }
}

/// The rows that one table has for one size.
#[derive(Clone, Copy)]
struct SizeRows<'a> {
    side: &'a Side<'a>,
    table: &'a Table<'a>,
    indices: &'a [usize],
}

impl<'a> SizeRows<'a> {
    fn rows(self) -> impl Iterator<Item = &'a Row> {
        self.indices.iter().map(|&index| &self.table.rows[index])
    }

    fn solutions(self) -> impl Iterator<Item = Position> {
        self.rows().map(|row| row.choice.solution)
    }

    fn kernels(self) -> Vec<Fingerprint> {
        distinct(self.solutions().map(|position| self.side.kernel_at(position)))
    }

    fn speeds(self) -> Vec<(Fingerprint, u64)> {
        distinct(self.content().map(|(_, kernel, speed)| (kernel, speed)))
    }

    /// All that each row says, whatever the numbering.
    fn content(self) -> impl Iterator<Item = (&'a [i64], Fingerprint, u64)> {
        self.rows().map(move |Row { sizes, choice }| {
            (&sizes[..], self.side.kernel_at(choice.solution), hash_by_value(&choice.speed))
        })
    }

    fn served(self) -> Vec<Served> {
        let served = |(&index, Row { sizes, choice }): (&usize, &Row)| Served {
            row: index,
            position: choice.solution,
            index: self.side.index_at(choice.solution),
            kernel: self.side.file.kernel(choice.solution).map(|kernel| kernel.short_name()),
            speed: choice.speed.clone(),
            leading_dimensions: sizes[self.table.size(index).len()..].to_vec(),
        };
        self.indices.iter().zip(self.rows()).map(served).collect()
    }

    /// The first solution whose kernel the other rows lack, or else the first.
    fn solution_not_among(self, other: Self) -> Option<Position> {
        let others = other.kernels();
        let is_own = |&position: &_| others.binary_search(&self.side.kernel_at(position)).is_err();
        self.solutions().find(is_own).or(self.solutions().next())
    }
}

fn action(before: SizeRows<'_>, after: SizeRows<'_>) -> Option<SizeAction> {
    // Most sizes are as they were, and this tells so without allocating.
    if before.content().eq(after.content()) {
        None
    } else if before.indices.is_empty() {
        Some(SizeAction::Added)
    } else if after.indices.is_empty() {
        Some(SizeAction::Removed)
    } else if before.kernels() != after.kernels() {
        Some(SizeAction::Moved)
    } else if before.speeds() != after.speeds() {
        Some(SizeAction::Remeasured)
    } else if distinct(before.content()) != distinct(after.content()) {
        Some(SizeAction::Restrided)
    } else {
        None
    }
}

/// The sizes that changed, by action, then by table, and then in ascending order.
pub(super) fn changes(
    old: &Side<'_>,
    new: &Side<'_>,
    tables: &[TablePair<'_>],
    kernel_changes: &mut KernelChanges<'_>,
) -> Vec<SizeChange> {
    let mut changes = Vec::new();
    // How the kernels differ between which sizes have moved. Thousands of sizes may share one pair.
    let mut moves = HashMap::<_, Arc<[Difference]>>::default();
    for (table_index, pair) in tables.iter().enumerate() {
        let old_order = pair.old.indices_by_size();
        let new_order = pair.new.indices_by_size();
        let old_sizes = pair.old.sizes(&old_order);
        let new_sizes = pair.new.sizes(&new_order);
        for both in old_sizes.merge_join_by(new_sizes, |(old, _), (new, _)| old.cmp(new)) {
            let (size, _) = both.into_left();
            let (before, after) = both.map_any(|(_, rows)| rows, |(_, rows)| rows).or_default();
            let before = SizeRows { side: old, table: &pair.old, indices: before };
            let after = SizeRows { side: new, table: &pair.new, indices: after };
            // A size may pass between two solutions that are one kernel, and that have not changed.
            kernel_changes.among(before.solutions(), after.solutions());
            let Some(action) = action(before, after) else { continue };
            let mut parameters = Arc::default();
            if action == SizeAction::Moved
                && let Some(from) = before.solution_not_among(after)
                && let Some(to) = after.solution_not_among(before)
            {
                let compare = || old.parameter_differences(from, new, to).into();
                parameters = Arc::clone(moves.entry((from, to)).or_insert_with(compare));
            }
            changes.push(SizeChange {
                action,
                size: size.to_vec(),
                table: pair.name.clone(),
                before: before.served(),
                after: after.served(),
                parameters,
                table_index,
            });
        }
    }
    changes.sort_by_key(|change| change.action);
    changes.shrink_to_fit();
    changes
}
