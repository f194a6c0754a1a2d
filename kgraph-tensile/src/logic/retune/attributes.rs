//! What changed about the kernels that both files have.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::side::Side;
use super::{Difference, KernelChange};
use crate::logic::row::Position;

/// The indices of the solutions that are one kernel, in each file. Most kernels have one in each.
#[derive(Default)]
struct Twins {
    before: Vec<usize>,
    after: Vec<usize>,
}

/// Pairs the solutions that are one kernel, and gathers what differs between them.
pub(super) struct KernelChanges<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    compare: &'a dyn Fn(usize, usize) -> Vec<Difference>,
    /// The indices of each old and new solution that belong together.
    pairs: HashSet<(usize, usize)>,
    /// What differs between the solutions that were compared to find those pairs.
    known: HashMap<(usize, usize), Vec<Difference>>,
}

impl<'a> KernelChanges<'a> {
    /// Starts with all solutions of both files.
    pub(super) fn new(
        old: &'a Side<'a>,
        new: &'a Side<'a>,
        compare: &'a dyn Fn(usize, usize) -> Vec<Difference>,
    ) -> Self {
        let all = |side: &Side<'_>| (0..side.file.solutions.len()).map(Position::from_index);
        let mut changes =
            Self { old, new, compare, pairs: HashSet::default(), known: HashMap::default() };
        changes.among(all(old), all(new));
        changes
    }

    /// Compares each of these solutions with one of the other file that is the same kernel.
    pub(super) fn among(
        &mut self,
        before: impl Iterator<Item = Position>,
        after: impl Iterator<Item = Position>,
    ) {
        let old = &self.old.kernels.fingerprints;
        let new = &self.new.kernels.fingerprints;
        let before = before.filter_map(|position| position.within(old.len()));
        let after = after.filter_map(|position| position.within(new.len()));
        let (before, after) = match (before.exactly_one(), after.exactly_one()) {
            (Ok(from), Ok(to)) if old[from] == new[to] => return self.record(from, to),
            (Ok(_), Ok(_)) => return,
            (before, after) => (
                before.map_or_else(Vec::from_iter, |only| vec![only]),
                after.map_or_else(Vec::from_iter, |only| vec![only]),
            ),
        };
        let mut kernels = HashMap::<_, Twins>::default();
        for index in before {
            kernels.entry(old[index]).or_default().before.push(index);
        }
        for index in after {
            kernels.entry(new[index]).or_default().after.push(index);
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
        // A file may repeat a solution any number of times. Those that differ in the same way from
        // one of the other file are alike, so only one of them is compared with the rest.
        let old_alike = first_alike(&before, |from| self.compared(from, first_after).to_vec());
        let new_alike = first_alike(&after, |to| self.compared(first_before, to).to_vec());
        let new_distinct = new_alike.iter().copied().unique().collect_vec();
        let mut old_kept = HashSet::default();
        let mut new_kept = HashSet::default();
        for (&from, &to) in old_alike.iter().unique().cartesian_product(&new_distinct) {
            if self.compared(from, to).is_empty() {
                old_kept.insert(from);
                new_kept.insert(to);
            }
        }
        let not_kept = |all: Vec<usize>, alike: Vec<usize>, kept: HashSet<usize>| {
            let lacking = all.into_iter().zip(alike).filter(|(_, first)| !kept.contains(first));
            lacking.map(|(index, _)| index).collect_vec()
        };
        let gone = not_kept(before, old_alike, old_kept);
        let arrived = not_kept(after, new_alike, new_kept);
        for rank in 0..gone.len().max(arrived.len()) {
            let from = gone.get(rank).copied().unwrap_or(first_before);
            let to = arrived.get(rank).copied().unwrap_or(first_after);
            self.record(from, to);
        }
    }

    fn record(&mut self, from: usize, to: usize) {
        self.pairs.insert((from, to));
    }

    fn compared(&mut self, from: usize, to: usize) -> &[Difference] {
        self.known.entry((from, to)).or_insert_with(|| (self.compare)(from, to))
    }

    pub(super) fn into_list(mut self) -> Vec<KernelChange> {
        let mut changes = Vec::new();
        for (from, to) in self.pairs {
            let known = self.known.remove(&(from, to));
            let mut differences = known.unwrap_or_else(|| (self.compare)(from, to));
            let after = Position::from_index(to);
            if !differences.is_empty() {
                differences.shrink_to_fit();
                changes.push(KernelChange {
                    before: Position::from_index(from),
                    after,
                    index: self.new.index_at(after),
                    kernel: self.new.file.kernel_at(to).short_name(),
                    differences,
                });
            }
        }
        changes.sort_unstable_by_key(|change| (change.after, change.before));
        changes
    }
}

/// For each of these solutions, the first that has the same differences.
fn first_alike(all: &[usize], mut differences: impl FnMut(usize) -> Vec<Difference>) -> Vec<usize> {
    let mut firsts = HashMap::default();
    all.iter().map(|&index| *firsts.entry(differences(index)).or_insert(index)).collect()
}
