//! Taking the tables of sizes out of a library's tree, and pairing those of two libraries.

use std::collections::VecDeque;

use foldhash::HashMap;
use itertools::Itertools;
use kgraph_core::{EnumCase, Path, Value};
use serde::Serialize;

use crate::library::trial::as_value;
use crate::library::{
    Gpu, Hardware, Library, LibraryKind, MatchingEntry, Predicate, Problem, SolutionIndex,
};
use crate::logic::retune::{Table, TablePair};
use crate::logic::{Choice, Position, Row};

/// The way from the root to a library.
#[derive(Clone, Default)]
struct Route {
    path: Path,
    /// The predicates and keys on the way, in full.
    conditions: Vec<Value>,
    /// The GPU, the operation and the types among them. A release may add other tests to each row.
    words: Vec<String>,
}

impl Route {
    fn through(&self, path: Path, condition: &impl Serialize, words: Vec<String>) -> Self {
        let mut route = Self { path, ..self.clone() };
        route.conditions.push(as_value(condition));
        route.words.extend(words);
        route
    }
}

/// A table that has been taken out of its tree.
pub(super) struct SizeTable {
    path: Path,
    conditions: Vec<Value>,
    /// Such as `gfx90a, 104 CUs, Contraction_l_Alik_Bljk_Cijk_Dijk, Half Half Half Half, Equality`.
    name: String,
    rows: Vec<Row>,
}

/// Takes the entries out of each table. `position` gives that of the solution with an index.
pub(super) fn take(
    root: &mut Library,
    mut position: impl FnMut(SolutionIndex) -> Position,
) -> Vec<SizeTable> {
    let mut tables = Vec::new();
    let mut queue =
        VecDeque::from([(root, Route { path: Path::new("library"), ..Route::default() })]);
    while let Some((library, route)) = queue.pop_front() {
        let row_path = |index| route.path.join("rows").join(index).join("library");
        let mut row = |sizes, index, speed| Row {
            sizes,
            choice: Choice { solution: position(index), speed },
        };
        let mut add = |key: &str, search: &str, rows| {
            let name = route.words.iter().map(String::as_str).chain([search]).join(", ");
            let conditions = route.conditions.clone();
            tables.push(SizeTable { path: route.path.join(key), conditions, name, rows });
        };
        match &mut library.kind {
            LibraryKind::Hardware { rows } => {
                for (index, row) in rows.iter_mut().enumerate() {
                    let words = gpu_words(&row.predicate);
                    let route = route.through(row_path(index), &row.predicate, words);
                    queue.push_back((&mut row.library, route));
                }
            }
            LibraryKind::Problem { rows } => {
                for (index, row) in rows.iter_mut().enumerate() {
                    let words = type_words(&row.predicate);
                    let route = route.through(row_path(index), &row.predicate, words);
                    queue.push_back((&mut row.library, route));
                }
            }
            LibraryKind::ProblemMap { map, .. } => {
                for (key, library) in map {
                    let path = route.path.join("map").join(key.as_str());
                    queue.push_back((library, route.through(path, key, vec![key.clone()])));
                }
            }
            LibraryKind::Matching(matching) => {
                let entries = std::mem::take(&mut matching.table);
                matching.table.extend(entries.iter().filter(|it| !is_plain(it)).cloned());
                let rows = entries.into_iter().map(|entry| {
                    let index = entry.solution().unwrap_or(SolutionIndex::NONE);
                    row(entry.key, index, entry.speed.map_or(Value::Null, Value::Number))
                });
                add("table", matching.distance.name(), rows.collect());
            }
            LibraryKind::GranularitySelection { exact, .. } => {
                let rows = exact.iter().map(|entry| {
                    let sizes = entry.key.iter().map(|size| size.cast_signed()).collect();
                    row(sizes, entry.value, Value::Null)
                });
                add("exact", "GranularitySelection", rows.collect());
                exact.retain(|entry| !entry.unknown.is_empty());
            }
            _ => {}
        }
    }
    tables
}

/// Whether a row says all that an entry does. Any other entry also stays in the tree.
fn is_plain(entry: &MatchingEntry) -> bool {
    let is_single = |library: &Library| {
        matches!(library.kind, LibraryKind::Single { .. }) && library.unknown.is_empty()
    };
    entry.unknown.is_empty()
        && entry.value.as_deref().is_none_or(|it| entry.own_index().is_none() && is_single(it))
}

fn gpu_words(predicate: &Predicate<Hardware>) -> Vec<String> {
    let words = |test: &Gpu| match test {
        Gpu::Processor(name) | Gpu::TargetProcessor(name) => Some(name.to_string()),
        Gpu::CUCount(count) => Some(format!("{count} CUs")),
        _ => None,
    };
    predicate.gpu_tests().filter_map(words).collect()
}

fn type_words(predicate: &Predicate<Problem>) -> Vec<String> {
    let words = |test: &Problem| match test {
        // Later releases list more than the types of the four matrices.
        Problem::TypesEqual(types) => Some(types.iter().take(4).join(" ")),
        _ => None,
    };
    predicate.affirmed_tests().into_iter().filter_map(words).collect()
}

/// Pairs the tables that are alike in most: in their conditions and names, or else in one of these.
pub(super) fn pair<'a>(olds: &'a [SizeTable], news: &'a [SizeTable]) -> Vec<TablePair<'a>> {
    let mut partners = vec![None; news.len()];
    let mut unpaired: Vec<_> = (0..olds.len()).collect();
    for (by_conditions, by_name) in [(true, true), (false, true), (true, false)] {
        let key = |table: &'a SizeTable| {
            (by_conditions.then_some(&table.conditions), by_name.then_some(&table.name))
        };
        let mut waiting = HashMap::<_, VecDeque<_>>::default();
        for index in unpaired {
            waiting.entry(key(&olds[index])).or_default().push_back(index);
        }
        for (new, partner) in news.iter().zip(&mut partners) {
            if partner.is_none() {
                *partner = waiting.get_mut(&key(new)).and_then(VecDeque::pop_front);
            }
        }
        unpaired = waiting.into_values().flatten().sorted().collect();
    }

    let has_several = news.len() + unpaired.len() > 1;
    let name = |table: &SizeTable| has_several.then(|| table.name.as_str().into());
    let mut pairs = Vec::new();
    for (new, partner) in news.iter().zip(partners) {
        let old = partner.map(|index| olds[index].table()).unwrap_or_default();
        pairs.push(TablePair { name: name(new), old, new: new.table() });
    }
    for old in unpaired.into_iter().map(|index| &olds[index]) {
        pairs.push(TablePair { name: name(old), old: old.table(), new: Table::default() });
    }
    pairs
}

impl SizeTable {
    fn table(&self) -> Table<'_> {
        Table { rows: &self.rows, size_length: usize::MAX, path: self.path.clone() }
    }
}
