//! What differs in meaning between two documents, whatever their format, style or hash order.
//!
//! A kind of file matches the parts of its documents with [`Changes`], and gets a [`Diff`].

mod bytes;
mod change;
mod changes;
mod comparison;
mod documents;
mod folders;
mod graphs;
mod order;
mod sequence;
mod text;
mod values;

pub use change::{Action, Change, ChangedField, Diff, KindCount};
pub use changes::{Changes, Item, under};
pub use comparison::{AnySerialize, Comparison, Differences};
pub(crate) use documents::graph_name;
pub(crate) use folders::{Entry, FolderDiff};
pub use graphs::{GraphPart, Graphs, with_entries};
pub use order::{NamedOperation, ReorderedPair, Reordering};
pub use values::{Exact, Meaning};
