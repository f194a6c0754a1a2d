//! A lazy library's mapping, as a kind of file.

use std::collections::BTreeMap;
use std::fmt;

use kgraph_core::text::printable;
use kgraph_core::{Mapping, Path, Value, json_schema};
use kgraph_file::diff::{Action, Change, Changes, Comparison, Diff};
use kgraph_file::text::{Styles, counted};
use kgraph_file::{Error, Faults, FileError, Input, Kind, Sign, Summary};

use super::{LazyMapping, name_parts};
use crate::library::SolutionIndex;

/// The kind `mapping`: files that hold a [`LazyMapping`].
pub(crate) struct LazyMappings;

impl Kind for LazyMappings {
    fn name(&self) -> &'static str {
        "mapping"
    }

    fn schema(&self) -> Value {
        json_schema::<LazyMapping>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        let findings = input.load::<LazyMapping>()?.check(input);
        Ok(input.locate(findings).into())
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        input.misfits::<LazyMapping>().map(Faults::from)
    }

    fn signs(&self) -> &[Sign] {
        &[
            Sign::Entry {
                key: |index, key| index == 0 && key.parse::<u32>().is_ok(),
                value: |name| name.as_str().is_some_and(|name| name.starts_with("TensileLibrary_")),
            },
            // An empty or a faulty file has only its name to tell.
            Sign::Name(|path| name_parts(path).is_some()),
        ]
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        let LazyMapping(shards) = input.load()?;
        let facts = MappingSummary { shards };
        Ok(Summary::new(self.name(), &facts)?.with_text(facts))
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before = old.load().map_err(|error| old.blame(error))?;
        let after = new.load().map_err(|error| new.blame(error))?;
        Ok(compare(&before, &after).into())
    }
}

/// Shards are matched by name. One new solution gives all later shards other indices, so that is
/// a single change.
fn compare(old: &LazyMapping, new: &LazyMapping) -> Diff {
    let before = old.indices_by_shard();
    let after = new.indices_by_shard();
    let mut changes = Changes::default();
    for (action, own, other) in
        [(Action::Added, &after, &before), (Action::Removed, &before, &after)]
    {
        for (&name, indices) in own.iter().filter(|(name, _)| !other.contains_key(*name)) {
            let path = Path::new(&*indices[0].to_string());
            changes.record(Change::new("shards", action, name.into(), path));
        }
    }
    let is_renumbered =
        |(name, indices): &(&&str, _)| before.get(*name).is_some_and(|it| it != *indices);
    let renumbered = after.iter().filter(is_renumbered).count();
    if renumbered > 0 {
        let subject = format!("the least index of {}", counted(renumbered, "shard"));
        changes.record(Change::new("indices", Action::Changed, subject, Path::default()));
    }
    changes.into_diff()
}

#[derive(Mapping)]
#[kgraph(write_only)]
struct MappingSummary {
    /// Each shard's name, under its least solution index.
    shards: BTreeMap<SolutionIndex, String>,
}

impl fmt::Display for MappingSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        writeln!(f, "{bold}kind{bold:#}: mapping\n{bold}shards{bold:#}: {}", self.shards.len())?;
        for (least_index, name) in &self.shards {
            writeln!(f, "{least_index:>8}  {}", printable(name))?;
        }
        Ok(())
    }
}
