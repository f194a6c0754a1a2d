//! The place of a value within a document.

use std::fmt;

use crate::text::abridged;

/// One step into a collection.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Segment {
    /// The value of this key, given as text.
    Key(String),
    /// The item at this index.
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The steps from a document's root to a value, displayed as `ops[0].count`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// The path of a value directly under the root.
    pub fn of(segment: impl Into<Segment>) -> Self {
        Self(vec![segment.into()])
    }

    /// This path, one step longer.
    #[must_use]
    pub fn join(&self, segment: impl Into<Segment>) -> Self {
        Self(self.0.iter().cloned().chain([segment.into()]).collect())
    }

    /// Whether this is the root's path.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Index(index) => write!(f, "[{index}]")?,
                Segment::Key(key) if key.is_empty() || key.contains(['.', '[', ' ']) => {
                    write!(f, "[\"{}\"]", abridged(key))?;
                }
                Segment::Key(key) if place == 0 => f.write_str(&abridged(key))?,
                Segment::Key(key) => write!(f, ".{}", abridged(key))?,
            }
        }
        Ok(())
    }
}
