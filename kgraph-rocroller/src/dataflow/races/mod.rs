//! Accesses to LDS that no barrier separates.

pub(crate) mod answer;
mod problems;
mod rule;
mod text;

use kgraph_core::graph::{NodeId, Orderings};
use kgraph_core::{Finding, Severity};
use kgraph_file::rules::MAX_ORDER_NODES;

pub use self::answer::{Flaw, NearBarrier, Problem, Race, RaceKind, Races};
use self::rule::{Analysis, Counting};
use super::nesting::Nesting;
use crate::generation::Generation;
use crate::graph::gaps::{Concern, Gaps, refuse_gaps};
use crate::graph::rules::entries::{RACE, UNCONNECTED_BARRIER};
use crate::graph::{GraphView, Unanswerable};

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
            let finding = MAX_ORDER_NODES.at(kgraph_core::Path::new("control"), message);
            return Err(Unanswerable::Faulty(finding.with_severity(Severity::Error)));
        }
        let root = self.control.roots().next().unwrap_or(NodeId(0));
        Orderings::new(&self.control).map_err(|error| self.unordered(&error, root))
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
            findings.push(RACE.at(path, problem.headline()).with_count(problem.count));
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
            findings.push(UNCONNECTED_BARRIER.at(path, message).with_count(problem.count));
        }
        findings
    }
}
