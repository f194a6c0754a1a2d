//! The kind of a type of which nothing more is said.

use std::marker::PhantomData;

use educe::Educe;
use indexmap::IndexMap;
use kgraph_core::graph::{Dot, EdgeLook, Hypergraph, UntypedElement};
use kgraph_core::{
    Finding, Mapping, Scalars, Value, ValueExt, conform, json_schema, oddities, to_value,
};
use serde::Serialize;

use super::interface::{Faults, Kind, Rewriter};
use crate::diff::{Comparison, Diff, Exact, Meaning, graph_name};
use crate::{
    Conversion, Counts, Document, Error, FileError, HypergraphSummary, Input, Quirks, Refusal,
    Summary,
};

/// The files whose document is a `T`, with no rules but those of its type.
#[derive(Educe)]
#[educe(Debug(bound(false)), Default(bound(false)))]
pub struct Plain<T>(PhantomData<fn() -> T>);

#[derive(Default, Mapping)]
#[kgraph(write_only)]
struct DocumentSummary {
    r#type: &'static str,
    /// The length of each list that is directly in the document.
    lists: Counts,
    graphs: IndexMap<String, HypergraphSummary>,
}

/// The hypergraphs within a written document, each under its path.
fn graphs(document: &Value) -> Vec<(String, Hypergraph<UntypedElement, UntypedElement>)> {
    let mut graphs = Vec::new();
    document.each_collection(|value, path| {
        if let Some(graph) = Hypergraph::from_written(value) {
            graphs.push((graph_name(&path()), graph));
        }
    });
    graphs
}

impl<T: Document + Serialize> Plain<T> {
    /// Draws each hypergraph of a file's document. It is refused if that has none.
    pub fn draw(input: &Input) -> Result<Dot, Error> {
        let graphs = graphs(&Self::value(input)?);
        if graphs.is_empty() {
            let why = format!("{} holds no graph", input.path().display());
            return Err(Refusal::Question(why).into());
        }
        let details =
            |element: &UntypedElement| Exact.details(&to_value(element).unwrap_or_default());
        let mut dot = Dot::default();
        for (name, graph) in &graphs {
            let look = |edge: &_| EdgeLook { details: details(edge), is_dashed: false };
            dot.hypergraph(name, graph, |_, node| Some(details(node)), look);
        }
        Ok(dot)
    }

    /// The document as it is written, so that neither a spelling nor an absent default counts.
    fn value(input: &Input) -> Result<Value, Error> {
        Ok(to_value(&input.load_lossy::<T>()?)?)
    }
}

impl<T: Document + Serialize + 'static> Kind for Plain<T> {
    fn name(&self) -> &'static str {
        "document"
    }

    fn schema(&self) -> Value {
        json_schema::<T>()
    }

    fn faults(&self, input: &Input) -> Result<Faults, Error> {
        input.load_lossy::<T>()?;
        input.warnings::<T>().map(Faults::from)
    }

    fn load_faults(&self, input: &Input) -> Result<Faults, Error> {
        input.misfits::<T>().map(Faults::from)
    }

    fn quirks(&self) -> Quirks {
        T::QUIRKS
    }

    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        let document = Self::value(input)?;
        let mut facts = DocumentSummary { r#type: T::describe().name, ..Default::default() };
        for (key, member) in document.entries() {
            if member.is_sequence() {
                facts.lists.add(&key.key_text(), member.items().len());
            }
        }
        for (name, graph) in graphs(&document) {
            facts.graphs.insert(name, HypergraphSummary::new(&graph));
        }
        Summary::new(self.name(), &facts)
    }

    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let before = Self::value(old).map_err(|error| old.blame(error))?;
        let after = Self::value(new).map_err(|error| new.blame(error))?;
        Ok(Diff::between_documents(before, after).map_err(|error| new.blame(error))?.into())
    }

    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        let (document, is_odd) = oddities::watch(|| input.load::<T>());
        let document = document?;
        // An upgrade may give a value that the newest version refuses.
        if is_odd {
            let faults = conform::<T>(&to_value(&document)?, Scalars::Textual);
            if let Some(fault) = faults.into_iter().find(Finding::is_error) {
                let message = format!("the result would not load: {}", fault.message);
                return Err(Error::cannot_write(fault.path, &message));
            }
        }
        Ok(input.rewriter(document, conversion))
    }
}
