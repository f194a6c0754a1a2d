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

fn ends<N, E>(graph: &Hypergraph<N, E>, edge: EdgeId) -> String {
    let list = |ids: &mut dyn Iterator<Item = NodeId>| {
        ids.map(|id| id.to_string()).collect::<Vec<_>>().join(", ")
    };
    format!("{} -> {}", list(&mut graph.inputs(edge)), list(&mut graph.outputs(edge)))
}

impl Changes {
    pub(crate) fn graphs(&mut self, old: &KernelGraph, new: &KernelGraph) {
        self.elements("control", &old.control, &new.control);
        self.elements("coordinates", &old.coordinates, &new.coordinates);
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
        let [old, new] = [old, new].map(|graph| {
            with_unknown(
                with_unknown(Value::Null, Some(&graph.unknown)),
                Some(&graph.mapper.unknown),
            )
        });
        self.values("document", RocRoller, &old, &new);
    }

    fn elements<N, E>(
        &mut self,
        section: &'static str,
        old: &Hypergraph<N, E>,
        new: &Hypergraph<N, E>,
    ) where
        N: NamedVariant + Serialize + 'static,
        E: NamedVariant + Serialize + 'static,
    {
        let item = |graph: &Hypergraph<N, E>, id: Id| {
            let (node, edge) = (graph.node(NodeId(id.0)), graph.edge(EdgeId(id.0)));
            let value = node.map(value_of).or(edge.map(value_of)).unwrap_or_default();
            let keys = details(&value).into_iter().map(|(key, value)| format!("{key}={value}"));
            let detail = edge
                .map(|_| ends(graph, EdgeId(id.0)))
                .into_iter()
                .chain(keys)
                .collect::<Vec<_>>()
                .join(", ");
            let subject = format!("{} #{id}", graph.kind(id).unwrap_or_default());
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
            let (from, to) = (Some(ends(old, id)), Some(ends(new, id)));
            if from != to {
                self.push(
                    section,
                    Action::Rewired,
                    &item(new, id.into()),
                    vec![Field { path: "ends".into(), from, to }],
                );
            }
        }
    }
}
