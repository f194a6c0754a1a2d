//! The path to a value within a document.

use std::fmt;

use crate::text::{abridged, printable};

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
    pub fn new(segment: impl Into<Segment>) -> Self {
        Self(vec![segment.into()])
    }

    /// This path, one step longer.
    #[must_use]
    pub fn join(&self, segment: impl Into<Segment>) -> Self {
        Self(self.0.iter().cloned().chain([segment.into()]).collect())
    }

    /// This path, followed by one that starts where it ends.
    #[must_use]
    pub fn concat(&self, inner: &Self) -> Self {
        Self([&self.0[..], &inner.0].concat())
    }

    /// Whether this is the root's path.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The path as it is displayed, but with every key whole. `Display` cuts long keys short.
    pub fn to_full_string(&self) -> String {
        self.text(|key| printable(key).into_owned())
    }

    fn text(&self, show_key: fn(&str) -> String) -> String {
        let mut text = String::new();
        for (index, segment) in self.0.iter().enumerate() {
            text += &match segment {
                Segment::Index(index) => format!("[{index}]"),
                Segment::Key(key) if key.is_empty() || key.contains(['.', '[', ' ']) => {
                    format!("[\"{}\"]", show_key(key))
                }
                Segment::Key(key) if index == 0 => show_key(key),
                Segment::Key(key) => format!(".{}", show_key(key)),
            };
        }
        text
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(abridged))
    }
}
