//! Faults, and their positions in a file.

use std::path::{Path as FilePath, PathBuf};
use std::{fmt, io};

use itertools::Itertools;
use kgraph_core::{Finding, Path, Rule, Severity};
use kgraph_yaml::{ErrorKind, Location};

use crate::rules;

/// A position in a file, after any decompression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// In a text.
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

/// A finding that has no position.
impl From<Finding> for Diagnostic {
    fn from(finding: Finding) -> Self {
        Self { finding, position: None }
    }
}

impl Diagnostic {
    /// Gives a finding a position.
    pub fn new(finding: Finding, position: Option<Position>) -> Self {
        Self { finding, position }
    }

    /// Whether the finding is an error.
    pub fn is_error(&self) -> bool {
        self.finding.is_error()
    }

    pub(crate) fn from_yaml(error: &kgraph_yaml::Error) -> Self {
        let position = error.location().map(Position::Text);
        let rule = match error.kind() {
            ErrorKind::Syntax => &rules::SYNTAX,
            ErrorKind::MoreDocuments => &rules::MORE_DOCUMENTS,
            ErrorKind::DepthLimit => &rules::MAX_DEPTH,
            ErrorKind::AliasLimit => &rules::MAX_ALIAS_GROWTH,
            _ => return Self::new(error.into(), position),
        };
        let is_too_long = error.kind() == ErrorKind::DepthLimit;
        let path = if is_too_long { Path::default() } else { error.path().clone() };
        let finding = rule.at(path, error.message()).with_severity(Severity::Error);
        Self { finding, position }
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

/// A failure to load or write a document.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The document is faulty, or past a limit.
    #[error("{0}")]
    Faulty(Box<Diagnostic>),
    /// The document has these things, at least one, that keep it from being loaded or converted as asked.
    #[error("{}", .0.iter().join("; "))]
    Obstacles(Vec<Diagnostic>),
    /// What was asked for cannot be done, though the file may be sound.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why a request does not fit the files that it was made of.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Files of these two kinds were to be compared.
    #[error("the files are of the kinds `{0}` and `{1}`")]
    DifferentKinds(&'static str, &'static str),
    /// A file to be written is named like an [`Envelope`](crate::Envelope).
    #[error("{name} is read, but not written; name a .yaml file")]
    ReadOnlyFormat {
        /// The envelope's name.
        name: &'static str,
    },
    /// A file was to be replaced by a part of what it holds, or an envelope by any document.
    #[error("{} holds more than would be written to it; name another file", file.display())]
    WouldLoseTheRest {
        /// The file.
        file: PathBuf,
    },
    /// A file to be written has a name that says another well-known format.
    #[error("kgraph does not write .{extension} files; name a .yaml, .json or .dat file")]
    ForeignFormat {
        /// The name's extension.
        extension: &'static str,
    },
    /// A file that was to be a stored schema is none.
    #[error("{}: {why}", file.display())]
    NoSchema {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// A pass did not give a sound document.
    #[error("the pass `{name}` failed: {why}")]
    PassFailed {
        /// Its name.
        name: String,
        /// What went wrong.
        why: String,
    },
    /// The system gave no thread with the stack that the limit on depth takes, for this reason.
    #[error("cannot get the stack for this `max_depth`: {0}")]
    NoStack(String),
    /// A question does not fit the file or the folder, for this reason.
    #[error("{0}")]
    Question(String),
}

/// An error of the system's, with the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {source}", path.display())]
struct AtPath {
    verb: &'static str,
    path: PathBuf,
    source: io::Error,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Faulty(Box::new(diagnostic))
    }
}

/// An answer needs a part of a document as untyped data, and that part cannot be written.
impl From<kgraph_core::Error> for Error {
    fn from(error: kgraph_core::Error) -> Self {
        Refusal::Question(format!("cannot write a part of the document: {error}")).into()
    }
}

impl Error {
    /// A fault of the file as a whole.
    pub fn new(
        rule: &'static Rule,
        message: impl Into<String>,
        position: Option<Position>,
    ) -> Self {
        let finding = rule.at(Path::default(), message).with_severity(Severity::Error);
        Diagnostic { finding, position }.into()
    }

    /// An error of the system's, with a message that names the file: "cannot read a.yaml".
    pub fn io(verb: &'static str, path: &FilePath, source: io::Error) -> Self {
        Self::Io(io::Error::new(source.kind(), AtPath { verb, path: path.into(), source }))
    }

    /// What is wrong with the document. It is empty if the failure is not the document's.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Faulty(diagnostic) => std::slice::from_ref(diagnostic),
            Self::Obstacles(diagnostics) => diagnostics,
            Self::Io(_) | Self::Refused(_) => &[],
        }
    }

    /// Whether the document breaks this rule.
    pub fn is(&self, rule: &Rule) -> bool {
        self.diagnostics().iter().any(|diagnostic| diagnostic.finding.is(rule))
    }

    pub(crate) fn from_yaml(error: kgraph_yaml::Error) -> Self {
        Diagnostic::from_yaml(&error).into()
    }

    pub(crate) fn from_yaml_writer(error: kgraph_yaml::Error) -> Self {
        match error.kind() {
            ErrorKind::Io => Self::Io(error.into()),
            _ => Self::cannot_write(error.path().clone(), error.message()),
        }
    }

    pub(crate) fn cannot_write(path: Path, message: &str) -> Self {
        Diagnostic::from(rules::CANNOT_WRITE.at(path, message)).into()
    }
}
