//! The rules that hold for every kernel graph.

use std::collections::{HashMap, HashSet};

use kgraph_core::graph::{Id, NodeId};
use kgraph_core::{Finding, NamedVariant, Path};

use super::control::{
    AssertOp, Assign, ConditionalOp, DoWhileOp, Edge, ForLoopOp, SetCoordinate, UnrollOp,
};
use super::coordinates::{PairSwap, Rotate};
use super::graph::connection_path;
use super::{Expr, KernelGraph};

impl<O: NamedVariant + 'static, D: NamedVariant + 'static, E: NamedVariant + 'static>
    KernelGraph<O, D, E>
{
    /// Every breach of rocRoller's constraints, all that keeps the graph from being walked, and the
    /// names that the reader of its generation throws on.
    pub fn check(&self) -> Vec<Finding> {
        let mut findings = self.control.check();
        findings.extend(self.set_coordinates());
        findings.extend(self.stale_texts());
        let control = Path::of("control");
        let mut findings: Vec<_> =
            findings.into_iter().map(|finding| finding.under(&control)).collect();
        findings.extend(self.row_groups().map(|finding| finding.under(&Path::of("coordinates"))));
        findings.extend(self.dangling_connections());
        findings.extend(self.repeated_roles());
        findings.extend(self.names().warnings(self.generation()));
        findings
    }

    fn dangling_connections(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, connection) in self.mapper.connections.iter().enumerate() {
            let (control, coordinate) = (connection.control, connection.coordinate);
            let ends = [
                ("control", '#', control, self.control.contains(control)),
                ("coordinate", 'c', coordinate, self.coordinates.contains(coordinate)),
            ];
            for (key, prefix, id, _) in ends.into_iter().filter(|&(.., exists)| !exists) {
                let message = format!(
                    "this connection names {key} element {prefix}{id}, which does not exist"
                );
                findings.push(Finding::error(
                    "dangling-mapping",
                    connection_path(index).join(key),
                    message,
                ));
            }
        }
        findings
    }

    /// Each operation gets a set of its own, since one for all would outgrow the cache.
    fn repeated_roles(&self) -> Vec<Finding> {
        let connections = &self.mapper.connections;
        let mut places: Vec<_> = connections.iter().map(|it| it.control).zip(0..).collect();
        places.sort_unstable();
        let mut findings = Vec::new();
        for group in places.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            let mut roles = HashSet::with_capacity(group.len());
            for &(control, place) in group {
                if !roles.insert(&connections[place].role) {
                    let message = format!(
                        "operation #{control} already has a connection in this role; rocRoller keeps the last"
                    );
                    findings.push(Finding::warning(
                        "repeated-mapping",
                        connection_path(place),
                        message,
                    ));
                }
            }
        }
        findings
    }

    fn row_groups(&self) -> impl Iterator<Item = Finding> {
        self.coordinates.edges().filter_map(|(id, edge)| {
            let swap = edge.payload::<PairSwap>().map(|swap| swap.rows_per_group);
            let rows = swap.or(edge.payload::<Rotate>().map(|rotate| rotate.rows_per_group))?;
            let path = self.coordinates.path_of(id).join("rowsPerGroup");
            (!rows.is_power_of_two()).then(|| {
                Finding::error("rows-per-group", path, format!("{rows} is not a power of two"))
            })
        })
    }

    fn stale_texts(&self) -> impl Iterator<Item = Finding> {
        self.control.nodes().filter_map(|(id, operation)| {
            let (key, _) = expression_with_text(operation)
                .filter(|(_, expression)| !expression.stored_text_matches())?;
            let message = "this text is not that of its expression, which is what counts";
            Some(Finding::warning("stale-text", self.control.path_of(id).join(key), message))
        })
    }

    /// The node's one Body parent, if that is a SetCoordinate.
    fn setter_of(&self, node: NodeId) -> Option<(NodeId, &SetCoordinate)> {
        let mut parents = self.control.predecessors(node, |edge| *edge == Edge::Body);
        let parent = parents.next().filter(|_| parents.next().is_none())?;
        Some((parent, self.control.node(parent)?.payload()?))
    }

    /// The SetCoordinates directly above a leaf must be constant, and must not repeat one another.
    fn set_coordinates(&self) -> Vec<Finding> {
        // Climbs from different leaves join, so they are gathered into a forest and walked once.
        let (mut values, mut below, mut tops) =
            (HashMap::new(), HashMap::<_, Vec<_>>::new(), Vec::new());
        for leaf in self.control.leaves() {
            let mut next = self.setter_of(leaf);
            while let Some((node, setter)) = next.filter(|(node, _)| !values.contains_key(node)) {
                values.insert(node, setter.value.constant().map(|value| value as u32));
                next = self.setter_of(node);
                next.map_or(&mut tops, |(parent, _)| below.entry(parent).or_default()).push(node);
            }
        }
        let coordinates: HashMap<Id, Id> = self
            .mapper
            .connections
            .iter()
            .filter(|it| values.contains_key(&NodeId(it.control.0)))
            .map(|it| (it.control, it.coordinate))
            .collect();
        let (mut findings, mut in_force) = (Vec::new(), HashMap::new());
        let mut stack: Vec<_> = tops.into_iter().rev().map(|node| (node, true)).collect();
        while let Some((node, entering)) = stack.pop() {
            let setting = coordinates.get(&node.into()).copied().zip(values[&node]);
            if !entering {
                in_force.remove(&setting);
                continue;
            }
            let mut report = |message| {
                findings.push(Finding::error("set-coordinate", self.control.path_of(node), message))
            };
            match (setting, in_force.get(&setting)) {
                _ if values[&node].is_none() => {
                    report(format!("SetCoordinate #{node} does not set a constant integer"))
                }
                (Some((coordinate, value)), Some(outer)) => {
                    report(format!(
                        "SetCoordinate #{node} sets c{coordinate} to {value}, as #{outer} around it has"
                    ));
                }
                (Some(_), None) => {
                    in_force.insert(setting, node);
                    stack.push((node, false));
                }
                (None, _) => {}
            }
            stack.extend(below.remove(&node).into_iter().flatten().map(|child| (child, true)));
        }
        findings
    }
}

/// The expression that has a `...Str` key, and that key.
fn expression_with_text<O: NamedVariant + 'static>(operation: &O) -> Option<(&'static str, &Expr)> {
    let condition = |condition| ("conditionStr", condition);
    None.or(operation.payload::<Assign>().map(|it| ("expressionStr", &it.expression)))
        .or(operation.payload::<SetCoordinate>().map(|it| ("valueStr", &it.value)))
        .or(operation.payload::<UnrollOp>().map(|it| ("sizeStr", &it.size)))
        .or(operation.payload::<ForLoopOp>().map(|it| condition(&it.condition)))
        .or(operation.payload::<DoWhileOp>().map(|it| condition(&it.condition)))
        .or(operation.payload::<ConditionalOp>().map(|it| condition(&it.condition)))
        .or(operation.payload::<AssertOp>().map(|it| condition(&it.condition)))
}
