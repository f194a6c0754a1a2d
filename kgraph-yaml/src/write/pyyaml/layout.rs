//! Laying out documents and collections.

use kgraph_core::Value;

use super::anchors::{Anchors, Visit};
use super::line::Line;
use super::quoting::Folding;
use super::scalars::{self, Scalars};
use super::{Content, Flow, Node, Style};
use crate::write::number;
use crate::{Result, error, tag};

/// What a node's layout depends on. With only two fields, it travels in registers.
#[derive(Clone, Copy)]
struct Context {
    /// The indentation of the collection around it.
    outer: usize,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    Item,
    /// A key with no `?`, which must keep to one line.
    ShortKey,
    /// Another key, or a value.
    InMap,
}

struct Layout<N> {
    style: Style,
    line: Line,
    anchors: Anchors,
    /// How many collections are open.
    depth: usize,
    in_flow: bool,
    /// Empty lists for the members of collections, kept for their memory.
    spare: Vec<Vec<N>>,
}

pub(super) fn document<N: Node>(style: Style, root: &N) -> Result<Vec<u8>, N::Error> {
    let mut layout = Layout::new(style, 0);
    layout.root(root)?;
    if layout.anchors.are_needed() {
        layout.line = Line::new(0, style.line_width());
        layout.anchors.start_again();
        layout.root(root)?;
    }
    // More lines could continue a plain scalar, so a document that is one says where it ends.
    if style.explicit_end || !style.libyaml && scalars::is_plain(&root.content()?, &style) {
        layout.line.token("...");
        layout.line.start_at(0);
    }
    Ok(layout.line.into_bytes())
}

/// The lines of one member of a block collection at `column`, from its key or its dash.
pub(crate) fn member<'v>(
    style: Style,
    column: usize,
    key: Option<&'v Value>,
    value: &'v Value,
) -> Result<String> {
    let mut layout = Layout::new(style, column);
    layout.depth = 1;
    match key {
        Some(key) => layout.block_entry(&key, &value, column)?,
        None => layout.block_item(&value, column)?,
    }
    layout.line.start_at(0);
    Ok(into_text(layout.line.into_bytes()))
}

pub(super) fn into_text(written: Vec<u8>) -> String {
    // Only whole characters have been written.
    String::from_utf8(written).unwrap_or_default()
}

impl<N: Node> Layout<N> {
    fn new(style: Style, column: usize) -> Self {
        let line = Line::new(column, style.line_width());
        Self {
            style,
            line,
            anchors: Anchors::default(),
            depth: 0,
            in_flow: false,
            spare: Vec::new(),
        }
    }

    fn root(&mut self, root: &N) -> Result<(), N::Error> {
        if self.style.explicit_start {
            self.line.token("---");
        }
        self.node(root, Context { outer: 0, role: Role::Root })?;
        self.line.start_at(0);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn node(&mut self, node: &N, context: Context) -> Result<(), N::Error> {
        if (node.identity().is_some() || node.tag().is_some()) && self.properties(node) {
            return Ok(());
        }
        match node.content()? {
            Content::List => return self.collection(node, false, context),
            Content::Map => return self.collection(node, true, context),
            Content::Integer(integer) => self.line.token_by(|out| number::signed(out, integer)),
            Content::String(text) if self.line.try_word(text) => {}
            other => self.scalar(&other, context),
        }
        Ok(())
    }

    /// Writes a node's anchor and tag. Or it writes an alias in its place, and says so.
    #[inline(never)]
    fn properties(&mut self, node: &N) -> bool {
        match node.identity().map_or(Visit::Plain, |identity| self.anchors.visit(identity)) {
            Visit::Plain => {}
            Visit::Anchored(number) => self.line.token(&format!("&id{number:03}")),
            Visit::Alias(number) => {
                self.line.token(&format!("*id{number:03}"));
                return true;
            }
        }
        if let Some(name) = node.tag() {
            let mut written = Vec::new();
            tag::write_short(name, &mut written);
            self.line.token(&String::from_utf8_lossy(&written));
        }
        false
    }

    #[inline(never)]
    fn scalar(&mut self, content: &Content<'_>, context: Context) {
        let folding =
            Folding { indent: self.deeper(context), is_allowed: context.role != Role::ShortKey };
        Scalars { line: &mut self.line, style: &self.style, in_flow: self.in_flow, folding }
            .write(content);
    }

    /// Further lines of a scalar or of a flow collection are indented, even at the root.
    fn deeper(&self, context: Context) -> usize {
        context.outer + self.style.indent
    }

    #[inline(never)]
    fn collection(&mut self, node: &N, is_map: bool, context: Context) -> Result<(), N::Error> {
        if self.depth >= self.style.max_depth {
            return Err(error::too_deep(self.style.max_depth).into());
        }
        self.depth += 1;
        let mut members = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(32));
        node.members(self.style.sort_keys, &mut members)?;
        let is_flow = match self.style.flow {
            Flow::Never => members.is_empty(),
            Flow::Innermost => members.iter().all(N::is_simple),
            Flow::Always => true,
        };
        let outer_in_flow = self.in_flow;
        self.in_flow |= is_flow;
        match (self.in_flow, is_map) {
            (true, true) => self.flow_map(&members, self.deeper(context))?,
            (true, false) => self.flow_list(&members, self.deeper(context))?,
            (false, true) => self.block_map(&members, context)?,
            (false, false) => self.block_list(&members, context)?,
        }
        self.in_flow = outer_in_flow;
        members.clear();
        self.spare.push(members);
        self.depth -= 1;
        Ok(())
    }

    fn block_list(&mut self, items: &[N], context: Context) -> Result<(), N::Error> {
        let column = match context.role {
            Role::Root => 0,
            // Under a key, the dashes are in the key's own column.
            Role::InMap if !self.line.is_fresh() => context.outer,
            _ => self.deeper(context),
        };
        for item in items {
            self.block_item(item, column)?;
        }
        Ok(())
    }

    fn block_map(&mut self, members: &[N], context: Context) -> Result<(), N::Error> {
        let column = if context.role == Role::Root { 0 } else { self.deeper(context) };
        let (entries, _) = members.as_chunks();
        for [key, value] in entries {
            self.block_entry(key, value, column)?;
        }
        Ok(())
    }

    #[inline]
    fn block_item(&mut self, item: &N, column: usize) -> Result<(), N::Error> {
        self.line.start_at(column);
        self.line.block_indicator("-");
        self.node(item, Context { outer: column, role: Role::Item })
    }

    #[inline]
    fn block_entry(&mut self, key: &N, value: &N, column: usize) -> Result<(), N::Error> {
        let context = Context { outer: column, role: Role::InMap };
        self.line.start_at(column);
        if !self.short_key(key, context)? {
            self.line.block_indicator("?");
            self.node(key, context)?;
            self.line.start_at(column);
            self.line.block_indicator(":");
        }
        self.node(value, context)
    }

    fn flow_list(&mut self, items: &[N], indent: usize) -> Result<(), N::Error> {
        self.line.open_bracket("[");
        for (index, item) in items.iter().enumerate() {
            self.before_flow_member(index, indent);
            self.node(item, Context { outer: indent, role: Role::Item })?;
        }
        self.line.append_ascii("]");
        Ok(())
    }

    fn flow_map(&mut self, members: &[N], indent: usize) -> Result<(), N::Error> {
        let context = Context { outer: indent, role: Role::InMap };
        self.line.open_bracket("{");
        let (entries, _) = members.as_chunks();
        for (index, [key, value]) in entries.iter().enumerate() {
            self.before_flow_member(index, indent);
            if !self.short_key(key, context)? {
                self.line.token("?");
                self.node(key, context)?;
                self.break_if_full(indent);
                self.line.token(":");
            }
            self.node(value, context)?;
        }
        self.line.append_ascii("}");
        Ok(())
    }

    /// Writes a key and its colon if it needs no `?`, and says whether it did.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn short_key(&mut self, key: &N, context: Context) -> Result<bool, N::Error> {
        if let Content::String(text) = key.content()?
            && key.tag().is_none()
            && self.line.try_word(text)
        {
            self.line.append_ascii(":");
            return Ok(true);
        }
        self.other_short_key(key, context)
    }

    #[inline(never)]
    fn other_short_key(&mut self, key: &N, context: Context) -> Result<bool, N::Error> {
        let content = key.content()?;
        let is_alias = key.identity().is_some_and(|identity| self.anchors.is_written(identity));
        let is_short = match content {
            _ if is_alias => true,
            Content::List | Content::Map => {
                let mut members = Vec::new();
                key.members(false, &mut members)?;
                members.is_empty()
            }
            _ => scalars::is_short_key(&content, &self.style),
        };
        if is_short {
            self.node(key, Context { role: Role::ShortKey, ..context })?;
            self.line.append_ascii(if is_alias && self.style.libyaml { " :" } else { ":" });
        }
        Ok(is_short)
    }

    fn before_flow_member(&mut self, index: usize, indent: usize) {
        if index > 0 {
            self.line.append_ascii(",");
        }
        self.break_if_full(indent);
    }

    fn break_if_full(&mut self, indent: usize) {
        if self.line.is_full() {
            self.line.start_at(indent);
        }
    }
}
