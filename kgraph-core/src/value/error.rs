//! The error of `from_value` and `to_value`.

use std::fmt;

use serde::de;

use crate::text::unknown_name;
use crate::{Path, Segment};

/// A value does not fit a type, or a type has no value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    details: Box<Details>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    message: String,
    path: Path,
}

impl Error {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.details.message
    }

    /// Where it is wrong.
    pub fn path(&self) -> &Path {
        &self.details.path
    }

    #[cold]
    pub(super) fn under(mut self, segment: Segment) -> Self {
        self.details.path.0.insert(0, segment);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_root() {
            write!(f, "{}: ", self.path())?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { details: Box::new(Details { message: message.to_string(), path: Path::default() }) }
    }

    // These two are serde's, out of line: each field of each type has them.
    #[cold]
    #[inline(never)]
    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("missing field `{key}`"))
    }

    #[cold]
    #[inline(never)]
    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!("duplicate field `{key}`"))
    }

    fn unknown_field(key: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(unknown_name("key", key, expected))
    }

    fn unknown_variant(name: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(unknown_name("name", name, expected))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        de::Error::custom(message)
    }
}
