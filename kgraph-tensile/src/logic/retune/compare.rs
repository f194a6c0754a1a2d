//! Matching the kernels and sizes of two files.

use foldhash::{HashMap, HashSet};
use kgraph_core::Value;

use super::{
    Difference, MAIN_PARAMETERS, Retune, Served, SizeAction, SizeChange, UnusedKernel, attributes,
    header,
};
use crate::logic::{
    Fingerprint, Kernel, KernelMatch, LogicFile, MatchedKernels, Position, Row, hash_by_value,
    same_value,
};

impl Retune {
    /// Compares two versions of a file.
    pub fn between(before: &LogicFile, after: &LogicFile) -> Self {
        let matched = KernelMatch::between(before, after);
        let old = Side::new(before, matched.old);
        let new = Side::new(after, matched.new);

        let mut retune = Self::default();
        retune.parameters_added.extend(new.kernels.own_parameters.iter().cloned());
        retune.parameters_removed.extend(old.kernels.own_parameters.iter().cloned());
        retune.header = header::differences(&old, &new);
        retune.problem_type =
            differences(before.problem_type.iter().collect(), after.problem_type.iter().collect());
        (retune.kernels_added, retune.unused_added) = new.kernels_missing_from(&old);
        (retune.kernels_removed, retune.unused_removed) = old.kernels_missing_from(&new);
        let sizes = rows_by_size(&old, &new);
        retune.kernels_changed = attributes::changes(&old, &new, &sizes);
        retune.sizes = size_changes(&old, &new, &sizes);
        retune.sizes_added = retune.sizes_that_were(SizeAction::Added);
        retune.sizes_removed = retune.sizes_that_were(SizeAction::Removed);
        retune.sizes_moved = retune.sizes_that_were(SizeAction::Moved);
        retune.paths = super::Paths {
            header: retune.header.iter().map(|key| after.path_of(&key.name)).collect(),
            problem_type: after.path_of("ProblemType"),
            old_solutions: before.path_of("Solutions"),
            new_solutions: after.path_of("Solutions"),
            old_table: before.path_of("ExactLogic"),
            new_table: after.path_of("ExactLogic"),
        };
        retune
    }

    fn sizes_that_were(&self, action: SizeAction) -> Vec<Vec<i64>> {
        let changes = self.sizes.iter().filter(|change| change.action == action);
        changes.map(|change| change.size.clone()).collect()
    }
}

/// One of the two files.
pub(super) struct Side<'a> {
    pub(super) file: &'a LogicFile,
    pub(super) kernels: MatchedKernels,
    size_length: usize,
}

impl<'a> Side<'a> {
    fn new(file: &'a LogicFile, kernels: MatchedKernels) -> Self {
        Self { file, kernels, size_length: file.size_length() }
    }

    /// A reference that leads nowhere equals only the same one.
    pub(super) fn kernel_at(&self, position: Position) -> Fingerprint {
        match position.within(self.kernels.fingerprints.len()) {
            Some(place) => self.kernels.fingerprints[place],
            None => Fingerprint(position.0.cast_unsigned()),
        }
    }

    /// How many distinct kernels the other side lacks, and those of them that no row names.
    fn kernels_missing_from(&self, other: &Side<'_>) -> (usize, Vec<UnusedKernel>) {
        let mut known: HashSet<_> = other.kernels.fingerprints.iter().copied().collect();
        let rows = self.file.rows().iter();
        let used: HashSet<_> = rows.map(|row| self.kernel_at(row.choice.solution)).collect();
        let mut count = 0;
        let mut unused = Vec::new();
        for (place, (kernel, &fingerprint)) in
            self.file.kernels().zip(&self.kernels.fingerprints).enumerate()
        {
            if !known.insert(fingerprint) {
                continue;
            }
            count += 1;
            if !used.contains(&fingerprint) {
                unused.push(UnusedKernel {
                    position: Position::of(place),
                    kernel: kernel.short_name(),
                });
            }
        }
        (count, unused)
    }

    fn split<'r>(&self, row: &'r Row) -> (&'r [i64], &'r [i64]) {
        row.sizes.split_at(self.size_length.min(row.sizes.len()))
    }

    pub(super) fn rows(&self, places: &[usize]) -> impl Iterator<Item = &'a Row> + Clone {
        places.iter().map(|&place| &self.file.rows()[place])
    }

    fn kernels_of(&self, places: &[usize]) -> Vec<Fingerprint> {
        distinct(self.rows(places).map(|row| self.kernel_at(row.choice.solution)))
    }

    fn speeds_of(&self, places: &[usize]) -> Vec<(Fingerprint, u64)> {
        distinct(self.content_of(places).into_iter().map(|(_, kernel, speed)| (kernel, speed)))
    }

    /// All that these rows say, whatever their order and numbering.
    fn content_of(&self, places: &[usize]) -> Vec<(&'a [i64], Fingerprint, u64)> {
        let content = |row: &'a Row| {
            (&row.sizes[..], self.kernel_at(row.choice.solution), hash_by_value(&row.choice.speed))
        };
        distinct(self.rows(places).map(content))
    }

    fn served(&self, places: &[usize]) -> Vec<Served> {
        let served = |(&place, row): (&usize, &Row)| Served {
            row: place,
            position: row.choice.solution,
            kernel: self.file.kernel(row.choice.solution).map(|kernel| kernel.short_name()),
            speed: row.choice.speed.clone(),
            leading_dimensions: self.split(row).1.to_vec(),
        };
        places.iter().zip(self.rows(places)).map(served).collect()
    }

    /// The first of these rows' kernels that is not among the sorted `others`, or else the first.
    fn kernel_not_among(&self, places: &[usize], others: &[Fingerprint]) -> Option<Kernel<'a>> {
        let own = self
            .rows(places)
            .find(|row| others.binary_search(&self.kernel_at(row.choice.solution)).is_err());
        self.file.kernel(own.or(self.rows(places).next())?.choice.solution)
    }
}

/// Each item once, in order.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items.dedup();
    items
}

/// The indices of the rows that have one size, in each table.
pub(super) struct SizeRows<'a> {
    size: &'a [i64],
    pub(super) before: Vec<usize>,
    pub(super) after: Vec<usize>,
}

/// Each size of either table, in ascending order.
fn rows_by_size<'a>(old: &Side<'a>, new: &Side<'a>) -> Vec<SizeRows<'a>> {
    struct SizedRow<'a> {
        size: &'a [i64],
        is_new: bool,
        place: usize,
    }

    let mut rows = Vec::new();
    for (side, is_new) in [(old, false), (new, true)] {
        for (place, row) in side.file.rows().iter().enumerate() {
            rows.push(SizedRow { size: side.split(row).0, is_new, place });
        }
    }
    rows.sort_by_key(|row| row.size);
    let mut sizes = Vec::new();
    for alike in rows.chunk_by(|row, next| row.size == next.size) {
        let places = |is_new| -> Vec<_> {
            alike.iter().filter(|row| row.is_new == is_new).map(|row| row.place).collect()
        };
        sizes.push(SizeRows { size: alike[0].size, before: places(false), after: places(true) });
    }
    sizes
}

fn size_changes<'a>(old: &Side<'a>, new: &Side<'a>, sizes: &[SizeRows<'a>]) -> Vec<SizeChange> {
    let mut changes = Vec::new();
    for SizeRows { size, before, after } in sizes {
        let old_kernels = old.kernels_of(before);
        let new_kernels = new.kernels_of(after);
        let action = if before.is_empty() {
            SizeAction::Added
        } else if after.is_empty() {
            SizeAction::Removed
        } else if old_kernels != new_kernels {
            SizeAction::Moved
        } else if old.speeds_of(before) != new.speeds_of(after) {
            SizeAction::Remeasured
        } else if old.content_of(before) != new.content_of(after) {
            SizeAction::Restrided
        } else {
            continue;
        };
        let mut parameters = Vec::new();
        if action == SizeAction::Moved
            && let Some(from) = old.kernel_not_among(before, &new_kernels)
            && let Some(to) = new.kernel_not_among(after, &old_kernels)
        {
            parameters = parameter_differences(old, from, new, to);
        }
        let before = old.served(before);
        let after = new.served(after);
        changes.push(SizeChange { action, size: size.to_vec(), before, after, parameters });
    }
    changes.sort_by_key(|change| change.action);
    changes
}

/// What makes two kernels differ.
fn parameter_differences(
    old: &Side<'_>,
    from: Kernel<'_>,
    new: &Side<'_>,
    to: Kernel<'_>,
) -> Vec<Difference> {
    let mut all = differences(from.parameters(), to.parameters());
    all.retain(|Difference { name, before, after }| {
        let matters = |kernel: Kernel<'_>, value: &Option<Value>| {
            value.as_ref().is_some_and(|value| !kernel.is_same_without(name, value))
        };
        matters(from, before) || matters(to, after)
    });
    let (comparable, one_sided): (Vec<_>, _) = all.into_iter().partition(|difference| {
        old.kernels.is_comparable(&difference.name) && new.kernels.is_comparable(&difference.name)
    });
    // A parameter that only one file has counts only where nothing else differs.
    if comparable.is_empty() { one_sided } else { comparable }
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
