//! Faults, and their places in a file.

use std::{fmt, io};

use kgraph_core::{Finding, Path};
use kgraph_yaml::{ErrorKind, Location};

use crate::message_pack::Fault;

/// A place in a file, after any decompression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// In YAML, JSON or assembly.
    Text(Location),
    /// An offset in MessagePack.
    Byte(usize),
}

/// A finding, and where it is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub finding: Finding,
    /// Where, unless it concerns the file as a whole.
    pub position: Option<Position>,
}

/// A finding that has no place.
impl From<Finding> for Diagnostic {
    fn from(finding: Finding) -> Self {
        Self { finding, position: None }
    }
}

impl Diagnostic {
    pub(super) fn of_yaml(error: &kgraph_yaml::Error) -> Self {
        let rule = match error.kind() {
            ErrorKind::Syntax => "syntax",
            ErrorKind::MoreDocuments => "more-documents",
            ErrorKind::DepthLimit => "max-depth",
            ErrorKind::AliasLimit => "max-alias-growth",
            ErrorKind::InvalidType => "wrong-type",
            ErrorKind::InvalidLength => "wrong-length",
            ErrorKind::MissingKey => "missing-key",
            ErrorKind::UnknownKey => "unknown-key",
            ErrorKind::UnknownName => "unknown-name",
            ErrorKind::RepeatedKey => "repeated-key",
            _ => "invalid-value",
        };
        let is_too_long = error.kind() == ErrorKind::DepthLimit;
        let path = if is_too_long { Path::default() } else { error.path().clone() };
        let finding = Finding::error(rule, path, error.message());
        Self { finding, position: error.location().map(Position::Text) }
    }

    pub(super) fn of_message_pack(fault: Fault) -> Self {
        let finding = Finding::error(fault.rule, fault.path, fault.message);
        Self { finding, position: Some(Position::Byte(fault.offset)) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finding.fmt(f)?;
        match self.position {
            Some(Position::Text(at)) => write!(f, " at line {} column {}", at.line(), at.column()),
            Some(Position::Byte(offset)) => write!(f, " at byte {offset}"),
            None => Ok(()),
        }
    }
}

/// A failure to load or encode a document.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The document is faulty, or past a limit.
    #[error("{0}")]
    Faulty(Box<Diagnostic>),
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Faulty(Box::new(diagnostic))
    }
}

impl Error {
    pub(super) fn new(
        rule: &'static str,
        message: impl Into<String>,
        position: Option<Position>,
    ) -> Self {
        Diagnostic { finding: Finding::error(rule, Path::default(), message), position }.into()
    }

    pub(super) fn of_yaml(error: kgraph_yaml::Error) -> Self {
        Diagnostic::of_yaml(&error).into()
    }

    pub(super) fn of_message_pack(fault: Fault) -> Self {
        Diagnostic::of_message_pack(fault).into()
    }
}
