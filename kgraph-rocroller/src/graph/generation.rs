//! A graph's generation: telling it, choosing it, and what its reader needs.

use foldhash::{HashMap, HashSet};
use kgraph_core::description::{Payload, Role, Shape};
use kgraph_core::graph::{AnyVariant, Form, Hypergraph, ListFlag};
use kgraph_core::{
    Describe, Finding, Mapping, NamedVariant, Path, Tally, Value, ValueExt, to_value,
};

use super::control::{LoadTiled, Operation};
use super::coordinates::{Adhoc, Dimension, LDS, PiecewiseAffineJoin};
use super::document::KernelGraph;
use super::mapper::connection_path;
use super::view::GraphView;
use crate::generation::names::{Kinds, Names};
use crate::generation::{Generation, GenerationError, both_need, names};
use crate::macros::Builtin;

/// The flags that operations have in 2025 alone.
const CONTROL_FLAGS: &[ListFlag] = &[
    ListFlag { tag: "Node.LoadTiled", key: "isTransposedTile" },
    ListFlag { tag: "Node.LoadTiled", key: "isDirect2LDS" },
];

/// The flags that dimensions have in 2025 alone.
const COORDINATE_FLAGS: &[ListFlag] = &[ListFlag { tag: "Node.LDS", key: "isDirect2LDS" }];

impl<O: Mapping, D: Mapping, E: Mapping> KernelGraph<O, D, E> {
    /// Which rocRoller the graph is written for. The shape of `incidence` tells.
    pub fn generation(&self) -> Generation {
        generation_of(self.control.form())
    }

    /// Has what is added from here on written with the flags of the graph's generation.
    pub(super) fn name_flags(&mut self) {
        self.control.set_list_flags(CONTROL_FLAGS);
        self.coordinates.set_list_flags(COORDINATE_FLAGS);
    }
}

impl<O: NamedVariant + 'static, D: NamedVariant + 'static, E: NamedVariant + 'static>
    KernelGraph<O, D, E>
{
    /// Has the graph, with all that it holds or is given later, written for this rocRoller.
    ///
    /// It fails if the graph has a kind, a name or a set flag that only the other one has.
    pub fn set_generation(&mut self, generation: Generation) -> Result<(), GenerationError> {
        GenerationError::unless_empty(self.unwritten_view().names().obstacles(generation))?;
        let mut form = Form::default();
        form.next_index = generation == Generation::Of2025;
        form.incidence_list = generation == Generation::Of2025;
        self.control.set_form(form);
        self.coordinates.set_form(form);
        self.name_flags();
        Ok(())
    }
}

fn generation_of(control: Form) -> Generation {
    if control.incidence_list { Generation::Of2025 } else { Generation::Of2026 }
}

impl GraphView<'_> {
    /// As [`KernelGraph::generation`].
    pub fn generation(&self) -> Generation {
        generation_of(self.control.form())
    }

    pub(crate) fn names(&self) -> Names {
        let mut all = Names::default();
        for (id, &operation) in self.control.nodes() {
            let payload = Operation::payload_of(operation.any_payload());
            let names = node_names(operation, names::OPERATIONS, payload);
            all.add(names.read(self.control.is_as_read(id)), || self.operation_path(id));
        }
        for (id, &dimension) in self.coordinates.nodes() {
            let payload = match dimension.payload::<Adhoc>() {
                // Its name is part of its tag, so it cannot be written alone.
                Some(adhoc) => to_value(Dimension::from(adhoc.clone())).ok(),
                None => Dimension::payload_of(dimension.any_payload()),
            };
            let names = node_names(dimension, names::DIMENSIONS, payload);
            all.add(names.read(self.coordinates.is_as_read(id)), || self.coordinate_path(id));
        }
        for (id, edge) in self.coordinates.edges() {
            let payload = edge.payload::<PiecewiseAffineJoin>().and_then(|it| to_value(it).ok());
            let names = Names::from_kind(&edge.kind(), names::COORDINATE_EDGES, payload);
            all.add(names.read(self.coordinates.is_as_read(id)), || self.coordinate_path(id));
        }
        // Thousands of connections share a few dozen roles.
        let mut by_role = HashMap::default();
        for (index, connection) in self.mapper.connections.iter().enumerate() {
            let role = &connection.role;
            let names = by_role.entry(role).or_insert_with(|| {
                Names::from_kind(role.name(), names::ROLES, to_value(role).ok())
            });
            all.add(names.clone().read(connection.was_read), || {
                connection_path(index).join("connection")
            });
        }
        all
    }

    /// Warns of the keys that rocRoller needs and that `stored`, the file's own data, lacks.
    pub(crate) fn missing_keys(&self, stored: &Value) -> Vec<Finding> {
        let mut findings = missing_texts(&stored["control"]);
        let mut missing = missing_in_2025(&self.control, "control");
        missing.extend(missing_in_2025(&self.coordinates, "coordinates"));
        // A list beside names of 2026 is from between the generations, and may have lost them.
        if !missing.is_empty() && !self.names().obstacles(Generation::Of2025).is_empty() {
            missing.retain(|key| key.others_have_it);
        }
        findings.extend(missing.into_iter().map(|key| key.finding));
        Tally::by_message(findings)
    }
}

fn node_names(node: AnyVariant<'_>, family: Kinds, payload: Option<Value>) -> Names {
    let mut names = Names::from_kind(node.name(), family, payload);
    for (key, flag) in flags_of_2025(node) {
        names.flag(key, flag, Generation::Of2025);
    }
    names
}

/// The key of each flag that a node has in 2025 alone, and its value if the file has it.
fn flags_of_2025(node: AnyVariant<'_>) -> Vec<(&'static str, Option<bool>)> {
    if let Some(&LoadTiled { is_transposed_tile, is_direct_to_lds, .. }) = node.payload() {
        return vec![("isTransposedTile", is_transposed_tile), ("isDirect2LDS", is_direct_to_lds)];
    }
    node.payload().map_or(Vec::new(), |lds: &LDS| vec![("isDirect2LDS", lds.is_direct_to_lds)])
}

/// The stored elements with a tag, each after its index.
fn tagged<'a>(graph: &'a Value, tag: &'a str) -> impl Iterator<Item = (usize, &'a Value)> {
    let elements = graph["elements"].items().iter().enumerate();
    elements.filter(move |(_, element)| element["type"].as_str() == Some(tag))
}

/// rocRoller demands the `...Str` keys, which kgraph can do without.
fn missing_texts(control: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    let Shape::Variants { variants, .. } = Operation::describe().shape else { return findings };
    for variant in variants {
        let Payload::Mapping(payload) = variant.payload else { continue };
        let Shape::Struct(fields) = payload().shape else { continue };
        for field in fields.iter().filter(|field| field.role == Role::Computed) {
            for (index, element) in tagged(control, &format!("Node.{}", variant.case.name)) {
                if element.get(field.key).is_none() {
                    let path = Path::new("control").join("elements").join(index);
                    findings.push(both_need(field.key, path));
                }
            }
        }
    }
    findings
}

struct MissingKey {
    finding: Finding,
    /// Whether another element of the same kind has the key.
    others_have_it: bool,
}

/// What one of the two hypergraphs lacks, if its `incidence` is the list of 2025.
fn missing_in_2025<E>(graph: &Hypergraph<AnyVariant<'_>, E>, part: &str) -> Vec<MissingKey> {
    let mut missing = Vec::new();
    if !graph.form().incidence_list {
        return missing;
    }
    if !graph.form().next_index {
        let finding = Generation::Of2025.needs("nextIndex", Path::new(part));
        missing.push(MissingKey { finding, others_have_it: false });
    }
    let mut present = HashSet::default();
    let mut absent = Vec::new();
    for (id, &node) in graph.nodes() {
        for (key, flag) in flags_of_2025(node) {
            if flag.is_some() {
                present.insert(key);
            } else {
                absent.push((id, key));
            }
        }
    }
    for (id, key) in absent {
        let finding = Generation::Of2025.needs(key, graph.path_of(id)).under(&Path::new(part));
        missing.push(MissingKey { finding, others_have_it: present.contains(key) });
    }
    missing
}
