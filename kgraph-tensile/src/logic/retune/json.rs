//! The JSON of a retune, which starts with the keys that the diff of any kind of file has.

use std::fmt;

use indexmap::IndexMap;
use kgraph_core::description::Description;
use kgraph_core::{Describe, Error, Mapping, Path, Value, Write, to_value};
use kgraph_file::diff::{Action, AnySerialize, Change, Changes, Diff, Differences};
use serde::ser::{Error as _, SerializeSeq, Serializer};

use super::{Difference, KernelChange, Retune, SizeAction, SizeChange};

#[derive(Mapping)]
#[kgraph(write_only)]
struct Keys<'r> {
    equal: bool,
    summary: IndexMap<String, IndexMap<Action, usize>>,
    changes: AllChanges<'r>,
    #[kgraph(flatten)]
    retune: Retune,
}

/// Kernels and sizes are by far the most changes, so each is made only when it is written.
struct AllChanges<'r> {
    others: Vec<Change>,
    retune: &'r Retune,
}

impl Describe for AllChanges<'_> {
    fn describe() -> Description {
        Vec::<Change>::describe()
    }
}

impl<C> Write<C> for AllChanges<'_> {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        let Self { others, retune } = self;
        let mut list = serializer.serialize_seq(None)?;
        for change in others {
            list.serialize_element(change)?;
        }
        for kernel in &retune.kernels_changed {
            list.serialize_element(&retune.kernel_change(kernel))?;
        }
        for size in &retune.sizes {
            list.serialize_element(&retune.size_change(size).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

impl Differences for Retune {
    fn is_equal(&self) -> bool {
        self.is_empty()
    }

    fn mapping(&self) -> Box<dyn AnySerialize + '_> {
        let Diff { mut summary, changes, .. } = self.few_changes().into_diff();
        let kernels = self.kernels_changed.iter().map(|_| ("solutions", Action::Changed));
        let sizes = self.sizes.iter().map(|size| ("sizes", size.action.in_any_diff()));
        for (section, action) in kernels.chain(sizes) {
            *summary.entry(section.into()).or_default().entry(action).or_default() += 1;
        }
        let changes = AllChanges { others: changes, retune: self };
        Box::new(Keys { equal: self.is_empty(), summary, changes, retune: self.clone() })
    }

    fn write_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt_markdown(f)
    }
}

impl Retune {
    /// All changes but those to the kernels that both files have, and to sizes.
    fn few_changes(&self) -> Changes {
        let paths = &self.paths;
        let mut changes = Changes::default();
        for (Difference { name, before, after }, path) in self.header.iter().zip(&paths.header) {
            changes.record(
                changed("header", name, path.clone()).with_values(before.clone(), after.clone()),
            );
        }
        for Difference { name, before, after } in &self.problem_type {
            let change = changed("problem", name, paths.problem_type.join(&**name));
            changes.record(change.with_values(before.clone(), after.clone()));
        }
        for change in &self.tree {
            changes.record(change.clone());
        }
        for (action, solutions, parameters, unused) in [
            (Action::Added, &paths.new_solutions, &self.parameters_added, &self.unused_added),
            (Action::Removed, &paths.old_solutions, &self.parameters_removed, &self.unused_removed),
        ] {
            for name in parameters {
                changes.record(Change::new("parameters", action, name.clone(), solutions.clone()));
            }
            for kernel in unused {
                let path = solutions.join(kernel.position.0 as usize);
                changes.record(Change::new("solutions", action, kernel.kernel.clone(), path));
            }
        }
        changes
    }

    fn kernel_change(&self, kernel: &KernelChange) -> Change {
        let values = |side: fn(&Difference) -> Option<Value>| {
            let entry = |it: &Difference| Some((it.name.as_str().into(), side(it)?));
            Some(Value::Mapping(kernel.differences.iter().filter_map(entry).collect()))
        };
        let path = self.paths.new_solutions.join(kernel.after.0 as usize);
        changed("solutions", &kernel.kernel, path)
            .with_values(values(|it| it.before.clone()), values(|it| it.after.clone()))
    }

    fn size_change(&self, size: &SizeChange) -> Result<Change, Error> {
        let (tables, rows) = match size.action {
            SizeAction::Removed => (&self.paths.old_tables, &size.before),
            _ => (&self.paths.new_tables, &size.after),
        };
        let path = tables[size.table_index].join(rows.first().map_or(0, |served| served.row));
        let before = (size.action != SizeAction::Added).then(|| to_value(&size.before));
        let after = (size.action != SizeAction::Removed).then(|| to_value(&size.after));
        let change = changed("sizes", &format!("{:?}", size.size), path);
        Ok(change.with_values(before.transpose()?, after.transpose()?))
    }
}

fn changed(section: &str, subject: &str, path: Path) -> Change {
    Change::new(section, Action::Changed, subject.into(), path)
}

impl SizeAction {
    fn in_any_diff(self) -> Action {
        match self {
            Self::Added => Action::Added,
            Self::Removed => Action::Removed,
            _ => Action::Changed,
        }
    }
}
