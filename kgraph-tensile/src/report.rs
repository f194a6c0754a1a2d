//! Gathering findings, without a thousand warnings of one kind.

use kgraph_core::{Finding, Path, Rule, Severity, Tally};

/// Each error, and the first warnings of each rule. The last of those counts the rest.
pub(crate) struct Report {
    /// How many warnings of one rule are listed.
    most_listed: usize,
    errors: Vec<Finding>,
    /// By rule, and by the parameter that they are about, if any.
    warnings: Tally<(&'static str, String)>,
}

impl Report {
    pub(crate) fn new(most_listed: usize) -> Self {
        Self { most_listed, errors: Vec::new(), warnings: Tally::default() }
    }

    pub(crate) fn error(&mut self, rule: &'static Rule, path: Path, message: impl Into<String>) {
        self.errors.push(rule.at(path, message).with_severity(Severity::Error));
    }

    pub(crate) fn warn<M: Into<String>>(
        &mut self,
        rule: &'static Rule,
        describe: impl FnOnce() -> (Path, M),
    ) {
        self.list(rule, "", self.most_listed, describe);
    }

    /// Warns once for each parameter, since a tool that wrote one wrongly did so throughout.
    pub(crate) fn warn_per_parameter<M: Into<String>>(
        &mut self,
        rule: &'static Rule,
        parameter: &str,
        describe: impl FnOnce() -> (Path, M),
    ) {
        self.list(rule, parameter, 1, describe);
    }

    fn list<M: Into<String>>(
        &mut self,
        rule: &'static Rule,
        parameter: &str,
        most: usize,
        describe: impl FnOnce() -> (Path, M),
    ) {
        self.warnings.add_up_to(most, (rule.name, parameter.into()), |_| {
            let (path, message) = describe();
            rule.at(path, message).with_severity(Severity::Warning)
        });
    }

    pub(crate) fn into_findings(self) -> Vec<Finding> {
        self.errors.into_iter().chain(self.warnings.into_findings()).collect()
    }
}
