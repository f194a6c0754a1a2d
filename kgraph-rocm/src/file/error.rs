//! Faults, and their places in a file.

use std::path::PathBuf;
use std::{fmt, io};

use kgraph_core::{EnumCase, Finding, Path, Rule, Severity};
use kgraph_yaml::{ErrorKind, Location};

use super::Kind;
use crate::message_pack::Fault;
use crate::rules;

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
            ErrorKind::Syntax => &rules::SYNTAX,
            ErrorKind::MoreDocuments => &rules::MORE_DOCUMENTS,
            ErrorKind::DepthLimit => &rules::MAX_DEPTH,
            ErrorKind::AliasLimit => &rules::MAX_ALIAS_GROWTH,
            ErrorKind::InvalidType => &rules::WRONG_TYPE,
            ErrorKind::InvalidLength => &rules::WRONG_LENGTH,
            ErrorKind::MissingKey => &rules::MISSING_KEY,
            ErrorKind::UnknownKey => &rules::UNKNOWN_KEY,
            ErrorKind::UnknownName => &rules::UNKNOWN_NAME,
            ErrorKind::RepeatedKey => &rules::REPEATED_KEY,
            _ => &rules::INVALID_VALUE,
        };
        let is_too_long = error.kind() == ErrorKind::DepthLimit;
        let path = if is_too_long { Path::default() } else { error.path().clone() };
        let finding = rule.at(path, error.message()).with_severity(Severity::Error);
        Self { finding, position: error.location().map(Position::Text) }
    }

    pub(super) fn of_message_pack(fault: Fault) -> Self {
        let finding = fault.rule.at(fault.path, fault.message);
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
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The document is faulty, or past a limit.
    #[error("{0}")]
    Faulty(Box<Diagnostic>),
    /// The document has these things, at least one, that the generation asked for cannot express.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    Obstacles(Vec<Diagnostic>),
    /// What was asked for cannot be done, though the file may be sound.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why a request does not fit the files that it was made of.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A question about a graph was asked of another kind of file.
    #[error("{} holds no kernel graph: its kind is `{}`", file.display(), kind.name())]
    NoGraph {
        /// The file.
        file: PathBuf,
        /// What it is.
        kind: Kind,
    },
    /// Kernels were asked of a file that is neither a logic file nor a solution library.
    #[error("{} is no logic file or solution library: its kind is `{}`", file.display(), kind.name())]
    NoKernels {
        /// The file.
        file: PathBuf,
        /// What it is.
        kind: Kind,
    },
    /// Kernels were asked of a lazy library, without its shards.
    #[error("{} has its kernels in other files; name its folder", file.display())]
    KernelsInShards {
        /// The file.
        file: PathBuf,
    },
    /// Files of these two kinds were to be compared.
    #[error("the files are of the kinds `{}` and `{}`", .0.name(), .1.name())]
    DifferentKinds(Kind, Kind),
    /// A generation of rocRoller was asked for in a file that is not rocRoller's.
    #[error("only rocRoller's files have a generation, and {} is none", file.display())]
    NoGeneration {
        /// The file.
        file: PathBuf,
    },
    /// A folder has no file of a format that is read.
    #[error("{} has no YAML, JSON, MessagePack or assembly file", folder.display())]
    EmptyFolder {
        /// The folder.
        folder: PathBuf,
    },
    /// A file to be written has the name of an assembly file.
    #[error("assembly is read, but not written; name a .yaml file")]
    WritingAssembly,
    /// A file was to be replaced by a part of what it holds, or an assembly file by any document.
    #[error("{} holds more than would be written to it, such as a kernel's code; name another file", file.display())]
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
    /// A question does not fit the document, for this reason.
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

/// The same kind of error, with a message that names the file.
pub(crate) fn io_error(verb: &'static str, path: &std::path::Path, source: io::Error) -> Error {
    Error::Io(io::Error::new(source.kind(), AtPath { verb, path: path.into(), source }))
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Faulty(Box::new(diagnostic))
    }
}

impl Error {
    /// What is wrong with the document. It is empty if the failure is not the document's.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Faulty(diagnostic) => std::slice::from_ref(diagnostic),
            Self::Obstacles(diagnostics) => diagnostics,
            Self::Io(_) | Self::Refused(_) => &[],
        }
    }

    pub(crate) fn new(
        rule: &'static Rule,
        message: impl Into<String>,
        position: Option<Position>,
    ) -> Self {
        let finding = rule.at(Path::default(), message).with_severity(Severity::Error);
        Diagnostic { finding, position }.into()
    }

    pub(super) fn of_yaml(error: kgraph_yaml::Error) -> Self {
        Diagnostic::of_yaml(&error).into()
    }

    pub(super) fn of_message_pack(fault: Fault) -> Self {
        Diagnostic::of_message_pack(fault).into()
    }
}
