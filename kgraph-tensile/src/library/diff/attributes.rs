//! What a library says about a kernel besides how it runs: its predicates, its speeds and the like.

use std::collections::BTreeMap;

use kgraph_core::{NamedVariant, Value, ValueExt};
use serde::Serialize;

use super::kernels::is_derived;
use crate::library::trial::as_value;
use crate::library::{Logic, Predicate, Solution};
use crate::logic::identity::is_index_or_name;
use crate::logic::retune::{Difference, differences};

/// What differs between two solutions that are one kernel. Numbers and names do not count.
pub(super) fn compare(old: &Solution, new: &Solution) -> Vec<Difference> {
    let mut found = Found::default();
    found.predicate("hardwarePredicate", &old.hardware_predicate, &new.hardware_predicate);
    found.predicate("problemPredicate", &old.problem_predicate, &new.problem_predicate);
    found.whole("taskPredicate", &old.task_predicate, &new.task_predicate);
    found.whole("debugKernel", &old.debug_kernel, &new.debug_kernel);
    let ideals = |solution: &Solution| -> Option<Value> {
        let speeds = solution.ideals.as_ref()?.iter();
        Some(Value::from_entries(speeds.map(|(k, &speed)| (k.clone(), Value::Number(speed)))))
    };
    found.whole("ideals", &ideals(old), &ideals(new));
    found.whole("linearModel", &old.linear_model, &new.linear_model);
    let [old_info, new_info] =
        [old, new].map(|it| it.info.iter().flatten().collect::<BTreeMap<_, _>>());
    found.keys("info.", &old_info, &new_info, |key, value| !is_index_or_name(key, value));
    found.keys("sizeMapping.", &old.size_mapping, &new.size_mapping, |key, _| is_derived(key));
    found.keys("problemType.", &old.problem_type, &new.problem_type, |_, it| it.is_sequence());
    let all = |_: &str, _: &Value| true;
    found.keys("internalArgsSupport.", &old.internal_args_support, &new.internal_args_support, all);
    found.keys("customKernel.", &old.custom_kernel, &new.custom_kernel, |key, _| key != "name");
    if old.unknown != new.unknown {
        let [before, after] = [old, new].map(|solution| {
            solution.unknown.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
        });
        found.keys("", &Value::Mapping(before), &Value::Mapping(after), all);
    }
    found.0
}

/// Only what is not equal becomes a [`Value`], which takes far longer than comparing.
#[derive(Default)]
struct Found(Vec<Difference>);

impl Found {
    fn whole<T: PartialEq + Serialize>(&mut self, name: &str, old: &T, new: &T) {
        if old != new {
            let [before, after] =
                [old, new].map(|it| Some(as_value(it)).filter(|it| !it.is_null()));
            self.0.push(Difference { name: name.into(), before, after });
        }
    }

    /// Compares those keys of two mappings that count.
    fn keys<T: PartialEq + Serialize>(
        &mut self,
        prefix: &str,
        old: &T,
        new: &T,
        counts: impl Fn(&str, &Value) -> bool,
    ) {
        if old == new {
            return;
        }
        let mappings = [old, new].map(as_value);
        let [before, after] = mappings.each_ref().map(|mapping| {
            let named = mapping.entries().filter_map(|(key, value)| Some((key.as_str()?, value)));
            named.filter(|(key, value)| counts(key, value)).collect()
        });
        for mut difference in differences(before, after) {
            difference.name.insert_str(0, prefix);
            self.0.push(difference);
        }
    }

    /// Compares the tests of two conjunctions by their types, in whatever order they are.
    fn predicate<P>(&mut self, name: &str, old: &Predicate<P>, new: &Predicate<P>)
    where
        P: NamedVariant + PartialEq,
        Predicate<P>: Serialize,
    {
        match (&old.logic, &new.logic) {
            (Logic::And(before), Logic::And(after)) if old.unknown == new.unknown => {
                let [before, after] = [own_tests(before, after), own_tests(after, before)];
                self.keys(&format!("{name}."), &before, &after, |_, _| true);
            }
            _ => self.whole(name, old, new),
        }
    }
}

/// The tests that `others` lacks, by type. A test that has only a `value` is given as that.
fn own_tests<T: PartialEq + Serialize>(tests: &[T], others: &[T]) -> BTreeMap<String, Value> {
    let mut by_type = BTreeMap::<_, Vec<_>>::new();
    for (position, test) in tests.iter().enumerate() {
        if others.get(position) == Some(test) || others.contains(test) {
            continue;
        }
        let Value::Mapping(mut test) = as_value(test) else { continue };
        let name = test.shift_remove("type").unwrap_or_default().to_string();
        let only_value = if test.len() == 1 { test.shift_remove("value") } else { None };
        by_type.entry(name).or_default().push(only_value.unwrap_or(Value::Mapping(test)));
    }
    let one_or_all = |mut all: Vec<Value>| if all.len() == 1 { all.remove(0) } else { all.into() };
    by_type.into_iter().map(|(name, all)| (name, one_or_all(all))).collect()
}
