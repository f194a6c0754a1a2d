//! What names a solution by its position, and keeping that right when solutions go.

use foldhash::{HashMap, HashMapExt};
use kgraph_core::{Path, Value, ValueExt};

use super::contents::{Contents, LibraryType};
use super::identity::{fingerprints, is_index_or_name, same_value};
use super::optional::Optional;
use super::row::Position;

pub(super) const INDEX: &str = "SolutionIndex";

/// The keys of the *models*: the parts beside the table that name solutions.
const MODELS: [&str; 3] = ["RangeLogic", "TileSelectionIndices", "Library"];

/// A place in a model that names a solution.
pub(super) struct Reference {
    /// Its path within the model.
    pub(super) path: Path,
    /// What it holds, if that is an integer.
    pub(super) position: Option<Position>,
}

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
        for (key, model) in MODELS.into_iter().zip(models) {
            if let Optional::Given(model) = model {
                replace_references(key, model, |it| moved(it).unwrap_or(it).0.into());
            }
        }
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

    /// The models that the file has, with their keys.
    pub(super) fn models(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let models = [&self.range_logic, &self.tile_selection_indices, &self.library];
        MODELS.into_iter().zip(models).filter_map(|(key, model)| Some((key, model.get()?)))
    }

    /// Those of the table and of the models. What is no integer leads nowhere.
    fn references(&self) -> impl Iterator<Item = Position> {
        let of_models = self.models().flat_map(|(key, model)| references(key, model));
        let of_models = of_models.map(|it| it.position.unwrap_or(Position(i64::MAX)));
        self.rows().iter().map(|row| row.choice.solution).chain(of_models)
    }
}

/// The references of the model that has this key.
pub(super) fn references(key: &str, model: &Value) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut add = |path, value: &Value| {
        found.push(Reference { path, position: value.as_i64().map(Position) });
    };
    match key {
        "RangeLogic" => visit_ranges(Path::default(), model, &mut add),
        "TileSelectionIndices" => {
            for (index, candidate) in model[key].items().iter().enumerate() {
                add(Path::new(key).join(index), candidate);
            }
        }
        _ => visit_trees(model, &mut add),
    }
    found
}

/// Puts another value in place of each position that a model has.
pub(super) fn replace_references(key: &str, model: &mut Value, new: impl Fn(Position) -> Value) {
    for Reference { path, position } in references(key, model) {
        if let Some((reference, position)) = model.at_mut(&path).zip(position) {
            *reference = new(position);
        }
    }
}

/// Each range is a bound, and then a solution or a list of narrower ranges.
fn visit_ranges(path: Path, ranges: &Value, visit: &mut impl FnMut(Path, &Value)) {
    let Value::Sequence(ranges) = ranges else { return visit(path, ranges) };
    for (index, range) in ranges.iter().enumerate() {
        if let [_, within] = range.items() {
            visit_ranges(path.join(index).join(1), within, visit);
        }
    }
}

fn visit_trees(regions: &Value, visit: &mut impl FnMut(Path, &Value)) {
    for (index, region) in regions.items().iter().enumerate() {
        let path = Path::new(index);
        // -1 says that there is no fallback.
        if let Some(fallback) = region.get("fallback").filter(|it| it.as_i64() != Some(-1)) {
            visit(path.join("fallback"), fallback);
        }
        for (index, tree) in region["trees"].items().iter().enumerate() {
            if let Some(solution) = tree.get("solution") {
                visit(path.join("trees").join(index).join("solution"), solution);
            }
        }
    }
}
