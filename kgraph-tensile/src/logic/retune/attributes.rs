//! What changed about the kernels that both files have: their problem type, their ISA and the like.

use std::collections::BTreeMap;

use foldhash::HashMap;
use kgraph_core::Value;

use super::side::{Side, SizeRows, differences};
use super::{Difference, KernelChange};
use crate::logic::contents::Contents;
use crate::logic::identity::{ATTRIBUTES, same_value};
use crate::logic::kernel::Kernel;
use crate::logic::row::Position;

/// The indices of the solutions that are one kernel, in each file. Most kernels have one in each.
#[derive(Default)]
struct Twins {
    before: Vec<usize>,
    after: Vec<usize>,
}

pub(super) fn changes(old: &Side<'_>, new: &Side<'_>, sizes: &[SizeRows<'_>]) -> Vec<KernelChange> {
    let mut comparison = Comparison { old: old.file, new: new.file, differences: BTreeMap::new() };
    comparison.among(old, 0..old.file.solutions.len(), new, 0..new.file.solutions.len());
    // A size may also pass between two solutions that are one kernel, and that have not changed.
    for size in sizes {
        comparison.among(old, solutions(old, &size.before), new, solutions(new, &size.after));
    }
    comparison.into_changes()
}

/// The indices of the solutions that these rows name.
fn solutions(side: &Side<'_>, rows: &[usize]) -> impl Iterator<Item = usize> {
    let count = side.file.solutions.len();
    side.rows(rows).filter_map(move |row| row.choice.solution.within(count))
}

struct Comparison<'a> {
    old: &'a Contents,
    new: &'a Contents,
    /// Of each pair that has been compared, by the indices of its new and its old solution.
    differences: BTreeMap<(usize, usize), Vec<Difference>>,
}

impl Comparison<'_> {
    /// Compares each of these solutions with one of the other file that is the same kernel.
    fn among(
        &mut self,
        old: &Side<'_>,
        before: impl Iterator<Item = usize>,
        new: &Side<'_>,
        after: impl Iterator<Item = usize>,
    ) {
        let mut kernels = HashMap::<_, Twins>::default();
        for index in before {
            kernels.entry(old.kernels.fingerprints[index]).or_default().before.push(index);
        }
        for index in after {
            kernels.entry(new.kernels.fingerprints[index]).or_default().after.push(index);
        }
        for twins in kernels.into_values() {
            self.pair_up(twins);
        }
    }

    /// Leaves out the solutions that have an equal in the other file, and pairs the rest in order.
    fn pair_up(&mut self, Twins { before, after }: Twins) {
        let Some(&first_before) = before.first() else { return };
        let Some(&first_after) = after.first() else { return };
        if before.len() == 1 && after.len() == 1 {
            return self.record(first_before, first_after);
        }
        let are_equal = |from, to| self.compare(from, to).is_empty();
        let mut gone = before.clone();
        gone.retain(|&from| !after.iter().any(|&to| are_equal(from, to)));
        let mut arrived = after;
        arrived.retain(|&to| !before.iter().any(|&from| are_equal(from, to)));
        for rank in 0..gone.len().max(arrived.len()) {
            let from = gone.get(rank).copied().unwrap_or(first_before);
            let to = arrived.get(rank).copied().unwrap_or(first_after);
            self.record(from, to);
        }
    }

    fn record(&mut self, from: usize, to: usize) {
        if !self.differences.contains_key(&(to, from)) {
            self.differences.insert((to, from), self.compare(from, to));
        }
    }

    fn compare(&self, from: usize, to: usize) -> Vec<Difference> {
        let mut found = self.problem_type_differences(from, to);
        let kernels = self
            .old
            .kernel(Position::from_index(from))
            .zip(self.new.kernel(Position::from_index(to)));
        if let Some((from, to)) = kernels {
            let mut attributes = differences(attributes(from), attributes(to));
            attributes.retain(|Difference { name, before, after }| {
                !(is_implied(self.old, name, before) && is_implied(self.new, name, after))
            });
            found.extend(attributes);
        }
        found
    }

    /// A solution that has no copy of the problem type has its file's.
    fn problem_type_differences(&self, from: usize, to: usize) -> Vec<Difference> {
        let old_copy = self.old.solutions[from].problem_type.as_ref();
        let new_copy = self.new.solutions[to].problem_type.as_ref();
        if old_copy == new_copy {
            return Vec::new();
        }
        let mut found = differences(
            old_copy.unwrap_or(&self.old.problem_type).iter().collect(),
            new_copy.unwrap_or(&self.new.problem_type).iter().collect(),
        );
        // Real copies have keys that their file lacks, and the reverse. Dropping the copies, as a
        // new layout does, changes nothing by that.
        if old_copy.is_none() || new_copy.is_none() {
            found.retain(|difference| difference.before.is_some() && difference.after.is_some());
        }
        // What changed along with the file's problem type has been reported with that.
        found.retain(|Difference { name, before, after }| {
            !(agrees(before, self.old.problem_type.get(name))
                && agrees(after, self.new.problem_type.get(name)))
        });
        for difference in &mut found {
            difference.name.insert_str(0, "ProblemType.");
        }
        found
    }

    fn into_changes(self) -> Vec<KernelChange> {
        let mut changes = Vec::new();
        for ((to, from), differences) in self.differences {
            let after = Position::from_index(to);
            if !differences.is_empty()
                && let Some(kernel) = self.new.kernel(after)
            {
                let before = Position::from_index(from);
                changes.push(KernelChange {
                    before,
                    after,
                    kernel: kernel.short_name(),
                    differences,
                });
            }
        }
        changes
    }
}

fn attributes(kernel: Kernel<'_>) -> HashMap<&str, &Value> {
    ATTRIBUTES.into_iter().filter_map(|name| Some((name, kernel.get(name)?))).collect()
}

fn agrees(value: &Option<Value>, expected: Option<&Value>) -> bool {
    match (value, expected) {
        (Some(value), Some(expected)) => same_value(value, expected),
        (value, expected) => value.is_none() && expected.is_none(),
    }
}

/// Whether an attribute is absent, or says no more than its file does.
fn is_implied(file: &Contents, name: &str, value: &Option<Value>) -> bool {
    let Some(value) = value.as_ref().filter(|value| !value.is_null()) else { return true };
    let implied = match name {
        "CUCount" => file.cu_count.get().map(|&count| count.into()),
        "DeviceNames" => file.device_names.get().cloned(),
        "ISA" => isa(&file.architecture_name),
        "Valid" => Some(true.into()),
        _ => None,
    };
    implied.is_some_and(|implied| same_value(value, &implied))
}

/// `[9, 0, 10]` for `gfx90a`.
fn isa(architecture: &str) -> Option<Value> {
    let mut digits = architecture.strip_prefix("gfx")?.chars();
    let step = digits.next_back()?.to_digit(16)?;
    let minor = digits.next_back()?.to_digit(10)?;
    let major: u32 = digits.as_str().parse().ok()?;
    Some([major, minor, step].into_iter().collect())
}
