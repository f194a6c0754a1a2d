//! A retune in the form of any other diff.

use kgraph_core::value::Error;
use kgraph_core::{Mapping, Path, Value, to_value};

use super::changes::Changes;
use super::values::Comparison::Exact;
use super::{Action, Area, Change, Diff};
use crate::answers::{Difference, KernelChange, Retune, SizeAction, SizeChange};
use crate::tensile::logic::LogicFile;

/// What differs between two logic files.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct LogicDiff {
    /// The changes, in the form that all kinds of file share.
    #[kgraph(flatten)]
    pub diff: Diff,
    /// The same by size and kernel.
    #[kgraph(flatten)]
    pub retune: Retune,
}

impl LogicDiff {
    /// Compares two logic files.
    pub fn between(old: &LogicFile, new: &LogicFile) -> Result<Self, Error> {
        let retune = Retune::between(old, new);
        let mut changes = Changes::default();
        for difference in &retune.header {
            changes.record(key(Area::Header, difference, new.path_of(&difference.name)));
        }
        for difference in &retune.problem_type {
            let path = new.path_of("ProblemType").join(&*difference.name);
            changes.record(key(Area::Problem, difference, path));
        }
        let sides = [
            (Action::Added, new, &retune.parameters_added, &retune.unused_added),
            (Action::Removed, old, &retune.parameters_removed, &retune.unused_removed),
        ];
        for (action, file, parameters, unused) in sides {
            let solutions = file.path_of("Solutions");
            for name in parameters {
                changes.record(Change::new(
                    Area::Parameters,
                    action,
                    name.clone(),
                    solutions.clone(),
                ));
            }
            for kernel in unused {
                let path = solutions.join(kernel.position.0 as usize);
                changes.record(Change::new(Area::Solutions, action, kernel.kernel.clone(), path));
            }
        }
        for kernel_change in &retune.kernels_changed {
            changes.record(kernel(kernel_change, new));
        }
        for size_change in &retune.sizes {
            changes.record(size(size_change, old, new)?);
        }
        Ok(Self { diff: changes.into_diff(), retune })
    }
}

fn with_values(mut change: Change, old: Option<Value>, new: Option<Value>) -> Change {
    match (&old, &new) {
        (Some(old), Some(new)) => change.fields = Exact.fields(old, new),
        (Some(_), None) => change.action = Action::Removed,
        (None, _) => change.action = Action::Added,
    }
    Change { old, new, ..change }
}

fn key(area: Area, difference: &Difference, path: Path) -> Change {
    let change = Change::new(area, Action::Changed, difference.name.clone(), path);
    with_values(change, difference.before.clone(), difference.after.clone())
}

fn kernel(kernel: &KernelChange, new: &LogicFile) -> Change {
    let path = new.path_of("Solutions").join(kernel.after.0 as usize);
    let values = |side: fn(&Difference) -> Option<Value>| {
        let entries = kernel.differences.iter().filter_map(|it| Some((it.name.clone(), side(it)?)));
        Some(Value::from_entries(entries))
    };
    with_values(
        Change::new(Area::Solutions, Action::Changed, kernel.kernel.clone(), path),
        values(|difference| difference.before.clone()),
        values(|difference| difference.after.clone()),
    )
}

fn size(size: &SizeChange, old: &LogicFile, new: &LogicFile) -> Result<Change, Error> {
    let path = match size.after.first() {
        Some(served) => new.path_of("ExactLogic").join(served.row),
        None => old.path_of("ExactLogic").join(size.before.first().map_or(0, |served| served.row)),
    };
    let before = (size.action != SizeAction::Added).then(|| to_value(&size.before));
    let after = (size.action != SizeAction::Removed).then(|| to_value(&size.after));
    let change = Change::new(Area::Sizes, Action::Changed, format!("{:?}", size.size), path);
    Ok(with_values(change, before.transpose()?, after.transpose()?))
}
