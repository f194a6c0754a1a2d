//! The integrity of a library.

pub(crate) mod entries;

use std::hash::Hash;

use foldhash::{HashMap, HashSet, HashSetExt};
use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path, Rule, Tally};
use kgraph_file::rules::MISSING_KEY;

use self::entries::{
    DANGLING_REFERENCE, EMPTY_LIST, EMPTY_TABLE, EXACT_OUTSIDE_INDICES, FAULTY_NETWORK,
    FAULTY_TREE, KEY_LENGTH, REPEATED_ROW_PREDICATE, REPEATED_SOLUTION_INDEX,
    REPEATED_SOLUTION_NAME, REPEATED_TABLE_KEY, UNREFERENCED_SOLUTION, UNSORTED_TABLE,
    ZERO_DIVISOR,
};
use super::document::SolutionLibrary;
use super::predicate::{Logic, Predicate};
use super::problem_predicate::Problem;
use super::solution::{Solution, SolutionIndex};
use super::tree::{Library, LibraryKind, Matching, MatchingEntry, Row};

/// Each error, and the first warning of each rule with a count of the rest.
#[derive(Default)]
struct Report {
    errors: Vec<Finding>,
    warnings: Tally<&'static str>,
}

impl Report {
    fn warn<M: Into<String>>(&mut self, rule: &'static Rule, first: impl FnOnce() -> (Path, M)) {
        self.warnings.add(rule.name, |_| {
            let (path, message) = first();
            rule.at(path, message)
        });
    }

    fn needs_members(&mut self, is_empty: bool, path: &Path, key: &str) {
        if is_empty {
            self.errors
                .push(EMPTY_LIST.at(path.join(key), format!("`{key}` needs at least one member")));
        }
    }

    fn solutions(&mut self, solutions: &[Solution]) {
        for place in repeats(solutions.iter().map(|solution| solution.index)) {
            self.errors.push(REPEATED_SOLUTION_INDEX.at(
                solution_path(place).join("index"),
                format!("an earlier solution has the index {} too", solutions[place].index),
            ));
        }
        for place in repeats(solutions.iter().map(|solution| &solution.name)) {
            self.warn(&REPEATED_SOLUTION_NAME, || {
                let name = abridged(&solutions[place].name);
                let message = format!("an earlier solution has the name `{name}` too");
                (solution_path(place).join("name"), message)
            });
        }
        for (place, solution) in solutions.iter().enumerate() {
            let path = || solution_path(place).join("problemPredicate");
            self.divisors(&solution.problem_predicate, path);
        }
    }

    fn tree(&mut self, root: &Library, solutions: &[Solution]) {
        let mut is_named: HashMap<_, _> = solutions.iter().map(|it| (it.index, false)).collect();
        let is_classic = solutions.iter().all(|solution| solution.kernel_name.is_none());
        root.walk(|library, path, _| {
            let path = Path([&["library".into()], &path.0[..]].concat());
            self.library(library, &path);
            library.references(|key, place, index| match is_named.get_mut(&index) {
                Some(is_named) => *is_named = true,
                // An `exact` value is looked up among the candidates, and only when it is needed.
                None if key == "exact" => {}
                // The Python writes such a `Single` for a decision tree with no fallback.
                None if key == "index" && index == SolutionIndex::NONE && is_classic => {}
                None => self.errors.push(DANGLING_REFERENCE.at(
                    if key == "index" { path.join(key) } else { path.join(key).join(place) },
                    format!("no solution has the index {index}"),
                )),
            });
        });
        for (place, solution) in solutions.iter().enumerate() {
            if !is_named[&solution.index] {
                self.warn(&UNREFERENCED_SOLUTION, || {
                    let message = format!("nothing in the tree names solution {}", solution.index);
                    (solution_path(place), message)
                });
            }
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
                let indices: HashSet<_> = indices.iter().copied().collect();
                for (place, entry) in
                    exact.iter().enumerate().filter(|(_, entry)| !indices.contains(&entry.value))
                {
                    self.warn(&EXACT_OUTSIDE_INDICES, || {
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
                    self.warn(&FAULTY_TREE, || (path.join("trees").join(place), fault))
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
                    .for_each(|fault| self.warn(&FAULTY_NETWORK, || (path.join("mlp"), fault)));
            }
            _ => {}
        }
        if matches!(library.kind, LibraryKind::Matching(_) | LibraryKind::FreeSize { .. })
            && library.row_count() == Some(0)
        {
            self.warn(&EMPTY_TABLE, || (path.join("table"), "this table is empty"));
        }
    }

    fn rows<P: NamedVariant + Eq + Hash>(&mut self, rows: &[Row<P>], path: &Path) {
        for place in repeats(rows.iter().map(|row| &row.predicate)) {
            self.warn(&REPEATED_ROW_PREDICATE, || {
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
            FreeSizeAMultiple, FreeSizeBMultiple, SizeMultiple,
        };
        for Predicate { logic, .. } in predicate.descendants() {
            if let Logic::Test(
                Free0SizeMultiple { value: 0, .. }
                | Free1SizeMultiple { value: 0, .. }
                | FreeSizeAMultiple { value: 0, .. }
                | FreeSizeBMultiple { value: 0, .. }
                | BatchSizeMultiple { value: 0, .. }
                | BoundSizeMultiple { value: 0, .. }
                | SizeMultiple { value: 0, .. },
            ) = logic
            {
                self.warn(&ZERO_DIVISOR, || (path(), format!("{} divides by zero", logic.name())));
            }
        }
    }

    fn matching(&mut self, matching: &Matching, path: &Path) {
        self.needs_members(matching.properties.is_empty(), path, "properties");
        let length = matching.properties.len();
        self.key_order(&matching.table, &path.join("table"));
        for (place, entry) in matching.table.iter().enumerate() {
            let path = || path.join("table").join(place);
            if entry.key.len() != length {
                self.warn(&KEY_LENGTH, || {
                    (path(), format!("this key has {} numbers, not {length}", entry.key.len()))
                });
            }
            if entry.own_index().is_none() && entry.value.is_none() {
                self.errors
                    .push(MISSING_KEY.at(path(), "this entry needs an `index` or a `value`"));
            }
        }
    }

    fn key_order(&mut self, table: &[MatchingEntry], path: &Path) {
        let keys = || table.iter().map(|entry| &entry.key);
        // Sorted, as is usual, a table needs no set, which for a large one would outgrow the cache.
        let repeated: Vec<_> = if keys().is_sorted() {
            (1..table.len()).filter(|&place| table[place - 1].key == table[place].key).collect()
        } else {
            self.warn(&UNSORTED_TABLE, || (path.clone(), "this table is not sorted by key"));
            repeats(keys()).collect()
        };
        for place in repeated {
            self.warn(&REPEATED_TABLE_KEY, || {
                let message = format!("an earlier entry has the key {:?} too", table[place].key);
                (path.join(place), message)
            });
        }
    }
}

fn solution_path(place: usize) -> Path {
    Path::new("solutions").join(place)
}

/// The places of the keys that equal an earlier one.
fn repeats<K: Eq + Hash>(keys: impl ExactSizeIterator<Item = K>) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::with_capacity(keys.len());
    keys.enumerate().filter_map(move |(place, key)| (!seen.insert(key)).then_some(place))
}

impl SolutionLibrary {
    /// Reports, as errors, what upstream's loader refuses and solutions that share an index. The
    /// rest are warnings, one for each rule. Placeholders are not followed.
    pub fn check(&self) -> Vec<Finding> {
        let mut report = Report::default();
        report.solutions(self.solutions());
        report.tree(&self.library, self.solutions());
        report.errors.into_iter().chain(report.warnings.into_findings()).collect()
    }
}
