//! How the order of the operations differs between two programs.

use std::fmt;

use itertools::Itertools;
use kgraph_core::graph::{
    AnyVariant, ControlEdge, Hypergraph, Named, NodeId, OrderTable, Ordering, Orderings,
};
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, Mapping};

use crate::text::counted;

/// How many of the pairs whose order changed are named.
const EXAMPLES: usize = 3;

/// An operation's id and kind. It is displayed as `Load #5`.
#[derive(Debug, Clone, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
pub struct NamedOperation {
    /// Its id.
    pub id: NodeId,
    /// Its kind.
    #[kgraph(rename = "type")]
    pub kind: String,
}

impl NamedOperation {
    /// Names a node of a graph.
    pub fn new<N: Named, E: Named>(graph: &Hypergraph<N, E>, id: NodeId) -> Self {
        Self { id, kind: graph.kind(id).unwrap_or_default() }
    }
}

impl fmt::Display for NamedOperation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} #{}", printable(&self.kind), self.id)
    }
}

/// How the order changed among the operations that two graphs both have.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reordering {
    /// How many operations both have, under one id and of one kind.
    pub shared: usize,
    /// How many pairs of those run the other way round.
    pub reversed: usize,
    /// How many pairs had an order, and have none.
    pub no_longer_ordered: usize,
    /// How many pairs had no order, and have one.
    pub newly_ordered: usize,
    /// In how many pairs one has come into the other's body, or has left it.
    pub regrouped: usize,
    /// The first few pairs, reversed ones before others.
    pub examples: Vec<ReorderedPair>,
}

/// Two operations whose order changed.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct ReorderedPair {
    /// The one with the lower id.
    pub left: NamedOperation,
    /// The other.
    pub right: NamedOperation,
    /// How the left was ordered against the right.
    pub old: Ordering,
    /// How it is now.
    pub new: Ordering,
}

/// `None` if a graph has no order, or is too large for that of all its pairs.
pub(super) fn reordering<E: ControlEdge + Named>(
    old: &Hypergraph<AnyVariant<'_>, E>,
    new: &Hypergraph<AnyVariant<'_>, E>,
) -> Option<Reordering> {
    let orderings = |graph: &Hypergraph<AnyVariant<'_>, E>| {
        let is_small = graph.nodes().count() <= OrderTable::NODE_LIMIT;
        is_small.then(|| Orderings::new(graph).ok()).flatten()
    };
    let is_kept = |id: &NodeId| old.kind(*id) == new.kind(*id);
    let shared: Vec<_> = new.nodes().map(|(id, _)| id).filter(is_kept).collect();
    let mut reordering = Reordering { shared: shared.len(), ..Reordering::default() };
    // Each kind of change keeps its own first examples, the gravest kind first.
    let mut examples = <[Vec<ReorderedPair>; 4]>::default();
    orderings(old)?.each_difference(&orderings(new)?, &shared, |left, right, old, now| {
        use Ordering::{LeftFirst, RightFirst, Undefined};
        let (count, rank) = match (old, now) {
            (LeftFirst | RightFirst, LeftFirst | RightFirst) => (&mut reordering.reversed, 0),
            (LeftFirst | RightFirst, Undefined) => (&mut reordering.no_longer_ordered, 1),
            (Undefined, LeftFirst | RightFirst) => (&mut reordering.newly_ordered, 3),
            _ => (&mut reordering.regrouped, 2),
        };
        *count += 1;
        if examples[rank].len() < EXAMPLES {
            examples[rank].push(ReorderedPair {
                left: NamedOperation::new(new, left),
                right: NamedOperation::new(new, right),
                old,
                new: now,
            });
        }
    });
    reordering.examples = examples.into_iter().flatten().take(EXAMPLES).collect();
    Some(reordering)
}

impl fmt::Display for Reordering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.reversed, "reversed"),
            (self.no_longer_ordered, "no longer ordered"),
            (self.regrouped, "moved into or out of one another"),
            (self.newly_ordered, "newly ordered"),
        ];
        let changed = counts.into_iter().filter(|(count, _)| *count > 0);
        let changes =
            changed.map(|(count, what)| format!("{} {what}", counted(count, "pair"))).join(", ");
        let changes = if changes.is_empty() { "unchanged".into() } else { changes };
        writeln!(f, "among the {} that both have, {changes}", counted(self.shared, "operation"))?;
        for ReorderedPair { left, right, old, new } in &self.examples {
            writeln!(f, "  {left} and {right}: {}  =>  {}", old.name(), new.name())?;
        }
        Ok(())
    }
}
