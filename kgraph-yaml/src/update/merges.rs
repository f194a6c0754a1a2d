//! What the merge keys (`<<`) of a mapping give it once their anchors have been edited.

use foldhash::HashSet;

use super::aliases::Binding;
use super::data::{Data, Entries, Kind};
use super::editor::Editor;
use super::syntax::{Member, Node};
use crate::Result;

/// The mappings that one mapping merges. The first that has a key gives its value.
#[derive(Default)]
pub(super) struct Merges<'a> {
    sources: Vec<Source<'a>>,
    /// Whether one of them has changed in a way that cannot be told.
    pub(super) is_unknown: bool,
}

struct Source<'a> {
    /// Those of the merging mapping's old keys that its text has.
    keys: HashSet<Data<'a>>,
    edit: Option<Edit<'a>>,
}

struct Edit<'a> {
    old: Entries<'a>,
    new: Entries<'a>,
}

/// What the merged mappings have for a key.
#[derive(Clone, Copy)]
pub(super) enum Merged<'a> {
    /// Nothing, and they had nothing.
    Absent,
    /// Nothing any more.
    Removed,
    /// The value that the key had.
    AsBefore,
    Changed(Data<'a>),
    /// A value that another had hidden.
    Uncovered,
}

impl<'a> Merges<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    pub(super) fn get(&self, key: Data<'a>) -> Merged<'a> {
        let mut was_hidden = false;
        for source in &self.sources {
            if let Some(edit) = &source.edit
                && edit.old.get(key) != edit.new.get(key)
            {
                match edit.new.get(key) {
                    Some(value) => return Merged::Changed(value),
                    None => was_hidden = true,
                }
            } else if source.keys.contains(&key) {
                return if was_hidden { Merged::Uncovered } else { Merged::AsBefore };
            }
        }
        if was_hidden { Merged::Removed } else { Merged::Absent }
    }

    /// The keys of the merged mappings that have changed.
    pub(super) fn edited_keys(&self) -> impl Iterator<Item = Data<'a>> {
        let edits = self.sources.iter().filter_map(|source| source.edit.as_ref());
        edits.flat_map(|edit| edit.new.keys.iter().copied())
    }
}

impl<'a> Editor<'a> {
    /// `has_changed` if the merging mapping has.
    pub(super) fn merges(
        &mut self,
        members: &[Member],
        old: &Entries<'a>,
        has_changed: bool,
    ) -> Result<Merges<'a>> {
        let mut merges = Merges::default();
        let mut nodes = Vec::new();
        for member in members.iter().filter(|member| member.is_merge) {
            let value = self.syntax.resolved(member.value)?;
            let is_list = value.collection().is_some_and(|collection| !collection.is_map);
            let is_edited = !matches!(self.aliases.binding(&value), Binding::Unchanged);
            merges.is_unknown |= is_list && is_edited;
            nodes.extend(self.merge_sources(member)?);
        }
        let is_unchanged = |node| matches!(self.aliases.binding(node), Binding::Unchanged);
        if !has_changed && nodes.iter().all(is_unchanged) {
            return Ok(merges);
        }
        for node in nodes {
            let edit = match self.aliases.binding(&node) {
                Binding::Unchanged => None,
                Binding::Changed(it)
                    if it.old.kind() == Kind::Map && it.new.kind() == Kind::Map =>
                {
                    Some(Edit { old: Entries::new(it.old), new: Entries::new(it.new) })
                }
                Binding::Changed(_) | Binding::Unknown => {
                    merges.is_unknown = true;
                    None
                }
            };
            let mut keys = HashSet::default();
            for key in self.merged_entries(&node)?.iter().filter_map(|entry| entry.key) {
                keys.extend(self.syntax.find_key(key, old)?.map(|index| old.keys[index]));
            }
            merges.sources.push(Source { keys, edit });
        }
        Ok(merges)
    }

    /// The mappings that a merge key names.
    pub(super) fn merge_sources(&mut self, merge: &Member) -> Result<Vec<Node<'a>>> {
        let value = self.syntax.resolved(merge.value)?;
        if value.collection().is_some_and(|collection| collection.is_map) {
            return Ok(vec![value]);
        }
        let items = self.syntax.members(&value)?;
        items.iter().map(|item| self.syntax.resolved(item.value)).collect()
    }

    /// The entries of a mapping and of all that it merges. Of those with one key, the first counts.
    pub(super) fn merged_entries(&mut self, map: &Node<'a>) -> Result<Vec<Member>> {
        let mut entries = Vec::new();
        let mut seen = HashSet::default();
        let mut pending = vec![map.clone()];
        while let Some(map) = pending.pop() {
            if !seen.insert(map.id()) {
                continue;
            }
            let members = self.syntax.members(&map)?;
            entries.extend(members.iter().filter(|member| !member.is_merge));
            for merge in members.iter().filter(|member| member.is_merge) {
                pending.extend(self.merge_sources(merge)?.into_iter().rev());
            }
        }
        Ok(entries)
    }
}
