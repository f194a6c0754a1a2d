//! The faults of a logic file. An error is something that upstream cannot build, or builds wrongly.

pub(crate) mod across_files;
mod checker;
mod declared;
pub(crate) mod entries;
mod header;
pub(crate) mod mixed_types;
mod schedules;
mod solutions;
mod table;

use kgraph_core::Finding;

use self::checker::{Checker, MOST_LISTED};
use self::entries::QUOTED_NUMBER;
use super::file::LogicFile;
use crate::report::Report;

impl LogicFile {
    /// Every error, and the warnings. Where a rule has many warnings, the tenth counts the rest.
    pub fn check(&self) -> Vec<Finding> {
        let mut checker =
            Checker { file: self, generation: self.generation(), report: Report::new(MOST_LISTED) };
        checker.architecture();
        checker.schedule();
        checker.library_type();
        checker.keys_of_library();
        checker.problem_type();
        checker.solutions();
        checker.table();
        checker.trees();
        checker.report.into_findings()
    }

    /// The first number of the problem type that is in quotes. Tensile then builds something else
    /// than was meant, or nothing, so there is no saying what the file is for.
    pub(crate) fn first_quoted_number(&self) -> Option<Finding> {
        self.problem_type.iter().find_map(|(key, value)| {
            let message = declared::quoted_number(key, value)?;
            Some(QUOTED_NUMBER.at(self.path_of("ProblemType").join(key), message))
        })
    }
}
