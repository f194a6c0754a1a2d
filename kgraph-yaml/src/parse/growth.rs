//! The limit on how much more than its own text an input may expand to.

use foldhash::HashMap;
use kgraph_core::ErrorExt;

use super::{Body, Context, Mark, Parser};
use crate::{Error, ErrorKind, Options, Result};

/// An input smaller than this is allowed the nodes of one this size. No small input that keeps
/// within its text can then run out of nodes.
const SMALL_INPUT_FOR_NODES: usize = 4 << 20;

/// About the memory that a node takes once it is read, however short its text.
const NODE_SIZE: usize = 32;

/// What following an alias costs beyond its text, so that empty nodes are not free.
const ALIAS_COST: usize = 8;

/// A `%TAG` prefix costs nothing up to this length.
const ORDINARY_PREFIX: usize = 64;

/// What is left of [`Options::max_alias_growth`](crate::Options::max_alias_growth).
pub(super) struct Allowance {
    bytes: usize,
    nodes: usize,
    /// How many nodes are within each anchored collection that has been counted, by its offset.
    counts: HashMap<usize, usize>,
}

impl Allowance {
    pub(super) fn new(input: usize, growth: usize) -> Self {
        Self {
            bytes: input.max(Options::SMALL_INPUT).saturating_mul(growth),
            nodes: input.max(SMALL_INPUT_FOR_NODES).saturating_mul(growth) / NODE_SIZE,
            counts: HashMap::default(),
        }
    }
}

impl Parser<'_> {
    /// Pays for a node that has been read again, up to the offset `end`.
    pub(super) fn pay_for_alias(&mut self, node: Mark, end: usize) -> Result<()> {
        let bytes = end.saturating_sub(node.cursor.at) + ALIAS_COST;
        let nodes = self.nodes_within(node)?;
        self.pay("aliases", bytes, nodes)
    }

    /// Pays for a copy of a `%TAG` prefix.
    pub(super) fn pay_for_prefix(&mut self, length: usize) -> Result<()> {
        self.pay("tags", length.saturating_sub(ORDINARY_PREFIX), 0)
    }

    /// Pays for entries that `<<` copies from a mapping that has been read.
    pub(crate) fn pay_for_merge(&mut self, entries: usize) -> Result<()> {
        self.pay("merge keys", 0, entries)
    }

    fn pay(&mut self, cause: &str, bytes: usize, nodes: usize) -> Result<()> {
        let left = &mut self.allowance;
        if bytes > left.bytes || nodes > left.nodes {
            let growth = self.options.max_alias_growth;
            let message = format!(
                "{cause} expand the input more than {growth} times; raise `max_alias_growth`"
            );
            return Err(Error::new(ErrorKind::AliasLimit, message));
        }
        left.bytes -= bytes;
        left.nodes -= nodes;
        Ok(())
    }

    /// How many nodes are within an anchored one. Each is counted once, however many aliases it has.
    fn nodes_within(&mut self, node: Mark) -> Result<usize> {
        if let Some(&count) = self.allowance.counts.get(&node.cursor.at) {
            return Ok(count);
        }
        let count = self.detour(node.cursor, |parser| {
            // The node's own levels are still counted in the depth.
            parser.depth = 0;
            parser.count_within(node.context)
        })?;
        self.allowance.counts.insert(node.cursor.at, count);
        Ok(count)
    }

    /// Skips a node. An alias within counts as one, since it pays for the rest if it is followed.
    fn count_within(&mut self, context: Context) -> Result<usize> {
        if self.quick_word(context).is_some() {
            return Ok(0);
        }
        let Body::Collection(collection) = self.node(context)?.body else { return Ok(0) };
        let mut count = 0;
        self.each_member(collection, |parser, member| {
            count += 1 + parser.count_within(member)?;
            Ok(())
        })?;
        Ok(count)
    }
}
