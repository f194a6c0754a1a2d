//! The table, and how kernels are added to it.

use kgraph_core::{Value, ValueExt};
use kgraph_file::{Error, Refusal};
use serde::{Serialize, Serializer};

use super::query::KernelQuery;
use super::sources;
use super::sources::Entry;
use super::vocabulary::Vocabulary;
use crate::library::SolutionLibrary;
use crate::logic::LogicFile;

/// The kernels that a [`KernelQuery`] asks for. It is written as a list with a mapping for each.
///
/// ```no_run
/// use kgraph_tensile::kernels::{KernelQuery, KernelTable};
///
/// let mut query = KernelQuery::default();
/// query.conditions.push("DepthU=64".parse()?);
/// let table = KernelTable::from_logic_file(&query, "a.yaml", &kgraph_file::open("a.yaml")?);
/// println!("{}", table.finish(&query)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct KernelTable {
    pub(super) columns: Vec<String>,
    rows: Vec<Row>,
    vocabulary: Vocabulary,
}

#[derive(Debug, Clone, PartialEq)]
struct Row {
    cells: Vec<Value>,
    sort_values: Vec<Value>,
}

impl KernelTable {
    /// A table with no kernels yet.
    pub(super) fn new(query: &KernelQuery) -> Self {
        Self { columns: query.columns.clone(), rows: Vec::new(), vocabulary: Vocabulary::default() }
    }

    /// The kernels of a logic file, which has this name.
    pub fn from_logic_file(query: &KernelQuery, name: &str, file: &LogicFile) -> Self {
        let mut table = Self::new(query);
        sources::visit_logic_file(name, file, &mut |entry| table.consider(query, entry));
        table
    }

    /// The kernels of a library, which has this name. Its shards are not opened.
    pub fn from_library(query: &KernelQuery, name: &str, library: &SolutionLibrary) -> Self {
        let mut table = Self::new(query);
        sources::visit_library(name, library, &mut |entry| table.consider(query, entry));
        table
    }

    fn consider(&mut self, query: &KernelQuery, entry: &Entry<'_>) {
        self.vocabulary.add(query, entry);
        if !query.accepts(entry) {
            return;
        }
        let cell = |name: &str| entry.get(name).unwrap_or_default();
        self.rows.push(Row {
            cells: query.columns.iter().map(|name| cell(name)).collect(),
            sort_values: query.order.iter().map(|key| cell(&key.name)).collect(),
        });
    }

    /// Adds the kernels that the same query found in another file.
    pub fn append(&mut self, other: Self) {
        self.rows.extend(other.rows);
        self.vocabulary.append(other.vocabulary);
    }

    /// Sorts the table. It is refused if the query names a parameter that no kernel had or an
    /// unknown GPU, or tests for a value that is misspelt or of the wrong form.
    pub fn finish(mut self, query: &KernelQuery) -> Result<Self, Error> {
        self.vocabulary.verify(query).map_err(Refusal::Question)?;
        self.rows.sort_by(|left, right| query.compare(&left.sort_values, &right.sort_values));
        Ok(self)
    }

    /// The cells of each kernel. One is null where the kernel has no such parameter.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Value]> {
        self.rows.iter().map(|row| &row.cells[..])
    }
}

impl Serialize for KernelTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mapping = |cells: &[Value]| {
            Value::from_entries(self.columns.iter().cloned().zip(cells.iter().cloned()))
        };
        serializer.collect_seq(self.rows().map(mapping))
    }
}
