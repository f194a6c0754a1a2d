//! Writing a document again, with the old lines of all that has not changed.
//!
//! Each member of a block collection has lines of its own, which are copied, left out, moved or
//! replaced. If a changed member holds a block collection, the same is done within that.

use foldhash::HashMap;
use kgraph_core::Value;
use kgraph_core::value::Mapping;

use super::{Style, layout, pairing};
use crate::parse::{Body, Mark, Parser};
use crate::read::{Want, identity};
use crate::{Options, Result};

pub(super) fn document(style: Style, new: &Value, original: &str) -> Result<String> {
    let options = Options::new().max_depth(style.max_depth).repeated_keys(true);
    let old: Value = options.from_str(original)?;
    if old == *new {
        return Ok(original.into());
    }
    let has_crlf = original.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    let mut rewriter = Rewriter {
        style,
        original,
        parser: Parser::new(original.into(), options),
        line_break: if has_crlf { "\r\n" } else { "\n" },
        out: String::with_capacity(original.len()),
    };
    if let Some(root) = rewriter.parser.start_document()? {
        let root = rewriter.parser.mark(root);
        let whole = Member { key: Value::Null, value: root, start: 0, end: original.len() };
        // Through aliases and merge keys, lines that were kept may have changed their meaning.
        if rewriter.edit_within(&whole, &old, new)?
            && options.from_str::<Value>(&rewriter.out).is_ok_and(|read| read == *new)
        {
            return Ok(rewriter.out);
        }
    }
    style.value_to_string(new)
}

/// An entry or an item of the old text.
struct Member {
    /// Null for an item.
    key: Value,
    value: Mark,
    /// The offset of its key or its dash.
    start: usize,
    /// The start of the line after it. The comments below a member go with it, unless it is last.
    end: usize,
}

/// A block collection of the old text.
struct Block {
    members: Vec<Member>,
    column: usize,
}

struct Rewriter<'t> {
    style: Style,
    original: &'t str,
    parser: Parser<'t>,
    line_break: &'static str,
    out: String,
}

impl Rewriter<'_> {
    /// Writes a member whose value is a block collection and stays one, or else returns false.
    fn edit_within(&mut self, member: &Member, old: &Value, new: &Value) -> Result<bool> {
        let Some(block) = self.block(member.value)? else { return Ok(false) };
        let (Some(first), Some(last)) = (block.members.first(), block.members.last()) else {
            return Ok(false);
        };
        let before = &self.original[member.start..first.start];
        match (old, new) {
            (Value::Sequence(old), Value::Sequence(new)) if !new.is_empty() => {
                self.out.push_str(before);
                self.list(&block, old, new)?;
            }
            (Value::Mapping(old), Value::Mapping(new)) if !new.is_empty() => {
                self.out.push_str(before);
                self.map(&block, old, new)?;
            }
            _ => return Ok(false),
        }
        self.copy(last.end, member.end);
        Ok(true)
    }

    fn list(&mut self, block: &Block, old: &[Value], new: &[Value]) -> Result<()> {
        let start = self.out.len();
        for (item, origin) in new.iter().zip(pairing::origins(old, new)) {
            self.start_member(start, block.column);
            match origin {
                Some(index) => {
                    self.edit(&block.members[index], block.column, None, &old[index], item)?;
                }
                None => self.add(block.column, None, item)?,
            }
        }
        Ok(())
    }

    fn map(&mut self, block: &Block, old: &Mapping, new: &Mapping) -> Result<()> {
        let old_values: HashMap<_, _> = old.iter().collect();
        let new_values: HashMap<_, _> = new.iter().collect();
        // Of repeated keys the last one counts, so that is the one to edit.
        let last_starts: HashMap<_, _> =
            block.members.iter().map(|member| (&member.key, member.start)).collect();
        // A new key follows the old key that it follows in the new mapping.
        let mut added = HashMap::<Option<&Value>, Vec<_>>::default();
        let mut previous = None;
        for (key, value) in new.iter() {
            if last_starts.contains_key(key) {
                previous = Some(key);
            } else {
                added.entry(previous).or_default().push((key, value));
            }
        }

        let start = self.out.len();
        self.add_entries(start, block.column, added.get(&None))?;
        for member in &block.members {
            let key = &member.key;
            let (Some(old), Some(new)) = (old_values.get(key), new_values.get(key)) else {
                continue;
            };
            self.start_member(start, block.column);
            if last_starts[key] == member.start {
                self.edit(member, block.column, Some(key), old, new)?;
                self.add_entries(start, block.column, added.get(&Some(key)))?;
            } else {
                self.copy(member.start, member.end);
            }
        }
        Ok(())
    }

    fn edit(
        &mut self,
        member: &Member,
        column: usize,
        key: Option<&Value>,
        old: &Value,
        new: &Value,
    ) -> Result<()> {
        if old == new {
            self.copy(member.start, member.end);
        } else if !self.edit_within(member, old, new)? {
            self.add(column, key, new)?;
            self.copy(self.start_of_comments(member), member.end);
        }
        Ok(())
    }

    fn add_entries(
        &mut self,
        start: usize,
        column: usize,
        entries: Option<&Vec<(&Value, &Value)>>,
    ) -> Result<()> {
        for (key, value) in entries.into_iter().flatten() {
            self.start_member(start, column);
            self.add(column, Some(key), value)?;
        }
        Ok(())
    }

    fn add(&mut self, column: usize, key: Option<&Value>, value: &Value) -> Result<()> {
        let lines = layout::member(self.style, column, key, value)?;
        self.out.push_str(&lines.replace('\n', self.line_break));
        Ok(())
    }

    fn copy(&mut self, start: usize, end: usize) {
        self.out.push_str(self.original.get(start..end).unwrap_or_default());
    }

    /// Indents a member, unless it is the first of the collection that is written from `start`.
    fn start_member(&mut self, start: usize, column: usize) {
        if self.out.len() == start {
            return;
        }
        // The old text's last line may have had no break.
        if !self.out.ends_with('\n') {
            self.out.push_str(self.line_break);
        }
        self.out.extend(std::iter::repeat_n(' ', column));
    }

    /// The block collection at `mark`, if that is what is there.
    fn block(&mut self, mark: Mark) -> Result<Option<Block>> {
        self.parser.jump(mark.cursor);
        let mut collection = match self.parser.node(mark.context)?.body {
            Body::Collection(collection) if collection.is_block() => collection,
            _ => return Ok(None),
        };
        let first = self.parser.cursor().at;
        let column = first - self.start_of_line(first);
        let mut members = Vec::new();
        loop {
            let start = self.parser.cursor().at;
            let mut key = Value::Null;
            let context = if collection.is_map {
                let Some(context) = self.parser.next_key(&mut collection)? else { break };
                let mark = self.parser.mark(context);
                key = identity(&mut self.parser, mark, Want::Any)?;
                self.parser.skip(context)?;
                self.parser.value_context(mark)?
            } else {
                let Some(context) = self.parser.next_item(&mut collection)? else { break };
                context
            };
            let value = self.parser.mark(context);
            self.parser.skip(context)?;
            // The parser is now at the first token of a later line, or at the end.
            let next = self.parser.cursor().at;
            let end = if next < self.original.len() { self.start_of_line(next) } else { next };
            members.push(Member { key, value, start, end });
        }
        if let Some(last) = members.last_mut() {
            last.end = self.start_of_comments(last);
        }
        Ok(Some(Block { members, column }))
    }

    fn start_of_line(&self, offset: usize) -> usize {
        let before = &self.original.as_bytes()[..offset];
        memchr::memrchr2(b'\n', b'\r', before).map_or(0, |line_break| line_break + 1)
    }

    /// Where the comments and empty lines begin with which a member ends.
    fn start_of_comments(&self, member: &Member) -> usize {
        let lines = self.original.get(member.start..member.end).unwrap_or_default();
        let is_comment = |line: &&str| matches!(line.trim_start().as_bytes(), [] | [b'#', ..]);
        let comments = lines.split_inclusive('\n').rev().take_while(is_comment);
        member.end - comments.map(str::len).sum::<usize>()
    }
}
