//! The JSON of a retune, which starts with the keys that the diff of any kind of file has.

use std::fmt;
use std::fmt::Display;

use kgraph_core::{Error, Path, Value, to_value};
use kgraph_file::diff::{Action, Change, Changes, Differences};

use super::{Difference, Retune, SizeAction};

impl Differences for Retune {
    fn is_equal(&self) -> bool {
        self.is_empty()
    }

    fn to_value(&self) -> Result<Value, Error> {
        let mut value = to_value(self.changes()?.into_diff())?;
        if let (Value::Mapping(common), Value::Mapping(own)) = (&mut value, to_value(self)?) {
            common.extend(own);
        }
        Ok(value)
    }

    fn write_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.markdown().fmt(f)
    }
}

impl Retune {
    fn changes(&self) -> Result<Changes, Error> {
        let paths = &self.paths;
        let mut changes = Changes::default();
        let changed = |section, subject: &str, path: Path| {
            Change::new(section, Action::Changed, subject.into(), path)
        };
        for (Difference { name, before, after }, path) in self.header.iter().zip(&paths.header) {
            changes.record_values(
                changed("header", name, path.clone()),
                before.clone(),
                after.clone(),
            );
        }
        for Difference { name, before, after } in &self.problem_type {
            let change = changed("problem", name, paths.problem_type.join(&**name));
            changes.record_values(change, before.clone(), after.clone());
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
        for kernel in &self.kernels_changed {
            let values = |side: fn(&Difference) -> Option<Value>| {
                let entry = |it: &Difference| Some((it.name.as_str().into(), side(it)?));
                Some(Value::Mapping(kernel.differences.iter().filter_map(entry).collect()))
            };
            let path = paths.new_solutions.join(kernel.after.0 as usize);
            let change = changed("solutions", &kernel.kernel, path);
            changes.record_values(
                change,
                values(|it| it.before.clone()),
                values(|it| it.after.clone()),
            );
        }
        for size in &self.sizes {
            let path = match size.after.first() {
                Some(served) => paths.new_table.join(served.row),
                None => paths.old_table.join(size.before.first().map_or(0, |served| served.row)),
            };
            let before = (size.action != SizeAction::Added).then(|| to_value(&size.before));
            let after = (size.action != SizeAction::Removed).then(|| to_value(&size.after));
            let change = changed("sizes", &format!("{:?}", size.size), path);
            changes.record_values(change, before.transpose()?, after.transpose()?);
        }
        Ok(changes)
    }
}
