//! What names a solution by its position, and keeping that right when solutions go.

use foldhash::{HashMap, HashMapExt};
use kgraph_core::{Value, ValueExt};

use super::contents::{Contents, LibraryType};
use super::identity::{fingerprints, is_index_or_name, same_value};
use super::optional::Optional;
use super::row::Position;

pub(super) const INDEX: &str = "SolutionIndex";

/// Is shown each reference of a model, and may change it.
pub(super) type Visit<'v> = &'v mut dyn FnMut(&mut Value);

impl Contents {
    /// For each solution, the index of the first that differs from it only in its index, its names
    /// and parameters that have no effect.
    pub(super) fn first_equal_solutions(&self) -> Vec<usize> {
        let fingerprints = fingerprints(self, |name, value| !is_index_or_name(name, value));
        let mut firsts = HashMap::with_capacity(fingerprints.len());
        let numbered = fingerprints.into_iter().enumerate();
        numbered.map(|(index, fingerprint)| *firsts.entry(fingerprint).or_insert(index)).collect()
    }

    /// The indices of the solutions that nothing names. A file that does not go by its table has none.
    pub(super) fn unused_solutions(&self) -> Vec<usize> {
        let is_unknown =
            matches!(self.library_type(), LibraryType::Unknown(_)) || self.has_unknown_model();
        if self.rows().is_empty() || self.offers_all_solutions() || is_unknown {
            return Vec::new();
        }
        let mut is_used = vec![false; self.solutions.len()];
        for position in self.references() {
            if let Some(index) = position.within(is_used.len()) {
                is_used[index] = true;
            }
        }
        (0..is_used.len()).filter(|&index| !is_used[index]).collect()
    }

    /// Whether a reference leads to no solution, so that it is not known which one it means.
    pub(super) fn has_dangling_reference(&self) -> bool {
        self.references().any(|position| position.within(self.solutions.len()).is_none())
    }

    /// Whether it has a `Library` other than decision trees, which may name solutions in any way.
    pub(super) fn has_unknown_model(&self) -> bool {
        let is_region = |region: &Value| region["trees"].is_sequence();
        let are_trees =
            |library: &Value| library.is_sequence() && library.items().iter().all(is_region);
        self.library.get().is_some_and(|library| !are_trees(library))
    }

    /// Removes the solutions that nothing names, and returns how many those were.
    pub(super) fn remove_unused_solutions(&mut self) -> usize {
        let unused = self.unused_solutions();
        self.remove_solutions(&unused);
        unused.len()
    }

    /// Removes solutions that nothing names, given in ascending order. Each reference to a later
    /// one follows it to its new position.
    pub(super) fn remove_solutions(&mut self, indices: &[usize]) {
        self.redirect(|index| index - indices.partition_point(|&removed| removed < index));
        let numbered = std::mem::take(&mut self.solutions).into_iter().enumerate();
        let kept = numbered.filter(|(index, _)| indices.binary_search(index).is_err());
        self.solutions = kept.map(|(_, solution)| solution).collect();
    }

    /// Points each reference to the index that `target` gives for its present one.
    pub(super) fn redirect(&mut self, target: impl Fn(usize) -> usize) {
        let count = self.solutions.len();
        let moved =
            |position: Position| Some(Position::from_index(target(position.within(count)?)));
        if let Optional::Given(rows) = &mut self.table {
            for row in rows {
                row.choice.solution = moved(row.choice.solution).unwrap_or(row.choice.solution);
            }
        }
        let models = [&mut self.range_logic, &mut self.tile_selection_indices, &mut self.library];
        visit_models(models, &mut |reference| {
            if let Some(Position(position)) = reference.as_i64().map(Position).and_then(moved) {
                *reference = position.into();
            }
        });
    }

    /// The indices of the solutions that have a `SolutionIndex` other than their position.
    pub(super) fn misnumbered_solutions(&self) -> Vec<usize> {
        let is_misnumbered = |&index: &usize| {
            let stated = self.solutions[index].parameters.get(INDEX);
            stated.is_some_and(|stated| !same_value(stated, &index.into()))
        };
        (0..self.solutions.len()).filter(is_misnumbered).collect()
    }

    /// Makes each `SolutionIndex` its solution's position.
    pub(super) fn renumber_solutions(&mut self) {
        for index in self.misnumbered_solutions() {
            self.solutions[index].parameters.insert(INDEX, index);
        }
    }

    /// Those of the table, the range logic, the tile selection and the decision trees.
    fn references(&self) -> impl Iterator<Item = Position> {
        let mut models =
            [&self.range_logic, &self.tile_selection_indices, &self.library].map(Clone::clone);
        let mut of_models = Vec::new();
        // What is no integer leads nowhere.
        visit_models(models.each_mut(), &mut |reference| {
            of_models.push(Position(reference.as_i64().unwrap_or(i64::MAX)));
        });
        self.rows().iter().map(|row| row.choice.solution).chain(of_models)
    }
}

fn visit_models([ranges, tiles, trees]: [&mut Optional<Value>; 3], visit: Visit<'_>) {
    if let Optional::Given(ranges) = ranges {
        visit_ranges(ranges, visit);
    }
    if let Optional::Given(tiles) = tiles {
        visit_tiles(tiles, visit);
    }
    if let Optional::Given(trees) = trees {
        visit_trees(trees, visit);
    }
}

/// Each range is a bound, and then a solution or a list of narrower ranges.
pub(super) fn visit_ranges(ranges: &mut Value, visit: Visit<'_>) {
    let Value::Sequence(ranges) = ranges else { return visit(ranges) };
    for range in ranges {
        if let [_, within] = items_mut(Some(range)) {
            visit_ranges(within, visit);
        }
    }
}

pub(super) fn visit_tiles(tiles: &mut Value, visit: Visit<'_>) {
    for candidate in items_mut(tiles.get_mut("TileSelectionIndices")) {
        visit(candidate);
    }
}

pub(super) fn visit_trees(regions: &mut Value, visit: Visit<'_>) {
    for region in items_mut(Some(regions)) {
        // -1 says that there is no fallback.
        if let Some(fallback) = region.get_mut("fallback").filter(|it| it.as_i64() != Some(-1)) {
            visit(fallback);
        }
        for tree in items_mut(region.get_mut("trees")) {
            if let Some(solution) = tree.get_mut("solution") {
                visit(solution);
            }
        }
    }
}

fn items_mut(list: Option<&mut Value>) -> &mut [Value] {
    if let Some(Value::Sequence(items)) = list { items } else { &mut [] }
}
