//! The error of reading and writing, be it a `Value` or a text.

use std::{fmt, io};

use serde::de::{Expected, Unexpected};

use crate::text::{abridged, printable, unknown_name};
use crate::{Location, Path, Segment};

/// The sort of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The reader or writer failed.
    Io,
    /// The bytes are not text.
    Encoding,
    /// The text breaks the grammar of its format.
    Syntax,
    /// One document was wanted, and another follows it.
    MoreDocuments,
    /// Collections nest deeper than the reader's or writer's limit, or a type
    /// wraps one value in options and newtypes without end.
    DepthLimit,
    /// Aliases expand past the reader's limit.
    AliasLimit,
    /// A value is of another type than was wanted.
    InvalidType,
    /// A value is of the right type, but out of range or otherwise not allowed.
    InvalidValue,
    /// A list has too few or too many members.
    InvalidLength,
    /// A required key is absent.
    MissingKey,
    /// A mapping has a key that its type does not.
    UnknownKey,
    /// A name is that of no variant or case.
    UnknownName,
    /// A mapping has a key twice.
    RepeatedKey,
    /// A type gave a reason of its own.
    Custom,
}

/// A failure to read or write, with its path and position.
pub struct Error {
    /// Boxed, so that a `Result` is hardly larger than its value.
    details: Box<Details>,
}

struct Details {
    kind: ErrorKind,
    message: String,
    path: Path,
    /// Whether the path goes on below the value at `offset`.
    is_within: bool,
    offset: Option<usize>,
    location: Option<Location>,
    source: Option<io::Error>,
    /// The error came of looking ahead, so it is not about the entry that is being read.
    is_beside_entry: bool,
}

impl Error {
    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.details.kind
    }

    /// What is wrong, without the path and position.
    pub fn message(&self) -> &str {
        &self.details.message
    }

    /// The way from the document's root to the faulty value.
    pub fn path(&self) -> &Path {
        &self.details.path
    }

    /// The position in the text that was read.
    pub fn location(&self) -> Option<Location> {
        self.details.location
    }

    fn path_and_message(&self) -> String {
        // The path of a value that is nested too deep is too long to help.
        if self.path().is_root() || self.kind() == ErrorKind::DepthLimit {
            return self.message().to_owned();
        }
        format!("{}: {}", self.path(), self.message())
    }

    /// Keeps the key of the entry that is being read out of the path.
    pub(crate) fn beside_entry(mut self) -> Self {
        self.details.is_beside_entry = true;
        self
    }
}

/// For the readers and writers of formats. In a trait, these hide no method that a program wrote
/// for serde_yaml's `Error`.
#[doc(hidden)]
pub trait ErrorExt {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self;

    fn has_offset(&self) -> bool;

    /// Whether the position is only that of a value around the faulty one.
    fn is_within(&self) -> bool;

    /// Gives the error a position, unless it has one.
    fn at(self, offset: usize) -> Self;

    fn under(self, segment: Segment) -> Self;

    fn with_path(self, path: Path) -> Self;

    fn located_at(self, location: Location) -> Self;

    fn located_in(self, text: &str) -> Self;
}

impl ErrorExt for Error {
    #[cold]
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let details = Details {
            kind,
            message: message.into(),
            path: Path::default(),
            is_within: false,
            offset: None,
            location: None,
            source: None,
            is_beside_entry: false,
        };
        Self { details: Box::new(details) }
    }

    fn has_offset(&self) -> bool {
        self.details.offset.is_some()
    }

    fn is_within(&self) -> bool {
        self.details.is_within
    }

    fn at(mut self, offset: usize) -> Self {
        self.details.offset.get_or_insert(offset);
        self
    }

    fn under(mut self, segment: Segment) -> Self {
        if !std::mem::take(&mut self.details.is_beside_entry) {
            self.details.path.0.insert(0, segment);
        }
        self
    }

    fn with_path(mut self, path: Path) -> Self {
        self.details.path = path;
        self
    }

    fn located_at(mut self, location: Location) -> Self {
        self.details.location = Some(location);
        self.details.offset = Some(location.index());
        self
    }

    fn located_in(mut self, text: &str) -> Self {
        self.details.location = self.details.offset.map(|offset| Location::new(text, offset));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path_and_message())?;
        match self.location() {
            Some(at) => write!(f, " at line {} column {}", at.line(), at.column()),
            None => Ok(()),
        }
    }
}

/// As in serde_yaml: `Error("tile: expected u8, found null", line: 1, column: 7)`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({:?}", self.path_and_message())?;
        if let Some(at) = self.location() {
            write!(f, ", line: {}, column: {}", at.line(), at.column())?;
        }
        f.write_str(")")
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.details.source.as_ref()?)
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, source.to_string());
        error.details.source = Some(source);
        error
    }
}

/// Gives back the I/O error, if this is one.
impl From<Error> for io::Error {
    fn from(mut error: Error) -> Self {
        match error.details.source.take() {
            Some(source) => source,
            None => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}

fn found(what: Unexpected<'_>) -> String {
    match what {
        Unexpected::Str(text) => format!("the string `{}`", abridged(text)),
        Unexpected::Unit => "null".into(),
        Unexpected::Seq => "a list".into(),
        Unexpected::Map => "a mapping".into(),
        Unexpected::Enum => "a tagged value".into(),
        other => other.to_string(),
    }
}

/// The message for a fault of a member that shows only once its whole collection has been read.
///
/// Serde's errors take nothing but text. So the `-` flag, which no message uses, asks for the path
/// in a form that can be taken apart again.
pub(crate) struct Within<'a> {
    pub(crate) path: &'a Path,
    pub(crate) message: &'a str,
}

impl Within<'_> {
    const START: &'static str = "\0within\0";

    fn parse(text: &str) -> Option<Error> {
        let (steps, message) = text.strip_prefix(Self::START)?.rsplit_once('\0')?;
        let segment = |step: &str| match step.strip_prefix('.') {
            Some(key) => Some(Segment::from(key)),
            None => step.parse().ok().map(Segment::Index),
        };
        let mut error = Error::new(ErrorKind::Custom, printable(message));
        error.details.path = Path(steps.split('\0').map(segment).collect::<Option<_>>()?);
        error.details.is_within = true;
        Some(error)
    }
}

impl fmt::Display for Within<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.sign_minus() {
            return write!(f, "{}: {}", self.path, self.message);
        }
        f.write_str(Self::START)?;
        for segment in &self.path.0 {
            match segment {
                Segment::Key(key) => write!(f, ".{key}\0")?,
                Segment::Index(index) => write!(f, "{index}\0")?,
            }
        }
        f.write_str(self.message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        let text = format!("{message:-}");
        Within::parse(&text).unwrap_or_else(|| Self::new(ErrorKind::Custom, printable(&text)))
    }

    fn invalid_type(what: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::new(ErrorKind::InvalidType, format!("expected {wanted}, found {}", found(what)))
    }

    fn invalid_value(what: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        let message = match what {
            Unexpected::Signed(_) | Unexpected::Unsigned(_) => {
                format!("{what} is out of range for {wanted}")
            }
            // Serde's own words, which programs and their tests look for.
            Unexpected::Str(text) => {
                format!("invalid value: string \"{}\", expected {wanted}", abridged(text))
            }
            _ => format!("expected {wanted}, found {}", found(what)),
        };
        Self::new(ErrorKind::InvalidValue, message)
    }

    fn invalid_length(length: usize, wanted: &dyn Expected) -> Self {
        Self::new(ErrorKind::InvalidLength, format!("expected {wanted}, found {length}"))
    }

    fn unknown_variant(name: &str, expected: &'static [&'static str]) -> Self {
        Self::new(ErrorKind::UnknownName, unknown_name("name", name, expected))
    }

    fn unknown_field(key: &str, expected: &'static [&'static str]) -> Self {
        Self::new(ErrorKind::UnknownKey, unknown_name("key", key, expected))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(ErrorKind::MissingKey, format!("missing field `{key}`"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::new(ErrorKind::RepeatedKey, format!("repeated key `{key}`"))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        serde::de::Error::custom(message)
    }
}
