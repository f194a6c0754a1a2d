//! The model of the nearest-entry search: upstream's scan, one entry after another.
//!
//! It knows only the kinds of library that rocBLAS ships. Its sort is stable, so where entries tie
//! in key and speed it may pick another than the selector does.

use std::collections::HashMap;

use kgraph_core::NumberExt;
use kgraph_rocm::tensile::{
    Distance, Gemm, Hardware, Library, LibraryKind, Predicate, Problem, Solution, SolutionIndex,
    SolutionLibrary,
};

/// A library's tree, ready to be scanned.
#[derive(Debug)]
#[expect(missing_docs, reason = "the variants are those of `LibraryKind`")]
pub enum PlainScan<'a> {
    Hardware(Vec<(&'a Predicate<Hardware>, Self)>),
    Problem(Vec<(&'a Predicate<Problem>, Self)>),
    ByOperation(HashMap<&'a str, Self>),
    Table { is_euclidean: bool, entries: Vec<Entry<'a>> },
}

/// Its key is M, N and K.
#[derive(Debug)]
pub struct Entry<'a> {
    key: [i64; 3],
    speed: f64,
    solution: &'a Solution,
}

impl<'a> PlainScan<'a> {
    /// Panics on a kind of library that it does not know.
    pub fn new(document: &'a SolutionLibrary) -> Self {
        Self::of(&document.library, &document.solutions().iter().map(|it| (it.index, it)).collect())
    }

    fn of(library: &'a Library, solutions: &HashMap<SolutionIndex, &'a Solution>) -> Self {
        let of = |library| Self::of(library, solutions);
        match &library.kind {
            LibraryKind::Hardware { rows } => {
                Self::Hardware(rows.iter().map(|row| (&row.predicate, of(&row.library))).collect())
            }
            LibraryKind::Problem { rows } => {
                Self::Problem(rows.iter().map(|row| (&row.predicate, of(&row.library))).collect())
            }
            LibraryKind::ProblemMap { map, .. } => {
                Self::ByOperation(map.iter().map(|(key, member)| (&**key, of(member))).collect())
            }
            LibraryKind::Matching(matching) => {
                assert!(matches!(matching.distance, Distance::Euclidean | Distance::Manhattan));
                let mut entries = Vec::new();
                for entry in &matching.table {
                    entries.push(Entry {
                        key: entry.key[..].try_into().unwrap(),
                        speed: entry.speed.map_or(0.0, |speed| speed.to_f64()),
                        solution: solutions[&entry.solution().unwrap()],
                    });
                }
                entries.sort_by(|a, b| a.key.cmp(&b.key).then(b.speed.total_cmp(&a.speed)));
                Self::Table { is_euclidean: matching.distance == Distance::Euclidean, entries }
            }
            other => panic!("the model has no {other:?}"),
        }
    }

    /// The solution that a GEMM gets.
    pub fn best(&self, gemm: &Gemm) -> Option<SolutionIndex> {
        match self {
            Self::Hardware(rows) => {
                rows.iter().filter(|(test, _)| test.holds(gemm)).find_map(|(_, row)| row.best(gemm))
            }
            Self::Problem(rows) => {
                rows.iter().filter(|(test, _)| test.holds(gemm)).find_map(|(_, row)| row.best(gemm))
            }
            Self::ByOperation(members) => {
                members.get(gemm.trans.operation_identifier())?.best(gemm)
            }
            Self::Table { is_euclidean: true, entries } => scan(entries, gemm, |gap| gap * gap),
            Self::Table { is_euclidean: false, entries } => scan(entries, gemm, f64::abs),
        }
    }
}

fn scan(entries: &[Entry], gemm: &Gemm, term: impl Fn(f64) -> f64) -> Option<SolutionIndex> {
    let asked = [gemm.m, gemm.n, gemm.k].map(|size| size as i64);
    let mut best: Option<&Entry> = None;
    let mut least = f64::MAX;
    // It says whether to go on in this direction.
    let mut consider = |place: usize| {
        let entry = &entries[place];
        let along = |axis: usize| term((asked[axis] - entry.key[axis]) as f64);
        if best.is_some() && along(0) >= least {
            return false;
        }
        let distance = along(0) + along(1) + along(2);
        let is_faster = best.is_some_and(|best| entry.speed > best.speed);
        if (distance < least || distance == least && is_faster) && entry.solution.fits(gemm) {
            best = Some(entry);
            least = distance;
        }
        true
    };
    let start = entries.partition_point(|entry| entry.key < asked);
    for place in start..entries.len() {
        if !consider(place) {
            break;
        }
    }
    for place in (0..start).rev() {
        if !consider(place) {
            break;
        }
    }
    best.map(|entry| entry.solution.index)
}
