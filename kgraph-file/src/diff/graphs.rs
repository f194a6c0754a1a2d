//! Comparing hypergraphs. Passes keep the ids of what they keep, so elements are matched by id.

use educe::Educe;
use itertools::Itertools;
use kgraph_core::graph::{AnyVariant, ControlEdge, EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::{Error, NamedVariant, Path, UnknownKeys, Value, ValueExt};
use serde::Serialize;
use serde::ser::Error as _;

use super::change::{Action, ChangedField, Diff};
use super::changes::{Changes, Item, under};
use super::order::reordering;
use super::values::Meaning;

type Graph<'g> = Hypergraph<AnyVariant<'g>, AnyVariant<'g>>;

/// A document that is made of hypergraphs.
pub trait Graphs {
    /// Adds what differs from this document to a newer one.
    fn compare(&self, new: &Self, changes: &mut Changes) -> Result<(), Error>;
}

impl Diff {
    /// Compares two documents that are made of graphs. It fails if an element cannot be written.
    pub fn of_graphs<G: Graphs>(old: &G, new: &G) -> Result<Self, Error> {
        let mut changes = Changes::default();
        old.compare(new, &mut changes)?;
        Ok(changes.into_diff())
    }
}

/// One of a document's graphs.
#[derive(Clone, Copy, Educe)]
#[educe(Debug)]
pub struct GraphPart<'m> {
    /// The name of its section of the diff.
    pub section: &'m str,
    /// Where it is in the document.
    pub path: &'m Path,
    /// What is put before the id that follows an element's kind.
    pub id_prefix: &'static str,
    /// What is put before the id of an edge's end.
    pub end_prefix: &'static str,
    /// What its elements' values mean.
    #[educe(Debug(ignore))]
    pub meaning: &'m dyn Meaning,
}

impl GraphPart<'_> {
    fn ends_text(self, graph: &Graph<'_>, edge: EdgeId) -> String {
        let text =
            |ids: Vec<NodeId>| ids.iter().map(|id| format!("{}{id}", self.end_prefix)).join(", ");
        let [inputs, outputs] = ends(graph, edge).map(text);
        format!("{inputs} -> {outputs}")
    }

    fn item(self, graph: &Graph<'_>, id: Id, element: AnyVariant<'_>) -> Result<Item, Error> {
        let subject = format!("{} {}{id}", element.kind(), self.id_prefix);
        let value = element.value().map_err(|why| Error::custom(format!("{subject}: {why}")))?;
        let mut details = self.meaning.details(&value);
        let edge = EdgeId(id.0);
        let is_edge = graph.edge(edge).is_some();
        if is_edge {
            details.insert(0, self.ends_text(graph, edge));
        }
        let path = self.path.concat(&graph.path_of(id));
        Ok(Item {
            id: Some(id.0.into()),
            kind: Some(element.kind()),
            subject,
            detail: details.join(", "),
            path,
            value: with_entries(value, graph.unknown_keys(id)),
            ends: is_edge.then(|| ends_value(graph, edge)),
        })
    }
}

fn ends(graph: &Graph<'_>, edge: EdgeId) -> [Vec<NodeId>; 2] {
    [graph.inputs(edge).collect(), graph.outputs(edge).collect()]
}

fn ends_value(graph: &Graph<'_>, edge: EdgeId) -> Value {
    let [inputs, outputs] =
        ends(graph, edge).map(|ids| ids.iter().map(|id| id.0).collect::<Value>());
    Value::from_entries([("inputs", inputs), ("outputs", outputs)])
}

/// A mapping, with the keys that were kept beside it.
pub fn with_entries(mut mapping: Value, unknown: Option<&UnknownKeys>) -> Value {
    if let (Value::Mapping(map), Some(unknown)) = (&mut mapping, unknown) {
        map.extend(unknown.iter().map(|(key, value)| (key.clone(), value.clone())));
    }
    mapping
}

impl Changes {
    /// Like [`hypergraphs`](Self::hypergraphs), and adds how the order of the operations changed.
    pub fn programs<E: ControlEdge + NamedVariant + Serialize + 'static>(
        &mut self,
        part: GraphPart<'_>,
        old: &Hypergraph<AnyVariant<'_>, E>,
        new: &Hypergraph<AnyVariant<'_>, E>,
    ) -> Result<(), Error> {
        let earlier = self.count();
        let old_view = old.map(|node| *node, AnyVariant::new);
        let new_view = new.map(|node| *node, AnyVariant::new);
        self.hypergraphs(part, &old_view, &new_view)?;
        if self.count() > earlier && self.order.is_none() {
            self.order = reordering(old, new);
        }
        Ok(())
    }

    /// Adds the elements that were added, removed or changed, and the edges that have other ends.
    pub fn hypergraphs(
        &mut self,
        part: GraphPart<'_>,
        old: &Graph<'_>,
        new: &Graph<'_>,
    ) -> Result<(), Error> {
        let earlier = self.count();
        // An id that goes from a node to an edge is one element removed and another added.
        let sides = [old, new].map(|graph| {
            let nodes = graph.nodes().map(|(id, node)| (false, Id::from(id), *node));
            let edges = graph.edges().map(|(id, edge)| (true, Id::from(id), *edge));
            nodes
                .chain(edges)
                .map(|(is_edge, id, element)| ((is_edge, id), (graph, id, element)))
                .collect()
        });
        let item = |(graph, id, element)| part.item(graph, id, element);
        self.keyed(part.section, part.meaning, sides, item)?;
        for (id, &edge) in new.edges() {
            if let Some(&old_edge) = old.edge(id)
                && ends(old, id) != ends(new, id)
            {
                let field = ChangedField {
                    path: "ends".into(),
                    from: Some(part.ends_text(old, id)),
                    to: Some(part.ends_text(new, id)),
                    steps: Path::new("ends"),
                    old: Some(ends_value(old, id)),
                    new: Some(ends_value(new, id)),
                };
                let before = part.item(old, id.into(), old_edge)?;
                let after = part.item(new, id.into(), edge)?;
                self.record_pair(part.section, Action::Rewired, before, after, vec![field]);
            }
        }
        // Where elements differ, `nextIndex` only says so again.
        if self.count() == earlier && old.form().next_index && new.form().next_index {
            let [before, after] = [old, new].map(|graph| under("nextIndex", graph.next_id()));
            let root = self.root.clone();
            self.root.0.extend(part.path.0.iter().cloned());
            self.values(part.section, part.meaning, &before, &after);
            self.root = root;
        }
        Ok(())
    }
}
