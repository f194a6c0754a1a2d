//! Following an alias, by reading its anchor's node again.

use foldhash::HashMap;
use kgraph_core::ErrorExt;
use kgraph_core::text::abridged;

use super::{Body, Collection, Context, Cursor, Mark, Node, Parser, Span, forget};
use crate::{Error, ErrorKind, Result};

#[derive(Default)]
pub(super) struct Aliases {
    /// For each name, its anchors in the order of the text.
    anchors: HashMap<Box<str>, Vec<Anchor>>,
    /// The aliases that are being followed.
    replays: Vec<Replay>,
}

#[derive(Clone, Copy)]
pub(super) struct Anchor {
    name: Span,
    node: Mark,
    /// A collection with no tag, and where its members start, so that no alias opens it again.
    opened: Option<(Collection, Cursor)>,
}

/// An anchor's node that is being read again.
#[derive(Clone, Copy)]
struct Replay {
    /// The offset of the alias's name.
    alias: usize,
    node: Mark,
    /// Where the parser goes on once the node has ended.
    after: Cursor,
}

impl Aliases {
    pub(super) fn forget(&mut self) {
        forget(&mut self.anchors);
        self.replays.clear();
    }
}

impl Parser<'_> {
    pub(super) fn define_anchor(&mut self, name: Span, mark: Mark, node: &Node) {
        let opened = match node.body {
            Body::Collection(collection) if node.tag.is_none() => Some((collection, self.cursor())),
            _ => None,
        };
        let anchor = Anchor { name, node: mark, opened };
        let name = &self.text[name.start..name.end];
        match self.aliases.anchors.get_mut(name) {
            // The same anchor comes by again after looking ahead, and within an alias's node.
            Some(known)
                if known.last().is_some_and(|last| last.name.start >= anchor.name.start) => {}
            Some(known) => known.push(anchor),
            None => _ = self.aliases.anchors.insert(name.into(), vec![anchor]),
        }
    }

    /// The last anchor of this name before the alias.
    pub(super) fn anchor_before(&self, alias: Span) -> Option<&Anchor> {
        let anchors = self.aliases.anchors.get(&self.text[alias.start..alias.end])?;
        let before = anchors.partition_point(|anchor| anchor.name.start < alias.start);
        anchors[..before].last()
    }

    /// Whether the document has had an anchor so far.
    pub(crate) fn has_anchors(&self) -> bool {
        !self.aliases.anchors.is_empty()
    }

    /// Whether only one anchor of the document has had this name so far.
    pub(crate) fn is_unique_anchor(&self, name: &str) -> bool {
        self.aliases.anchors.get(name).is_some_and(|anchors| anchors.len() == 1)
    }

    /// The node that an alias refers to.
    pub(crate) fn anchored(&self, alias: Span) -> Result<Mark> {
        Ok(self.anchor_for(alias)?.node)
    }

    fn anchor_for(&self, alias: Span) -> Result<&Anchor> {
        if let Some(anchor) = self.anchor_before(alias) {
            return Ok(anchor);
        }
        let name = abridged(&self.text[alias.start..alias.end]);
        self.fail(alias.start - 1, format!("no anchor `&{name}` comes before this alias"))
    }

    /// Like [`node`](Self::node), but never an alias, and without a tag that has been taken.
    pub(crate) fn resolved(&mut self, context: Context) -> Result<Node> {
        let mut node = self.node(context)?;
        if let Body::Alias(name) = node.body {
            // An error about the node points at the alias, where it was wanted.
            node = Node { start: node.start, ..self.follow(name)? };
        }
        if context.is_tag_taken() {
            node.tag = None;
        }
        Ok(node)
    }

    /// Likewise, but a node that is not `wanted` is left to be read.
    #[inline]
    pub(crate) fn resolved_if(
        &mut self,
        context: Context,
        wanted: impl FnOnce(&mut Self, &Node) -> bool,
    ) -> Result<Option<Node>> {
        let cursor = self.cursor();
        let replays = self.aliases.replays.len();
        let node = self.resolved(context)?;
        if wanted(self, &node) {
            return Ok(Some(node));
        }
        self.jump(cursor);
        self.aliases.replays.truncate(replays);
        Ok(None)
    }

    fn follow(&mut self, alias: Span) -> Result<Node> {
        let Anchor { name, node: anchored, opened } = *self.anchor_for(alias)?;
        if self.aliases.replays.iter().any(|replay| replay.alias == alias.start) {
            let message = "this alias stands within its own anchor's node, which makes it endless";
            return Err(Error::new(ErrorKind::InvalidValue, message).at(alias.start - 1));
        }
        self.aliases.replays.push(Replay {
            alias: alias.start,
            node: anchored,
            after: self.cursor(),
        });
        if let Some((collection, members)) = opened {
            self.jump(members);
            let body = Body::Collection(Collection { aliased: true, ..collection });
            return Ok(Node { start: name.start, anchor: Some(name), tag: None, body });
        }
        self.jump(anchored.cursor);
        let mut node = self.node(anchored.context)?;
        match &mut node.body {
            // Its members are still to be read, so the way back is taken when it closes.
            Body::Collection(collection) => collection.aliased = true,
            _ => self.return_to_alias()?,
        }
        Ok(node)
    }

    pub(super) fn return_to_alias(&mut self) -> Result<()> {
        let Some(replay) = self.aliases.replays.pop() else { return Ok(()) };
        let end = self.at;
        self.jump(replay.after);
        // Of nested aliases, the outermost is the one that the user sees blow up.
        let outermost = self.aliases.replays.first().unwrap_or(&replay).alias;
        self.pay_for_alias(replay.node, end).map_err(|error| error.at(outermost - 1))
    }

    /// Runs `read` from another position, and comes back.
    #[inline]
    pub(crate) fn detour<T>(&mut self, from: Cursor, read: impl FnOnce(&mut Self) -> T) -> T {
        let cursor = self.cursor();
        // `read` may stop within a collection or an alias, so these two are put back as well.
        let depth = self.depth;
        let replays = self.aliases.replays.len();
        self.jump(from);
        let result = read(self);
        self.jump(cursor);
        self.depth = depth;
        self.aliases.replays.truncate(replays);
        result
    }
}
