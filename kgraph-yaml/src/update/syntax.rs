//! The structure of the old text. It is read one collection at a time, where the editor asks.

use std::collections::BTreeMap;
use std::ops::Range;

use kgraph_core::ValueExt;
use kgraph_core::value::resolve::{Meaning, resolve};

use super::data::{Data, Entries, Kind, Tape};
use super::settings::{Dialect, Settings};
use crate::lines;
use crate::parse::{BlockScalar, Body, Collection, Cursor, Extent, Mark, Parser, ScalarEnd, Text};
use crate::read::{Want, identity, is_merge};
use crate::{Result, ScalarStyle, tag, yaml11};

pub(super) struct Syntax<'t> {
    pub(super) text: &'t str,
    pub(super) parser: Parser<'t>,
    dialect: Dialect,
}

#[derive(Clone)]
pub(super) struct Node<'t> {
    pub(super) mark: Mark,
    pub(super) extent: Extent,
    pub(super) anchor: Option<&'t str>,
    /// In full.
    pub(super) tag: Option<String>,
    pub(super) shape: Shape<'t>,
}

#[derive(Clone)]
pub(super) enum Shape<'t> {
    Scalar(ScalarStyle, std::borrow::Cow<'t, str>),
    /// Its name, and the node that it refers to.
    Alias(&'t str, Mark),
    /// The collection, and the position before its first member.
    Collection(Collection, Cursor),
}

/// An item or an entry.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// Its first character, which may be a `-` or a `?`.
    pub(super) start: usize,
    pub(super) key: Option<Mark>,
    pub(super) value: Mark,
    /// Where the parser is after it. In a block collection, that is the next line's first token.
    pub(super) after: usize,
    pub(super) is_merge: bool,
}

impl Node<'_> {
    /// A number that only this node has.
    pub(super) fn id(&self) -> usize {
        self.mark.cursor.at
    }

    pub(super) fn collection(&self) -> Option<Collection> {
        if let Shape::Collection(collection, _) = self.shape { Some(collection) } else { None }
    }

    pub(super) fn is_block_collection(&self) -> bool {
        self.collection().is_some_and(Collection::is_block)
    }

    pub(super) fn style(&self) -> Option<ScalarStyle> {
        if let Shape::Scalar(style, _) = self.shape { Some(style) } else { None }
    }

    pub(super) fn is_block_scalar(&self) -> bool {
        matches!(self.style(), Some(ScalarStyle::Literal | ScalarStyle::Folded))
    }

    /// Whether it is a scalar with no characters.
    pub(super) fn is_empty(&self) -> bool {
        self.style().is_some() && self.extent.content == self.extent.end
    }

    /// Its tag, as a value has it.
    pub(super) fn tag_name(&self) -> Option<String> {
        tag::kept_name(self.tag.as_deref()?)
    }
}

impl<'t> Syntax<'t> {
    pub(super) fn new(text: &'t str, settings: &Settings) -> Self {
        let options = settings.options.strict(false).block_items_in_flow(true);
        let mut parser = match settings.dialect {
            Dialect::Yaml12 => Parser::new(text.into(), options),
            Dialect::PyYaml => Parser::like_pyyaml(text.into(), options),
        };
        parser.scalar_ends = Some(BTreeMap::new());
        Self { text, parser, dialect: settings.dialect }
    }

    pub(super) fn node(&mut self, mark: Mark) -> Result<Node<'t>> {
        self.parser.jump(mark.cursor);
        let (node, extent) = self.parser.node_with_extent(mark.context)?;
        let text = self.text;
        let shape = match node.body {
            Body::Scalar(Text::Source(span), style) => {
                Shape::Scalar(style, text[span.start..span.end].into())
            }
            Body::Scalar(scratch, style) => {
                Shape::Scalar(style, self.parser.str(scratch).to_owned().into())
            }
            Body::Alias(name) => {
                Shape::Alias(&text[name.start..name.end], self.parser.anchored(name)?)
            }
            Body::Collection(collection) => Shape::Collection(collection, self.parser.cursor()),
        };
        let anchor = node.anchor.map(|name| &text[name.start..name.end]);
        Ok(Node { mark, extent, anchor, tag: node.tag, shape })
    }

    /// The node at a mark or, if that is an alias, the one that it refers to.
    pub(super) fn resolved(&mut self, mark: Mark) -> Result<Node<'t>> {
        let node = self.node(mark)?;
        if let Shape::Alias(_, target) = node.shape { self.node(target) } else { Ok(node) }
    }

    pub(super) fn members(&mut self, node: &Node<'_>) -> Result<Vec<Member>> {
        self.first_members(node, usize::MAX)
    }

    pub(super) fn first_members(&mut self, node: &Node<'_>, most: usize) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        let Shape::Collection(mut collection, first) = node.shape else { return Ok(members) };
        let parser = &mut self.parser;
        parser.jump(first);
        while members.len() < most {
            let mut start = parser.token_from(parser.cursor().at);
            if !members.is_empty() && self.text[start..].starts_with(',') {
                start = parser.token_from(start + 1);
            }
            let mut key = None;
            let mut merges = false;
            let context = if !collection.is_map {
                let Some(context) = parser.next_item(&mut collection)? else { break };
                context
            } else if let Some(quick) = parser.quick_key(&mut collection) {
                key = Some(quick.key);
                quick.value
            } else {
                let Some(context) = parser.next_key(&mut collection)? else { break };
                let mark = *key.insert(parser.mark(context));
                parser.skip(context)?;
                let value = parser.value_context(mark)?;
                merges = is_merge(parser, mark, value)?;
                value
            };
            let value = parser.mark(context);
            parser.skip(context)?;
            members.push(Member { start, key, value, after: parser.cursor().at, is_merge: merges });
        }
        Ok(members)
    }

    /// Whether a member may have an anchor or an alias within it.
    pub(super) fn may_have_references(&self, member: &Member) -> bool {
        let bytes = &self.text.as_bytes()[member.start..member.after];
        self.parser.has_anchors() && memchr::memchr2(b'&', b'*', bytes).is_some()
    }

    /// The end of a node's last character. For a block collection, it is the end of the last line.
    pub(super) fn end(&mut self, node: &Node<'_>) -> Result<usize> {
        let Some(collection) = node.collection() else { return Ok(node.extent.end) };
        let last = self.members(node)?.pop();
        match last {
            Some(last) if collection.is_block() => {
                let end = self.lines_end(last.after);
                Ok(lines::previous(self.text, end).map_or(end, |last| lines::end(self.text, last)))
            }
            Some(last) if !collection.is_bracketed() => self.end_in_flow(&last),
            _ => {
                let mut bracket =
                    self.parser.token_from(last.map_or(node.extent.content + 1, |last| last.after));
                if self.text[bracket..].starts_with(',') {
                    bracket = self.parser.token_from(bracket + 1);
                }
                Ok(bracket + 1)
            }
        }
    }

    /// The end of a member of a flow collection.
    pub(super) fn end_in_flow(&mut self, member: &Member) -> Result<usize> {
        let last = match member.key {
            Some(key) if member.value.context.is_absent() => key,
            _ => member.value,
        };
        let node = self.node(last)?;
        if node.collection().is_some_and(Collection::is_bracketed) {
            self.parser.jump(last.cursor);
            self.parser.skip(last.context)?;
            return Ok(self.parser.cursor().at);
        }
        self.end(&node)
    }

    /// The start of the comments and empty lines that come before the token at `next`.
    pub(super) fn lines_end(&self, next: usize) -> usize {
        let last_scalar = self.parser.scalar_ends.as_ref().and_then(|it| it.range(..next).last());
        let least = last_scalar.map_or(0, |(&end, _)| end + 1);
        let mut end = lines::start(self.text, next);
        if self.text[..end].ends_with(lines::BOM) {
            end -= lines::BOM.len();
        }
        while let Some(above) = lines::previous(self.text, end)
            && above >= least
            && (lines::is_blank(&self.text[above..]) || lines::is_comment(&self.text[above..]))
        {
            end = above;
        }
        end
    }

    /// The block scalar whose last line is the one before `offset`.
    pub(super) fn block_scalar_before(&self, offset: usize) -> Option<BlockScalar> {
        match self.parser.scalar_ends.as_ref()?.range(..offset).next_back()? {
            (&end, ScalarEnd::Block(scalar)) if lines::next(self.text, end) == offset => {
                Some(*scalar)
            }
            _ => None,
        }
    }

    /// The comments within a stretch of the text, whose only nodes are those at `marks`.
    pub(super) fn comments(
        &mut self,
        within: Range<usize>,
        marks: impl IntoIterator<Item = Mark>,
    ) -> Result<Vec<Range<usize>>> {
        let mut comments = Vec::new();
        if !self.text[within.clone()].contains('#') {
            return Ok(comments);
        }
        let mut tokens = Vec::new();
        for mark in marks {
            self.gather_tokens(mark, &mut tokens)?;
        }
        tokens.sort_by_key(|token| token.start);
        tokens.push(within.end..within.end);
        let mut at = within.start;
        for token in tokens {
            while let Some(found) = self.text.get(at..token.start).and_then(|gap| gap.find('#')) {
                let start = at + found;
                at = lines::end(self.text, start);
                comments.push(start..at);
            }
            at = at.max(token.end);
        }
        Ok(comments)
    }

    /// Adds the stretches of a node in which a `#` starts no comment.
    fn gather_tokens(&mut self, mark: Mark, tokens: &mut Vec<Range<usize>>) -> Result<()> {
        let node = self.node(mark)?;
        let extent = &node.extent;
        tokens.extend(extent.tag.clone());
        if let Some(name) = node.anchor {
            let mut at = extent.start;
            if let Some(tag) = extent.tag.as_ref().filter(|tag| tag.start == at) {
                at = self.parser.token_from(tag.end);
            }
            tokens.push(at..at + 1 + name.len());
        }
        if node.is_block_scalar() {
            tokens.push(lines::end(self.text, extent.content)..extent.end);
        } else if extent.content < extent.end {
            tokens.push(extent.content..extent.end);
        }
        for member in self.members(&node)? {
            for mark in member.key.into_iter().chain([member.value]) {
                self.gather_tokens(mark, tokens)?;
            }
        }
        Ok(())
    }

    /// What types may read a node as, with the untyped reading first: `0x10` is 16, or a string.
    pub(super) fn readings(&mut self, mark: Mark) -> Result<Tape> {
        let node = self.resolved(mark)?;
        let mut tape = Tape::with_capacity(128);
        let is_plain = node.style() == Some(ScalarStyle::Plain);
        match &node.shape {
            Shape::Scalar(_, text) if node.tag.is_none() => {
                if !is_plain {
                    tape.string(text);
                }
                match self.dialect {
                    Dialect::PyYaml => push_yaml11(text, &mut tape),
                    Dialect::Yaml12 => push_yaml12(text, &mut tape),
                }
            }
            _ => {
                let untyped = identity(&mut self.parser, mark, Want::Any)?;
                tape = Tape::record([&untyped, untyped.untagged()], self.parser.options)?;
            }
        }
        if let Shape::Scalar(_, text) = &node.shape {
            tape.string(text);
            tape.scalar(Kind::Verbatim, text.as_bytes());
        }
        Ok(tape)
    }

    /// The index of the entry that a key of the text is read as.
    pub(super) fn find_key(&mut self, key: Mark, entries: &Entries<'_>) -> Result<Option<usize>> {
        Ok(self.readings(key)?.values().find_map(|reading| entries.index(reading)))
    }

    /// Whether a node could be what `data` was loaded from, to judge by the scalars in its first
    /// `depth` levels.
    pub(super) fn resembles(&mut self, mark: Mark, data: Data<'_>, depth: usize) -> Result<bool> {
        let node = self.resolved(mark)?;
        let content = match data.tagged() {
            Some((_, content)) if node.tag.is_some() => content,
            _ => data,
        };
        let Some(collection) = node.collection() else {
            return Ok(self.readings(mark)?.values().any(|reading| reading == content));
        };
        let Some(depth) = depth.checked_sub(1) else { return Ok(true) };
        let members = self.members(&node)?;
        if !collection.is_map {
            for (member, item) in members.iter().zip(content.members()) {
                if !self.resembles(member.value, item, depth)? {
                    return Ok(false);
                }
            }
            return Ok(content.kind() == Kind::List && members.len() == content.members().count());
        }
        let entries = Entries::new(content);
        for member in &members {
            if let Some(key) = member.key
                && let Some(index) = self.find_key(key, &entries)?
                && !self.resembles(member.value, entries.values[index], depth)?
            {
                return Ok(false);
            }
        }
        Ok(matches!(content.kind(), Kind::Map | Kind::Variant))
    }
}

fn push_yaml12(text: &str, tape: &mut Tape) {
    let integer = match resolve(text).as_integer(text) {
        Meaning::Null => return tape.scalar(Kind::Null, &[]),
        Meaning::Bool(value) => return tape.scalar(Kind::Bool, &[value.into()]),
        Meaning::Float(number) => return tape.float(number),
        Meaning::Unsigned(number) if let Ok(number) = i64::try_from(number) => number,
        Meaning::Negative(number) => number,
        _ => return,
    };
    tape.integer(integer);
    tape.float(integer as f64);
}

fn push_yaml11(text: &str, tape: &mut Tape) {
    match yaml11::Scalar::from_plain(text) {
        Ok(yaml11::Scalar::Null) => tape.scalar(Kind::Null, &[]),
        Ok(yaml11::Scalar::Bool(value)) => tape.scalar(Kind::Bool, &[value.into()]),
        Ok(yaml11::Scalar::Integer(number)) => tape.integer(number),
        Ok(yaml11::Scalar::Float(number)) => tape.float(number),
        _ => {}
    }
}
