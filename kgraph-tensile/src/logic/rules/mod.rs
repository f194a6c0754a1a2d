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

use self::checker::Checker;
use self::entries::{MISSING_TABLE, QUOTED_NUMBER};
use super::file::LogicFile;

impl LogicFile {
    /// Every error, and the warnings. Where a rule has many warnings, the tenth counts the rest.
    pub fn check(&self) -> Vec<Finding> {
        let mut checker = Checker::new(self);
        checker.architecture();
        checker.schedule();
        checker.library_type();
        checker.keys_of_library();
        checker.problem_type();
        checker.solutions();
        checker.table();
        checker.models();
        checker.report.into_findings()
    }

    /// The first row that does not say which kernel serves which size, or how fast.
    pub(super) fn first_faulty_row(&self) -> Option<Finding> {
        let mut checker = Checker::new(self);
        checker.table();
        let mut findings = checker.report.into_findings().into_iter();
        findings.find(|finding| finding.is_error() && !finding.is(&MISSING_TABLE))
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
