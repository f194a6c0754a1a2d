//! What one search keeps, and how it records its steps.

use foldhash::{HashMap, HashSet};

use super::caveats::Caveats;
use super::trace::{DESCRIBED, Trace};
use crate::gemm::Gemm;
use crate::library::Solution;
use crate::select::answer::{Action, Entry, PassedOver};
use crate::select::error::Error;
use crate::select::files::Loader;
use crate::select::tree::{Node, Tree};

pub(super) type Found<'a> = Result<Option<&'a Solution>, Error>;

pub(in crate::select) struct Search<'a> {
    pub(super) loader: &'a Loader,
    pub(super) gemm: &'a Gemm,
    pub(in crate::select) caveats: Caveats,
    /// Where the reasons go, while they are wanted.
    pub(super) trace: Option<Box<Trace>>,
    /// The shards that the search is within, outermost first.
    pub(super) open_shards: Vec<&'a str>,
    /// What the shards gave that have been searched. Many rows may lead to one.
    pub(super) searched_shards: HashMap<&'a str, Option<&'a Solution>>,
    /// The shards that have nothing for a list.
    pub(super) unlisted_shards: HashSet<&'a str>,
}

impl<'a> Search<'a> {
    pub(in crate::select) fn new(loader: &'a Loader, gemm: &'a Gemm) -> Self {
        Self {
            loader,
            gemm,
            caveats: Caveats::default(),
            trace: None,
            open_shards: Vec::new(),
            searched_shards: HashMap::default(),
            unlisted_shards: HashSet::default(),
        }
    }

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
        let mut position = 0;
        if let Some(trace) = &mut self.trace {
            position = trace.steps.len();
            trace.dead_end(action());
            trace.depth += 1;
        }
        let found = search(self)?;
        if let Some(trace) = &mut self.trace {
            trace.depth -= 1;
            trace.steps[position].yields = found.is_some();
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

    pub(super) fn record_passed_over(&mut self, solution: Option<&Solution>, entry: Option<Entry>) {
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
