//! What a check reports.

use std::hash::Hash;
use std::{fmt, iter};

use indexmap::IndexMap;

use crate::{Error, ErrorKind, Path, Rule, Severity, rules};

/// One thing that a check found. [`Rule::at`] makes one.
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
    /// How many like findings this one represents.
    pub count: usize,
    /// Where the others are that it represents, if the check kept that. See [`Tally::push`].
    pub others: Vec<Path>,
}

impl Rule {
    /// A finding of this rule.
    pub fn at(&self, path: Path, message: impl Into<String>) -> Finding {
        Finding {
            severity: self.severity,
            rule: self.name,
            message: message.into(),
            path,
            count: 1,
            others: Vec::new(),
        }
    }
}

impl Finding {
    /// Whether this is a finding of that rule.
    pub fn is(&self, rule: &Rule) -> bool {
        self.rule == rule.name
    }

    /// Whether this is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same finding, where it matters more or less than is usual for its rule.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// The same finding, representing this many.
    #[must_use]
    pub fn with_count(mut self, count: usize) -> Self {
        self.count = count;
        self
    }

    /// The same finding, for a document that is the value at `outer` in a larger one.
    #[must_use]
    pub fn under(mut self, outer: &Path) -> Self {
        for path in iter::once(&mut self.path).chain(&mut self.others) {
            *path = outer.concat(path);
        }
        self
    }

    /// Whether it is about a key or a name that the type does not know.
    pub fn is_unknown(&self) -> bool {
        self.is(&rules::UNKNOWN_KEY) || self.is(&rules::UNKNOWN_NAME)
    }

    /// Each of these findings [`under`](Self::under) a path.
    pub fn all_under(findings: Vec<Self>, outer: &Path) -> Vec<Self> {
        findings.into_iter().map(|finding| finding.under(outer)).collect()
    }
}

/// An error about a value, as an error under the rule for its kind.
impl From<&Error> for Finding {
    fn from(error: &Error) -> Self {
        let rule = match error.kind() {
            ErrorKind::InvalidType => &rules::WRONG_TYPE,
            ErrorKind::InvalidLength => &rules::WRONG_LENGTH,
            ErrorKind::MissingKey => &rules::MISSING_KEY,
            ErrorKind::UnknownKey => &rules::UNKNOWN_KEY,
            ErrorKind::UnknownName => &rules::UNKNOWN_NAME,
            ErrorKind::RepeatedKey => &rules::REPEATED_KEY,
            _ => &rules::INVALID_VALUE,
        };
        rule.at(error.path().clone(), error.message()).with_severity(Severity::Error)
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

/// Counts like findings as one: the first under each key represents the rest.
#[derive(Debug, Clone)]
pub struct Tally<K = String>(IndexMap<K, Vec<Finding>>);

impl<K: Hash + Eq> Tally<K> {
    /// Counts a finding, which is made only if it is the first under its key.
    pub fn add(&mut self, key: K, first: impl FnOnce(&K) -> Finding) {
        self.add_up_to(1, key, first);
    }

    /// Likewise, but the first `most` under a key are made. The last of those represents the rest.
    pub fn add_up_to(&mut self, most: usize, key: K, make: impl FnOnce(&K) -> Finding) {
        if let Some(listed) = self.0.get_mut(&key)
            && listed.len() >= most
            && let Some(last) = listed.last_mut()
        {
            last.count += 1;
        } else {
            let finding = make(&key);
            self.0.entry(key).or_default().push(finding);
        }
    }

    /// Counts a finding, and keeps its path among the [`others`](Finding::others) of the first.
    pub fn push(&mut self, key: K, finding: Finding) {
        let listed = self.0.entry(key).or_default();
        let Some(first) = listed.last_mut() else { return listed.push(finding) };
        first.count += finding.count;
        first.others.push(finding.path);
        first.others.extend(finding.others);
    }

    /// The findings, in the order in which their keys first came.
    pub fn into_findings(self) -> Vec<Finding> {
        self.0.into_values().flatten().collect()
    }
}

impl Tally {
    /// The findings, with those that have one message counted as one.
    pub fn by_message(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
        let mut tally = Self::default();
        for finding in findings {
            tally.push(finding.message.clone(), finding);
        }
        tally.into_findings()
    }
}

impl<K> Default for Tally<K> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}
