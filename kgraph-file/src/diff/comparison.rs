//! What differs between two files of any kind.

use std::fmt::{self, Debug, Display};
use std::path::PathBuf;
use std::sync::Arc;

pub use erased_serde::Serialize as AnySerialize;
use kgraph_core::description::Description;
use kgraph_core::{Describe, Value, Write};
use serde::{Serialize, Serializer};

/// What differs between two files, in a form that suits their kind. Most kinds give a
/// [`Diff`](super::Diff).
pub trait Differences: Debug + Display + Send + Sync {
    /// Whether nothing differs.
    fn is_equal(&self) -> bool;

    /// The mapping, which has at least the key `equal`. That of two installs does not fit in memory,
    /// so its long lists should be made an item at a time, as they are written.
    fn mapping(&self) -> Box<dyn AnySerialize + '_>;

    /// Writes what can be pasted into a review, in GitHub's Markdown.
    fn write_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// What differs between two files or two folders. It is written and displayed as their
/// [`Differences`] are.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Comparison {
    differences: Arc<dyn Differences>,
    /// The files that differ, and have raw bytes whose values could not be compared.
    pub lossy_files: Vec<PathBuf>,
}

impl<D: Differences + 'static> From<D> for Comparison {
    fn from(differences: D) -> Self {
        Self { differences: Arc::new(differences), lossy_files: Vec::new() }
    }
}

impl Comparison {
    /// Whether nothing differs.
    pub fn is_equal(&self) -> bool {
        self.differences.is_equal()
    }

    /// What can be pasted into a review, in GitHub's Markdown.
    pub fn markdown(&self) -> impl Display {
        fmt::from_fn(|f| self.differences.write_markdown(f))
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.differences, f)
    }
}

impl Describe for Comparison {
    fn describe() -> Description {
        Value::describe()
    }
}

impl<C> Write<C> for Comparison {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.differences.mapping().serialize(serializer)
    }
}
