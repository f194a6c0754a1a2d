//! Telling which kernels are the same.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use kgraph_core::{NumberExt, Value};

use super::contents::Contents;
use super::kernel::Kernel;
use super::parameters::{PROBLEM_TYPE, is_on};

/// What a solution says about its kernel, besides how that runs. With the solution's problem type,
/// these may change while the kernel stays the same.
pub(crate) const ATTRIBUTES: [&str; 6] =
    ["CUCount", "DeviceNames", "ISA", "Ideals", "LinearModel", "Valid"];

/// Whether a parameter only numbers or names its solution.
pub(crate) fn is_index_or_name(name: &str, value: &Value) -> bool {
    match name {
        "SolutionIndex" | "SolutionUID" | "SolutionNameMin" | "KernelNameMin" | "BaseName" => true,
        // A generated one repeats the kernel's name and parameters.
        "CustomKernel" => value["generated"].as_bool() == Some(true),
        _ => false,
    }
}

/// Whether a parameter says nothing about how its kernel runs.
pub(super) fn is_label(name: &str, value: &Value) -> bool {
    // Upstream resets these two whenever it reads a file.
    const PROGRESS: [&str; 2] =
        ["AssignedDerivedParameters", "AssignedProblemIndependentDerivedParameters"];
    is_index_or_name(name, value)
        || name == PROBLEM_TYPE
        || ATTRIBUTES.contains(&name)
        || PROGRESS.contains(&name)
}

/// The switch without which a parameter has no effect (upstream: `assignDerivedParameters`).
fn switch_of(name: &str) -> Option<&'static str> {
    match name {
        "StaggerUMapping" | "StaggerUStride" | "_staggerStrideShift" => Some("StaggerU"),
        "StreamKAtomic"
        | "StreamKFixupTreeReduction"
        | "StreamKForceDPOnly"
        | "StreamKXCCMapping"
        | "DebugStreamK"
        | "DebugPersistentKernelLoopForever" => Some("StreamK"),
        "PersistentKernelAlongBatch" => Some("PersistentKernel"),
        _ => None,
    }
}

/// Whether a solution that lacks this switch is known to have it off.
fn is_off_by_default(name: &str) -> bool {
    matches!(
        name,
        "CustomKernelName"
            | "DirectToLds"
            | "DirectToVgprA"
            | "DirectToVgprB"
            | "MatrixInstruction"
            | "PersistentKernel"
            | "SourceSwap"
            | "StoreCInUnroll"
            | "StreamK"
    )
}

impl Kernel<'_> {
    /// Whether this parameter depends on a switch that is off.
    fn ignores(&self, name: &str) -> bool {
        let Some(switch) = switch_of(name) else { return false };
        match self.get(switch) {
            Some(value) => !is_on(value),
            None => is_off_by_default(switch),
        }
    }

    /// Whether the kernel would be the same without this parameter.
    pub(crate) fn is_same_without(&self, name: &str, value: &Value) -> bool {
        self.ignores(name) || is_off_by_default(name) && !is_on(value)
    }
}

/// The kernels of one of two files that are matched: those that are the same have one fingerprint.
pub(crate) struct MatchedKernels {
    /// One for each solution.
    pub(crate) fingerprints: Vec<Fingerprint>,
    /// The parameters that no solution of the other file has.
    pub(crate) own_parameters: BTreeSet<String>,
}

impl MatchedKernels {
    /// Those of the old file, and those of the new.
    pub(crate) fn pair(old: &Contents, new: &Contents) -> (Self, Self) {
        let old_names = ParameterNames::new(old);
        let new_names = ParameterNames::new(new);
        let only_old = old_names.missing_from(&new_names);
        let only_new = new_names.missing_from(&old_names);
        (Self::new(old, only_old), Self::new(new, only_new))
    }

    fn new(contents: &Contents, own_parameters: BTreeSet<String>) -> Self {
        let mut matched = Self { fingerprints: Vec::new(), own_parameters };
        matched.fingerprints =
            fingerprints(contents, |name, value| matched.counts(contents, name, value));
        if !matched.own_parameters.is_empty() {
            matched.separate_by_own_parameters(contents);
        }
        matched
    }

    /// Whether it is known what the other file's kernels have for a parameter. Each release adds
    /// parameters, whose defaults no file shows.
    pub(crate) fn is_comparable(&self, name: &str) -> bool {
        is_off_by_default(name) || !self.own_parameters.contains(name)
    }

    /// Whether a parameter sets its kernel apart from the other file's. One that those lack does
    /// only if this file's defaults show that it has been tuned.
    fn counts(&self, contents: &Contents, name: &str, value: &Value) -> bool {
        let default = || contents.default_solution.get()?.get(name);
        !is_label(name, value)
            && (self.is_comparable(name) || default().is_some_and(|it| !same_value(it, value)))
    }

    /// Solutions that differ only in this file's own parameters are not one kernel, so at most one
    /// of them is the other file's. That is taken to be the first with the fewest of those on.
    fn separate_by_own_parameters(&mut self, contents: &Contents) {
        let complete = fingerprints(contents, |name, value| {
            self.counts(contents, name, value) || !is_label(name, value) && is_on(value)
        });
        let mut plainest = HashMap::default();
        for (index, kernel) in contents.kernels().enumerate() {
            let mut parameters = kernel.parameters();
            parameters.retain(|name, value| !self.is_comparable(name) && is_on(value));
            let candidate = (parameters.len(), index);
            let best = plainest.entry(self.fingerprints[index]).or_insert(candidate);
            *best = candidate.min(*best);
        }
        for (index, fingerprint) in self.fingerprints.iter_mut().enumerate() {
            let (_, matching) = plainest[fingerprint];
            if complete[index] != complete[matching] {
                *fingerprint = Fingerprint(hash(complete[index]));
            }
        }
    }
}

impl<'a> Kernel<'a> {
    /// The parameters that say how the kernel runs.
    pub(crate) fn parameters(&self) -> HashMap<&'a str, &'a Value> {
        // Of values that have one name, the last counts.
        let mut parameters: HashMap<_, _> = self.layers().collect();
        parameters.retain(|name, value| !is_label(name, value));
        parameters
    }
}

/// The names, labels aside, that a file's solutions have.
#[derive(Default)]
struct ParameterNames<'a> {
    stated: HashSet<&'a str>,
    /// Those that have an effect in at least one solution.
    effective: HashSet<&'a str>,
}

impl<'a> ParameterNames<'a> {
    fn new(contents: &'a Contents) -> Self {
        let mut names = Self::default();
        if contents.solutions.is_empty() {
            return names;
        }
        for (name, value) in contents.default_solution.get().into_iter().flat_map(|it| it.iter()) {
            names.add(name, value, || contents.kernels().any(|kernel| !kernel.ignores(name)));
        }
        for (solution, kernel) in contents.solutions.iter().zip(contents.kernels()) {
            for (name, value) in solution.parameters.iter() {
                names.add(name, value, || !kernel.ignores(name));
            }
        }
        names
    }

    fn add(&mut self, name: &'a str, value: &Value, has_effect: impl FnOnce() -> bool) {
        if self.effective.contains(name) || is_label(name, value) {
            return;
        }
        self.stated.insert(name);
        if has_effect() {
            self.effective.insert(name);
        }
    }

    fn missing_from(&self, other: &Self) -> BTreeSet<String> {
        // A file with no solutions says nothing about which parameters there are.
        if other.stated.is_empty() {
            return BTreeSet::new();
        }
        self.effective.difference(&other.stated).map(|&name| name.to_owned()).collect()
    }
}

/// Equality as in Python: `true`, `1` and `1.0` are one value, at any depth.
pub(crate) fn same_value(left: &Value, right: &Value) -> bool {
    match (left, right) {
        _ if left == right => true,
        (Value::Sequence(left), Value::Sequence(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_value(a, b))
        }
        (Value::Mapping(left), Value::Mapping(right)) => {
            let right: HashMap<_, _> = right.iter().collect();
            let is_matched = |(key, value)| right.get(key).is_some_and(|it| same_value(value, it));
            left.len() == right.len() && left.iter().all(is_matched)
        }
        _ => whole_number(left).is_some_and(|number| whole_number(right) == Some(number)),
    }
}

fn whole_number(value: &Value) -> Option<i128> {
    /// Below this, a float that is whole fits the integer exactly.
    const EXACT: f64 = 1e38;
    match value {
        Value::Bool(value) => Some((*value).into()),
        Value::Number(number) if number.is_f64() => {
            let float = number.to_f64();
            (float.fract() == 0.0 && float.abs() < EXACT).then_some(float as i128)
        }
        Value::Number(number) => number.as_i128(),
        _ => None,
    }
}

/// A hash that identifies a kernel. Two kernels that differ share one with a chance of 2^-64.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Fingerprint(pub(crate) u64);

/// The fingerprint of each solution with its defaults, from the parameters that have an effect and
/// that `counts` accepts.
///
/// It is a sum over the parameters. So their order does not matter, and the defaults are hashed
/// once and not for each solution, but for those whose effect depends on the solution.
pub(super) fn fingerprints(
    contents: &Contents,
    counts: impl Fn(&str, &Value) -> bool,
) -> Vec<Fingerprint> {
    let term = |kernel: Kernel<'_>, name, value| {
        let is_counted = counts(name, value) && !kernel.is_same_without(name, value);
        if is_counted { hash((name, hash_by_value(value))) } else { 0 }
    };
    let Some(first) = contents.kernels().next() else { return Vec::new() };
    let mut fixed_defaults = HashMap::default();
    let mut dependent_defaults = Vec::new();
    for (name, value) in contents.default_solution.get().into_iter().flat_map(|it| it.iter()) {
        if switch_of(name).is_some() {
            dependent_defaults.push((name, value));
        } else {
            fixed_defaults.insert(name, term(first, name, value));
        }
    }
    let base = fixed_defaults.values().copied().fold(0, u64::wrapping_add);
    let mut fingerprints = Vec::with_capacity(contents.solutions.len());
    // Most of a solution's entries are those of the one before it, and add the same to the sum.
    let mut known = Vec::new();
    for (solution, kernel) in contents.solutions.iter().zip(contents.kernels()) {
        let mut sum = base;
        known.resize(solution.parameters.iter().len(), None);
        for (entry @ (name, value), known) in solution.parameters.iter().zip(&mut known) {
            let addend = match *known {
                Some((earlier, addend)) if earlier == entry => addend,
                _ => {
                    let overridden = fixed_defaults.get(name).copied().unwrap_or_default();
                    let addend = term(kernel, name, value).wrapping_sub(overridden);
                    *known = switch_of(name).is_none().then_some((entry, addend));
                    addend
                }
            };
            sum = sum.wrapping_add(addend);
        }
        for &(name, value) in &dependent_defaults {
            if solution.parameters.get(name).is_none() {
                sum = sum.wrapping_add(term(kernel, name, value));
            }
        }
        fingerprints.push(Fingerprint(sum));
    }
    fingerprints
}

fn hash(value: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A hash that agrees with [`same_value`].
pub(crate) fn hash_by_value(value: &Value) -> u64 {
    if let Some(number) = whole_number(value) {
        return hash(number);
    }
    match value {
        Value::Sequence(items) => {
            items.iter().fold(hash("list"), |so_far, item| hash((so_far, hash_by_value(item))))
        }
        Value::Mapping(map) => {
            let entries = map.iter().map(|(key, value)| hash((key, hash_by_value(value))));
            entries.fold(hash("map"), u64::wrapping_add)
        }
        _ => hash(value),
    }
}
