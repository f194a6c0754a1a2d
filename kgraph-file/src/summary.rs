//! What a file holds, in numbers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use educe::Educe;
use kgraph_core::graph::{Hypergraph, Named, NodeId};
use kgraph_core::text::printable;
use kgraph_core::{Mapping, Scalar, Value, ValueExt, to_value};
use serde::{Serialize, Serializer};

use crate::Error;
use crate::text::Styles;

/// How many items of a list of scalars are shown.
const SHOWN_ITEMS: usize = 12;

/// What a file holds: a mapping of its kind's name and of the facts that this kind gives.
#[derive(Clone, Educe)]
#[educe(Debug)]
pub struct Summary {
    value: Value,
    #[educe(Debug(ignore))]
    text: Option<Arc<dyn Display + Send + Sync>>,
    /// The key under which each mapping of a list has its text. Of others only the number is shown.
    pub text_key: &'static str,
    /// Keys of mappings, each with what the text puts before the items of that mapping's lists.
    pub prefixes: &'static [(&'static str, &'static str)],
}

/// How many there are of each name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Scalar)]
#[kgraph(transparent)]
pub struct Counts(pub BTreeMap<String, usize>);

impl Counts {
    /// Counts more of a name.
    pub fn add(&mut self, name: &str, more: usize) {
        // Nearly every name has come before, and then needs no copy.
        if let Some(count) = self.0.get_mut(name) {
            *count += more;
        } else {
            self.0.insert(name.into(), more);
        }
    }
}

/// What a hypergraph holds.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct HypergraphSummary {
    /// How many nodes.
    pub nodes: usize,
    /// How many edges.
    pub edges: usize,
    /// How many inputs and outputs the edges have in all.
    pub incidences: usize,
    /// The nodes with no incoming edge.
    pub roots: Vec<NodeId>,
    /// The nodes with no outgoing edge.
    pub leaves: Vec<NodeId>,
    /// How many nodes and edges there are of each kind.
    pub kinds: Counts,
}

impl HypergraphSummary {
    /// Summarizes a graph.
    pub fn new<N: Named, E: Named>(graph: &Hypergraph<N, E>) -> Self {
        let mut kinds = Counts::default();
        let mut incidences = 0;
        for (_, node) in graph.nodes() {
            kinds.add(&node.kind_name(), 1);
        }
        for (id, edge) in graph.edges() {
            kinds.add(&edge.kind_name(), 1);
            incidences += graph.inputs(id).count() + graph.outputs(id).count();
        }
        Self {
            nodes: graph.nodes().count(),
            edges: graph.edges().count(),
            incidences,
            roots: graph.roots().collect(),
            leaves: graph.leaves().collect(),
            kinds,
        }
    }
}

/// What a stream of untyped documents holds.
#[derive(Mapping)]
#[kgraph(write_only, none_as_null, rename_all = "camelCase")]
struct StreamSummary {
    documents: usize,
    /// The length of the first, if it is a list.
    top_level_items: Option<usize>,
    /// The keys of the first, if it is a mapping.
    top_level_keys: Option<Vec<String>>,
}

impl Summary {
    /// Takes facts that are written as a mapping. The text form has a line for each key, with counts
    /// by size, and leaves out what is empty.
    pub fn new(kind: &str, facts: &impl Serialize) -> Result<Self, Error> {
        let value = with_first("kind", kind, &to_value(facts)?);
        Ok(Self { value, text: None, text_key: "text", prefixes: &[] })
    }

    /// Gives it another text form.
    #[must_use]
    pub fn with_text(self, text: impl Display + Send + Sync + 'static) -> Self {
        Self { text: Some(Arc::new(text)), ..self }
    }

    /// The mapping.
    pub fn value(&self) -> &Value {
        &self.value
    }

    pub(crate) fn from_stream(kind: &str, documents: &[Value]) -> Result<Self, Error> {
        let first = documents.first().unwrap_or(&Value::Null);
        let facts = StreamSummary {
            documents: documents.len(),
            top_level_items: first.as_sequence().map(Vec::len),
            top_level_keys: first
                .as_mapping()
                .map(|map| map.keys().map(Value::to_string).collect()),
        };
        Self::new(kind, &facts)
    }
}

/// A mapping with one more entry in front.
fn with_first(key: &str, value: &str, mapping: &Value) -> Value {
    let others = mapping.entries().map(|(key, value)| (key.clone(), value.clone()));
    Value::Mapping([(key.into(), value.into())].into_iter().chain(others).collect())
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.text {
            Some(text) => text.fmt(f),
            None => self.write(f, &self.value, "", ""),
        }
    }
}

/// The summary of one file among several. It is written as the summary, after the key `file`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FileSummary {
    /// The file's name.
    pub file: String,
    /// What it holds.
    pub summary: Summary,
}

/// What one file holds, or several. It is written as a mapping, or as a list of them.
#[derive(Debug, Clone)]
pub enum Summaries {
    /// Of a file that was named alone.
    One(Summary),
    /// Of a folder, or of several files.
    Several(Vec<FileSummary>),
}

impl Serialize for Summaries {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::One(summary) => summary.serialize(serializer),
            Self::Several(files) => serializer.collect_seq(
                files.iter().map(|each| with_first("file", &each.file, &each.summary.value)),
            ),
        }
    }
}

impl Display for Summaries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = match self {
            Self::One(summary) => return summary.fmt(f),
            Self::Several(files) => files,
        };
        let Styles { bold, .. } = Styles::new(f);
        for (index, FileSummary { file, summary }) in files.iter().enumerate() {
            let gap = if index > 0 { "\n" } else { "" };
            writeln!(f, "{gap}{bold}== {}{bold:#}", printable(file))?;
            summary.fmt(f)?;
        }
        Ok(())
    }
}

impl Summary {
    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        mapping: &Value,
        indent: &str,
        prefix: &str,
    ) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        for (key, value) in mapping.entries() {
            let label = format!("{indent}{bold}{}{bold:#}:", text(key));
            match value {
                Value::Null => {}
                Value::Sequence(items) if items.is_empty() => {}
                Value::Mapping(entries) if entries.is_empty() => {}
                Value::Mapping(entries) if entries.values().all(Value::is_u64) => {
                    writeln!(f, "{label}")?;
                    let mut counts: Vec<_> = entries.iter().collect();
                    counts.sort_by_key(|(_, count)| Reverse(count.as_u64()));
                    for (name, count) in counts {
                        writeln!(f, "{indent}{:>8}  {}", text(count), text(name))?;
                    }
                }
                Value::Mapping(_) => {
                    writeln!(f, "{label}")?;
                    let own = self.prefixes.iter().find(|(owner, _)| key.as_str() == Some(owner));
                    self.write(f, value, &format!("{indent}  "), own.map_or("", |own| own.1))?;
                }
                Value::Sequence(items) if items[0].is_mapping() => {
                    writeln!(f, "{label} {}", items.len())?;
                    let texts = items.iter().filter_map(|item| item[self.text_key].as_str());
                    for line in texts.flat_map(str::lines) {
                        writeln!(f, "{indent}  {}", printable(line))?;
                    }
                }
                Value::Sequence(items) => {
                    let shown = items.iter().take(SHOWN_ITEMS);
                    let shown: Vec<_> = shown.map(|it| format!("{prefix}{}", text(it))).collect();
                    write!(f, "{label} {}", shown.join(", "))?;
                    if items.len() > SHOWN_ITEMS {
                        write!(f, ", ... ({} in all)", items.len())?;
                    }
                    writeln!(f)?;
                }
                _ => writeln!(f, "{label} {}", text(value))?,
            }
        }
        Ok(())
    }
}

fn text(scalar: &Value) -> String {
    printable(&scalar.key_text()).into_owned()
}
