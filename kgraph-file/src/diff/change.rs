//! A diff, and the changes that it is made of.

use indexmap::IndexMap;
use kgraph_core::{EnumCase, Mapping, Path, Value};

use super::order::Reordering;

/// What differs in meaning between two documents.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Diff {
    /// Whether nothing differs.
    pub equal: bool,
    /// How many changes of each action there are in each section.
    pub summary: IndexMap<String, IndexMap<Action, usize>>,
    /// How many elements of each kind were added to a graph, and how many removed.
    #[kgraph(omit_empty)]
    pub kinds: Vec<KindCount>,
    /// How the order of a graph's operations changed. It is absent if the control graphs are equal,
    /// and if one has a cycle or more than 20,000 operations.
    pub order: Option<Reordering>,
    /// The changes, by section and within each by action.
    pub changes: Vec<Change>,
}

/// What happened to something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Only the new document has it.
    Added,
    /// Only the old document has it.
    Removed,
    /// It has other values.
    Changed,
    /// An edge has other ends.
    Rewired,
}

/// What happened to one thing that was matched by a key, or at one path.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Change {
    /// The part of the document, as its kind of file names it.
    pub section: String,
    /// What happened.
    pub action: Action,
    /// The id, tag or index by which it was matched.
    pub id: Option<i64>,
    /// The kind of an element of a graph.
    #[kgraph(rename = "type")]
    pub kind: Option<String>,
    /// It, in a few words.
    pub subject: String,
    /// What an added or removed thing holds, in a few words.
    pub detail: String,
    /// Where it is in the new document or, if it was removed, was in the old.
    pub path: Path,
    /// Its value in the old document. An edge's has its `ends` too.
    pub old: Option<Value>,
    /// Its value in the new document.
    pub new: Option<Value>,
    /// The values within it that differ.
    pub fields: Vec<ChangedField>,
}

impl Change {
    /// A change to something that has no id and no kind, as yet without its values.
    pub fn new(section: &str, action: Action, subject: String, path: Path) -> Self {
        Self {
            section: section.into(),
            action,
            id: None,
            kind: None,
            subject,
            detail: String::new(),
            path,
            old: None,
            new: None,
            fields: Vec::new(),
        }
    }
}

/// A value that differs. It is absent on the side that lacks it.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct ChangedField {
    /// Where it is within what was changed, as text.
    pub path: String,
    /// The old value, in a few words.
    pub from: Option<String>,
    /// The new value, in a few words.
    pub to: Option<String>,
    /// Where it is within what was changed, as keys and indices.
    pub steps: Path,
    /// The old value.
    pub old: Option<Value>,
    /// The new value.
    pub new: Option<Value>,
}

impl ChangedField {
    /// Takes the two values, and the function that puts one in a few words.
    pub fn new(
        steps: Path,
        old: Option<&Value>,
        new: Option<&Value>,
        show: impl Fn(&Value) -> String,
    ) -> Self {
        Self {
            path: steps.to_full_string(),
            from: old.map(&show),
            to: new.map(&show),
            steps,
            old: old.cloned(),
            new: new.cloned(),
        }
    }
}

/// How many elements of one kind were added or removed.
#[derive(Debug, Clone, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct KindCount {
    /// The graph.
    pub section: String,
    /// Added or removed.
    pub action: Action,
    /// The kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// How many.
    pub count: usize,
}
