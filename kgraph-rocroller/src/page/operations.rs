//! The operations of a page.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use kgraph_core::Mapping;
use kgraph_core::graph::{Id, NodeId, Scope};

use super::elements::{fields, unknown_fields};
use crate::dataflow::address::{Bindings, addresses};
use crate::dataflow::{Address, Use};
use crate::graph::mapper::Role;
use crate::graph::{Effect, GraphView, PrintedId, Site};
use crate::listing::{ListedConnection, ListedOperation, Listing, ListingOptions, Section};
use crate::picture::Category;

/// An operation, as a page shows it.
#[derive(Debug, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
pub(super) struct PageOperation {
    /// Its id.
    id: NodeId,
    /// Its kind.
    #[kgraph(rename = "type")]
    kind: String,
    /// What sort of work it does.
    category: Category,
    /// The operation that contains it.
    parent: Option<NodeId>,
    /// The part of the parent that it is in.
    section: Option<Section>,
    /// Whether it has other sections than a body.
    has_sections: bool,
    /// Its one-line text.
    text: String,
    /// What it takes, such as `LHS c12, RHS c20`. Empty where its text says all.
    #[kgraph(omit_empty)]
    reads: String,
    /// What it gives, such as `MacroTile c32`. Empty where its text says all.
    #[kgraph(omit_empty)]
    writes: String,
    /// Its keys, and their values on one line each.
    fields: IndexMap<String, String>,
    /// Likewise, its keys that kgraph does not know.
    #[kgraph(omit_empty)]
    unknown: IndexMap<String, String>,
    /// Each role, and the coordinate in it.
    connections: Vec<(String, Id)>,
    /// Where a load or a store goes.
    addresses: Vec<PageAddress>,
    /// Why a load or a store has no address.
    no_address: Option<String>,
}

/// An [`Address`], as a page shows it.
#[derive(Debug, Mapping)]
#[kgraph(write_only)]
struct PageAddress {
    /// The User or LDS coordinate.
    target: NodeId,
    /// Whether it is read or written.
    effect: Effect,
    /// The offset as a formula.
    expression: String,
    /// The formula's names, each with what it represents: a loop such as `#4`, or else a coordinate.
    links: Vec<(String, String)>,
}

impl PageAddress {
    fn new(address: Address, bindings: &Bindings<'_>) -> Self {
        let mut links = Vec::new();
        for (key, name) in address.shown {
            if let Ok(coordinate @ PrintedId::Coordinate(id)) = key.parse() {
                let counting_loop = bindings.counting_loop(id);
                let meant = counting_loop.map_or(coordinate, |id| PrintedId::Operation(id.into()));
                links.push((name, meant.to_string()));
            }
        }
        let Address { target, effect, expression, .. } = address;
        Self { target, effect, expression, links }
    }
}

/// The operations of the listing, and then the rest of the graph's. A graph that cannot be walked
/// has no `uses`, and gets no addresses.
pub(super) fn operations(
    graph: &GraphView<'_>,
    listing: Listing,
    uses: Option<&[Use]>,
) -> Vec<PageOperation> {
    let mut listed = listing.operations;
    let walked: HashSet<_> = listed.iter().map(|operation| operation.id).collect();
    for site in graph.sites().filter(|site| !walked.contains(&site.id)) {
        listed.push(ListedOperation::new(&site, 0, Scope::Top, &ListingOptions::default()));
    }
    let groups = uses.unwrap_or_default().chunk_by(|one, next| one.operation == next.operation);
    let uses_of: HashMap<_, _> = groups.map(|group| (group[0].operation, group)).collect();
    let mut bindings = Bindings::default();
    let mut operations = Vec::new();
    for listed in listed {
        let Some(site) = graph.site(listed.id) else { continue };
        let own_uses = uses_of.get(&site.id).copied().unwrap_or_default();
        let mut operation = PageOperation::new(&site, listed, own_uses);
        bindings.return_to(operation.parent);
        if uses.is_some() && site.semantics().memory.is_some() {
            match addresses(&site, &bindings, &[]) {
                Ok(found) => {
                    let found = found.into_iter();
                    operation.addresses = found.map(|it| PageAddress::new(it, &bindings)).collect();
                }
                Err(why) => operation.no_address = Some(why.to_string()),
            }
        }
        bindings.enter(&site);
        operations.push(operation);
    }
    operations
}

impl PageOperation {
    fn new(site: &Site<'_>, listed: ListedOperation, uses: &[Use]) -> Self {
        let category = Category::from_site(site);
        let is_work = !matches!(category, Category::Loop | Category::Branch | Category::Other);
        let mut operands = Vec::new();
        if is_work || listed.text.is_empty() {
            operands = named_operands(site, &listed.connections, uses);
        }
        let side = |is_written: bool| {
            let own = operands.iter().filter(|(effect, _)| effect.writes() == is_written);
            own.map(|(_, name)| name).unique().join(", ")
        };
        let connections = listed.connections.iter();
        Self {
            id: listed.id,
            kind: listed.kind,
            category,
            parent: listed.parent,
            section: listed.section,
            has_sections: listed.has_sections,
            text: listed.text,
            reads: side(false),
            writes: side(true),
            fields: fields(&listed.fields),
            unknown: unknown_fields(site.graph.control.unknown_keys(site.id)),
            connections: connections.map(|it| (it.role.to_string(), it.coordinate)).collect(),
            addresses: Vec::new(),
            no_address: None,
        }
    }
}

/// The dimensions that an operation accesses whole: first those of its connections, in the order of
/// the listing, and then those that it reaches otherwise. `LHS c12` is an operand, `LDS c14` is none.
fn named_operands(
    site: &Site<'_>,
    connections: &[ListedConnection],
    uses: &[Use],
) -> Vec<(Effect, String)> {
    let graph = site.graph;
    let mut is_named = IndexMap::new();
    for access in uses {
        if !access.partial && graph.coordinates.node(NodeId(access.coordinate.0)).is_some() {
            is_named.insert((access.effect, access.coordinate), false);
        }
    }
    let mut operands = Vec::new();
    for ListedConnection { role, coordinate, .. } in connections {
        for declared in site.declared().filter(|declared| declared.connections.include(role)) {
            let Some(is_named) = is_named.get_mut(&(declared.effect, *coordinate)) else {
                continue;
            };
            *is_named = true;
            let name = match role {
                Role::NaryArgument { argument } | Role::TypeAndNaryArgument { argument, .. } => {
                    format!("{argument} c{coordinate}")
                }
                _ => graph.coordinate_name(*coordinate),
            };
            operands.push((declared.effect, name));
        }
    }
    for ((effect, coordinate), is_named) in is_named {
        if !is_named {
            operands.push((effect, graph.coordinate_name(coordinate)));
        }
    }
    operands
}
