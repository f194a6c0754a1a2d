//! Which items of a list stay, go and come.

use foldhash::HashMap;

use super::change::Change;
use super::data::{Data, Entries, Kind};
use super::editor::{Added, Editor, Kept, Step};
use super::pairing;
use super::syntax::Member;
use crate::Result;

/// How many levels of an item are compared with its text, to tell whether the two belong together.
const DEPTH: usize = 2;

/// With how many old items the text of one is compared.
const CANDIDATES: usize = 64;

impl<'a> Editor<'a> {
    /// There are no steps if the items of the text cannot be told among those of the old value.
    pub(super) fn plan_list(
        &mut self,
        members: &[Member],
        change: Change<'a>,
    ) -> Result<Option<Vec<Step<'a>>>> {
        let old: Vec<_> = change.old.members().collect();
        let new: Vec<_> = change.new.members().collect();
        let origins = pairing::origins(&old, &new);
        let keep = |index, origin: usize, new| {
            Step::Keep(Kept { index, key: None, value: Some(Change { old: old[origin], new }) })
        };
        let add =
            |item: Data<'_>| Step::Add(Added { key: None, value: item.into(), successor_of: None });

        if self.settings.is_typed
            && !self.is_in_order(members, &old, &new, &origins)?
            && let Some(loaded) = self.loaded_items(members, &old)?
        {
            // The type has its own order, as a set does, so the text keeps the one that it has.
            let mut successors = vec![None; old.len()];
            let mut added = Vec::new();
            for (&item, origin) in new.iter().zip(origins) {
                match origin {
                    Some(origin) => successors[origin] = Some(item),
                    None => added.push(add(item)),
                }
            }
            let kept = loaded.into_iter().enumerate().filter_map(|(index, origin)| {
                successors[origin].map(|item| keep(index, origin, item))
            });
            return Ok(Some(kept.chain(added).collect()));
        }
        if members.len() != old.len() {
            return Ok(None);
        }
        let steps = new.iter().zip(origins).map(|(&item, origin)| match origin {
            Some(origin) => keep(origin, origin, item),
            None => add(item),
        });
        Ok(Some(steps.collect()))
    }

    /// Whether each old item that changes, moves or goes has its text at its own index.
    fn is_in_order(
        &mut self,
        members: &[Member],
        old: &[Data<'_>],
        new: &[Data<'_>],
        origins: &[Option<usize>],
    ) -> Result<bool> {
        if members.len() != old.len() {
            return Ok(false);
        }
        let mut is_touched = vec![true; old.len()];
        let mut last = None;
        for (item, &origin) in new.iter().zip(origins) {
            if let Some(index) = origin {
                is_touched[index] = origin < last || old[index] != *item;
                last = origin;
            }
        }
        for (index, member) in members.iter().enumerate() {
            if is_touched[index] && !self.syntax.resembles(member.value, old[index], DEPTH)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For each item of the text, the index of the old item that it was loaded as. There are none
    /// if that is its own index wherever it can be told.
    fn loaded_items(&mut self, members: &[Member], old: &[Data<'a>]) -> Result<Option<Vec<usize>>> {
        // A mapping is found by the value of its first key, which is mostly an id or a name.
        let first_entry =
            |item: Data<'a>| item.entries().next().filter(|_| item.kind() == Kind::Map);
        let mut by_sign = HashMap::<Data<'_>, Vec<usize>>::default();
        for (index, &item) in old.iter().enumerate() {
            let sign = first_entry(item).map_or(item, |(_, value)| value);
            by_sign.entry(sign).or_default().push(index);
        }
        let mut loaded = Vec::with_capacity(members.len());
        let mut is_taken = vec![false; old.len()];
        for member in members {
            let mut sign = member.value;
            if let Some(&model) = old.first().filter(|&&model| first_entry(model).is_some()) {
                let entries = Entries::new(model);
                let node = self.syntax.resolved(member.value)?;
                for entry in self.syntax.members(&node)? {
                    if let Some(key) = entry.key
                        && self.syntax.find_key(key, &entries)? == Some(0)
                    {
                        sign = entry.value;
                    }
                }
            }
            let readings = self.syntax.readings(sign)?;
            let found = readings.values().find_map(|reading| {
                let by_sign: &HashMap<Data<'_>, _> = &by_sign;
                by_sign.get(&reading).map(|all| all.iter().take(CANDIDATES).copied().collect())
            });
            let mut candidates: Vec<usize> = found.unwrap_or_default();
            // One that is taken comes last: a set has one item for all its repeats.
            candidates.sort_by_key(|&index| is_taken[index]);
            let mut origin = candidates.first().copied();
            for &index in &candidates {
                if candidates.len() > 1 && self.syntax.resembles(member.value, old[index], DEPTH)? {
                    origin = Some(index);
                    break;
                }
            }
            let Some(origin) = origin else { return Ok(None) };
            is_taken[origin] = true;
            loaded.push(origin);
        }
        let is_positional = loaded.iter().copied().eq(0..old.len());
        Ok((!is_positional && !is_taken.contains(&false)).then_some(loaded))
    }
}
