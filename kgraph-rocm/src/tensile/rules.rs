//! The integrity of a library.

use std::collections::HashSet;

use indexmap::IndexMap;
use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path};

use super::{
    Library, LibraryKind, Logic, Matching, Predicate, Problem, Row, SolutionIndex, SolutionLibrary,
};

/// Each error, and the first warning of each rule with a count of the rest.
#[derive(Default)]
struct Report {
    errors: Vec<Finding>,
    warnings: IndexMap<&'static str, Finding>,
}

impl Report {
    fn warn<M: Into<String>>(&mut self, rule: &'static str, first: impl FnOnce() -> (Path, M)) {
        self.warnings.entry(rule).and_modify(|finding| finding.count += 1).or_insert_with(|| {
            let (path, message) = first();
            Finding::warning(rule, path, message)
        });
    }

    fn needs_members(&mut self, is_empty: bool, path: &Path, key: &str) {
        if is_empty {
            self.errors.push(Finding::error(
                "empty-list",
                path.join(key),
                format!("`{key}` needs at least one member"),
            ));
        }
    }

    fn library(&mut self, library: &Library, path: &Path) {
        match &library.kind {
            LibraryKind::Hardware { rows } => self.rows(rows, path),
            LibraryKind::Problem { rows } => {
                self.rows(rows, path);
                for (place, row) in rows.iter().enumerate() {
                    self.divisors(&row.predicate, || {
                        path.join("rows").join(place).join("predicate")
                    });
                }
            }
            LibraryKind::Matching(matching) => self.matching(matching, path),
            LibraryKind::GranularitySelection { indices, exact } => {
                self.needs_members(indices.is_empty(), path, "indices");
                let indices: HashSet<_> = indices.iter().collect();
                for (place, entry) in
                    exact.iter().enumerate().filter(|(_, entry)| !indices.contains(&entry.value))
                {
                    self.warn("exact-outside-indices", || {
                        (
                            path.join("exact").join(place),
                            format!("solution {} is not among `indices`", entry.value),
                        )
                    });
                }
            }
            LibraryKind::DecisionTree(forest) => {
                self.needs_members(forest.features.is_empty(), path, "features");
                forest.faults().for_each(|(place, fault)| {
                    self.warn("faulty-tree", || (path.join("trees").join(place), fault))
                });
            }
            LibraryKind::Prediction { table } => {
                self.needs_members(table.is_empty(), path, "table")
            }
            LibraryKind::MLPClassification(network) => {
                self.needs_members(network.table.is_empty(), path, "table");
                network
                    .mlp
                    .fault()
                    .into_iter()
                    .for_each(|fault| self.warn("faulty-network", || (path.join("mlp"), fault)));
            }
            _ => {}
        }
        if matches!(library.kind, LibraryKind::Matching(_) | LibraryKind::FreeSize { .. })
            && library.row_count() == Some(0)
        {
            self.warn("empty-table", || (path.join("table"), "this table is empty"));
        }
    }

    fn rows<P: NamedVariant + Eq + std::hash::Hash>(&mut self, rows: &[Row<P>], path: &Path) {
        let mut seen = HashSet::new();
        for (place, _) in rows.iter().enumerate().filter(|(_, row)| !seen.insert(&row.predicate)) {
            self.warn("repeated-row-predicate", || {
                (
                    path.join("rows").join(place).join("predicate"),
                    "an earlier row has the same predicate",
                )
            });
        }
    }

    fn divisors(&mut self, predicate: &Predicate<Problem>, path: impl Fn() -> Path) {
        use Problem::{
            BatchSizeMultiple, BoundSizeMultiple, Free0SizeMultiple, Free1SizeMultiple,
            SizeMultiple,
        };
        for Predicate { logic, .. } in predicate.descendants() {
            if let Logic::Test(
                Free0SizeMultiple { value: 0, .. }
                | Free1SizeMultiple { value: 0, .. }
                | BatchSizeMultiple { value: 0, .. }
                | BoundSizeMultiple { value: 0, .. }
                | SizeMultiple { value: 0, .. },
            ) = logic
            {
                self.warn("zero-divisor", || (path(), format!("{} divides by zero", logic.name())));
            }
        }
    }

    fn matching(&mut self, matching: &Matching, path: &Path) {
        self.needs_members(matching.properties.is_empty(), path, "properties");
        let length = matching.properties.len()
            * if matching.distance == super::Distance::Range { 2 } else { 1 };
        for place in repeats(matching.table.iter().map(|entry| &entry.key)) {
            self.warn("repeated-table-key", || {
                let message =
                    format!("an earlier entry has the key {:?} too", matching.table[place].key);
                (path.join("table").join(place), message)
            });
        }
        for (place, entry) in matching.table.iter().enumerate() {
            let path = || path.join("table").join(place);
            if entry.key.len() != length && entry.key.len() != matching.properties.len() {
                self.warn("key-length", || {
                    (path(), format!("this key has {} numbers, not {length}", entry.key.len()))
                });
            }
            if entry.own_index().is_none() && entry.value.is_none() {
                self.errors.push(Finding::error(
                    "missing-key",
                    path(),
                    "this entry needs an `index` or a `value`",
                ));
            }
        }
        if !matching.table.is_sorted_by_key(|entry| &entry.key) {
            self.warn("unsorted-table", || (path.join("table"), "this table is not sorted by key"));
        }
    }
}

/// The places of the keys that equal an earlier one. Tables come sorted as a rule, and then this
/// reads memory in order, as a hash table of their size would not.
fn repeats<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut keys: Vec<_> = keys.zip(0..).collect();
    keys.sort_unstable();
    let mut places: Vec<_> =
        keys.array_windows().filter(|[a, b]| a.0 == b.0).map(|[_, b]| b.1).collect();
    places.sort_unstable();
    places
}

impl SolutionLibrary {
    /// Reports, as errors, what upstream's loader refuses and solutions that share an index. The
    /// rest are warnings, one for each rule. Placeholders are not followed.
    pub fn check(&self) -> Vec<Finding> {
        let mut report = Report::default();
        let count = self.solutions().len();
        let (mut indices, mut names) =
            (HashSet::with_capacity(count), HashSet::with_capacity(count));
        let path = |place: usize| Path::of("solutions").join(place);
        for (place, solution) in self.solutions().iter().enumerate() {
            if !indices.insert(solution.index) {
                let message = format!("an earlier solution has the index {} too", solution.index);
                report.errors.push(Finding::error(
                    "repeated-solution-index",
                    path(place).join("index"),
                    message,
                ));
            }
            if !names.insert(&solution.name) {
                let message = || {
                    format!("an earlier solution has the name `{}` too", abridged(&solution.name))
                };
                report.warn("repeated-solution-name", || (path(place).join("name"), message()));
            }
            report.divisors(&solution.problem_predicate, || path(place).join("problemPredicate"));
        }
        let mut named = HashSet::<SolutionIndex>::with_capacity(count);
        self.library.walk(|library, path, _| {
            let path = Path([&["library".into()], &path.0[..]].concat());
            report.library(library, &path);
            for (key, place, index) in library.references() {
                named.insert(index);
                // An `exact` value is looked up among the candidates, and only when it is needed.
                if !indices.contains(&index) && key != "exact" {
                    let path =
                        if key == "index" { path.join(key) } else { path.join(key).join(place) };
                    report.errors.push(Finding::error(
                        "dangling-reference",
                        path,
                        format!("no solution has the index {index}"),
                    ));
                }
            }
        });
        for (place, solution) in self
            .solutions()
            .iter()
            .enumerate()
            .filter(|(_, solution)| !named.contains(&solution.index))
        {
            report.warn("unreferenced-solution", || {
                (path(place), format!("nothing in the tree names solution {}", solution.index))
            });
        }
        report.errors.into_iter().chain(report.warnings.into_values()).collect()
    }
}
