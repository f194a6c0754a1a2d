//! Matching the kernels and sizes of two files.

use kgraph_core::Value;

use super::side::{Side, SizeRows, differences, rows_by_size};
use super::{Difference, Paths, Retune, SizeAction, SizeChange, attributes, header};
use crate::logic::file::LogicFile;
use crate::logic::identity::KernelMatch;
use crate::logic::kernel::Kernel;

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
        let (added, unused_added) = new.kernels_missing_from(&old);
        retune.kernels_added = added;
        retune.unused_added = unused_added;
        let (removed, unused_removed) = old.kernels_missing_from(&new);
        retune.kernels_removed = removed;
        retune.unused_removed = unused_removed;
        let sizes = rows_by_size(&old, &new);
        retune.kernels_changed = attributes::changes(&old, &new, &sizes);
        retune.sizes = size_changes(&old, &new, &sizes);
        retune.sizes_added = retune.sizes_that_were(SizeAction::Added);
        retune.sizes_removed = retune.sizes_that_were(SizeAction::Removed);
        retune.sizes_moved = retune.sizes_that_were(SizeAction::Moved);
        retune.paths = Paths {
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
