//! Comparing kernel graphs. Passes keep the ids of what they keep, so elements are matched by id.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use kgraph_core::graph::{AnyVariant, EdgeId, Hypergraph, Id, NodeId};
use kgraph_core::value::Error;
use kgraph_core::{Nullable, Path, UnknownKeys, Value, to_value};
use serde::ser::Error as _;

use super::changes::{Changes, Item, under};
use super::stages::reordering;
use super::values::Comparison;
use super::{Action, Area, ChangedField, Diff};
use crate::rocroller::coordinates::WaveTile;
use crate::rocroller::details::details_of;
use crate::rocroller::graph::connection_path;
use crate::rocroller::mapper::Role;
use crate::rocroller::{Expr, GraphView, RoundedFloats};

impl Diff {
    /// Compares two kernel graphs. Elements are matched by id, and connections by operation and role.
    /// It fails if an element cannot be written.
    pub fn of_graphs(old: &GraphView<'_>, new: &GraphView<'_>) -> Result<Self, Error> {
        let mut changes = Changes::default();
        changes.graphs(old, new)?;
        Ok(changes.into_diff())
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
        let [inputs, outputs] = ends(graph, edge).map(|ids| {
            ids.iter().map(|id| format!("{}{id}", self.end_mark)).collect::<Vec<_>>().join(", ")
        });
        format!("{inputs} -> {outputs}")
    }

    fn item(self, graph: &Graph<'_>, id: Id, element: AnyVariant<'_>) -> Result<Item, Error> {
        let subject = format!("{} {}{id}", element.kind(), self.mark);
        let value = element.value().map_err(|why| Error::custom(format!("{subject}: {why}")))?;
        let mut details: Vec<_> =
            details_of(&value).into_iter().map(|(key, value)| format!("{key}={value}")).collect();
        let edge = EdgeId(id.0);
        let is_edge = graph.edge(edge).is_some();
        if is_edge {
            details.insert(0, self.ends_text(graph, edge));
        }
        let mut path = graph.path_of(id);
        path.0.insert(0, self.key.into());
        Ok(Item {
            id: Some(id.0.into()),
            kind: Some(element.kind()),
            subject,
            detail: details.join(", "),
            path,
            value: with_entries(
                &value,
                graph.unknown_keys(id).into_iter().flat_map(UnknownKeys::iter),
            ),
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

/// A mapping with more entries.
fn with_entries<'a>(
    mapping: &'a Value,
    more: impl Iterator<Item = (&'a Value, &'a Value)>,
) -> Value {
    Value::Mapping(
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
    with_entries(&Value::from_entries(parts), graph.unknown.iter())
}

fn rounded_floats(graph: &GraphView<'_>) -> RoundedFloats {
    let mut floats = RoundedFloats::default();
    for element in graph.elements() {
        // A float that is out of reach is compared exactly, which hides no difference.
        let _ = element.each(|expression: &Expr, _| expression.note_rounding(&mut floats));
        if let Some(WaveTile { vgpr: Nullable(Some(register)), .. }) = element.payload() {
            register.note_rounding(&mut floats);
        }
    }
    floats
}

impl Changes {
    pub(super) fn graphs(&mut self, old: &GraphView<'_>, new: &GraphView<'_>) -> Result<(), Error> {
        let rounded = [old, new].map(rounded_floats);
        let how = Comparison::RocRoller(&rounded);
        let [old_control, new_control] =
            [&old.control, &new.control].map(|control| control.map(|node| *node, AnyVariant::new));
        let earlier = self.count();
        self.elements(CONTROL, how, &old_control, &new_control)?;
        if self.count() > earlier && self.order.is_none() {
            self.order = reordering(old, new);
        }
        self.elements(COORDINATES, how, &old.coordinates, &new.coordinates)?;
        self.connections(how, old, new)?;
        self.values(Area::Document, how, &other_keys(old), &other_keys(new));
        Ok(())
    }

    fn elements(
        &mut self,
        part: Part,
        how: Comparison<'_>,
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
        self.keyed(part.area, how, sides, |(graph, id, element)| part.item(graph, id, element))?;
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
                    part.item(old, id.into(), old_edge)?,
                    part.item(new, id.into(), edge)?,
                    vec![field],
                );
            }
        }
        // Where elements differ, `nextIndex` only says so again.
        if self.count() == earlier && old.form().next_index && new.form().next_index {
            self.root.0.push(part.key.into());
            self.values(
                part.area,
                how,
                &under("nextIndex", old.next_id()),
                &under("nextIndex", new.next_id()),
            );
            self.root.0.pop();
        }
        Ok(())
    }

    fn connections(
        &mut self,
        how: Comparison<'_>,
        old: &GraphView<'_>,
        new: &GraphView<'_>,
    ) -> Result<(), Error> {
        // Thousands of connections share a few dozen roles.
        let mut role_texts = HashMap::<&Role, String>::default();
        let mut sides = [Vec::new(), Vec::new()];
        for (side, graph) in sides.iter_mut().zip([old, new]) {
            for (index, connection) in graph.mapper.connections.iter().enumerate() {
                let text = match role_texts.entry(&connection.role) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(to_value(&connection.role)?.to_string()),
                };
                side.push(((connection.control, text.clone()), (graph, index)));
            }
        }
        self.keyed(Area::Connections, how, sides, |(graph, index): (&GraphView<'_>, usize)| {
            let connection = &graph.mapper.connections[index];
            let operation = graph.operation_name(connection.control);
            Ok(Item {
                id: Some(connection.control.0.into()),
                kind: None,
                subject: format!("{operation} {}", connection.role),
                detail: graph.coordinate_name(connection.coordinate),
                path: connection_path(index),
                value: to_value(connection)?,
                ends: None,
            })
        })
    }
}
