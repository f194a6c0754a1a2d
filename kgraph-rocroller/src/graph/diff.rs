//! Comparing kernel graphs: elements by id, and connections by operation and role.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use kgraph_core::{Error, Nullable, Path, UnknownKeys, Value, to_value};
use kgraph_file::diff::{Changes, GraphPart, Graphs, Item, with_entries};

use super::coordinates::WaveTile;
use super::mapper::{Role, connection_path};
use super::view::GraphView;
use crate::expression::Expr;
use crate::expression::meaning::Values;
use crate::literal::RoundedFloats;

impl Graphs for GraphView<'_> {
    fn compare(&self, new: &Self, changes: &mut Changes) -> Result<(), Error> {
        let old = self;
        let meaning =
            &Values { rounded_in_old: rounded_floats(old), rounded_in_new: rounded_floats(new) };
        let control = GraphPart {
            section: "control",
            path: &Path::new("control"),
            id_prefix: "#",
            end_prefix: "",
            meaning,
        };
        changes.programs(control, &old.control, &new.control)?;
        let coordinates = GraphPart {
            section: "coordinates",
            path: &Path::new("coordinates"),
            id_prefix: "c",
            end_prefix: "c",
            meaning,
        };
        changes.hypergraphs(coordinates, &old.coordinates, &new.coordinates)?;
        connections(old, new, meaning, changes)?;
        changes.values("document", meaning, &other_keys(old), &other_keys(new));
        Ok(())
    }
}

fn connections(
    old: &GraphView<'_>,
    new: &GraphView<'_>,
    meaning: &Values,
    changes: &mut Changes,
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
    changes.keyed("connections", meaning, sides, |(graph, index): (&GraphView<'_>, usize)| {
        let connection = &graph.mapper.connections[index];
        let operation = graph.operation_name(connection.control);
        Ok(Item {
            id: Some(connection.control.0.into()),
            subject: format!("{operation} {}", connection.role),
            detail: graph.coordinate_name(connection.coordinate),
            path: connection_path(index),
            value: to_value(connection)?,
            ..Item::default()
        })
    })
}

/// The keys of a graph that are in no element and no connection.
fn other_keys(graph: &GraphView<'_>) -> Value {
    let entry = |key: &str, unknown: &UnknownKeys| {
        (key.into(), with_entries(Value::Mapping(Default::default()), Some(unknown)))
    };
    let parts = [
        entry("control", graph.control.own_unknown_keys()),
        entry("coordinates", graph.coordinates.own_unknown_keys()),
        entry("mapper", &graph.mapper.unknown),
    ];
    with_entries(Value::Mapping(parts.into_iter().collect()), Some(graph.unknown))
}

fn rounded_floats(graph: &GraphView<'_>) -> RoundedFloats {
    let mut floats = RoundedFloats::default();
    for element in graph.elements() {
        // A float that is out of reach is compared exactly, which hides no difference.
        let _ = element.each(|expression: &Expr, _| expression.note_rounding(&mut floats));
        if let Some(WaveTile { vgpr: Nullable(Some(register)), .. }) = element.payload() {
            floats.add(&register.literal_value);
        }
    }
    floats
}
