//! Ids as people give them, which is as they are printed.

use std::fmt;
use std::str::FromStr;

use kgraph_core::graph::Id;

/// An id with its mark, if it has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrintedId {
    /// `41`.
    Plain(Id),
    /// `#41`.
    Operation(Id),
    /// `c14`.
    Coordinate(Id),
}

impl PrintedId {
    /// The number.
    pub(crate) fn id(self) -> Id {
        let (Self::Plain(id) | Self::Operation(id) | Self::Coordinate(id)) = self;
        id
    }
}

impl<T: Into<Id>> From<T> for PrintedId {
    fn from(id: T) -> Self {
        Self::Plain(id.into())
    }
}

impl FromStr for PrintedId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let id = |digits: &str| digits.parse().map(Id).map_err(|_| "an id is like 41, #41 or c14");
        match text.split_at_checked(1) {
            Some(("c", digits)) => id(digits).map(Self::Coordinate),
            Some(("#", digits)) => id(digits).map(Self::Operation),
            _ => id(text).map(Self::Plain),
        }
    }
}

impl fmt::Display for PrintedId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(id) => write!(f, "{id}"),
            Self::Operation(id) => write!(f, "#{id}"),
            Self::Coordinate(id) => write!(f, "c{id}"),
        }
    }
}
