//! Which entries of a mapping stay, go and come.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::change::Change;
use super::data::{Data, Entries, Hint, Kind, Tape};
use super::editor::{Added, Editor, Kept, Step};
use super::merges::{Merged, Merges};
use super::settings::Effort;
use super::syntax::Member;
use crate::Result;
use crate::lines;

/// A mapping's text beside its two values.
struct Mapping<'a, 'm> {
    members: &'m [Member],
    old: Entries<'a>,
    new: Entries<'a>,
    /// For each member, the indices of its key.
    keys: Vec<Key>,
    /// For each old key, the member that gives its value: the last, if the key is repeated.
    old_members: Vec<Option<usize>>,
    new_members: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Default)]
struct Key {
    old: Option<usize>,
    new: Option<usize>,
}

impl Key {
    fn is_removed(self) -> bool {
        self.old.is_some() && self.new.is_none()
    }
}

/// A key that the text needs and lacks.
struct Addition {
    /// Its index in the new value.
    index: usize,
    /// The member that it follows, unless it comes first.
    after: Option<usize>,
}

impl Mapping<'_, '_> {
    fn assign(&mut self, member: usize, key: Key) {
        self.keys[member] = key;
        if let Some(old) = key.old {
            self.old_members[old] = Some(member);
        }
        if let Some(new) = key.new {
            self.new_members[new] = Some(member);
        }
    }
}

impl<'a> Editor<'a> {
    pub(super) fn plan_mapping(
        &mut self,
        members: &[Member],
        change: Change<'a>,
    ) -> Result<Vec<Step<'a>>> {
        if let Some(steps) = self.plan_same_keys(members, change) {
            return Ok(steps);
        }
        let mut mapping = self.match_keys(members, change)?;
        self.check_version(&mapping)?;
        let has_changed = change.differs();
        let merges = self.merges(members, &mapping.old, has_changed)?;
        let unwanted = unwanted_keys(&merges, &mapping);
        if merges.is_unknown || !unwanted.is_empty() {
            for merge in members.iter().filter(|member| member.is_merge) {
                self.aliases.dissolve(merge, &unwanted);
            }
        }
        let writes_all = has_changed && self.settings.effort == Effort::AllKeys;
        let mut additions = additions(&mapping, &merges, writes_all);
        self.find_renamed(&mut mapping, &mut additions);
        if !additions.is_empty() && members.first().is_some_and(|first| self.is_under_header(first))
        {
            for addition in &mut additions {
                addition.after.get_or_insert(0);
            }
        }

        additions.sort_by_key(|addition| addition.after);
        let mut additions = additions.into_iter().peekable();
        let mut steps = Vec::with_capacity(members.len());
        for position in std::iter::once(None).chain((0..members.len()).map(Some)) {
            steps.extend(position.and_then(|index| self.step(&mapping, index)));
            while let Some(Addition { index, .. }) = additions.next_if(|it| it.after == position) {
                let key = mapping.new.keys[index];
                let old = mapping.old.get(key).filter(|_| merges.is_empty());
                let value = self.value_to_write(old, mapping.new.values[index]);
                steps.push(Step::Add(Added { key: Some(key.into()), value, successor_of: None }));
            }
        }
        Ok(steps)
    }

    /// The plan for the commonest case, which needs no look-up: the text and both values have the
    /// same plain words as keys, in one order.
    fn plan_same_keys(&self, members: &[Member], change: Change<'a>) -> Option<Vec<Step<'a>>> {
        let mut old_entries = change.old.entries();
        let mut new_entries = change.new.entries();
        let mut steps = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let (key, old) = old_entries.next()?;
            let (new_key, new) = new_entries.next()?;
            if key != new_key || new.hint() == Hint::Version || !self.has_word_as_key(member, key) {
                return None;
            }
            steps.push(Step::Keep(Kept { index, key: None, value: Some(Change { old, new }) }));
        }
        (old_entries.next().is_none() && new_entries.next().is_none()).then_some(steps)
    }

    fn has_word_as_key(&self, member: &Member, key: Data<'_>) -> bool {
        let word = key.payload();
        let rest = self.text.as_bytes()[member.start..].strip_prefix(word);
        key.kind() == Kind::String
            && matches!(rest, Some([b':', b' ' | b'\n' | b'\r', ..]))
            && word.iter().all(|&it| it.is_ascii_alphanumeric() || it == b'_')
    }

    fn match_keys<'m>(
        &mut self,
        members: &'m [Member],
        change: Change<'a>,
    ) -> Result<Mapping<'a, 'm>> {
        let old = Entries::new(change.old);
        let new = Entries::new(change.new);
        let mut mapping = Mapping {
            members,
            keys: vec![Key::default(); members.len()],
            old_members: vec![None; old.keys.len()],
            new_members: vec![None; new.keys.len()],
            old,
            new,
        };
        let mut unknown = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let Some(mark) = member.key.filter(|_| !member.is_merge) else { continue };
            let old = self.syntax.find_key(mark, &mapping.old)?;
            let new = match old {
                Some(old) => mapping.new.index(mapping.old.keys[old]),
                None => self.syntax.find_key(mark, &mapping.new)?,
            };
            mapping.assign(index, Key { old, new });
            if old.is_none() && new.is_none() {
                unknown.push(index);
            }
        }
        if self.settings.effort >= Effort::OtherNames {
            self.match_other_names(&mut mapping, unknown)?;
        }
        Ok(mapping)
    }

    /// Finds the members that give a changed key under another name, as with serde's `alias`.
    fn match_other_names(
        &mut self,
        mapping: &mut Mapping<'a, '_>,
        mut unknown: Vec<usize>,
    ) -> Result<()> {
        for old in 0..mapping.old.keys.len() {
            let value = mapping.old.values[old];
            let new = mapping.new.index(mapping.old.keys[old]);
            let is_unchanged = new.is_some_and(|new| mapping.new.values[new] == value);
            if is_unchanged || mapping.old_members[old].is_some() {
                continue;
            }
            for position in 0..unknown.len() {
                if self.syntax.resembles(mapping.members[unknown[position]].value, value, 2)? {
                    mapping.assign(unknown.remove(position), Key { old: Some(old), new });
                    break;
                }
            }
        }
        Ok(())
    }

    fn check_version(&mut self, mapping: &Mapping<'_, '_>) -> Result<()> {
        let is_version = |value: &Data<'_>| value.hint() == Hint::Version;
        if let Some(index) = mapping.new.values.iter().position(is_version) {
            let version = mapping.new.values[index];
            self.is_outdated |= match mapping.new_members[index] {
                Some(member) => {
                    !self.syntax.resembles(mapping.members[member].value, version, 0)?
                }
                None => version.integer() != 1,
            };
        }
        Ok(())
    }

    /// A key that comes with the value of one that goes has been renamed, and keeps its comments.
    /// Unrelated keys often have equal small values, so outside an upgrade only a collection of
    /// several lines counts.
    fn find_renamed(&self, mapping: &mut Mapping<'a, '_>, additions: &mut Vec<Addition>) {
        if additions.is_empty() {
            return;
        }
        let mut removed = HashMap::<Data<'a>, VecDeque<usize>>::default();
        for (index, (key, member)) in mapping.keys.iter().zip(mapping.members).enumerate() {
            let Some(old) = key.old.filter(|_| key.is_removed()) else { continue };
            let value = mapping.old.values[old];
            let is_section = value.has_members()
                && self.syntax.lines_end(member.after) > lines::next(self.text, member.start);
            if mapping.old_members[old] == Some(index)
                && (is_section || self.settings.keeps_all_comments)
            {
                removed.entry(value).or_default().push_back(index);
            }
        }
        additions.retain(|addition| {
            let candidates = removed.get_mut(&mapping.new.values[addition.index]);
            let Some(member) = candidates.and_then(VecDeque::pop_front) else { return true };
            mapping.assign(member, Key { new: Some(addition.index), ..mapping.keys[member] });
            false
        });
    }

    /// Whether the comment above a member starts the text. It may be about the file or about the
    /// member, so nothing is put before it or under it, and it outlives the member.
    pub(super) fn is_under_header(&self, member: &Member) -> bool {
        let line = lines::start(self.text, member.start);
        let header = lines::comments_above(self.text, line, 0);
        line == member.start && header < line && lines::starts_text(self.text, header)
    }

    fn step(&self, mapping: &Mapping<'a, '_>, index: usize) -> Option<Step<'a>> {
        let Key { old, new } = mapping.keys[index];
        let Some(new) = new else { return old.is_none().then(|| Step::ignored(index)) };
        if mapping.new_members[new] != Some(index) {
            return (!self.settings.drops_repeats).then(|| Step::ignored(index));
        }
        let new_key = mapping.new.keys[new];
        let key = Change { old: old.map_or(new_key, |old| mapping.old.keys[old]), new: new_key };
        let value = Change {
            old: old.map_or(Data::UNKNOWN, |old| mapping.old.values[old]),
            new: mapping.new.values[new],
        };
        Some(Step::Keep(Kept { index, key: Some(key), value: Some(value) }))
    }

    /// What to write for a value that the text lacks, and whose default is `old`.
    pub(super) fn value_to_write(&self, old: Option<Data<'_>>, new: Data<'_>) -> Tape {
        let mut tape = Tape::default();
        match old {
            Some(old) if self.settings.effort == Effort::Least => {
                push_difference(old, new, &mut tape)
            }
            _ => tape.push(new),
        }
        tape
    }
}

fn push_difference(old: Data<'_>, new: Data<'_>, tape: &mut Tape) {
    if old.kind() != Kind::Map || new.kind() != Kind::Map {
        return tape.push(new);
    }
    let defaults = Entries::new(old);
    let start = tape.open(Kind::Map);
    for (key, value) in new.entries() {
        let default = defaults.get(key).unwrap_or(Data::UNKNOWN);
        if default != value {
            tape.push(key);
            push_difference(default, value, tape);
        }
    }
    tape.close(start);
    tape.set_hint(start, new.hint());
}

/// The keys that a merge key gives and the new value lacks. No entry can override those.
fn unwanted_keys<'a>(merges: &Merges<'a>, mapping: &Mapping<'a, '_>) -> Vec<Data<'a>> {
    let is_given = |key| !matches!(merges.get(key), Merged::Absent | Merged::Removed);
    let keys = mapping.old.keys.iter().copied().chain(merges.edited_keys());
    keys.filter(|&key| is_given(key) && mapping.new.index(key).is_none()).collect()
}

/// A new key follows the one that it follows in the value, if the text has that order. Otherwise it
/// comes last.
fn additions<'a>(
    mapping: &Mapping<'a, '_>,
    merges: &Merges<'a>,
    writes_all: bool,
) -> Vec<Addition> {
    let mut after = None;
    let is_in_order = mapping.new_members.iter().flatten().is_sorted();
    if !is_in_order {
        after = mapping.keys.iter().rposition(|key| !key.is_removed());
    }
    let last_merge = mapping.members.iter().rposition(|member| member.is_merge);
    let mut additions = Vec::new();
    for (index, &key) in mapping.new.keys.iter().enumerate() {
        if let Some(member) = mapping.new_members[index] {
            after = after.max(Some(member));
            continue;
        }
        let value = mapping.new.values[index];
        let is_needed = match merges.get(key) {
            Merged::Absent => writes_all || mapping.old.get(key) != Some(value),
            Merged::AsBefore => mapping.old.get(key) != Some(value),
            Merged::Changed(merged) => merged != value,
            Merged::Removed | Merged::Uncovered => true,
        };
        if is_needed {
            additions.push(Addition { index, after: after.max(last_merge) });
        }
    }
    additions
}
