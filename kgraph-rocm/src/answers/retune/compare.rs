//! Matching the kernels and sizes of two files.

use foldhash::{HashMap, HashSet};
use kgraph_core::{Value, sort};

use crate::tensile::logic::{
    Contents, Fingerprint, LogicFile, Position, Row, fingerprints, hash_by_value, is_label,
    same_value,
};

use super::{
    Difference, MAIN_PARAMETERS, Retune, Served, SizeAction, SizeChange, UnusedKernel, header,
};

impl Retune {
    /// Compares two versions of a file.
    pub fn between(before: &LogicFile, after: &LogicFile) -> Self {
        let mut retune = Self::default();
        let old_names = parameter_names(before);
        let new_names = parameter_names(after);
        // A file with no solutions says nothing about which parameters there are.
        if !before.solutions.is_empty() && !after.solutions.is_empty() {
            retune.parameters_added = only_in(&new_names, &old_names);
            retune.parameters_removed = only_in(&old_names, &new_names);
        }
        let one_sided = retune.parameters_added.iter().chain(&retune.parameters_removed).cloned();
        let one_sided: HashSet<String> = one_sided.collect();
        let old = Side::new(before, &one_sided);
        let new = Side::new(after, &one_sided);

        retune.header = header::differences(&old, &new);
        retune.problem_type =
            differences(before.problem_type.iter().collect(), after.problem_type.iter().collect());
        (retune.kernels_added, retune.unused_added) = new.kernels_missing_from(&old);
        (retune.kernels_removed, retune.unused_removed) = old.kernels_missing_from(&new);
        retune.sizes = size_changes(&old, &new);
        retune.sizes_added = retune.sizes_that_were(SizeAction::Added);
        retune.sizes_removed = retune.sizes_that_were(SizeAction::Removed);
        retune.sizes_moved = retune.sizes_that_were(SizeAction::Moved);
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
    /// The parameters that are not compared, since the other file has none of that name.
    one_sided: &'a HashSet<String>,
    fingerprints: Vec<Fingerprint>,
    size_length: usize,
}

impl<'a> Side<'a> {
    fn new(file: &'a LogicFile, one_sided: &'a HashSet<String>) -> Self {
        let counts = |name: &str, value: &Value| is_compared(name, value, one_sided);
        Self {
            file,
            one_sided,
            fingerprints: fingerprints(file, counts),
            size_length: file.size_length(),
        }
    }

    /// A reference that leads nowhere equals only the same one.
    pub(super) fn kernel_at(&self, position: Position) -> Fingerprint {
        match position.within(self.fingerprints.len()) {
            Some(place) => self.fingerprints[place],
            None => Fingerprint(position.0.cast_unsigned()),
        }
    }

    /// How many distinct kernels the other side lacks, and those of them that no row names.
    fn kernels_missing_from(&self, other: &Side<'_>) -> (usize, Vec<UnusedKernel>) {
        let mut known: HashSet<_> = other.fingerprints.iter().copied().collect();
        let rows = self.file.rows().iter();
        let used: HashSet<_> = rows.map(|row| self.kernel_at(row.choice.solution)).collect();
        let mut count = 0;
        let mut unused = Vec::new();
        for (place, (kernel, &fingerprint)) in
            self.file.kernels().zip(&self.fingerprints).enumerate()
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

    fn rows(&self, places: &[usize]) -> impl Iterator<Item = &'a Row> + Clone {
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

    /// The compared parameters of the first of these rows' kernels that is not among the sorted
    /// `others`, or else of the first.
    fn parameters(
        &self,
        places: &[usize],
        others: &[Fingerprint],
    ) -> Option<HashMap<&'a str, &'a Value>> {
        let own = self
            .rows(places)
            .find(|row| others.binary_search(&self.kernel_at(row.choice.solution)).is_err());
        let kernel = self.file.kernel(own.or(self.rows(places).next())?.choice.solution)?;
        // Of values that have one name, the last stands.
        let mut parameters: HashMap<_, _> = kernel.layers().collect();
        parameters.retain(|name, value| is_compared(name, value, self.one_sided));
        Some(parameters)
    }
}

/// Each item once, in order.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    sort::by(&mut items, Ord::cmp);
    items.dedup();
    items
}

fn is_compared(name: &str, value: &Value, one_sided: &HashSet<String>) -> bool {
    !is_label(name, value) && !one_sided.contains(name)
}

/// The names, labels aside, that any solution has.
fn parameter_names(contents: &Contents) -> HashSet<&str> {
    let own = contents.solutions.iter().map(|solution| &solution.parameters);
    let all = own.chain(contents.default_solution.get()).flat_map(|parameters| parameters.iter());
    all.filter(|(name, value)| !is_label(name, value)).map(|(name, _)| name).collect()
}

fn only_in(names: &HashSet<&str>, others: &HashSet<&str>) -> Vec<String> {
    let mut only: Vec<_> = names.difference(others).map(|&name| name.to_owned()).collect();
    sort::by(&mut only, Ord::cmp);
    only
}

fn size_changes<'a>(old: &Side<'a>, new: &Side<'a>) -> Vec<SizeChange> {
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
    sort::by_key(&mut rows, |row| row.size);
    let mut changes = Vec::new();
    for alike in rows.chunk_by(|row, next| row.size == next.size) {
        let size = alike[0].size;
        let places = |is_new| -> Vec<_> {
            alike.iter().filter(|row| row.is_new == is_new).map(|row| row.place).collect()
        };
        let before = places(false);
        let after = places(true);
        let old_kernels = old.kernels_of(&before);
        let new_kernels = new.kernels_of(&after);
        let action = if before.is_empty() {
            SizeAction::Added
        } else if after.is_empty() {
            SizeAction::Removed
        } else if old_kernels != new_kernels {
            SizeAction::Moved
        } else if old.speeds_of(&before) != new.speeds_of(&after) {
            SizeAction::Remeasured
        } else if old.content_of(&before) != new.content_of(&after) {
            SizeAction::Restrided
        } else {
            continue;
        };
        let mut parameters = Vec::new();
        if action == SizeAction::Moved
            && let Some(from) = old.parameters(&before, &new_kernels)
            && let Some(to) = new.parameters(&after, &old_kernels)
        {
            parameters = differences(from, to);
        }
        let before = old.served(&before);
        let after = new.served(&after);
        changes.push(SizeChange { action, size: size.to_vec(), before, after, parameters });
    }
    sort::by_key(&mut changes, |change| change.action);
    changes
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
    sort::by_key(&mut differences, |difference| {
        MAIN_PARAMETERS.iter().position(|&name| name == difference.name).unwrap_or(usize::MAX)
    });
    differences
}
