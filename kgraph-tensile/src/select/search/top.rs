//! TensileLite's other call, which gives a list of solutions.

use super::state::Search;
use crate::gemm::Flavor;
use crate::library::Solution;
use crate::library::rules::entries::PLACEHOLDER;
use crate::library::trial::Test;
use crate::names::Distance;
use crate::select::answer::Caveat;
use crate::select::error::Error;
use crate::select::tree::{Branch, Node, Tree, member_for};

/// Rows that lead to the same shards again and again could make a list of any length.
const MAX_LISTED: usize = 1 << 20;

/// The list that is being made.
struct List<'a> {
    solutions: Vec<&'a Solution>,
    wanted: usize,
}

impl List<'_> {
    /// How many solutions are still to be found. Upstream stops only when the list has the very
    /// length that is wanted, so once decision trees have made it longer, nothing stops it.
    fn missing(&self) -> usize {
        self.wanted.checked_sub(self.solutions.len()).unwrap_or(usize::MAX)
    }
}

impl<'a> Search<'a> {
    pub(in crate::select) fn top_if_asked(
        &mut self,
        tree: &'a Tree,
        wanted: Option<usize>,
    ) -> Result<Option<Vec<&'a Solution>>, Error> {
        let Some(wanted) = wanted else { return Ok(None) };
        if tree.flavor == Flavor::Classic {
            self.caveats.add(Caveat::ClassicTop);
        }
        let mut list = List { solutions: Vec::new(), wanted };
        self.extend(&mut list, tree, &tree.root)?;
        Ok(Some(list.solutions))
    }

    fn extend(&mut self, list: &mut List<'a>, tree: &'a Tree, node: &'a Node) -> Result<(), Error> {
        let missing = list.missing();
        let listed = list.solutions.len();
        match node {
            // Upstream has no list for these, though they may have a best solution.
            Node::Single(_) | Node::Granularity(_) | Node::Listed { .. } => {}
            Node::Hardware(branches) => self.extend_by_rows(list, tree, branches)?,
            Node::Problem(branches) => self.extend_by_rows(list, tree, branches)?,
            Node::ByOperation(members) => {
                if let Some(member) = member_for(members, self.gemm.trans.operation_identifier()) {
                    self.extend(list, tree, member)?;
                }
            }
            Node::Sizes(sizes) if sizes.table.distance == Distance::GridBased => {
                if let Some(mut lookup) = self.lookup(tree, sizes) {
                    list.solutions.extend(lookup.top_of_grid(missing)?);
                }
            }
            Node::Sizes(sizes) => list.solutions.extend(self.by_size(tree, sizes)?),
            Node::Shard(shard) if self.unlisted_shards.contains(shard.name.as_str()) => {}
            Node::Shard(shard) => {
                self.in_shard(tree, shard, |search, tree| search.extend(list, tree, &tree.root))?;
                if list.solutions.len() == listed {
                    self.unlisted_shards.insert(&shard.name);
                }
            }
            Node::Forest(forest) => {
                list.solutions.extend(self.top_of_decision_trees(tree, forest, missing, listed)?);
            }
            Node::Model { kind, slots } => {
                list.solutions.extend(self.by_model(tree, kind, slots).into_iter().take(missing));
            }
            Node::Unknown(kind) => self.caveats.assume_nothing_from(kind),
        }
        if list.solutions.len() > MAX_LISTED {
            let message = format!("the list of solutions grows past {MAX_LISTED}");
            return Err(Error::fault(&tree.path, &PLACEHOLDER, message));
        }
        Ok(())
    }

    /// The rows' lists are joined as they are, repeats included.
    fn extend_by_rows<P: Test>(
        &mut self,
        list: &mut List<'a>,
        tree: &'a Tree,
        branches: &'a [Branch<P>],
    ) -> Result<(), Error> {
        for branch in branches {
            if list.missing() == 0 {
                break;
            }
            if self.holds(branch) {
                self.extend(list, tree, &branch.node)?;
            }
        }
        Ok(())
    }
}
