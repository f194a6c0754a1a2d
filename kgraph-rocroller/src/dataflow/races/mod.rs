//! Accesses to LDS that no barrier separates.

mod problems;
mod rule;
mod text;

use kgraph_core::graph::{NodeId, Orderings};
use kgraph_core::{EnumCase, Finding, Mapping, Severity};
use rule::{Analysis, Counting};

use super::{Concern, Gaps, Nesting};
use crate::Unanswerable;
use crate::graph::question::refuse_gaps;
use crate::rules;
use crate::{Generation, GraphView};
use kgraph_file::diff::NamedOperation;

/// The accesses to LDS that no barrier separates.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Races {
    /// Each pair of accesses, sorted by buffer, first and second.
    pub races: Vec<Race>,
    /// The same pairs, grouped by buffer and cause.
    pub problems: Vec<Problem>,
    /// Why there may be more races, or fewer. Without a race there is no gap either.
    pub gaps: Gaps,
}

/// Two accesses to one buffer that no barrier separates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Mapping)]
#[kgraph(write_only, none_as_null)]
#[non_exhaustive]
pub struct Race {
    /// What can go wrong.
    pub kind: RaceKind,
    /// The LDS coordinate.
    pub buffer: NodeId,
    /// The operation that has to finish first. Of an unordered pair, the writer.
    pub first: NodeId,
    /// The operation that has to wait.
    pub second: NodeId,
    /// The loop in whose next pass the second operation runs, if that is how it follows the first.
    #[kgraph(rename = "loop")]
    pub in_loop: Option<NodeId>,
}

/// What can go wrong between two accesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RaceKind {
    /// A wave may read what another has not written yet.
    WriteRead,
    /// A wave may overwrite what another has yet to read.
    ReadWrite,
    /// Nothing orders a write and a read, even within one wave.
    Unordered,
}

/// The races that have one buffer, one kind and one loop.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Problem {
    /// The race whose two operations are closest. The barriers are judged for it.
    pub closest: Race,
    /// How many races there are.
    pub count: usize,
    /// The operations that come first in any of them, in program order.
    pub firsts: Vec<NamedOperation>,
    /// The operations that come second in any of them, in program order.
    pub seconds: Vec<NamedOperation>,
    /// The barriers nearest to the two operations, in program order.
    pub barriers: Vec<NearBarrier>,
}

/// A barrier that does not separate two accesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct NearBarrier {
    /// The barrier.
    pub id: NodeId,
    /// Why it does not count.
    pub flaw: Flaw,
}

/// Why a barrier does not separate the first operation of a race from the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flaw {
    /// It comes before the first.
    BeforeFirst,
    /// It comes after the second.
    AfterSecond,
    /// Nothing orders it and the first.
    UnorderedWithFirst,
    /// Nothing orders it and the second.
    UnorderedWithSecond,
    /// It comes after the second and before the first, and so not between two passes of their loop.
    WithinOnePass,
    /// It is outside their loop.
    OutsideLoop,
    /// It is in a branch or a loop that may be skipped while both operations run.
    MayBeSkipped,
    /// It is not connected to the buffer, so the code does not wait for the write there.
    NotConnected,
}

impl GraphView<'_> {
    /// The accesses to LDS that no barrier separates. If it finds none and cannot rule one out,
    /// that is an error.
    ///
    /// It needs the order of all pairs of operations, so a graph with LDS and more than
    /// `max_order_nodes` operations is refused.
    pub fn races(&self, max_order_nodes: usize) -> Result<Races, Unanswerable> {
        let nesting = Nesting::new(self).map_err(|fault| self.unwalkable(&fault))?;
        self.find_races(&nesting, self.gaps(Concern::LdsAccesses), max_order_nodes)
    }

    /// Like [`races`](Self::races), given the graph's nesting and its gaps that concern LDS.
    pub(crate) fn find_races(
        &self,
        nesting: &Nesting<'_>,
        gaps: Gaps,
        max_order_nodes: usize,
    ) -> Result<Races, Unanswerable> {
        let buffers = rule::buffers(nesting);
        let mut races = Races { races: Vec::new(), problems: Vec::new(), gaps };
        if !buffers.is_empty() {
            let orderings = self.orderings(max_order_nodes)?;
            let analysis = Analysis::new(nesting, &orderings, buffers);
            races.races = analysis.races(Counting::AnyBeforeAWrite);
            races.problems = analysis.problems(&races.races);
        }
        if races.races.is_empty() {
            refuse_gaps(&races.gaps)?;
        }
        Ok(races)
    }

    /// What a check that has the orderings reports of the barriers.
    pub(crate) fn barrier_faults(
        &self,
        nesting: &Nesting<'_>,
        orderings: &Orderings,
    ) -> BarrierFaults {
        let analysis = Analysis::new(nesting, orderings, rule::buffers(nesting));
        let races = analysis.races(Counting::AnyBeforeAWrite);
        let mut unconnected = Vec::new();
        if self.generation() == Generation::Of2026 {
            unconnected = analysis.races(Counting::OnlyConnected);
            unconnected.retain(|pair| races.binary_search_by_key(&pair.key(), Race::key).is_err());
        }
        BarrierFaults {
            races: analysis.problems(&races),
            unconnected: analysis.problems(&unconnected),
        }
    }

    fn orderings(&self, limit: usize) -> Result<Orderings, Unanswerable> {
        let nodes = self.control.nodes().count();
        if nodes > limit {
            let message = format!(
                "{nodes} operations are past the limit of {limit}; raise `max_order_nodes`"
            );
            let finding = rules::MAX_ORDER_NODES.at(kgraph_core::Path::new("control"), message);
            return Err(Unanswerable::Faulty(finding.with_severity(Severity::Error)));
        }
        let root = self.control.roots().next().unwrap_or(NodeId(0));
        Orderings::new(&self.control).map_err(|error| self.unordered(&error, root))
    }
}

impl Race {
    /// What races are sorted by. No two have the same.
    fn key(&self) -> (NodeId, NodeId, NodeId) {
        (self.buffer, self.first, self.second)
    }
}

/// The pairs of accesses that lack a barrier.
pub(crate) struct BarrierFaults {
    pub(crate) races: Vec<Problem>,
    /// Those that have one, but none that rocRoller of 2026 would count.
    unconnected: Vec<Problem>,
}

impl BarrierFaults {
    pub(crate) fn findings(&self, graph: &GraphView<'_>) -> Vec<Finding> {
        let mut findings = Vec::new();
        for problem in &self.races {
            let path = graph.operation_path(problem.closest.first);
            findings.push(rules::RACE.at(path, problem.headline()).with_count(problem.count));
        }
        for problem in &self.unconnected {
            let Race { buffer, first, second, .. } = problem.closest;
            let barrier = problem.barriers.iter().find(|it| it.flaw == Flaw::NotConnected);
            let message = format!(
                "no barrier between {} and {} is connected to LDS c{buffer}, as rocRoller of 2026 needs",
                graph.named(first),
                graph.named(second)
            );
            let path = graph.operation_path(barrier.map_or(first, |barrier| barrier.id));
            findings.push(rules::UNCONNECTED_BARRIER.at(path, message).with_count(problem.count));
        }
        findings
    }
}
