//! What a check reports.

use std::fmt;

use indexmap::IndexMap;

use crate::Path;

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The document works, but may not be what was meant.
    Warning,
    /// The document is faulty.
    Error,
}

/// One thing that a check found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The rule's name, such as `unknown-key`.
    pub rule: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where it is, or where the first of its kind is.
    pub path: Path,
    /// How many like findings this one stands for.
    pub count: usize,
}

impl Finding {
    /// An error.
    pub fn error(rule: &'static str, path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, rule, message: message.into(), path, count: 1 }
    }

    /// A warning.
    pub fn warning(rule: &'static str, path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, path, message) }
    }

    /// Whether this is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same finding, for a document that is the value at `outer` in a larger one.
    #[must_use]
    pub fn under(mut self, outer: &Path) -> Self {
        self.path.0.splice(..0, outer.0.iter().cloned());
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_root() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)?;
        match self.count {
            0 | 1 => Ok(()),
            count => write!(f, " (and {} more)", count - 1),
        }
    }
}

/// Warnings, of which those with one message count as one.
#[derive(Default)]
pub(crate) struct Warnings(IndexMap<String, Finding>);

impl Warnings {
    pub(crate) fn add(&mut self, rule: &'static str, message: String, path: impl FnOnce() -> Path) {
        self.0
            .entry(message)
            .and_modify(|first| first.count += 1)
            .or_insert_with_key(|message| Finding::warning(rule, path(), message));
    }

    pub(crate) fn into_findings(self) -> impl Iterator<Item = Finding> {
        self.0.into_values()
    }
}
