//! Comparing kernel graphs. Passes keep the ids of what they keep, so elements are matched by id.

use kgraph_core::graph::{EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::{NamedVariant, UnknownKeys, Value};
use kgraph_rocm::rocroller::{KernelGraph, details};
use serde::Serialize;

use super::values::Comparison::RocRoller;
use super::{Action, Changes, Field, Item, value_of};

fn with_unknown(value: Value, unknown: Option<&UnknownKeys>) -> Value {
    let known = value.as_map().into_iter().flat_map(|map| map.iter());
    Value::Map(
        known
            .chain(unknown.into_iter().flat_map(UnknownKeys::iter))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    )
}

/// One of a kernel's two graphs.
#[derive(Clone, Copy)]
struct Part {
    section: &'static str,
    /// What stands before the id after an element's kind.
    mark: &'static str,
    /// What stands before the id of an edge's end.
    end_mark: &'static str,
}

const CONTROL: Part = Part { section: "control", mark: "#", end_mark: "" };
const COORDINATES: Part = Part { section: "coordinates", mark: "c", end_mark: "c" };

impl Part {
    fn ends<N, E>(self, graph: &Hypergraph<N, E>, edge: EdgeId) -> String {
        let list = |ids: &mut dyn Iterator<Item = NodeId>| {
            ids.map(|id| format!("{}{id}", self.end_mark)).collect::<Vec<_>>().join(", ")
        };
        format!("{} -> {}", list(&mut graph.inputs(edge)), list(&mut graph.outputs(edge)))
    }
}

/// The keys of a graph that are in no element and no connection.
fn other_keys(graph: &KernelGraph) -> Value {
    let of = |unknown| with_unknown(Value::Null, Some(unknown));
    let parts = [
        ("control", of(graph.control.own_unknown_keys())),
        ("coordinates", of(graph.coordinates.own_unknown_keys())),
        ("mapper", of(&graph.mapper.unknown)),
    ];
    with_unknown(Value::Map(parts.into_iter().collect()), Some(&graph.unknown))
}

impl Changes {
    pub(crate) fn graphs(&mut self, old: &KernelGraph, new: &KernelGraph) {
        self.elements(CONTROL, &old.control, &new.control);
        self.elements(COORDINATES, &old.coordinates, &new.coordinates);
        let sides = [old, new].map(|graph| {
            let connections = graph.mapper.connections.iter();
            connections
                .map(|it| ((it.control, value_of(&it.role).to_string()), (graph, it)))
                .collect()
        });
        self.keyed("connections", RocRoller, sides, |_, (graph, it)| Item {
            id: Some(it.control.0.into()),
            subject: format!(
                "{} #{} {}",
                graph.control.kind(it.control).unwrap_or_default(),
                it.control,
                it.role
            ),
            detail: format!(
                "{} c{}",
                graph.coordinates.kind(it.coordinate).unwrap_or_default(),
                it.coordinate
            ),
            value: value_of(it),
        });
        self.values("document", RocRoller, &other_keys(old), &other_keys(new));
    }

    fn elements<N, E>(&mut self, part: Part, old: &Hypergraph<N, E>, new: &Hypergraph<N, E>)
    where
        N: NamedVariant + Serialize + 'static,
        E: NamedVariant + Serialize + 'static,
    {
        let section = part.section;
        let earlier = self.count();
        let item = |graph: &Hypergraph<N, E>, id: Id| {
            let (node, edge) = (graph.node(NodeId(id.0)), graph.edge(EdgeId(id.0)));
            let value = node.map(value_of).or(edge.map(value_of)).unwrap_or_default();
            let keys = details(&value).into_iter().map(|(key, value)| format!("{key}={value}"));
            let detail = edge
                .map(|_| part.ends(graph, EdgeId(id.0)))
                .into_iter()
                .chain(keys)
                .collect::<Vec<_>>()
                .join(", ");
            let subject = format!("{} {}{id}", graph.kind(id).unwrap_or_default(), part.mark);
            Item {
                id: Some(id.0.into()),
                subject,
                detail,
                value: with_unknown(value, graph.unknown_keys(id)),
            }
        };
        // An id that goes from a node to an edge is one element removed and another added.
        let sides = [old, new].map(|graph| {
            let nodes = graph.nodes().map(move |(id, _)| ((false, Id::from(id)), graph));
            nodes.chain(graph.edges().map(move |(id, _)| ((true, Id::from(id)), graph))).collect()
        });
        self.keyed(section, RocRoller, sides, |&(_, id), graph| item(graph, id));
        for (id, _) in new.edges().filter(|&(id, _)| old.edge(id).is_some()) {
            let (from, to) = (Some(part.ends(old, id)), Some(part.ends(new, id)));
            if from != to {
                self.push(
                    section,
                    Action::Rewired,
                    &item(new, id.into()),
                    vec![Field { path: "ends".into(), from, to }],
                );
            }
        }
        // Where elements differ, `nextIndex` only says so again.
        if self.count() == earlier && old.form().next_index && new.form().next_index {
            let [old, new] = [old, new]
                .map(|graph| Value::Map([("nextIndex", graph.next_id())].into_iter().collect()));
            self.values(section, RocRoller, &old, &new);
        }
    }
}
