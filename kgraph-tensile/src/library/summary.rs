//! The summary of a solution library.

use std::collections::BTreeSet;

use kgraph_core::{EnumCase, Mapping, NamedVariant};
use kgraph_file::Counts;

use super::document::SolutionLibrary;
use super::predicate::{Hardware, Logic, Predicate};
use super::solution::Solution;
use super::tree::{Library, LibraryKind};

/// What a solution library holds.
#[derive(Default, Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
pub(super) struct LibrarySummary {
    /// The file's version text.
    version: Option<String>,
    /// How many solutions.
    solutions: usize,
    /// The architectures that the solutions and the tree ask for.
    gpus: BTreeSet<String>,
    /// The types of the solutions' A, B, C and D.
    data_types: BTreeSet<String>,
    /// M, N and the depth in K of the tile with the fewest elements.
    smallest_tile: Option<[u64; 3]>,
    /// Those of the tile with the most elements.
    largest_tile: Option<[u64; 3]>,
    /// How deep the tree of libraries is.
    library_depth: usize,
    /// How many libraries of each kind the tree has.
    library_kinds: Counts,
    /// How many rows the libraries of each kind have in all.
    rows: Counts,
    /// How many matching tables use each distance.
    distances: Counts,
    /// How many predicates of each kind there are, in the tree and in the solutions.
    predicates: Counts,
    /// The files that placeholders name.
    placeholders: Vec<String>,
}

impl LibrarySummary {
    pub(super) fn new(document: &SolutionLibrary) -> Self {
        let mut summary = Self {
            version: document.version.clone(),
            solutions: document.solutions().len(),
            placeholders: document.placeholders().into_iter().map(str::to_owned).collect(),
            ..Self::default()
        };
        document.library.walk(|library, _, depth| summary.add_library(library, depth));
        let tiles = || document.solutions().iter().filter_map(tile);
        let area = |&[m, n, depth]: &[u64; 3]| (m.saturating_mul(n), depth, m);
        summary.smallest_tile = tiles().min_by_key(area);
        summary.largest_tile = tiles().max_by_key(area);
        for solution in document.solutions() {
            let problem = &solution.problem_type;
            let types = [&problem.a_type, &problem.b_type, &problem.c_type, &problem.d_type];
            summary.data_types.extend(types.map(ToString::to_string));
            summary.add_hardware_predicate(&solution.hardware_predicate);
            summary.add_predicate(&solution.problem_predicate);
            if let Some(predicate) = &solution.task_predicate {
                summary.add_predicate(predicate);
            }
        }
        summary
    }
}

fn tile(solution: &Solution) -> Option<[u64; 3]> {
    let sizes = &solution.size_mapping;
    Some([*sizes.macro_tile.first()?, *sizes.macro_tile.get(1)?, sizes.depth_u])
}

impl LibrarySummary {
    fn add_library(&mut self, library: &Library, depth: usize) {
        self.library_depth = self.library_depth.max(depth);
        self.library_kinds.add(library.kind.name(), 1);
        if let Some(rows) = library.row_count() {
            self.rows.add(library.kind.name(), rows);
        }
        match &library.kind {
            LibraryKind::Hardware { rows } => {
                for row in rows {
                    self.add_hardware_predicate(&row.predicate);
                }
            }
            LibraryKind::Problem { rows } => {
                for row in rows {
                    self.add_predicate(&row.predicate);
                }
            }
            LibraryKind::Matching(matching) => self.distances.add(matching.distance.name(), 1),
            _ => {}
        }
    }

    fn add_predicate<P: NamedVariant>(&mut self, predicate: &Predicate<P>) {
        for part in predicate.descendants() {
            self.predicates.add(part.logic.name(), 1);
        }
    }

    fn add_hardware_predicate(&mut self, predicate: &Predicate<Hardware>) {
        self.gpus.extend(predicate.gpus().into_iter().map(str::to_owned));
        self.add_predicate(predicate);
        for part in predicate.descendants() {
            if let Logic::Test(Hardware::AMDGPU(gpu)) = &part.logic {
                self.add_predicate(gpu);
            }
        }
    }
}
