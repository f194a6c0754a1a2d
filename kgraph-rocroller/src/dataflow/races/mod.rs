//! Accesses to LDS that no barrier separates.

pub(crate) mod answer;
mod barriers;
mod problems;
mod rule;
mod suspects;
mod text;

use kgraph_core::{Finding, Severity};
use kgraph_file::rules::MAX_ORDER_NODES;

pub use self::answer::{Flaw, NearBarrier, Problem, Race, RaceKind, Races};
use self::rule::{Analysis, Counting};
use super::nesting::Nesting;
use super::precedence::Precedence;
use crate::generation::Generation;
use crate::graph::gaps::{Concern, Gaps, refuse_gaps};
use crate::graph::rules::entries::{RACE, UNCONNECTED_BARRIER};
use crate::graph::{GraphView, Unanswerable};

impl GraphView<'_> {
    /// The accesses to LDS that no barrier separates. If it finds none and cannot rule one out,
    /// that is an error.
    ///
    /// Any two accesses may race, so a graph with LDS and more than `max_order_nodes` operations
    /// is refused.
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
            refuse_large(nesting.sites.len(), max_order_nodes)?;
            let precedence = Precedence::new(nesting);
            let analysis = Analysis::new(nesting, &precedence, buffers);
            races.races = analysis.races(Counting::AnyBeforeAWrite);
            races.problems = analysis.problems(&races.races);
        }
        if races.races.is_empty() {
            refuse_gaps(&races.gaps)?;
        }
        Ok(races)
    }

    /// What a check reports of the barriers, and the races among that.
    pub(super) fn barrier_faults(
        &self,
        nesting: &Nesting<'_>,
        precedence: &Precedence,
    ) -> (Vec<Finding>, Vec<Problem>) {
        let analysis = Analysis::new(nesting, precedence, rule::buffers(nesting));
        let races = analysis.races(Counting::AnyBeforeAWrite);
        let problems = analysis.problems(&races);
        let mut findings = Vec::new();
        for problem in &problems {
            let path = self.operation_path(problem.closest.first);
            findings.push(RACE.at(path, problem.headline()).with_count(problem.count));
        }
        if self.generation() == Generation::Of2026 {
            let mut pairs = analysis.races(Counting::OnlyConnected);
            pairs.retain(|pair| races.binary_search_by_key(&pair.key(), Race::key).is_err());
            findings.extend(analysis.problems(&pairs).iter().map(|it| self.unconnected(it)));
        }
        (findings, problems)
    }

    /// The finding for accesses that have a barrier, but none that rocRoller of 2026 would count.
    fn unconnected(&self, problem: &Problem) -> Finding {
        let Race { buffer, first, second, .. } = problem.closest;
        let barrier = problem.barriers.iter().find(|it| it.flaw == Flaw::NotConnected);
        let message = format!(
            "no barrier between {} and {} is connected to LDS c{buffer}, as rocRoller of 2026 needs",
            self.named(first),
            self.named(second)
        );
        let path = self.operation_path(barrier.map_or(first, |barrier| barrier.id));
        UNCONNECTED_BARRIER.at(path, message).with_count(problem.count)
    }
}

fn refuse_large(nodes: usize, limit: usize) -> Result<(), Unanswerable> {
    if nodes <= limit {
        return Ok(());
    }
    let message =
        format!("{nodes} operations are past the limit of {limit}; raise `max_order_nodes`");
    let finding = MAX_ORDER_NODES.at(kgraph_core::Path::new("control"), message);
    Err(Unanswerable::Faulty(finding.with_severity(Severity::Error)))
}
