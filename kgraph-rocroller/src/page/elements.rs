//! The operations, coordinates and edges of a page.

use foldhash::HashSet;
use indexmap::IndexMap;
use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::{Mapping, Value};

use crate::dataflow::Address;
use crate::dataflow::address::addresses;
use crate::dataflow::nesting::Nesting;
use crate::expression::details::{own_entries, readable, shown_value};
use crate::graph::coordinates::is_data_flow;
use crate::graph::{GraphView, Site};
use crate::listing::operations::keys_in_few_words;
use crate::listing::{ListedOperation, Listing, Run, Section};
use crate::picture::Category;

/// An operation, as a page shows it.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct PageOperation {
    /// Its id.
    pub id: NodeId,
    /// Its kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// What sort of work it does.
    pub category: Category,
    /// The operation that contains it.
    pub parent: Option<NodeId>,
    /// The part of the parent that it is in.
    pub section: Option<Section>,
    /// Whether it has other sections than a body.
    pub has_sections: bool,
    /// Its one-line text.
    pub text: String,
    /// Its keys, and their values on one line each.
    pub fields: IndexMap<String, String>,
    /// Each role, and the coordinate in it.
    pub connections: Vec<(String, Id)>,
    /// Where a load or a store goes.
    pub addresses: Vec<Address>,
    /// Why a load or a store has no address.
    pub no_address: Option<String>,
}

/// A dimension, or an edge of either graph, as a page shows it.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct PageElement {
    /// Its id.
    pub id: Id,
    /// Its kind.
    #[kgraph(rename = "type")]
    pub kind: String,
    /// Its keys in few words.
    pub text: String,
    /// Its keys, and their values on one line each.
    pub fields: IndexMap<String, String>,
    /// The nodes that an edge comes from.
    pub inputs: Option<Vec<NodeId>>,
    /// The nodes that an edge leads to.
    pub outputs: Option<Vec<NodeId>>,
    /// Whether it is a data-flow edge.
    pub is_data_flow: bool,
}

/// A run of like operations, as a page shows it.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct PageRun {
    /// The index of its first operation.
    pub start: usize,
    /// The index after its last operation.
    pub end: usize,
    /// What it repeats and how often, such as `32 x LoadLDSTile`.
    pub title: String,
}

impl PageRun {
    pub(super) fn new(run: &Run) -> Self {
        Self { start: run.range.start, end: run.range.end, title: run.title() }
    }
}

/// The operations of the listing, and then the rest of the graph's.
pub(super) fn operations(
    graph: &GraphView<'_>,
    nesting: Option<&Nesting<'_>>,
    listing: Listing,
) -> Vec<PageOperation> {
    let mut listed = listing.operations;
    let walked: HashSet<_> = listed.iter().map(|operation| operation.id).collect();
    for site in graph.sites().filter(|site| !walked.contains(&site.id)) {
        listed.push(ListedOperation::alone(&site));
    }
    let mut operations = Vec::new();
    for listed in listed {
        let Some(site) = graph.site(listed.id) else { continue };
        let mut operation = PageOperation::new(&site, listed);
        if let Some(nesting) = nesting
            && site.semantics().memory.is_some()
        {
            match addresses(nesting, nesting.get(site.id), &[]) {
                Ok(found) => operation.addresses = found,
                Err(why) => operation.no_address = Some(why.to_string()),
            }
        }
        operations.push(operation);
    }
    operations
}

impl PageOperation {
    fn new(site: &Site<'_>, listed: ListedOperation) -> Self {
        let connections = listed.connections.iter();
        Self {
            id: listed.id,
            kind: listed.kind,
            category: Category::from_site(site),
            parent: listed.parent,
            section: listed.section,
            has_sections: listed.has_sections,
            text: listed.text,
            fields: fields(&listed.fields),
            connections: connections.map(|it| (it.role.to_string(), it.coordinate)).collect(),
            addresses: Vec::new(),
            no_address: None,
        }
    }
}

pub(super) fn control_edges(graph: &GraphView<'_>) -> Vec<PageElement> {
    let control = graph.control.map(|node| *node, AnyVariant::new);
    control.edges().map(|(id, &edge)| PageElement::from_edge(&control, id, edge)).collect()
}

pub(super) fn coordinates(graph: &GraphView<'_>) -> Vec<PageElement> {
    let coordinates = &graph.coordinates;
    let mut elements = Vec::new();
    for (id, &dimension) in coordinates.nodes() {
        elements.push(PageElement::new(id.into(), dimension));
    }
    for (id, &edge) in coordinates.edges() {
        elements.push(PageElement::from_edge(coordinates, id, edge));
    }
    elements
}

impl PageElement {
    fn new(id: Id, element: AnyVariant<'_>) -> Self {
        let value = shown_value(element);
        Self {
            id,
            kind: element.kind(),
            text: keys_in_few_words(&value),
            fields: fields(&value),
            inputs: None,
            outputs: None,
            is_data_flow: is_data_flow(&element),
        }
    }

    fn from_edge(
        graph: &Hypergraph<AnyVariant<'_>, AnyVariant<'_>>,
        id: EdgeId,
        edge: AnyVariant<'_>,
    ) -> Self {
        Self {
            inputs: Some(graph.inputs(id).collect()),
            outputs: Some(graph.outputs(id).collect()),
            ..Self::new(id.into(), edge)
        }
    }
}

fn fields(element: &Value) -> IndexMap<String, String> {
    own_entries(element).map(|(key, value)| (key.to_string(), readable(value))).collect()
}
