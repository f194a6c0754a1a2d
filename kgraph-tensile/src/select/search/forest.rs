//! `DecisionTree`: the library of the first tree that says yes.

use kgraph_core::NamedVariant;

use super::state::{Found, Search};
use crate::gemm::Flavor;
use crate::library::rules::entries::FAULTY_TREE;
use crate::library::{Solution, TreeNode};
use crate::select::answer::{Action, Caveat, Tie};
use crate::select::error::Error;
use crate::select::tree::{Forest, Tree};

/// The first tree that says yes and whose library yields.
struct Prediction<'a> {
    position: usize,
    solution: &'a Solution,
}

impl<'a> Search<'a> {
    pub(super) fn by_decision_trees(&mut self, tree: &'a Tree, forest: &'a Forest) -> Found<'a> {
        let prediction = self.predict(tree, forest)?;
        let position = prediction.as_ref().map(|prediction| prediction.position);
        self.step(
            || Action::DecisionTree { tree: position, trees: forest.trees.len() },
            |search| match prediction {
                Some(Prediction { position, solution }) => {
                    search.retrace(tree, &forest.trees[position].node)?;
                    Ok(Some(solution))
                }
                None => search.fall_back(tree, forest),
            },
        )
    }

    fn predict(
        &mut self,
        tree: &'a Tree,
        forest: &'a Forest,
    ) -> Result<Option<Prediction<'a>>, Error> {
        let mut features = Vec::new();
        for feature in &forest.features {
            let Some(value) = feature.measure(self.gemm) else {
                self.caveats.assume_search(feature.name(), "no decision tree says yes");
                return Ok(None);
            };
            features.push(value);
        }
        for (position, voter) in forest.trees.iter().enumerate() {
            let Some(solution) = self.probe(tree, &voter.node)? else { continue };
            match TreeNode::decide(&voter.comparisons, &features) {
                Some(true) => return Ok(Some(Prediction { position, solution })),
                Some(false) => {}
                None => {
                    let message =
                        format!("decision tree {position} has a faulty link or `featureIdx`");
                    return Err(Error::fault(&tree.path, &FAULTY_TREE, message));
                }
            }
        }
        Ok(None)
    }

    fn fall_back(&mut self, tree: &'a Tree, forest: &'a Forest) -> Found<'a> {
        if tree.flavor == Flavor::Classic {
            return self.best(tree, &forest.fallback);
        }
        // TensileLite needs the fallback to yield, and then takes one of the trees' solutions.
        if self.probe(tree, &forest.fallback)?.is_none() {
            self.retrace(tree, &forest.fallback)?;
            return Ok(None);
        }
        let solutions = self.solutions_of_trees(tree, forest)?;
        self.caveats.undetermined(Tie::Address, &solutions);
        Ok(solutions.first().copied())
    }

    /// The prediction; if that is too few, the fallback; and if still too few, all the rest.
    ///
    /// `listed` is how many solutions the whole list has before these.
    pub(super) fn top_of_decision_trees(
        &mut self,
        tree: &'a Tree,
        forest: &'a Forest,
        wanted: usize,
        listed: usize,
    ) -> Result<Vec<&'a Solution>, Error> {
        let mut list = Vec::new();
        list.extend(self.predict(tree, forest)?.map(|prediction| prediction.solution));
        if list.len() == wanted {
            return Ok(list);
        }
        let fallback = self.probe(tree, &forest.fallback)?;
        list.extend(fallback);
        if list.len() == wanted {
            return Ok(list);
        }
        let mut rest = self.solutions_of_trees(tree, forest)?;
        rest.retain(|solution| fallback.is_none_or(|fallback| fallback.index != solution.index));
        if rest.len() > 1 {
            self.caveats.add(Caveat::UnorderedTop { from: listed + list.len() });
        }
        list.extend(rest);
        Ok(list)
    }

    /// What the trees' libraries yield, each once. Upstream has them in the order of their
    /// addresses, and we in that of their indices.
    fn solutions_of_trees(
        &mut self,
        tree: &'a Tree,
        forest: &'a Forest,
    ) -> Result<Vec<&'a Solution>, Error> {
        let mut solutions = Vec::new();
        for voter in &forest.trees {
            solutions.extend(self.probe(tree, &voter.node)?);
        }
        solutions.sort_by_key(|solution| solution.index);
        solutions.dedup_by_key(|solution| solution.index);
        Ok(solutions)
    }
}
