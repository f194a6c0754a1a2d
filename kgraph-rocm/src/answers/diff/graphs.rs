//! Comparing kernel graphs. Passes keep the ids of what they keep, so elements are matched by id.

use foldhash::HashMap;
use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::text::joined;
use kgraph_core::{Path, UnknownKeys, Value};

use super::changes::{Changes, Item, under, value_of};
use super::stages::reordering;
use super::values::Comparison::RocRoller;
use super::{Action, Area, ChangedField, Diff};
use crate::rocroller::GraphView;
use crate::rocroller::details::details_of;
use crate::rocroller::graph::connection_path;

impl Diff {
    /// Compares two kernel graphs. Elements are matched by id, and connections by operation and role.
    pub fn of_graphs(old: &GraphView<'_>, new: &GraphView<'_>) -> Self {
        let mut changes = Changes::default();
        changes.graphs(old, new);
        changes.into_diff()
    }
}

type Graph<'g> = Hypergraph<AnyVariant<'g>, AnyVariant<'g>>;

/// One of a kernel's two graphs.
#[derive(Clone, Copy)]
struct Part {
    area: Area,
    key: &'static str,
    /// What stands before the id after an element's kind.
    mark: &'static str,
    /// What stands before the id of an edge's end.
    end_mark: &'static str,
}

const CONTROL: Part = Part { area: Area::Control, key: "control", mark: "#", end_mark: "" };
const COORDINATES: Part =
    Part { area: Area::Coordinates, key: "coordinates", mark: "c", end_mark: "c" };

impl Part {
    fn ends_text(self, graph: &Graph<'_>, edge: EdgeId) -> String {
        let [inputs, outputs] = ends(graph, edge)
            .map(|ids| joined(ids.iter().map(|id| format!("{}{id}", self.end_mark)), ", "));
        format!("{inputs} -> {outputs}")
    }

    fn item(self, graph: &Graph<'_>, id: Id, element: AnyVariant<'_>) -> Item {
        let value = element.value();
        let mut details: Vec<_> =
            details_of(&value).into_iter().map(|(key, value)| format!("{key}={value}")).collect();
        let edge = EdgeId(id.0);
        let is_edge = graph.edge(edge).is_some();
        if is_edge {
            details.insert(0, self.ends_text(graph, edge));
        }
        let mut path = graph.path_of(id);
        path.0.insert(0, self.key.into());
        Item {
            id: Some(id.0.into()),
            kind: Some(element.kind()),
            subject: format!("{} {}{id}", element.kind(), self.mark),
            detail: details.join(", "),
            path,
            value: with_entries(
                &value,
                graph.unknown_keys(id).into_iter().flat_map(UnknownKeys::iter),
            ),
            ends: is_edge.then(|| ends_value(graph, edge)),
        }
    }
}

fn ends(graph: &Graph<'_>, edge: EdgeId) -> [Vec<NodeId>; 2] {
    [graph.inputs(edge).collect(), graph.outputs(edge).collect()]
}

fn ends_value(graph: &Graph<'_>, edge: EdgeId) -> Value {
    let [inputs, outputs] = ends(graph, edge).map(|ids| value_of(&ids));
    Value::Map([("inputs", inputs), ("outputs", outputs)].into_iter().collect())
}

/// A mapping with more entries.
fn with_entries<'a>(
    mapping: &'a Value,
    more: impl Iterator<Item = (&'a Value, &'a Value)>,
) -> Value {
    Value::Map(
        mapping.entries().chain(more).map(|(key, value)| (key.clone(), value.clone())).collect(),
    )
}

/// The keys of a graph that are in no element and no connection.
fn other_keys(graph: &GraphView<'_>) -> Value {
    let of = |unknown: &UnknownKeys| with_entries(&Value::Null, unknown.iter());
    let parts = [
        ("control", of(graph.control.own_unknown_keys())),
        ("coordinates", of(graph.coordinates.own_unknown_keys())),
        ("mapper", of(&graph.mapper.unknown)),
    ];
    with_entries(&Value::Map(parts.into_iter().collect()), graph.unknown.iter())
}

impl Changes {
    pub(super) fn graphs(&mut self, old: &GraphView<'_>, new: &GraphView<'_>) {
        let [old_control, new_control] =
            [&old.control, &new.control].map(|control| control.map(|node| *node, AnyVariant::new));
        let earlier = self.count();
        self.elements(CONTROL, &old_control, &new_control);
        if self.count() > earlier && self.order.is_none() {
            self.order = reordering(old, new);
        }
        self.elements(COORDINATES, &old.coordinates, &new.coordinates);
        self.connections(old, new);
        self.values(Area::Document, RocRoller, &other_keys(old), &other_keys(new));
    }

    fn elements(&mut self, part: Part, old: &Graph<'_>, new: &Graph<'_>) {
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
        self.keyed(part.area, RocRoller, sides, |(graph, id, element)| {
            part.item(graph, id, element)
        });
        for (id, &edge) in new.edges() {
            if let Some(&old_edge) = old.edge(id)
                && ends(old, id) != ends(new, id)
            {
                let field = ChangedField {
                    path: "ends".into(),
                    from: Some(part.ends_text(old, id)),
                    to: Some(part.ends_text(new, id)),
                    steps: Path::of("ends"),
                    old: Some(ends_value(old, id)),
                    new: Some(ends_value(new, id)),
                };
                self.two_sided(
                    part.area,
                    Action::Rewired,
                    part.item(old, id.into(), old_edge),
                    part.item(new, id.into(), edge),
                    vec![field],
                );
            }
        }
        // Where elements differ, `nextIndex` only says so again.
        if self.count() == earlier && old.form().next_index && new.form().next_index {
            self.root.0.push(part.key.into());
            self.values(
                part.area,
                RocRoller,
                &under("nextIndex", old.next_id()),
                &under("nextIndex", new.next_id()),
            );
            self.root.0.pop();
        }
    }

    fn connections(&mut self, old: &GraphView<'_>, new: &GraphView<'_>) {
        // Thousands of connections share a few dozen roles.
        let mut role_texts = HashMap::default();
        let sides = [old, new].map(|graph| {
            let mut side = Vec::new();
            for (place, connection) in graph.mapper.connections.iter().enumerate() {
                let role = &connection.role;
                let text = role_texts.entry(role).or_insert_with(|| value_of(role).to_string());
                side.push(((connection.control, text.clone()), (graph, place)));
            }
            side
        });
        self.keyed(
            Area::Connections,
            RocRoller,
            sides,
            |(graph, place): (&GraphView<'_>, usize)| {
                let connection = &graph.mapper.connections[place];
                Item {
                    id: Some(connection.control.0.into()),
                    kind: None,
                    subject: format!(
                        "{} {}",
                        graph.operation_name(connection.control),
                        connection.role
                    ),
                    detail: graph.coordinate_name(connection.coordinate),
                    path: connection_path(place),
                    value: value_of(connection),
                    ends: None,
                }
            },
        );
    }
}
