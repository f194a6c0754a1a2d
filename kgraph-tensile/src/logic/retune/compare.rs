//! Matching the kernels and sizes of two files.

use itertools::Itertools;

use super::attributes::KernelChanges;
use super::side::{Side, differences};
use super::sizes::{Table, TablePair};
use super::{Difference, Retune, SizeAction, header, logic_attributes, sizes};
use crate::logic::file::LogicFile;

impl Retune {
    /// Compares two versions of a logic file.
    pub fn between(before: &LogicFile, after: &LogicFile) -> Self {
        let (old, new) = Side::pair(before, after);
        let tables = [TablePair { name: None, old: table(before), new: table(after) }];
        let attributes = |from, to| logic_attributes::compare(before, from, after, to);
        let mut retune = Self::new(&old, &new, &tables, &attributes);
        retune.header = header::differences(before, &old, after, &new);
        retune.problem_type =
            differences(before.problem_type.iter().collect(), after.problem_type.iter().collect());
        retune.paths.header = retune.header.iter().map(|key| after.path_of(&key.name)).collect();
        retune.paths.problem_type = after.path_of("ProblemType");
        retune.paths.old_solutions = before.path_of("Solutions");
        retune.paths.new_solutions = after.path_of("Solutions");
        retune
    }

    /// What changed about the kernels and the sizes. `attributes` gives what else differs between an
    /// old and a new solution that are one kernel, by their positions.
    pub(crate) fn new(
        old: &Side<'_>,
        new: &Side<'_>,
        tables: &[TablePair<'_>],
        attributes: &dyn Fn(usize, usize) -> Vec<Difference>,
    ) -> Self {
        let mut retune = Self::default();
        retune.parameters_added.extend(new.kernels.own_parameters.iter().cloned());
        retune.parameters_removed.extend(old.kernels.own_parameters.iter().cloned());

        let named = tables.iter().flat_map(|pair| pair.new.solutions());
        (retune.kernels_added, retune.unused_added) = new.kernels_missing_from(old, named);
        let named = tables.iter().flat_map(|pair| pair.old.solutions());
        (retune.kernels_removed, retune.unused_removed) = old.kernels_missing_from(new, named);

        let mut kernel_changes = KernelChanges::new(old, new, attributes);
        retune.sizes = sizes::changes(old, new, tables, &mut kernel_changes);
        retune.kernels_changed = kernel_changes.into_list();
        retune.sizes_added = retune.sizes_that_were(SizeAction::Added);
        retune.sizes_removed = retune.sizes_that_were(SizeAction::Removed);
        retune.sizes_moved = retune.sizes_that_were(SizeAction::Moved);
        for pair in tables {
            retune.paths.old_tables.push(pair.old.path.clone());
            retune.paths.new_tables.push(pair.new.path.clone());
        }
        retune
    }

    fn sizes_that_were(&self, action: SizeAction) -> Vec<Vec<i64>> {
        let changes = self.sizes.iter().filter(|change| change.action == action);
        changes.map(|change| change.size.clone()).sorted().collect()
    }
}

fn table(file: &LogicFile) -> Table<'_> {
    Table { rows: file.rows(), size_length: file.size_length(), path: file.path_of("ExactLogic") }
}
