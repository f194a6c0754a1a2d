//! Folding a retune into a logic file (upstream: `Utilities/merge.py`).
//!
//! A tuning run writes an *increment*: a logic file that has only the sizes that were tuned. A merge
//! folds it into the *base*, the file that ships.
//!
//! ```no_run
//! use kgraph_tensile::logic::LogicFile;
//! use kgraph_tensile::logic::merge::MergeOptions;
//!
//! let mut base: LogicFile = kgraph_file::open("Logic/HHS.yaml")?;
//! base.merge(&kgraph_file::open("tuned/HHS.yaml")?, MergeOptions::default())?;
//! kgraph_file::save("Logic/HHS.yaml", &base)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`MergeOptions::run`] does the same for two files or two folders, as the command does.

mod files;
mod obstacles;
mod pool;
mod report;
mod table;

use kgraph_core::Finding;

use self::pool::Pool;
pub use self::report::{FileAction, MergeReport, MergedFile};
use super::file::LogicFile;

/// How to merge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeOptions {
    /// Whether the increment wins a size only where it is faster. Otherwise it wins all its sizes.
    pub only_faster: bool,
    /// Whether sizes keep their leading dimensions. Otherwise those are trimmed, in both files.
    pub keeps_long_sizes: bool,
}

/// How many rows of the two files a merge shortened or dropped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, kgraph_core::Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct RowCounts {
    /// The rows that had leading dimensions, and lost them.
    pub trimmed: usize,
    /// Those of them that were dropped, since another row of their file then had the same size.
    pub dropped_by_trimming: usize,
    /// The other rows that were dropped since they repeat a size of the increment.
    pub dropped_as_repeats: usize,
}

/// What a merge did that a comparison of the base with the result does not show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeNotes {
    /// The rows that were shortened or dropped.
    pub rows: RowCounts,
    /// The parameters that only the increment has, and that a size did not get: its kernel differs
    /// from one of the base's in nothing else, so that one serves.
    pub ignored_parameters: Vec<String>,
}

/// Why two files cannot be merged. The finding's path leads into the file that the variant names.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// The base is at fault.
    #[error("in the base: {0}")]
    Base(Finding),
    /// The increment is at fault, or does not fit the base.
    #[error("in the increment: {0}")]
    Increment(Finding),
}

impl LogicFile {
    /// Folds an increment into this file. After an error the file is as it was.
    ///
    /// Its rows keep their order, and new sizes follow in the increment's. A kernel that it lacks
    /// is added to its solutions, and the solutions that nothing names any more are removed. Its
    /// header and its layout stay.
    pub fn merge(
        &mut self,
        increment: &Self,
        options: MergeOptions,
    ) -> Result<MergeNotes, MergeError> {
        let notes = self.merge_unnumbered(increment, options)?;
        self.renumber_solutions();
        Ok(notes)
    }

    /// All of a merge, but that each `SolutionIndex` stays as it is.
    fn merge_unnumbered(
        &mut self,
        increment: &Self,
        options: MergeOptions,
    ) -> Result<MergeNotes, MergeError> {
        let increment = &*increment.as_tensile_reads();
        obstacles::refuse_misfits(self, increment, options)?;
        let base = self.as_tensile_reads();
        let mut pool = Pool::new(&base, increment);
        let mut counts = RowCounts::default();
        let mut rows = self.rows().to_vec();
        if self.offers_all_solutions() {
            for index in 0..increment.solutions.len() {
                pool.position_of(index);
            }
        } else {
            let mut offered = Vec::new();
            if !increment.offers_all_solutions() {
                offered = increment.rows().to_vec();
            }
            if !options.keeps_long_sizes {
                table::trim(&mut rows, self.size_length(), &mut counts);
                table::trim(&mut offered, self.size_length(), &mut counts);
            }
            table::fold(&mut rows, &offered, options, &mut pool, &mut counts);
        }

        let ignored_parameters = pool.ignored_parameters();
        pool.into_additions()?.add_to(self);
        // A table that is null stays so.
        if !rows.is_empty() {
            *self.rows_mut() = rows;
        }
        if !self.has_dangling_reference() {
            self.remove_unused_solutions();
        }
        Ok(MergeNotes { rows: counts, ignored_parameters })
    }
}
