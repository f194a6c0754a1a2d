//! Where the parts of a node are in the text, for editing it.

use std::ops::Range;

use super::{Body, Context, Mark, Node, Parser, Text};
use crate::lines;
use crate::{Result, ScalarStyle};

/// The kinds of scalar whose last lines could pass for comments or for empty lines.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ScalarEnd {
    Quoted,
    Block(BlockScalar),
}

/// Which lines would become part of a block scalar if they followed it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BlockScalar {
    /// Those that are indented this far.
    pub(crate) indent: usize,
    /// Whether empty ones would.
    pub(crate) keeps_breaks: bool,
}

/// The offsets of a node.
#[derive(Debug, Clone)]
pub(crate) struct Extent {
    /// Its first character. A node with no text starts where it was due.
    pub(crate) start: usize,
    pub(crate) tag: Option<Range<usize>>,
    /// The end of its anchor and tag, or else `start`.
    pub(crate) properties_end: usize,
    /// The first character after those.
    pub(crate) content: usize,
    /// The end of a scalar or an alias. For a collection, whose end is not yet known, `content`.
    pub(crate) end: usize,
}

impl Parser<'_> {
    /// Like [`node`](Self::node). For a scalar's end, the parser must be noting `scalar_ends`.
    pub(crate) fn node_with_extent(&mut self, context: Context) -> Result<(Node, Extent)> {
        let due = self.at;
        let node = self.node(context)?;
        let is_empty = matches!(
            node.body,
            Body::Scalar(Text::Source(span), ScalarStyle::Plain) if span.start == span.end
        );
        let properties = usize::from(node.anchor.is_some()) + usize::from(node.tag.is_some());
        let start = if is_empty && properties == 0 { due } else { node.start };
        let mut extent = Extent { start, tag: None, properties_end: start, content: start, end: 0 };
        for _ in 0..properties {
            let at = self.token_from(extent.properties_end);
            extent.properties_end = match node.anchor {
                Some(name) if self.byte(at) == b'&' => name.end,
                _ => extent.tag.insert(at..self.property_end(at)).end,
            };
        }
        extent.content = extent.properties_end;
        if properties > 0 && !is_empty {
            extent.content = self.token_from(extent.properties_end);
        }
        extent.end = match node.body {
            _ if is_empty => extent.content,
            Body::Collection(_) => extent.content,
            Body::Alias(span) | Body::Scalar(Text::Source(span), ScalarStyle::Plain) => span.end,
            Body::Scalar(Text::Source(span), _) => span.end + 1,
            Body::Scalar(Text::Scratch, ScalarStyle::Plain) => {
                let after = self.cursor();
                self.at = extent.content;
                self.plain(context)?;
                let end = self.at;
                self.jump(after);
                end
            }
            Body::Scalar(Text::Scratch, _) => {
                let ends = self.scalar_ends.as_ref();
                let next = ends.and_then(|ends| ends.range(extent.content + 1..).next());
                next.map_or(self.at, |(&end, _)| end)
            }
        };
        Ok((node, extent))
    }

    /// Where the value at `mark` starts. For a variant's payload, that is after the tag.
    pub(crate) fn value_start(&mut self, mark: Mark) -> usize {
        if !mark.context.is_tag_taken() {
            return self.start_of(mark);
        }
        let node = self.detour(mark.cursor, |parser| parser.node_with_extent(mark.context));
        node.map_or(mark.cursor.at, |(_, extent)| extent.content)
    }

    /// The first token at or after an offset that is outside any scalar.
    pub(crate) fn token_from(&self, mut at: usize) -> usize {
        loop {
            match self.byte(at) {
                b' ' | b'\t' | b'\n' | b'\r' => at += 1,
                b'#' => at = lines::end(&self.text, at),
                _ => return at,
            }
        }
    }
}

impl Context {
    /// The indentation of the block collection around the node. A root has none.
    pub(crate) fn parent_column(self) -> Option<usize> {
        usize::try_from(self.indent()).ok()
    }
}
