//! The kernels of one of the two files of a retune.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use kgraph_core::Value;

use super::{Difference, MAIN_PARAMETERS, UnusedKernel};
use crate::logic::contents::Contents;
use crate::logic::identity::{Fingerprint, MatchedKernels, same_value};
use crate::logic::kernel::Kernel;
use crate::logic::row::Position;

/// One of the two files.
pub(crate) struct Side<'a> {
    pub(super) file: &'a Contents,
    pub(super) kernels: MatchedKernels,
    /// A library's index for each position. After those of its solutions come the indices that it
    /// names but lacks.
    pub(crate) indices: &'a [i32],
    /// The solutions that a library names outside its tables.
    pub(crate) listed: Vec<Position>,
}

impl<'a> Side<'a> {
    /// The earlier and the later side, with their kernels matched.
    pub(crate) fn pair(before: &'a Contents, after: &'a Contents) -> (Self, Self) {
        let (old, new) = MatchedKernels::pair(before, after);
        let side = |file, kernels| Self { file, kernels, indices: &[], listed: Vec::new() };
        (side(before, old), side(after, new))
    }

    /// A reference that leads nowhere equals only the same one.
    pub(crate) fn kernel_at(&self, position: Position) -> Fingerprint {
        match position.within(self.kernels.fingerprints.len()) {
            Some(index) => self.kernels.fingerprints[index],
            None => {
                let reference = self.index_at(position).map_or(position.0, i64::from);
                Fingerprint(reference.cast_unsigned())
            }
        }
    }

    pub(super) fn index_at(&self, position: Position) -> Option<i32> {
        Some(self.indices[position.within(self.indices.len())?])
    }

    /// How many distinct kernels the other side lacks, and those of them that are neither `named` by
    /// a row nor listed.
    pub(super) fn kernels_missing_from(
        &self,
        other: &Side<'_>,
        named: impl Iterator<Item = Position>,
    ) -> (usize, Vec<UnusedKernel>) {
        let mut known: HashSet<_> = other.kernels.fingerprints.iter().copied().collect();
        let named = named.chain(self.listed.iter().copied());
        let used: HashSet<_> = named.map(|position| self.kernel_at(position)).collect();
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
                let position = Position::from_index(index);
                let index = self.index_at(position);
                unused.push(UnusedKernel { position, index, kernel: kernel.short_name() });
            }
        }
        (count, unused)
    }

    /// What makes one of these kernels differ from one of the later file.
    pub(crate) fn parameter_differences(
        &self,
        from: Position,
        new: &Self,
        to: Position,
    ) -> Vec<Difference> {
        let (Some(from), Some(to)) = (self.file.kernel(from), new.file.kernel(to)) else {
            return Vec::new();
        };
        let mut all = differences(from.parameters(), to.parameters());
        all.retain(|Difference { name, before, after }| {
            let matters = |kernel: Kernel<'_>, value: &Option<Value>| {
                value.as_ref().is_some_and(|value| !kernel.is_same_without(name, value))
            };
            matters(from, before) || matters(to, after)
        });
        let (comparable, one_sided): (Vec<_>, _) = all.into_iter().partition(|difference| {
            self.kernels.is_comparable(&difference.name)
                && new.kernels.is_comparable(&difference.name)
        });
        // A parameter that only one file has counts only where nothing else differs.
        if comparable.is_empty() { one_sided } else { comparable }
    }
}

/// Each item once, in order.
pub(super) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.sorted().dedup().collect()
}

/// The main parameters in their order, and then the other names sorted.
pub(crate) fn differences(
    before: HashMap<&str, &Value>,
    after: HashMap<&str, &Value>,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut add = |name: &str, before: Option<&Value>, after: Option<&Value>| {
        differences.push(Difference {
            name: name.into(),
            before: before.cloned(),
            after: after.cloned(),
        });
    };
    for (name, old) in &before {
        let new = after.get(name).copied();
        if !new.is_some_and(|new| same_value(old, new)) {
            add(name, Some(old), new);
        }
    }
    for (name, new) in &after {
        if !before.contains_key(name) {
            add(name, None, Some(new));
        }
    }
    differences.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    differences.sort_by_cached_key(|difference| {
        MAIN_PARAMETERS.iter().position(|&name| name == difference.name).unwrap_or(usize::MAX)
    });
    differences
}
