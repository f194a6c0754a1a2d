//! Finding the increment's kernels among the base's solutions, and adding those that are new.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use kgraph_core::Value;

use super::MergeError;
use super::obstacles::refuse_other_problem;
use crate::logic::contents::Contents;
use crate::logic::file::{Layout, LogicFile};
use crate::logic::generation::Generation;
use crate::logic::identity::{Fingerprint, MatchedKernels, is_label};
use crate::logic::kernel::Kernel;
use crate::logic::optional::Optional;
use crate::logic::parameters::{PROBLEM_TYPE, Parameters, Solution};
use crate::logic::references::INDEX;
use crate::logic::row::Position;

/// The keys with which a solution starts in the mapping layout of 2026. The rest are sorted.
const FIRST_KEYS: [&str; 4] = [INDEX, "SolutionUID", "KernelNameMin", "SolutionNameMin"];

/// The base's solutions, and after them those that it takes from the increment.
pub(super) struct Pool<'a> {
    base: &'a LogicFile,
    increment: &'a LogicFile,
    old: MatchedKernels,
    new: MatchedKernels,
    /// The index of the solution that represents each kernel.
    indices: HashMap<Fingerprint, usize>,
    /// The indices that the taken solutions have in the increment.
    taken: Vec<usize>,
    /// The indices of the increment's solutions for which one of the base's serves.
    substituted: HashSet<usize>,
}

/// What the base's solutions gain.
pub(super) struct Additions {
    solutions: Vec<Solution>,
    /// The base's defaults that one of these solutions must not get.
    dissolved_defaults: Parameters,
}

impl<'a> Pool<'a> {
    pub(super) fn new(base: &'a LogicFile, increment: &'a LogicFile) -> Self {
        let (old, new) = MatchedKernels::pair(base, increment);
        // Of equal solutions the first counts, and one that is in use before one that is not.
        let unused = base.unused_solutions();
        let used = (0..base.solutions.len()).filter(|index| unused.binary_search(index).is_err());
        let mut indices = HashMap::default();
        for index in used.chain(unused.iter().copied()) {
            indices.entry(old.fingerprints[index]).or_insert(index);
        }
        Self {
            base,
            increment,
            old,
            new,
            indices,
            taken: Vec::new(),
            substituted: HashSet::default(),
        }
    }

    /// The position of the kernel that has this index in the increment. A new one is taken.
    pub(super) fn position_of(&mut self, index: usize) -> Position {
        let next = self.base.solutions.len() + self.taken.len();
        let found = *self.indices.entry(self.new.fingerprints[index]).or_insert(next);
        if found == next {
            self.taken.push(index);
        } else if found < self.base.solutions.len() {
            self.substituted.insert(index);
        }
        Position::from_index(found)
    }

    /// The same for a row of the increment. If a solution that now serves its size is that kernel,
    /// the size keeps it.
    pub(super) fn position_for(
        &mut self,
        offered: Position,
        mut present: impl Iterator<Item = Position>,
    ) -> Position {
        let Self { old, new, .. } = &*self;
        let Some(index) = offered.within(new.fingerprints.len()) else { return offered };
        let is_same = |position: &Position| {
            let found = position.within(old.fingerprints.len());
            found.is_some_and(|found| old.fingerprints[found] == new.fingerprints[index])
        };
        let Some(position) = present.find(is_same) else { return self.position_of(index) };
        self.substituted.insert(index);
        position
    }

    /// The parameters that the base has nowhere, of the solutions for which one of its own serves.
    pub(super) fn ignored_parameters(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        for &index in &self.substituted {
            let kernel = self.increment.kernel_at(index);
            for (name, value) in kernel.layers() {
                if !self.new.is_comparable(name) && !kernel.is_same_without(name, value) {
                    names.insert(name);
                }
            }
        }
        names.into_iter().map(String::from).collect()
    }

    /// The taken solutions, as the base has to state them.
    pub(super) fn into_additions(self) -> Result<Additions, MergeError> {
        let Self { base, increment, .. } = self;
        let problem_type = repeats_problem_type(base).then_some(&base.problem_type);
        let has_indices = base.solutions.iter().any(|it| it.parameters.get(INDEX).is_some());
        let mut defaults = base.default_solution.get().cloned();
        let mut dissolved_defaults = Parameters::default();
        for (name, value) in base.default_solution.get().into_iter().flat_map(Parameters::iter) {
            if self.taken.iter().any(|&index| would_change(increment.kernel_at(index), name, value))
            {
                dissolved_defaults.insert(name, value.clone());
                defaults.get_or_insert_default().remove(name);
            }
        }
        let mut solutions = Vec::new();
        for &index in &self.taken {
            let solution = &increment.solutions[index];
            if let Some(own) = &solution.problem_type {
                let path = increment.path_of("Solutions").join(index).join(PROBLEM_TYPE);
                refuse_other_problem(base, own, &path)?;
            }
            let mut parameters = solution.parameters.clone();
            if base.layout != increment.layout
                || defaults.as_ref() != increment.default_solution.get()
            {
                parameters = self.restated(increment.kernel_at(index), defaults.as_ref());
            }
            parameters.remove(PROBLEM_TYPE);
            if has_indices {
                parameters.insert(INDEX, base.solutions.len() + solutions.len());
            }
            solutions.push(Solution { parameters, problem_type: problem_type.cloned() });
        }
        Ok(Additions { solutions, dissolved_defaults })
    }

    /// The parameters that make this kernel under other defaults, in the base's order.
    fn restated(&self, kernel: Kernel<'_>, defaults: Option<&Parameters>) -> Parameters {
        let defaults: HashMap<_, _> = defaults.into_iter().flat_map(Parameters::iter).collect();
        let all: HashMap<_, _> = kernel.layers().collect();
        let mut stated: Vec<_> = all.into_iter().collect();
        stated.retain(|(name, value)| defaults.get(name) != Some(value));
        let has_first_keys = self.base.layout == Layout::Mapping
            && self.base.generation() == Generation::TensileLite2026;
        stated.sort_by_cached_key(|&(name, _)| {
            let rank = FIRST_KEYS.iter().position(|&first| has_first_keys && first == name);
            (rank.unwrap_or(usize::MAX), name)
        });
        stated.into_iter().map(|(name, value)| (name, value.clone())).collect()
    }
}

/// Whether this default of the base's might make another kernel of one of the increment's. Where
/// that lacks the parameter it has Tensile's own default, which no file shows.
fn would_change(kernel: Kernel<'_>, name: &str, value: &Value) -> bool {
    kernel.get(name).is_none() && !is_label(name, value) && !kernel.is_same_without(name, value)
}

impl Additions {
    pub(super) fn add_to(self, base: &mut Contents) {
        // A solution cannot say that it lacks a parameter. So the default goes, and each solution
        // that relied on it states the value itself.
        if let Optional::Given(defaults) = &mut base.default_solution {
            for (name, value) in self.dissolved_defaults.iter() {
                defaults.remove(name);
                for Solution { parameters, .. } in &mut base.solutions {
                    if parameters.get(name).is_none() {
                        parameters.insert(name, value.clone());
                    }
                }
            }
        }
        base.solutions.extend(self.solutions);
    }
}

/// Whether the file's solutions have a copy of its problem type, as they do before 2026.
fn repeats_problem_type(file: &Contents) -> bool {
    let has_one =
        |it: &Solution| it.problem_type.is_some() || it.parameters.get(PROBLEM_TYPE).is_some();
    if file.solutions.is_empty() {
        return file.generation() != Generation::TensileLite2026;
    }
    file.solutions.iter().any(has_one)
}
