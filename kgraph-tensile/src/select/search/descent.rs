//! The kinds of node that only pass the question on.

use itertools::Itertools;
use kgraph_core::text::printable;

use super::state::{Goal, Search};
use crate::library::Solution;
use crate::library::rules::entries::PLACEHOLDER;
use crate::library::trial::{Asker, Test};
use crate::select::answer::Action;
use crate::select::error::Error;
use crate::select::tree::{Branch, Node, Shard, Tree, member_for};

/// How many placeholders may lead through one another. Real libraries have one.
const MAX_SHARD_DEPTH: usize = 8;

/// Rows that lead to the same shards again and again could make a list of any length.
const MAX_LISTED: usize = 1 << 20;

impl<'a> Search<'a> {
    /// Lists what a node of this tree yields.
    pub(super) fn visit(&mut self, tree: &'a Tree, node: &'a Node) -> Result<(), Error> {
        if self.list.len() > MAX_LISTED {
            let message = format!("the list of solutions grows past {MAX_LISTED}");
            return Err(Error::fault(&tree.path, &PLACEHOLDER, message));
        }
        if self.missing() == 0 {
            return Ok(());
        }
        if let Some(trace) = self.open_trace() {
            trace.reach(node);
        }
        let other =
            |kind: &str| Action::Other { kind: kind.into(), candidates: node.slots().len() };
        match node {
            Node::Hardware(branches) => self.by_rows(tree, "Hardware", branches),
            Node::Problem(branches) => self.by_rows(tree, "Problem", branches),
            Node::ByOperation(members) => {
                let identifier = self.gemm.trans.operation_identifier();
                let member = member_for(members, identifier);
                self.step(
                    || Action::Operation { identifier, found: member.is_some() },
                    |search| member.map_or(Ok(()), |member| search.visit(tree, member)),
                )
            }
            Node::Shard(shard) => self.step(
                || Action::Shard { name: shard.name.clone() },
                |search| search.by_shard(tree, shard),
            ),
            Node::Sizes(sizes) => self.by_size(tree, sizes),
            Node::Prediction(prediction) => self.by_prediction(tree, prediction),
            Node::Forest(forest) => self.by_decision_trees(tree, forest),
            // Upstream has no list for these two, though they may have a best solution.
            Node::Single(_) if self.goal == Goal::List => self.last_step(|| other("Single"), None),
            Node::Granularity(_) if self.goal == Goal::List => {
                self.last_step(|| other("GranularitySelection"), None)
            }
            Node::Single(slot) => self.single(tree.solution(*slot)),
            Node::Granularity(granularity) => self.by_granularity(tree, granularity),
            Node::Listed { kind, .. } => self.last_step(|| other(kind), None),
            Node::Network(slots) => {
                let cause = "the model of MLPClassification".into();
                self.by_unknown_model(tree, slots, cause, Asker::Search);
                self.last_step(|| other("MLPClassification"), None)
            }
            Node::Unknown(name) => {
                self.give_up(format!("the library {name}"), None);
                Ok(())
            }
        }
    }

    fn single(&mut self, solution: &'a Solution) -> Result<(), Error> {
        let found = self.fitting(solution);
        if found.is_none() {
            self.record_passed_over(Some(solution), Asker::Search, None);
        }
        self.last_step(|| Action::Single { solution: solution.index }, found)
    }

    /// Each row that holds is asked for what is still missing, and repeats stay.
    fn by_rows<P: Test>(
        &mut self,
        tree: &'a Tree,
        kind: &'static str,
        branches: &'a [Branch<P>],
    ) -> Result<(), Error> {
        let gemm = self.gemm;
        let rows = branches.len();
        let enter = |search: &mut Self, row: usize| {
            let branch = &branches[row];
            search.step(
                || Action::Row { kind, row, rows, condition: branch.words().to_owned() },
                |search| search.visit(tree, &branch.node),
            )
        };
        let mut any_holds = false;
        // For the best solution, the rows of a chip that the GPU only falls back to come last.
        let mut reserve = Vec::new();
        for (row, branch) in branches.iter().enumerate() {
            if self.missing() == 0 {
                return Ok(());
            }
            if !self.holds(branch) {
                if let Some(trace) = self.open_trace()
                    && !branch.predicate.rules_out(gemm)
                {
                    let failures = branch.predicate.reasons(gemm).failures;
                    trace.dead_end(Action::SkippedRow { kind, row, rows, failures });
                }
                continue;
            }
            any_holds = true;
            if self.goal == Goal::Best && branch.predicate.needs_fallback(gemm) {
                reserve.push(row);
            } else {
                enter(self, row)?;
            }
        }
        for row in reserve {
            if self.missing() > 0 {
                enter(self, row)?;
            }
        }
        if !any_holds && let Some(trace) = self.open_trace() {
            trace.dead_end(Action::NoRow { kind, rows });
        }
        Ok(())
    }

    fn by_shard(&mut self, parent: &'a Tree, shard: &'a Shard) -> Result<(), Error> {
        let question = (self.goal, shard.name.as_str());
        match self.searched_shards.get(&question) {
            // The way to a solution has to be gone again to be traced.
            Some(&found) if found.is_none() || !self.is_traced() => {
                self.list.extend(found);
                return Ok(());
            }
            _ => {}
        }
        let listed = self.list.len();
        self.in_shard(parent, shard, |search, tree| search.visit(tree, &tree.root))?;
        let found = self.list.get(listed).copied();
        if self.goal == Goal::Best || found.is_none() {
            self.searched_shards.insert(question, found);
        }
        Ok(())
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
        self.entered.push(tree);
        self.open_shards.push(&shard.name);
        let found = search(self, tree);
        self.open_shards.pop();
        found
    }
}
