//! What differs in meaning between two documents.

mod changes;
mod documents;
mod graphs;
mod logic;
mod sequence;
mod stages;
mod text;
mod unparsed;
mod values;

use indexmap::IndexMap;
use kgraph_core::{EnumCase, Mapping, Path, Value};
pub use logic::LogicDiff;
pub use stages::{KindCount, ReorderedPair, Reordering};

/// What differs in meaning between two documents, whatever their format, style or hash order.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Diff {
    /// Whether nothing differs.
    pub equal: bool,
    /// How many changes of each action there are in each area.
    pub summary: IndexMap<Area, IndexMap<Action, usize>>,
    /// How many elements of each kind were added to a graph, and how many removed.
    #[kgraph(omit_empty)]
    pub kinds: Vec<KindCount>,
    /// How the order of a graph's operations changed. It is absent if the control graphs are equal,
    /// and if one has a cycle or more than 20,000 operations.
    pub order: Option<Reordering>,
    /// The changes, by area and within each by action.
    pub changes: Vec<Change>,
}

/// A part of a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Area {
    /// A graph's operations and their edges.
    Control,
    /// A graph's dimensions and their edges.
    Coordinates,
    /// A graph's connections.
    Connections,
    /// A command's operations.
    Operations,
    /// The rest of a command.
    Command,
    /// An assembly file's metadata, but for its graph and command.
    Metadata,
    /// An assembly file's instructions and directives.
    Code,
    /// A library's solutions, or those of a logic file, apart from the sizes that they serve.
    Solutions,
    /// The rest of a library.
    Library,
    /// A logic file's table.
    Sizes,
    /// The names of the parameters of a logic file's solutions.
    Parameters,
    /// A logic file's problem type.
    Problem,
    /// The rest of a logic file.
    Header,
    /// A whole document, or the rest of a graph.
    Document,
    /// A stream of several documents.
    Documents,
    /// A file of a format that is not read.
    Bytes,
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

/// What happened to one element, connection, operation or solution, or at one path.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Change {
    /// Where in the document.
    #[kgraph(rename = "section")]
    pub area: Area,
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
