//! The coordinates and edges of a page.

use indexmap::IndexMap;
use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::{Mapping, UnknownKeys, Value};

use crate::expression::details::{own_entries, readable, shown_value};
use crate::graph::GraphView;
use crate::graph::coordinates::is_data_flow;
use crate::listing::operations::keys_in_few_words;

type Graph<'g> = Hypergraph<AnyVariant<'g>, AnyVariant<'g>>;

/// A dimension, or an edge of either graph, as a page shows it.
#[derive(Debug, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
pub(super) struct PageElement {
    /// Its id.
    id: Id,
    /// Its kind.
    #[kgraph(rename = "type")]
    kind: String,
    /// Its keys in few words.
    text: String,
    /// Its keys, and their values on one line each.
    fields: IndexMap<String, String>,
    /// Likewise, its keys that kgraph does not know.
    #[kgraph(omit_empty)]
    unknown: IndexMap<String, String>,
    /// The nodes that an edge comes from.
    inputs: Option<Vec<NodeId>>,
    /// The nodes that an edge leads to.
    outputs: Option<Vec<NodeId>>,
    /// Whether it is a data-flow edge.
    is_data_flow: bool,
}

pub(super) fn control_edges(graph: &GraphView<'_>) -> Vec<PageElement> {
    let control = graph.control.map(|node| *node, AnyVariant::new);
    control.edges().map(|(id, &edge)| PageElement::from_edge(&control, id, edge)).collect()
}

pub(super) fn coordinates(graph: &GraphView<'_>) -> Vec<PageElement> {
    let coordinates = &graph.coordinates;
    let mut elements = Vec::new();
    for (id, &dimension) in coordinates.nodes() {
        elements.push(PageElement::new(coordinates, id.into(), dimension));
    }
    for (id, &edge) in coordinates.edges() {
        elements.push(PageElement::from_edge(coordinates, id, edge));
    }
    elements
}

impl PageElement {
    fn new(graph: &Graph<'_>, id: Id, element: AnyVariant<'_>) -> Self {
        let value = shown_value(element);
        Self {
            id,
            kind: element.kind(),
            text: keys_in_few_words(&value),
            fields: fields(&value),
            unknown: unknown_fields(graph.unknown_keys(id)),
            inputs: None,
            outputs: None,
            is_data_flow: is_data_flow(&element),
        }
    }

    fn from_edge(graph: &Graph<'_>, id: EdgeId, edge: AnyVariant<'_>) -> Self {
        Self {
            inputs: Some(graph.inputs(id).collect()),
            outputs: Some(graph.outputs(id).collect()),
            ..Self::new(graph, id.into(), edge)
        }
    }
}

pub(super) fn fields(element: &Value) -> IndexMap<String, String> {
    own_entries(element).map(|(key, value)| (key.to_string(), readable(value))).collect()
}

pub(super) fn unknown_fields(keys: Option<&UnknownKeys>) -> IndexMap<String, String> {
    let entries = keys.into_iter().flat_map(|keys| keys.iter());
    entries.map(|(key, value)| (key.to_string(), readable(value))).collect()
}
