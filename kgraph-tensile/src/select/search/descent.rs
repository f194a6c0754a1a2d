//! The kinds of node that only pass the question on.

use itertools::Itertools;
use kgraph_core::text::printable;

use super::state::{Found, Search};
use crate::library::Solution;
use crate::library::rules::entries::PLACEHOLDER;
use crate::library::trial::Test;
use crate::select::answer::{Action, Tie};
use crate::select::error::Error;
use crate::select::tree::{Branch, Node, Shard, Slot, Tree, member_for};

/// How many placeholders may lead through one another. Real libraries have one.
const MAX_SHARD_DEPTH: usize = 8;

impl<'a> Search<'a> {
    /// The solution that a node of this tree yields.
    pub(in crate::select) fn best(&mut self, tree: &'a Tree, node: &'a Node) -> Found<'a> {
        if let Some(trace) = &mut self.trace {
            trace.reach(node);
        }
        match node {
            Node::Single(slot) => self.single(tree.solution(*slot)),
            Node::Hardware(branches) => self.first_row(tree, "Hardware", branches),
            Node::Problem(branches) => self.first_row(tree, "Problem", branches),
            Node::ByOperation(members) => {
                let identifier = self.gemm.trans.operation_identifier();
                let member = member_for(members, identifier);
                self.step(
                    || Action::Operation { identifier, found: member.is_some() },
                    |search| member.map_or(Ok(None), |member| search.best(tree, member)),
                )
            }
            Node::Sizes(sizes) => self.by_size(tree, sizes),
            Node::Granularity(granularity) => self.by_granularity(tree, granularity),
            Node::Shard(shard) => self.step(
                || Action::Shard { name: shard.name.clone() },
                |search| search.best_of_shard(tree, shard),
            ),
            Node::Forest(forest) => self.by_decision_trees(tree, forest),
            Node::Listed { kind, slots } => self.step(|| other(kind, slots), |_| Ok(None)),
            Node::Model { kind, slots } => self.step(
                || other(kind, slots),
                |search| Ok(search.by_model(tree, kind, slots).first().copied()),
            ),
            Node::Unknown(kind) => {
                self.caveats.assume_nothing_from(kind);
                self.step(|| other(kind, &[]), |_| Ok(None))
            }
        }
    }

    /// The solution, if it fits.
    pub(super) fn fitting(&mut self, solution: &'a Solution) -> Option<&'a Solution> {
        let verdict = solution.verdict(self.gemm, None);
        if verdict.is_assumed() {
            self.caveats.assume(solution.reasons(self.gemm), Some(solution.index));
        }
        verdict.holds().then_some(solution)
    }

    pub(super) fn holds<P: Test>(&mut self, branch: &Branch<P>) -> bool {
        let verdict = branch.predicate.verdict(self.gemm, None);
        if verdict.is_assumed() {
            self.caveats.assume(branch.predicate.reasons(self.gemm), None);
        }
        verdict.holds()
    }

    fn single(&mut self, solution: &'a Solution) -> Found<'a> {
        let found = self.fitting(solution);
        if found.is_none() {
            self.record_passed_over(Some(solution), None);
        }
        self.step(|| Action::Single { solution: solution.index }, |_| Ok(found))
    }

    /// A row whose library yields nothing falls through to the next.
    fn first_row<P: Test>(
        &mut self,
        tree: &'a Tree,
        kind: &'static str,
        branches: &'a [Branch<P>],
    ) -> Found<'a> {
        let rows = branches.len();
        let mut any_holds = false;
        for (row, branch) in branches.iter().enumerate() {
            if !self.holds(branch) {
                if let Some(trace) = &mut self.trace
                    && !branch.predicate.rules_out(self.gemm)
                {
                    let failures = branch.predicate.reasons(self.gemm).failures;
                    trace.dead_end(Action::SkippedRow { kind, row, rows, failures });
                }
                continue;
            }
            any_holds = true;
            let found = self.step(
                || Action::Row { kind, row, rows, condition: branch.words().to_owned() },
                |search| search.best(tree, &branch.node),
            )?;
            if found.is_some() {
                return Ok(found);
            }
        }
        if !any_holds && let Some(trace) = &mut self.trace {
            trace.dead_end(Action::NoRow { kind, rows });
        }
        Ok(None)
    }

    fn best_of_shard(&mut self, parent: &'a Tree, shard: &'a Shard) -> Found<'a> {
        match self.searched_shards.get(shard.name.as_str()) {
            // The way to a solution has to be gone again to be traced.
            Some(Some(_)) if self.trace.is_some() => {}
            Some(&found) => return Ok(found),
            None => {}
        }
        let found = self.in_shard(parent, shard, |search, tree| search.best(tree, &tree.root))?;
        self.searched_shards.insert(&shard.name, found);
        Ok(found)
    }

    /// Calls `search` with the tree of a shard.
    pub(super) fn in_shard<T>(
        &mut self,
        parent: &'a Tree,
        shard: &'a Shard,
        search: impl FnOnce(&mut Self, &'a Tree) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(start) = self.open_shards.iter().position(|name| *name == shard.name) {
            let names = self.open_shards[start..].iter().copied().chain([shard.name.as_str()]);
            let cycle = names.map(printable).join(" -> ");
            return Err(Error::fault(
                &parent.path,
                &PLACEHOLDER,
                format!("placeholders form a cycle: {cycle}"),
            ));
        }
        if self.open_shards.len() == MAX_SHARD_DEPTH {
            let message = format!("placeholders lead through more than {MAX_SHARD_DEPTH} files");
            return Err(Error::fault(&parent.path, &PLACEHOLDER, message));
        }
        let tree = self.loader.shard(parent, shard)?;
        self.open_shards.push(&shard.name);
        let found = search(self, tree);
        self.open_shards.pop();
        found
    }

    /// The candidates that fit. The model would rank them, and we leave them in the file's order.
    pub(super) fn by_model(
        &mut self,
        tree: &'a Tree,
        kind: &str,
        slots: &[Slot],
    ) -> Vec<&'a Solution> {
        let fitting: Vec<_> =
            slots.iter().filter_map(|&slot| self.fitting(tree.solution(slot))).collect();
        self.caveats.assume_search(kind, "it picks the first of its candidates that fits");
        self.caveats.undetermined(Tie::Model, &fitting);
        fitting
    }
}

fn other(kind: &str, slots: &[Slot]) -> Action {
    Action::Other { kind: kind.to_owned(), candidates: slots.len() }
}
