//! What a document holds, in numbers.

mod logic;
mod rocroller;
mod tensile;
mod text;

use std::collections::BTreeMap;

use kgraph_core::{Mapping, NamedVariant, Value};
pub use logic::*;
pub use rocroller::*;
pub use tensile::*;

/// How many there are of each name.
pub type Counts = BTreeMap<String, usize>;

fn count(counts: &mut Counts, name: &str, more: usize) {
    // Nearly every name has come before, and then needs no copy.
    match counts.get_mut(name) {
        Some(count) => *count += more,
        None => drop(counts.insert(name.into(), more)),
    }
}

/// What a document holds. Its tag, `kind`, is the document's [`Kind`](crate::file::Kind).
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(write_only, tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Summary {
    /// Of a kernel graph.
    Graph(GraphSummary),
    /// Of a command.
    Command(CommandSummary),
    /// Of an expression.
    Expression(ExpressionSummary),
    /// Of an assembly file's metadata.
    Kernel(Box<KernelSummary>),
    /// Of a solution library.
    Tensile(LibrarySummary),
    /// Of a logic file.
    Logic(Box<LogicSummary>),
    /// Of a lazy library's mapping file.
    Mapping(LazyMappingSummary),
    /// Of untyped data.
    Any(StreamSummary),
}

/// The summary of one file among several.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct FileSummary {
    /// The file's name.
    pub file: String,
    /// What it holds.
    #[kgraph(flatten)]
    pub summary: Summary,
}

impl FileSummary {
    /// Names a summary's file.
    pub fn new(file: &std::path::Path, summary: Summary) -> Self {
        Self { file: file.to_string_lossy().into_owned(), summary }
    }
}

/// What a stream of untyped documents holds.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
#[non_exhaustive]
pub struct StreamSummary {
    /// How many documents there are.
    pub documents: usize,
    /// The length of the first, if it is a list.
    pub top_level_items: Option<usize>,
    /// The keys of the first, if it is a mapping.
    pub top_level_keys: Option<Vec<String>>,
}

impl Summary {
    /// Summarizes untyped documents.
    pub fn of_stream(documents: &[Value]) -> Self {
        let first = documents.first().unwrap_or(&Value::Null);
        Self::Any(StreamSummary {
            documents: documents.len(),
            top_level_items: first.as_sequence().map(Vec::len),
            top_level_keys: first
                .as_mapping()
                .map(|map| map.iter().map(|(key, _)| key.to_string()).collect()),
        })
    }
}
