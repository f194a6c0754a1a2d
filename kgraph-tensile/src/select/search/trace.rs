//! The record of a search, from which its reasons are told.

use foldhash::HashSet;

use super::{Found, Search};
use crate::Solution;
use crate::select::tree::{Node, Tree};
use crate::select::{Action, Entry, Error, PassedOver, Step};

/// How many of the solutions that were passed over are described.
pub(super) const DESCRIBED: usize = 5;

#[derive(Default)]
pub(in crate::select) struct Trace {
    pub(in crate::select) steps: Vec<Step>,
    pub(in crate::select) entry: Option<Entry>,
    pub(in crate::select) passed_over: Vec<PassedOver>,
    pub(in crate::select) more_passed_over: bool,
    depth: usize,
    /// The addresses of the nodes that the search got to.
    reached: Vec<usize>,
}

impl Trace {
    pub(super) fn reach(&mut self, node: &Node) {
        self.reached.push(std::ptr::from_ref(node).addr());
    }

    /// A test of whether the search got to a node.
    pub(super) fn reached(&self) -> impl Fn(&Node) -> bool + use<> {
        let reached: HashSet<_> = self.reached.iter().copied().collect();
        move |node| reached.contains(&std::ptr::from_ref(node).addr())
    }

    pub(super) fn dead_end(&mut self, action: Action) {
        self.steps.push(Step { depth: self.depth, yields: false, action });
    }
}

impl<'a> Search<'a> {
    /// The solution that a whole tree yields, and the record of the search.
    pub(in crate::select) fn traced(
        &mut self,
        tree: &'a Tree,
    ) -> Result<(Option<&'a Solution>, Trace), Error> {
        self.trace = Some(Box::default());
        let best = self.best(tree, &tree.root)?;
        Ok((best, *self.trace.take().unwrap_or_default()))
    }

    /// Records an action, and within it what `search` does.
    #[inline]
    pub(super) fn step(
        &mut self,
        action: impl FnOnce() -> Action,
        search: impl FnOnce(&mut Self) -> Found<'a>,
    ) -> Found<'a> {
        let mut place = 0;
        if let Some(trace) = &mut self.trace {
            place = trace.steps.len();
            trace.dead_end(action());
            trace.depth += 1;
        }
        let found = search(self)?;
        if let Some(trace) = &mut self.trace {
            trace.depth -= 1;
            trace.steps[place].yields = found.is_some();
        }
        Ok(found)
    }

    /// What a node yields, left out of the record. Tables and decision trees try many libraries.
    pub(super) fn probe(&mut self, tree: &'a Tree, node: &'a Node) -> Found<'a> {
        let trace = self.trace.take();
        let found = self.best(tree, node);
        self.trace = trace;
        found
    }

    /// Records the way through a library that [`Self::probe`] has found to win.
    pub(super) fn retrace(&mut self, tree: &'a Tree, node: &'a Node) -> Result<(), Error> {
        if self.trace.is_some() {
            self.best(tree, node)?;
        }
        Ok(())
    }

    /// Whether no further solution that is passed over would change the record.
    pub(super) fn has_enough_passed_over(&self) -> bool {
        self.trace.as_ref().is_none_or(|trace| trace.more_passed_over)
    }

    pub(super) fn pass_over(&mut self, solution: Option<&Solution>, entry: Option<Entry>) {
        let Some(trace) = &mut self.trace else { return };
        if trace.passed_over.len() == DESCRIBED {
            trace.more_passed_over = true;
            return;
        }
        let failures = solution.map(|solution| solution.reasons(self.gemm).failures);
        trace.passed_over.push(PassedOver {
            solution: solution.map(|solution| solution.index),
            entry,
            failures: failures.unwrap_or_default(),
        });
    }
}
