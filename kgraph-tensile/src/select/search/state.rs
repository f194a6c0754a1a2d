//! What one search keeps, and how it records its steps.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexSet;

use super::trace::{DESCRIBED, Trace};
use crate::gemm::Gemm;
use crate::library::Solution;
use crate::library::trial::{Asker, Reasons, Test, Verdict};
use crate::select::answer::{Action, Entry, PassedOver};
use crate::select::caveat::Caveat;
use crate::select::error::Error;
use crate::select::files::Loader;
use crate::select::tree::{Branch, Node, Tree};

pub(super) type Caveats = IndexSet<Caveat, foldhash::fast::RandomState>;

pub(super) type Found<'a> = Result<Option<&'a Solution>, Error>;

/// Upstream's two questions. Some kinds of node answer only one, and some answer them differently.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    Best,
    List,
}

pub(super) struct Search<'a> {
    pub(super) loader: &'a Loader,
    pub(super) gemm: &'a Gemm,
    pub(super) goal: Goal,
    /// What has been found, and how long that is to get.
    pub(super) list: Vec<&'a Solution>,
    pub(super) wanted: usize,
    pub(super) caveats: Caveats,
    /// Where the reasons go, if they are wanted.
    pub(super) trace: Option<Box<Trace>>,
    /// Whether a predicate that cannot be evaluated counts as holding.
    pub(super) is_hopeful: bool,
    /// The names of such predicates that were met.
    pub(super) unknown_tests: IndexSet<String, foldhash::fast::RandomState>,
    /// The node whose rule is not known, at which the search has stopped.
    pub(super) gap: Option<Gap<'a>>,
    /// The shards that the search is within, outermost first, and all that it has been in.
    pub(super) open_shards: Vec<&'a str>,
    pub(super) entered: Vec<&'a Arc<Tree>>,
    /// What the shards that have been searched gave first. Many rows may lead to one.
    pub(super) searched_shards: HashMap<(Goal, &'a str), Option<&'a Solution>>,
}

/// A rule that the search needs, and that is not known.
pub(super) struct Gap<'a> {
    pub(super) cause: String,
    /// How many solutions were listed before.
    pub(super) listed: usize,
    /// The solutions that the rule chooses among, if they are known.
    pub(super) among: Option<Vec<&'a Solution>>,
}

impl<'a> Search<'a> {
    /// A search for the best solution.
    pub(super) fn new(loader: &'a Loader, gemm: &'a Gemm) -> Self {
        Self {
            loader,
            gemm,
            goal: Goal::Best,
            list: Vec::new(),
            wanted: 1,
            caveats: Caveats::default(),
            trace: None,
            is_hopeful: true,
            unknown_tests: IndexSet::default(),
            gap: None,
            open_shards: Vec::new(),
            entered: Vec::new(),
            searched_shards: HashMap::default(),
        }
    }

    /// How many solutions are still to be found. Upstream stops only when the list has the very
    /// length that is wanted, so once decision trees have made it longer, nothing stops it.
    pub(super) fn missing(&self) -> usize {
        if self.gap.is_some() {
            return 0;
        }
        self.wanted.checked_sub(self.list.len()).unwrap_or(usize::MAX)
    }

    /// Ends the search, since what comes next rests on a rule that is not known.
    pub(super) fn give_up(&mut self, cause: String, among: Option<Vec<&'a Solution>>) {
        let listed = self.list.len();
        self.gap.get_or_insert(Gap { cause, listed, among });
    }

    pub(super) fn fits(&mut self, solution: &Solution, asker: Asker) -> bool {
        let gemm = self.gemm;
        self.decide(solution.verdict(gemm, asker, None), || solution.reasons(gemm, asker))
    }

    /// The solution, if it passes every test.
    pub(super) fn fitting(&mut self, solution: &'a Solution) -> Option<&'a Solution> {
        self.fits(solution, Asker::Search).then_some(solution)
    }

    pub(super) fn holds<P: Test>(&mut self, branch: &Branch<P>) -> bool {
        let gemm = self.gemm;
        self.decide(branch.predicate.verdict(gemm, None), || branch.predicate.reasons(gemm))
    }

    #[inline]
    fn decide(&mut self, verdict: Verdict, reasons: impl FnOnce() -> Reasons) -> bool {
        if verdict != Verdict::Unknown {
            return verdict == Verdict::Holds;
        }
        self.unknown_tests.extend(reasons().unknown.iter().map(|test| test["type"].to_string()));
        self.is_hopeful
    }

    /// The best solution of a node, whatever the goal of the search is. It is not listed.
    pub(super) fn best(&mut self, tree: &'a Tree, node: &'a Node) -> Found<'a> {
        let listed = self.list.len();
        let goal = std::mem::replace(&mut self.goal, Goal::Best);
        let wanted = std::mem::replace(&mut self.wanted, listed + 1);
        self.visit(tree, node)?;
        self.goal = goal;
        self.wanted = wanted;
        Ok(self.list.drain(listed..).next())
    }

    /// That solution, left out of the record. Tables and decision trees try many libraries.
    pub(super) fn probe(&mut self, tree: &'a Tree, node: &'a Node) -> Found<'a> {
        let trace = self.trace.take();
        let found = self.best(tree, node);
        self.trace = trace;
        found
    }

    /// Records the way through a library that [`Self::probe`] has found to win.
    pub(super) fn retrace(&mut self, tree: &'a Tree, node: &'a Node) -> Result<(), Error> {
        if self.is_traced() {
            self.best(tree, node)?;
        }
        Ok(())
    }

    /// The record is of the way to the first solution, and ends there.
    pub(super) fn is_traced(&self) -> bool {
        self.trace.is_some() && self.list.is_empty()
    }

    pub(super) fn open_trace(&mut self) -> Option<&mut Trace> {
        if self.list.is_empty() { self.trace.as_deref_mut() } else { None }
    }

    /// Records an action, and within it what `search` does.
    #[inline]
    pub(super) fn step(
        &mut self,
        action: impl FnOnce() -> Action,
        search: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut recorded = None;
        if let Some(trace) = self.open_trace() {
            recorded = Some(trace.steps.len());
            trace.dead_end(action());
            trace.depth += 1;
        }
        search(self)?;
        if let Some(position) = recorded
            && let Some(trace) = &mut self.trace
        {
            trace.depth -= 1;
            trace.steps[position].yields = !self.list.is_empty() || self.gap.is_some();
        }
        Ok(())
    }

    /// Records an action that has no steps within it, and lists what it found.
    pub(super) fn last_step(
        &mut self,
        action: impl FnOnce() -> Action,
        found: impl IntoIterator<Item = &'a Solution>,
    ) -> Result<(), Error> {
        self.step(action, |search| {
            search.list.extend(found);
            Ok(())
        })
    }

    /// Whether no further solution that is passed over would change the record.
    pub(super) fn has_enough_passed_over(&mut self) -> bool {
        self.open_trace().is_none_or(|trace| trace.more_passed_over)
    }

    pub(super) fn record_passed_over(
        &mut self,
        solution: Option<&Solution>,
        asker: Asker,
        entry: Option<Entry>,
    ) {
        let gemm = self.gemm;
        let Some(trace) = self.open_trace() else { return };
        if trace.passed_over.len() == DESCRIBED {
            trace.more_passed_over = true;
            return;
        }
        let failures = solution.map(|solution| solution.reasons(gemm, asker).failures);
        trace.passed_over.push(PassedOver {
            solution: solution.map(|solution| solution.index),
            entry,
            failures: failures.unwrap_or_default(),
        });
    }
}
