//! What a pass did to a kernel as a whole: the kinds that came and went, and the order of the rest.

use std::fmt;

use kgraph_core::graph::{NodeId, OrderTable, Ordering, Orderings};
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, Mapping};

use super::{Action, Area, Change};
use crate::answers::NamedOperation;
use crate::answers::style::counted;
use crate::rocroller::GraphView;

/// How many of the pairs whose order changed are named.
const EXAMPLES: usize = 3;

/// How many elements of one kind were added or removed.
#[derive(Debug, Clone, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct KindCount {
    /// The graph.
    #[kgraph(rename = "section")]
    pub area: Area,
    /// Added or removed.
    pub action: Action,
    /// The kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// How many.
    pub count: usize,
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
    /// How the left stood to the right.
    pub old: Ordering,
    /// How it stands now.
    pub new: Ordering,
}

pub(super) fn kind_counts(changes: &[Change]) -> Vec<KindCount> {
    let mut counts = Vec::new();
    for changes in changes.chunk_by(|one, next| (one.area, one.action) == (next.area, next.action))
    {
        let Change { area, action, .. } = changes[0];
        if !matches!(action, Action::Added | Action::Removed) {
            continue;
        }
        let mut kinds: Vec<_> =
            changes.iter().filter_map(|change| change.kind.as_deref()).collect();
        kinds.sort();
        for alike in kinds.chunk_by(PartialEq::eq) {
            counts.push(KindCount { area, action, kind: alike[0].into(), count: alike.len() });
        }
    }
    counts
}

/// `None` if a graph has no order, or is too large for that of all its pairs.
pub(super) fn reordering(old: &GraphView<'_>, new: &GraphView<'_>) -> Option<Reordering> {
    let orderings = |graph: &GraphView<'_>| {
        let is_small = graph.control.nodes().count() <= OrderTable::NODE_LIMIT;
        is_small.then(|| Orderings::new(&graph.control).ok()).flatten()
    };
    let is_kept = |id: &NodeId| old.control.name_of(*id) == new.control.name_of(*id);
    let shared: Vec<_> = new.control.nodes().map(|(id, _)| id).filter(is_kept).collect();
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
                left: new.named(left),
                right: new.named(right),
                old,
                new: now,
            });
        }
    });
    reordering.examples = examples.into_iter().flatten().take(EXAMPLES).collect();
    Some(reordering)
}

/// `+12 Barrier`.
impl fmt::Display for KindCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.action == Action::Added { '+' } else { '-' };
        write!(f, "{sign}{} {}", self.count, printable(&self.kind))
    }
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
        let changes = changed.map(|(count, what)| format!("{} {what}", counted(count, "pair")));
        let changes = changes.collect::<Vec<_>>().join(", ");
        let changes = if changes.is_empty() { "unchanged".into() } else { changes };
        writeln!(f, "among the {} that both have, {changes}", counted(self.shared, "operation"))?;
        for ReorderedPair { left, right, old, new } in &self.examples {
            writeln!(f, "  {left} and {right}: {}  =>  {}", old.name(), new.name())?;
        }
        Ok(())
    }
}
