//! Gathering findings, without a thousand warnings of one kind.

use indexmap::IndexMap;
use kgraph_core::{Finding, Path, Rule, Severity};

/// How many warnings of one rule get a place of their own.
const MOST_LISTED: usize = 10;

#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<Finding>,
    /// By rule, and by the parameter that they are about, if any.
    warnings: IndexMap<(&'static str, String), Vec<Finding>>,
}

impl Report {
    pub(crate) fn error(&mut self, rule: &'static Rule, path: Path, message: String) {
        self.errors.push(rule.at(path, message).with_severity(Severity::Error));
    }

    pub(crate) fn warn(&mut self, rule: &'static Rule, describe: impl FnOnce() -> (Path, String)) {
        self.list(rule, "", MOST_LISTED, describe);
    }

    /// Warns once for each parameter, since a tool that wrote one wrongly did so throughout.
    pub(crate) fn warn_of(
        &mut self,
        rule: &'static Rule,
        parameter: &str,
        describe: impl FnOnce() -> (Path, String),
    ) {
        self.list(rule, parameter, 1, describe);
    }

    fn list(
        &mut self,
        rule: &'static Rule,
        parameter: &str,
        most: usize,
        describe: impl FnOnce() -> (Path, String),
    ) {
        let listed = self.warnings.entry((rule.name, parameter.into())).or_default();
        if let Some(last) = listed.get_mut(most - 1) {
            last.count += 1;
        } else {
            let (path, message) = describe();
            listed.push(rule.at(path, message).with_severity(Severity::Warning));
        }
    }

    pub(crate) fn into_findings(self) -> Vec<Finding> {
        self.errors.into_iter().chain(self.warnings.into_values().flatten()).collect()
    }
}
