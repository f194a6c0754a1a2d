//! Telling what kind of node comes next.

use super::space::width;
use super::{Body, Collection, Context, Form, Leniency, Mark, Node, Parser, Role, Span, Text};
use crate::{Result, ScalarStyle};

impl Node {
    fn has_properties(&self) -> bool {
        self.anchor.is_some() || self.tag.is_some()
    }
}

impl Parser<'_> {
    /// Reads a scalar or an alias, or opens a collection.
    pub(crate) fn node(&mut self, context: Context) -> Result<Node> {
        let mark = self.mark(context);
        // A node with no content is an empty plain scalar, which means null.
        let nothing = Body::Scalar(Text::Source(Span { start: 0, end: 0 }), ScalarStyle::Plain);
        let mut node = Node { start: self.at, anchor: None, tag: None, body: nothing };
        if context.ends_line() {
            self.block_node(context, &mut node)?;
        } else if context.role() != Role::Absent {
            self.inline_node(context, &mut node)?;
        }
        if let Some(name) = node.anchor {
            self.define_anchor(name, mark, &node);
        }
        Ok(node)
    }

    /// The offset at which the node at `mark` starts.
    #[cold]
    pub(crate) fn start_of(&mut self, mark: Mark) -> usize {
        let node = self.detour(mark.cursor, |parser| parser.node(mark.context));
        node.map_or(mark.cursor.at, |node| node.start)
    }

    /// Reads a node of block context, whose anchor, tag and content may each have its own line.
    fn block_node(&mut self, context: Context, node: &mut Node) -> Result<()> {
        // The present column, if a block collection may start on this line.
        let mut column = match context.role() {
            Role::Root => Some(self.indent),
            Role::Item | Role::Explicit => Some(context.indent() + 1),
            _ => None,
        };
        loop {
            let from = self.at;
            self.at = self.blanks_end(from);
            if self.is_line_end(self.at) || self.at_comment() {
                self.end_line()?;
                // A mapping's list may have its dashes in the column of the keys.
                let aligned = context.role() != Role::Item && self.at_indicator(b'-');
                // A line this shallow belongs to the parent, and leaves the node empty.
                if self.indent + i32::from(aligned) <= context.indent() {
                    if !matches!(self.peek(), b'|' | b'>') || self.indent < context.indent() {
                        return Ok(());
                    }
                    self.tolerate(Leniency::ShallowBlockScalar, self.at)?;
                }
                column = Some(self.indent);
                continue;
            }
            if !node.has_properties() {
                node.start = self.at;
            }
            // Only the first token of a line can start a block collection.
            if let Some(column) = column.take() {
                let is_list = self.at_indicator(b'-');
                if is_list || self.at_indicator(b'?') || self.at_implicit_key(false) {
                    // These blanks are the collection's indentation, in which a tab has no width.
                    if let Some(tab) = memchr::memchr(b'\t', &self.bytes()[from..self.at]) {
                        self.at = from + tab;
                        return self.unexpected("a space");
                    }
                    self.indent = column.saturating_add(width(from, self.at)).min(1 << 30);
                    node.body =
                        Body::Collection(Collection::new(self.indent, !is_list, Form::Block));
                    return Ok(());
                }
            }
            if !self.property(node, false)? {
                return self.content(context, node);
            }
        }
    }

    /// Reads a block mapping's key, or a node inside flow.
    fn inline_node(&mut self, context: Context, node: &mut Node) -> Result<()> {
        let in_flow = context.in_flow();
        loop {
            if in_flow {
                self.flow_space(context.indent())?;
            } else {
                self.at = self.blanks_end(self.at);
            }
            if in_flow && self.options.block_items_in_flow && self.at_indicator(b'-') {
                self.note(Leniency::BlockItemInFlow, self.at);
                node.body =
                    Body::Collection(Collection::new(context.indent(), false, Form::Dashed));
                return Ok(());
            }
            if !node.has_properties() {
                node.start = self.at;
                // `[a: 1]` is short for `[{a: 1}]`.
                if context.role() == Role::FlowItem
                    && (self.at_indicator(b'?')
                        || self.at_tight_key_mark(true)
                        || self.at_implicit_key(true))
                {
                    node.body =
                        Body::Collection(Collection::new(context.indent(), true, Form::Pair));
                    return Ok(());
                }
            }
            if !self.property(node, in_flow)? {
                break;
            }
        }
        let empty = match self.peek() {
            // A key or a value may be left out, but not an item: `[a, , b]` is an error.
            b',' | b']' | b'}' => {
                in_flow && (context.role() != Role::FlowItem || node.has_properties())
            }
            b':' => self.separates(self.at + 1, in_flow),
            _ => false,
        };
        if empty { Ok(()) } else { self.content(context, node) }
    }

    /// Reads what follows a node's anchor and tag, if that is no block collection.
    fn content(&mut self, context: Context, node: &mut Node) -> Result<()> {
        node.body = match self.peek() {
            b'[' | b'{' => {
                node.body = Body::Collection(self.open_flow(self.at, context));
                return Ok(());
            }
            b'|' | b'>' if context.ends_line() => {
                node.body = self.block_scalar(context.indent())?;
                return Ok(());
            }
            b'*' if node.has_properties() => {
                return self.fail(node.start, "an alias cannot have an anchor or a tag");
            }
            b'*' => Body::Alias(self.alias()?),
            b'\'' => Body::Scalar(self.quoted(context)?, ScalarStyle::SingleQuoted),
            b'"' => Body::Scalar(self.quoted(context)?, ScalarStyle::DoubleQuoted),
            _ => Body::Scalar(self.plain(context)?, ScalarStyle::Plain),
        };
        if context.ends_line() { self.end_line() } else { Ok(()) }
    }

    #[inline]
    pub(super) fn open_flow(&mut self, bracket: usize, context: Context) -> Collection {
        self.at = bracket + 1;
        let opened = Collection::new(context.indent(), self.byte(bracket) == b'{', Form::Opened);
        Collection { ends_line: context.ends_line(), ..opened }
    }
}
