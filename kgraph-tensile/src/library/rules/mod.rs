//! The integrity of a library.

pub(crate) mod entries;

use std::hash::Hash;

use foldhash::{HashMap, HashSet, HashSetExt};
use kgraph_core::text::abridged;
use kgraph_core::{Finding, NamedVariant, Path};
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
use crate::report::Report;

fn require_members(report: &mut Report, is_empty: bool, path: &Path, key: &str) {
    if is_empty {
        report.error(&EMPTY_LIST, path.join(key), format!("`{key}` needs at least one member"));
    }
}

fn check_solutions(report: &mut Report, solutions: &[Solution]) {
    for position in repeats(solutions.iter().map(|solution| solution.index)) {
        report.error(
            &REPEATED_SOLUTION_INDEX,
            solution_path(position).join("index"),
            format!("an earlier solution has the index {} too", solutions[position].index),
        );
    }
    for position in repeats(solutions.iter().map(|solution| &solution.name)) {
        report.warn(&REPEATED_SOLUTION_NAME, || {
            let name = abridged(&solutions[position].name);
            let message = format!("an earlier solution has the name `{name}` too");
            (solution_path(position).join("name"), message)
        });
    }
    for (position, solution) in solutions.iter().enumerate() {
        let path = || solution_path(position).join("problemPredicate");
        check_divisors(report, &solution.problem_predicate, path);
    }
}

fn check_tree(report: &mut Report, root: &Library, solutions: &[Solution]) {
    let mut is_named: HashMap<_, _> = solutions.iter().map(|it| (it.index, false)).collect();
    let is_classic = solutions.iter().all(|solution| solution.kernel_name.is_none());
    root.walk(|library, path, _| {
        let path = Path::new("library").concat(path);
        check_library(report, library, &path);
        library.references(|key, position, index| match is_named.get_mut(&index) {
            Some(is_named) => *is_named = true,
            // An `exact` value is looked up among the candidates, and only when it is needed.
            None if key == "exact" => {}
            // The Python writes such a `Single` for a decision tree with no fallback.
            None if key == "index" && index == SolutionIndex::NONE && is_classic => {}
            None => report.error(
                &DANGLING_REFERENCE,
                if key == "index" { path.join(key) } else { path.join(key).join(position) },
                format!("no solution has the index {index}"),
            ),
        });
    });
    for (position, solution) in solutions.iter().enumerate() {
        if !is_named[&solution.index] {
            report.warn(&UNREFERENCED_SOLUTION, || {
                let message = format!("nothing in the tree names solution {}", solution.index);
                (solution_path(position), message)
            });
        }
    }
}

fn check_library(report: &mut Report, library: &Library, path: &Path) {
    match &library.kind {
        LibraryKind::Hardware { rows } => check_rows(report, rows, path),
        LibraryKind::Problem { rows } => {
            check_rows(report, rows, path);
            for (position, row) in rows.iter().enumerate() {
                check_divisors(report, &row.predicate, || {
                    path.join("rows").join(position).join("predicate")
                });
            }
        }
        LibraryKind::Matching(matching) => check_matching(report, matching, path),
        LibraryKind::GranularitySelection { indices, exact } => {
            require_members(report, indices.is_empty(), path, "indices");
            let indices: HashSet<_> = indices.iter().copied().collect();
            for (position, entry) in
                exact.iter().enumerate().filter(|(_, entry)| !indices.contains(&entry.value))
            {
                report.warn(&EXACT_OUTSIDE_INDICES, || {
                    (
                        path.join("exact").join(position),
                        format!("solution {} is not among `indices`", entry.value),
                    )
                });
            }
        }
        LibraryKind::DecisionTree(forest) => {
            require_members(report, forest.features.is_empty(), path, "features");
            for (position, tree) in forest.trees.iter().enumerate() {
                if let Some(fault) = tree.fault(forest.features.len()) {
                    report.warn(&FAULTY_TREE, || (path.join("trees").join(position), fault));
                }
            }
        }
        LibraryKind::Prediction { table } => {
            require_members(report, table.is_empty(), path, "table")
        }
        LibraryKind::MLPClassification(network) => {
            require_members(report, network.table.is_empty(), path, "table");
            if let Some(fault) = network.mlp.fault() {
                report.warn(&FAULTY_NETWORK, || (path.join("mlp"), fault));
            }
        }
        _ => {}
    }
    if matches!(library.kind, LibraryKind::Matching(_) | LibraryKind::FreeSize { .. })
        && library.row_count() == Some(0)
    {
        report.warn(&EMPTY_TABLE, || (path.join("table"), "this table is empty"));
    }
}

fn check_rows<P: NamedVariant + Eq + Hash>(report: &mut Report, rows: &[Row<P>], path: &Path) {
    for position in repeats(rows.iter().map(|row| &row.predicate)) {
        report.warn(&REPEATED_ROW_PREDICATE, || {
            (
                path.join("rows").join(position).join("predicate"),
                "an earlier row has the same predicate",
            )
        });
    }
}

fn check_divisors(report: &mut Report, predicate: &Predicate<Problem>, path: impl Fn() -> Path) {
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
            report.warn(&ZERO_DIVISOR, || (path(), format!("{} divides by zero", logic.name())));
        }
    }
}

fn check_matching(report: &mut Report, matching: &Matching, path: &Path) {
    require_members(report, matching.properties.is_empty(), path, "properties");
    let length = matching.properties.len();
    check_key_order(report, &matching.table, &path.join("table"));
    for (position, entry) in matching.table.iter().enumerate() {
        let path = || path.join("table").join(position);
        if entry.key.len() != length {
            report.warn(&KEY_LENGTH, || {
                (path(), format!("this key has {} numbers, not {length}", entry.key.len()))
            });
        }
        if entry.own_index().is_none() && entry.value.is_none() {
            report.error(&MISSING_KEY, path(), "this entry needs an `index` or a `value`");
        }
    }
}

fn check_key_order(report: &mut Report, table: &[MatchingEntry], path: &Path) {
    let keys = || table.iter().map(|entry| &entry.key);
    // Sorted, as is usual, a table needs no set, which for a large one would outgrow the cache.
    let repeated: Vec<_> = if keys().is_sorted() {
        (1..table.len())
            .filter(|&position| table[position - 1].key == table[position].key)
            .collect()
    } else {
        report.warn(&UNSORTED_TABLE, || (path.clone(), "this table is not sorted by key"));
        repeats(keys()).collect()
    };
    for position in repeated {
        report.warn(&REPEATED_TABLE_KEY, || {
            let message = format!("an earlier entry has the key {:?} too", table[position].key);
            (path.join(position), message)
        });
    }
}

fn solution_path(position: usize) -> Path {
    Path::new("solutions").join(position)
}

/// The positions of the keys that equal an earlier one.
fn repeats<K: Eq + Hash>(keys: impl ExactSizeIterator<Item = K>) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::with_capacity(keys.len());
    keys.enumerate().filter_map(move |(position, key)| (!seen.insert(key)).then_some(position))
}

impl SolutionLibrary {
    /// Reports, as errors, what upstream's loader refuses and solutions that share an index. The
    /// rest are warnings, one for each rule. Placeholders are not followed.
    pub fn check(&self) -> Vec<Finding> {
        let mut report = Report::new(1);
        check_solutions(&mut report, self.solutions());
        check_tree(&mut report, &self.library, self.solutions());
        report.into_findings()
    }
}
