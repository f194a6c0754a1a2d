//! What a logic file says about a kernel besides how it runs: its problem type, its ISA and the like.

use foldhash::HashMap;
use kgraph_core::Value;

use super::Difference;
use super::side::differences;
use crate::logic::contents::Contents;
use crate::logic::identity::{ATTRIBUTES, same_value};
use crate::logic::kernel::Kernel;

/// What differs between the solutions at two positions, which are one kernel.
pub(super) fn compare(old: &Contents, from: usize, new: &Contents, to: usize) -> Vec<Difference> {
    let mut found = problem_type_differences(old, from, new, to);
    let mut attributes =
        differences(attributes(old.kernel_at(from)), attributes(new.kernel_at(to)));
    attributes.retain(|Difference { name, before, after }| {
        !(is_implied(old, name, before) && is_implied(new, name, after))
    });
    found.extend(attributes);
    found
}

/// A solution that has no copy of the problem type has its file's.
fn problem_type_differences(
    old: &Contents,
    from: usize,
    new: &Contents,
    to: usize,
) -> Vec<Difference> {
    let old_copy = old.solutions[from].problem_type.as_ref();
    let new_copy = new.solutions[to].problem_type.as_ref();
    if old_copy == new_copy {
        return Vec::new();
    }
    let mut found = differences(
        old_copy.unwrap_or(&old.problem_type).iter().collect(),
        new_copy.unwrap_or(&new.problem_type).iter().collect(),
    );
    // Real copies have keys that their file lacks, and the reverse. Dropping the copies, as a
    // new layout does, changes nothing by that.
    if old_copy.is_none() || new_copy.is_none() {
        found.retain(|difference| difference.before.is_some() && difference.after.is_some());
    }
    // What changed along with the file's problem type has been reported with that.
    found.retain(|Difference { name, before, after }| {
        !(agrees(before, old.problem_type.get(name)) && agrees(after, new.problem_type.get(name)))
    });
    for difference in &mut found {
        difference.name.insert_str(0, "ProblemType.");
    }
    found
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
