//! One of the two files of a retune, and the rows that the two have for each size.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use kgraph_core::Value;

use super::{Difference, MAIN_PARAMETERS, Served, UnusedKernel};
use crate::logic::file::LogicFile;
use crate::logic::identity::{Fingerprint, MatchedKernels, hash_by_value, same_value};
use crate::logic::kernel::Kernel;
use crate::logic::row::{Position, Row};

/// One of the two files.
pub(super) struct Side<'a> {
    pub(super) file: &'a LogicFile,
    pub(super) kernels: MatchedKernels,
    size_length: usize,
}

impl<'a> Side<'a> {
    pub(super) fn new(file: &'a LogicFile, kernels: MatchedKernels) -> Self {
        Self { file, kernels, size_length: file.size_length() }
    }

    /// A reference that leads nowhere equals only the same one.
    pub(super) fn kernel_at(&self, position: Position) -> Fingerprint {
        match position.within(self.kernels.fingerprints.len()) {
            Some(index) => self.kernels.fingerprints[index],
            None => Fingerprint(position.0.cast_unsigned()),
        }
    }

    /// How many distinct kernels the other side lacks, and those of them that no row names.
    pub(super) fn kernels_missing_from(&self, other: &Side<'_>) -> (usize, Vec<UnusedKernel>) {
        let mut known: HashSet<_> = other.kernels.fingerprints.iter().copied().collect();
        let rows = self.file.rows().iter();
        let used: HashSet<_> = rows.map(|row| self.kernel_at(row.choice.solution)).collect();
        let mut count = 0;
        let mut unused = Vec::new();
        for (index, (kernel, &fingerprint)) in
            self.file.kernels().zip(&self.kernels.fingerprints).enumerate()
        {
            if !known.insert(fingerprint) {
                continue;
            }
            count += 1;
            if !used.contains(&fingerprint) {
                unused.push(UnusedKernel {
                    position: Position::from_index(index),
                    kernel: kernel.short_name(),
                });
            }
        }
        (count, unused)
    }

    fn size<'r>(&self, row: &'r Row) -> &'r [i64] {
        &row.sizes[..self.size_length.min(row.sizes.len())]
    }

    pub(super) fn rows(&self, indices: &[usize]) -> impl Iterator<Item = &'a Row> + Clone {
        indices.iter().map(|&index| &self.file.rows()[index])
    }

    pub(super) fn kernels_of(&self, indices: &[usize]) -> Vec<Fingerprint> {
        distinct(self.rows(indices).map(|row| self.kernel_at(row.choice.solution)))
    }

    pub(super) fn speeds_of(&self, indices: &[usize]) -> Vec<(Fingerprint, u64)> {
        distinct(self.content_of(indices).into_iter().map(|(_, kernel, speed)| (kernel, speed)))
    }

    /// All that these rows say, whatever their order and numbering.
    pub(super) fn content_of(&self, indices: &[usize]) -> Vec<(&'a [i64], Fingerprint, u64)> {
        let content = |row: &'a Row| {
            (&row.sizes[..], self.kernel_at(row.choice.solution), hash_by_value(&row.choice.speed))
        };
        distinct(self.rows(indices).map(content))
    }

    pub(super) fn served(&self, indices: &[usize]) -> Vec<Served> {
        let served = |(&index, row): (&usize, &Row)| Served {
            row: index,
            position: row.choice.solution,
            kernel: self.file.kernel(row.choice.solution).map(|kernel| kernel.short_name()),
            speed: row.choice.speed.clone(),
            leading_dimensions: row.sizes[self.size(row).len()..].to_vec(),
        };
        indices.iter().zip(self.rows(indices)).map(served).collect()
    }

    /// The first of these rows' kernels that is not among the sorted `others`, or else the first.
    pub(super) fn kernel_not_among(
        &self,
        indices: &[usize],
        others: &[Fingerprint],
    ) -> Option<Kernel<'a>> {
        let own = self
            .rows(indices)
            .find(|row| others.binary_search(&self.kernel_at(row.choice.solution)).is_err());
        self.file.kernel(own.or(self.rows(indices).next())?.choice.solution)
    }
}

/// Each item once, in order.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.sorted().dedup().collect()
}

/// The indices of the rows that have one size, in each table.
pub(super) struct SizeRows<'a> {
    pub(super) size: &'a [i64],
    pub(super) before: Vec<usize>,
    pub(super) after: Vec<usize>,
}

/// Each size of either table, in ascending order.
pub(super) fn rows_by_size<'a>(old: &Side<'a>, new: &Side<'a>) -> Vec<SizeRows<'a>> {
    struct SizedRow<'a> {
        size: &'a [i64],
        is_new: bool,
        index: usize,
    }

    let mut rows = Vec::new();
    for (side, is_new) in [(old, false), (new, true)] {
        for (index, row) in side.file.rows().iter().enumerate() {
            rows.push(SizedRow { size: side.size(row), is_new, index });
        }
    }
    rows.sort_by_key(|row| row.size);
    let mut sizes = Vec::new();
    for alike in rows.chunk_by(|row, next| row.size == next.size) {
        let indices = |is_new| -> Vec<_> {
            alike.iter().filter(|row| row.is_new == is_new).map(|row| row.index).collect()
        };
        sizes.push(SizeRows { size: alike[0].size, before: indices(false), after: indices(true) });
    }
    sizes
}

/// The main parameters in their order, and then the other names sorted.
pub(super) fn differences(
    before: HashMap<&str, &Value>,
    after: HashMap<&str, &Value>,
) -> Vec<Difference> {
    let names = distinct(before.keys().chain(after.keys()).copied());
    let mut differences = Vec::new();
    for name in names {
        let before = before.get(name).copied();
        let after = after.get(name).copied();
        if !before.zip(after).is_some_and(|(before, after)| same_value(before, after)) {
            differences.push(Difference {
                name: name.into(),
                before: before.cloned(),
                after: after.cloned(),
            });
        }
    }
    differences.sort_by_key(|difference| {
        MAIN_PARAMETERS.iter().position(|&name| name == difference.name).unwrap_or(usize::MAX)
    });
    differences
}
