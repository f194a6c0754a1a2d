//! Going through the nodes of the old text beside their old and new values.

use std::ops::Range;

use super::aliases::Aliases;
use super::change::Change;
use super::data::{Data, Kind, Tape};
use super::model::Habits;
use super::output::Output;
use super::settings::Settings;
use super::syntax::{Member, Node, Shape, Syntax};
use crate::Result;
use crate::parse::Mark;

/// The old text is copied lazily: what no edit skips is kept.
pub(super) struct Editor<'a> {
    pub(super) settings: Settings,
    pub(super) text: &'a str,
    pub(super) syntax: Syntax<'a>,
    pub(super) out: Output,
    /// The offset of the first character that has been neither copied nor skipped.
    pub(super) at: usize,
    pub(super) aliases: Aliases<'a>,
    habits: Option<Habits>,
    /// Whether a mapping of the text has another version than its type writes.
    pub(super) is_outdated: bool,
}

/// What comes before a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    /// The start of a document with no `---`.
    Root,
    Marker,
    /// `-`, `?` or the `:` that answers it, after which a block collection may start.
    Indicator,
    /// A key and its `:`.
    Key,
    /// The start of an entry, since the node is its key.
    Entry,
    /// Any part of a flow collection.
    Flow,
}

/// A member of a collection in the new text.
pub(super) enum Step<'a> {
    Keep(Kept<'a>),
    Add(Added),
}

/// A member that the old text has.
pub(super) struct Kept<'a> {
    pub(super) index: usize,
    pub(super) key: Option<Change<'a>>,
    pub(super) value: Option<Change<'a>>,
}

pub(super) struct Added {
    pub(super) key: Option<Tape>,
    pub(super) value: Tape,
    /// The removed member whose position it takes, after that one's comments.
    pub(super) successor_of: Option<usize>,
}

impl Step<'_> {
    /// Keeps a member that the type ignores.
    pub(super) fn ignored(index: usize) -> Self {
        Self::Keep(Kept { index, key: None, value: None })
    }

    pub(super) fn kept_index(&self) -> Option<usize> {
        if let Self::Keep(kept) = self { Some(kept.index) } else { None }
    }
}

impl<'a> Editor<'a> {
    pub(super) fn new(text: &'a str, settings: Settings) -> Self {
        Self {
            settings,
            text,
            syntax: Syntax::new(text, &settings),
            out: Output::new(text),
            at: 0,
            aliases: Aliases::default(),
            habits: None,
            is_outdated: false,
        }
    }

    pub(super) fn habits(&mut self) -> Habits {
        *self.habits.get_or_insert_with(|| Habits::new(self.text))
    }

    pub(super) fn copy_to(&mut self, offset: usize) {
        if offset > self.at {
            self.out.push(&self.text[self.at..offset]);
            self.at = offset;
            if let Some(scalar) = self.syntax.block_scalar_before(offset) {
                self.out.open_scalar = Some(scalar);
            }
        }
    }

    /// Writes new text in place of some of the old.
    pub(super) fn splice(&mut self, old: Range<usize>, new: &str) {
        self.copy_to(old.start);
        self.out.push_fresh(new);
        self.at = old.end;
    }

    pub(super) fn visit(
        &mut self,
        mark: Mark,
        lead: Lead,
        change: Option<Change<'a>>,
    ) -> Result<()> {
        let node = self.syntax.node(mark)?;
        if let Shape::Alias(name, target) = node.shape {
            return self.alias(&node, name, target, lead, change);
        }
        let binding = self.aliases.bind(&node, change);
        self.content(&node, lead, change)?;
        self.aliases.close(binding);
        Ok(())
    }

    fn content(&mut self, node: &Node<'a>, lead: Lead, change: Option<Change<'a>>) -> Result<()> {
        let members = self.syntax.members(node)?;
        if let Some(change) = change
            && let Some(inner) = content_change(node, change)
            && let Some(steps) = self.plan(node, &members, inner)?
            && self.can_follow(node, &members, &steps)
        {
            self.rename_tag(node, change);
            return self.follow(node, &members, &steps);
        }
        match change {
            Some(change) if change.differs() => self.replace(node, lead, change),
            _ if members.is_empty() => Ok(()),
            _ => {
                let steps = self.plan_ignored(&members, !node.is_block_collection())?;
                if !steps.is_empty() {
                    return self.follow(node, &members, &steps);
                }
                // A merge key was all that the mapping had, and nothing is left of it.
                self.replace(node, lead, Change { old: Data::UNKNOWN, new: Data::EMPTY_MAP })
            }
        }
    }

    fn plan(
        &mut self,
        node: &Node<'a>,
        members: &[Member],
        change: Change<'a>,
    ) -> Result<Option<Vec<Step<'a>>>> {
        if node.collection().is_some_and(|collection| collection.is_map) {
            self.plan_mapping(members, change).map(Some)
        } else {
            self.plan_list(members, change)
        }
    }

    /// Whether a collection can take these steps and keep its form.
    fn can_follow(&self, node: &Node<'_>, members: &[Member], steps: &[Step<'_>]) -> bool {
        let Some(collection) = node.collection() else { return false };
        if is_in_place(members, steps) {
            true
        } else if collection.is_bracketed() {
            // PyYAML has brackets for any empty collection, so there they say nothing of its style.
            !members.is_empty() || self.settings.style.is_none()
        } else {
            !steps.is_empty() && !collection.is_dashed()
        }
    }

    fn follow(&mut self, node: &Node<'a>, members: &[Member], steps: &[Step<'a>]) -> Result<()> {
        let is_block = node.is_block_collection();
        if is_in_place(members, steps) {
            for (member, step) in members.iter().zip(steps) {
                if let Step::Keep(kept) = step {
                    self.member(member, kept, is_block)?;
                }
            }
            return Ok(());
        }
        let was_reordering = self.aliases.is_reordering;
        self.aliases.is_reordering |= !steps.iter().filter_map(Step::kept_index).is_sorted();
        if is_block {
            self.rearrange_block(members, steps)?;
        } else {
            self.rearrange_flow(node, members, steps)?;
        }
        self.aliases.is_reordering = was_reordering;
        Ok(())
    }

    /// Edits within a member that stays.
    pub(super) fn member(
        &mut self,
        member: &Member,
        kept: &Kept<'a>,
        is_block: bool,
    ) -> Result<()> {
        let must_enter = self.settings.drops_repeats || self.syntax.may_have_references(member);
        let is_explicit = self.is_explicit(member);
        if let Some(key) = member.key
            && (must_enter || kept.key.is_some_and(Change::differs))
        {
            let lead = match (is_block, is_explicit) {
                (false, _) => Lead::Flow,
                (true, true) => Lead::Indicator,
                (true, false) => Lead::Entry,
            };
            self.visit(key, lead, kept.key)?;
        }
        let changed = kept.value.filter(|change| change.differs());
        if member.value.context.is_absent() {
            return changed.map_or(Ok(()), |change| self.add_value(member, change.new, is_block));
        }
        if must_enter || changed.is_some() {
            let lead = match member.key {
                _ if !is_block => Lead::Flow,
                Some(_) if !is_explicit => Lead::Key,
                _ => Lead::Indicator,
            };
            self.visit(member.value, lead, kept.value)?;
        }
        Ok(())
    }

    /// Whether a member is an entry that starts with `?`.
    fn is_explicit(&self, member: &Member) -> bool {
        member.key.is_some_and(|key| key.cursor.at > member.start)
    }

    fn rename_tag(&mut self, node: &Node<'_>, change: Change<'_>) {
        if let Some(span) = node.extent.tag.clone()
            && let Some((old, _)) = change.old.tagged()
            && let Some((new, _)) = change.new.tagged()
            && old != new
        {
            let tag = self.habits().tag(new);
            self.splice(span, &tag);
        }
    }
}

/// Whether all members stay, in their order, and no other comes.
fn is_in_place(members: &[Member], steps: &[Step<'_>]) -> bool {
    steps.iter().map(Step::kept_index).eq((0..members.len()).map(Some))
}

/// The change of a collection's members, if both values are of its kind.
fn content_change<'a>(node: &Node<'_>, change: Change<'a>) -> Option<Change<'a>> {
    let is_map = node.collection()?.is_map;
    let change = match (change.old.tagged(), change.new.tagged()) {
        (Some((_, old)), Some((_, new))) if node.tag_name().is_some() => Change { old, new },
        _ => change,
    };
    let fits = |data: Data<'_>| match data.kind() {
        Kind::List => !is_map,
        Kind::Map => is_map,
        // With no tag, the variant is the mapping's only key.
        Kind::Variant => is_map && node.tag.is_none(),
        _ => false,
    };
    (fits(change.new) && (fits(change.old) || change.old.kind() == Kind::Unknown)).then_some(change)
}
