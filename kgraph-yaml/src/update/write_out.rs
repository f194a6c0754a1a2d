//! Copying what an alias or a merge key represents, to write it in its place.

use foldhash::HashSet;
use kgraph_core::Value;

use super::change::Change;
use super::data::{Data, Hint, Kind, Tape};
use super::editor::{Added, Editor, Lead, Step};
use super::syntax::{Member, Node, Shape};
use crate::lines;
use crate::parse::Mark;
use crate::{Result, ScalarStyle, error, tag};

impl<'a> Editor<'a> {
    /// Leaves an alias as it is if it gives its new value, and else writes it out.
    pub(super) fn alias(
        &mut self,
        node: &Node<'a>,
        name: &'a str,
        target: Mark,
        lead: Lead,
        change: Option<Change<'a>>,
    ) -> Result<()> {
        let aliases = &mut self.aliases;
        let noted = aliases.writing.as_ref().and_then(|it| it.aliases.get(&node.id())).copied();
        if noted.is_none() && aliases.holds(name, target, change) {
            return Ok(());
        }
        let is_heir =
            noted.unwrap_or_else(|| aliases.needs_heir(self.text, node.extent.start, name, target));
        if is_heir {
            aliases.define(name, target.cursor.at, change);
        }
        let node = Node { anchor: is_heir.then_some(name), ..node.clone() };
        match change.filter(|own| own.differs()) {
            Some(own) if own.old.has_members() => {
                aliases.found.aliases.insert(node.id(), is_heir);
                Ok(())
            }
            // Nothing of a scalar would be left in its copy.
            Some(own) => self.replace(&node, lead, own),
            None => {
                let mut copy = Tape::default();
                self.copy_node(target, matches!(lead, Lead::Flow | Lead::Entry), 0, &mut copy)?;
                self.replace(&node, lead, Change { old: Data::UNKNOWN, new: copy.data() })
            }
        }
    }

    /// The steps for a collection that keeps its value, whatever that is.
    pub(super) fn plan_ignored(
        &mut self,
        members: &[Member],
        in_flow: bool,
    ) -> Result<Vec<Step<'a>>> {
        let mut steps = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let writing = self.aliases.writing.as_ref().filter(|_| member.is_merge);
            match writing.and_then(|it| it.merges.get(&member.value.cursor.at)).cloned() {
                Some(unwanted) => {
                    let entries = self.copy_merged(members, index, unwanted, in_flow)?;
                    steps.extend(entries.into_iter().map(Step::Add));
                }
                None => steps.push(Step::ignored(index)),
            }
        }
        Ok(steps)
    }

    /// The entries that the merge key at `index` gives, but for the `unwanted` ones.
    fn copy_merged(
        &mut self,
        members: &[Member],
        index: usize,
        unwanted: HashSet<Value>,
        in_flow: bool,
    ) -> Result<Vec<Added>> {
        let mut taken = unwanted;
        for member in members.iter().filter(|member| !member.is_merge) {
            taken.insert(self.key_identity(member)?);
        }
        let mut copies = Vec::new();
        for source in self.merge_sources(&members[index])? {
            for entry in self.merged_entries(&source)? {
                let identity = self.key_identity(&entry)?;
                if let Some(key_mark) = entry.key
                    && taken.insert(identity)
                {
                    let mut key = Tape::default();
                    let mut value = Tape::default();
                    self.copy_node(key_mark, true, 0, &mut key)?;
                    self.copy_node(entry.value, in_flow, 0, &mut value)?;
                    copies.push(Added { key: Some(key), value, successor_of: Some(index) });
                }
            }
        }
        Ok(copies)
    }

    fn key_identity(&mut self, entry: &Member) -> Result<Value> {
        let readings = entry.key.map(|key| self.syntax.readings(key)).transpose()?;
        Ok(readings.unwrap_or_default().data().to_value())
    }

    /// Puts a node on a tape with the spelling of its scalars, but with no anchor or comment.
    pub(super) fn copy_node(
        &mut self,
        mark: Mark,
        in_flow: bool,
        depth: usize,
        tape: &mut Tape,
    ) -> Result<()> {
        let options = self.settings.options;
        if depth > options.max_depth {
            return Err(error::too_deep(options.max_depth));
        }
        super::passes::check_growth(tape.len() + self.out.text.len(), self.text, options)?;
        let node = self.syntax.node(mark)?;
        let tagged = node.tag.as_deref().filter(|&tag| tag != "!").map(|full| {
            let start = tape.open(Kind::Tagged);
            let of_core = || format!("!{}", full.trim_start_matches(tag::CORE));
            tape.string(&node.tag_name().unwrap_or_else(of_core));
            start
        });
        let source = &self.text[node.extent.content..node.extent.end];
        match &node.shape {
            Shape::Alias(name, target)
                if self.syntax.parser.is_unique_anchor(name)
                    && self.aliases.is_intact(name, *target) =>
            {
                tape.scalar(Kind::Verbatim, source.as_bytes());
            }
            Shape::Alias(_, target) => self.copy_node(*target, in_flow, depth + 1, tape)?,
            Shape::Scalar(..) if node.is_empty() && tagged.is_some() => tape.string(""),
            Shape::Scalar(..) if node.is_empty() => tape.scalar(Kind::Null, &[]),
            Shape::Scalar(style, text) => {
                let breaks_flow = *style == ScalarStyle::Plain
                    && (source.contains([',', '[', ']', '{', '}']) || source.ends_with(':'));
                let is_indicator = source == "-";
                if node.is_block_scalar()
                    || source.contains(lines::BREAKS)
                    || is_indicator
                    || in_flow && breaks_flow
                {
                    tape.string(text);
                } else {
                    tape.scalar(Kind::Verbatim, source.as_bytes());
                }
            }
            Shape::Collection(collection, _) => {
                let start = tape.open(if collection.is_map { Kind::Map } else { Kind::List });
                for member in self.syntax.members(&node)? {
                    if let Some(key) = member.key {
                        self.copy_node(key, true, depth + 1, tape)?;
                    }
                    self.copy_node(member.value, in_flow, depth + 1, tape)?;
                }
                tape.close(start);
                tape.set_hint(start, if collection.is_block() { Hint::Block } else { Hint::Flow });
            }
        }
        if let Some(start) = tagged {
            tape.close(start);
        }
        Ok(())
    }
}
