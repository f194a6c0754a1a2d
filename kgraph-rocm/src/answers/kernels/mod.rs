//! A table of the kernels of logic files and solution libraries.

mod query;
mod sources;
mod text;

use std::collections::BTreeSet;

use kgraph_core::text::unknown_name;
use kgraph_core::{Value, sort};
pub use query::{Condition, KernelQuery, SortKey};
use serde::{Serialize, Serializer};
use sources::Entry;

use crate::file::{Error, Refusal};
use crate::tensile::SolutionLibrary;
use crate::tensile::logic::LogicFile;

/// The kernels that a [`KernelQuery`] asks for. It is written as a list with a mapping for each.
///
/// ```no_run
/// use kgraph_rocm::answers::{KernelQuery, KernelTable};
///
/// let mut query = KernelQuery::default();
/// query.conditions.push("DepthU=64".parse()?);
/// let table = KernelTable::of_logic_file(&query, "a.yaml", &kgraph_rocm::open("a.yaml")?);
/// println!("{}", table.finish(&query)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct KernelTable {
    columns: Vec<String>,
    rows: Vec<Row>,
    /// The names of all that the kernels have, listed or not, by which a misspelt one is found.
    known_names: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq)]
struct Row {
    cells: Vec<Value>,
    sort_values: Vec<Value>,
}

impl KernelTable {
    /// A table with no kernels yet.
    pub fn new(query: &KernelQuery) -> Self {
        Self { columns: query.columns.clone(), rows: Vec::new(), known_names: BTreeSet::new() }
    }

    /// The kernels of a logic file, which has this name.
    pub fn of_logic_file(query: &KernelQuery, name: &str, file: &LogicFile) -> Self {
        let mut table = Self::new(query);
        sources::of_logic_file(name, file, &mut |entry| table.consider(query, entry));
        table
    }

    /// The kernels of a library, which has this name. Its shards are not opened.
    pub fn of_library(query: &KernelQuery, name: &str, library: &SolutionLibrary) -> Self {
        let mut table = Self::new(query);
        sources::of_library(name, library, &mut |entry| table.consider(query, entry));
        table
    }

    fn consider(&mut self, query: &KernelQuery, entry: &Entry<'_>) {
        // One kernel's names are enough to suggest from, and asking all would be slow.
        if self.known_names.is_empty() {
            self.known_names.extend(entry.names().map(str::to_owned));
        }
        for name in query.names() {
            if !self.known_names.contains(name) && entry.get(name).is_some() {
                self.known_names.insert(name.into());
            }
        }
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
        self.known_names.extend(other.known_names);
    }

    /// Sorts the table. It is refused if the query names a parameter that no kernel had.
    pub fn finish(mut self, query: &KernelQuery) -> Result<Self, Error> {
        if !self.known_names.is_empty()
            && let Some(name) = query.names().find(|&name| !self.known_names.contains(name))
        {
            let known: Vec<_> = self.known_names.iter().map(String::as_str).collect();
            return Err(Refusal::Question(unknown_name("column or parameter", name, &known)).into());
        }
        sort::by(&mut self.rows, |left, right| {
            query.compare(&left.sort_values, &right.sort_values)
        });
        Ok(self)
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The cells of each kernel. One is null where the kernel has no such parameter.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Value]> {
        self.rows.iter().map(|row| &row.cells[..])
    }
}

impl Serialize for KernelTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mapping = |cells: &[Value]| {
            Value::Map(self.columns.iter().cloned().zip(cells.iter().cloned()).collect())
        };
        serializer.collect_seq(self.rows().map(mapping))
    }
}
