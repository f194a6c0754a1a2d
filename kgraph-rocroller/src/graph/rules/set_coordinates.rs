//! The SetCoordinates directly above a leaf must be constant, and must not repeat one another.

use foldhash::HashMap;
use itertools::Itertools;
use kgraph_core::Finding;
use kgraph_core::graph::NodeId;
use kgraph_core::text::abridged;

use super::entries::SET_COORDINATE;
use crate::expression::formula::Failure;
use crate::graph::control::{Edge, SetCoordinate};
use crate::graph::view::GraphView;

/// The chains of SetCoordinates above the leaves. Chains from different leaves join, so they are
/// gathered into a forest and walked once.
#[derive(Default)]
struct Forest {
    /// What each sets, or why that is no constant.
    values: HashMap<NodeId, Result<u32, Failure>>,
    children: HashMap<NodeId, Vec<NodeId>>,
    tops: Vec<NodeId>,
}

enum Visit {
    Enter(NodeId),
    Leave(NodeId),
}

pub(super) fn check(graph: &GraphView<'_>) -> Vec<Finding> {
    let Forest { values, mut children, tops } = gather(graph);
    let setting_of = |node: NodeId| {
        let connection = graph.site(node)?.connections().last()?;
        Some((connection.coordinate, *values[&node].as_ref().ok()?))
    };
    let mut findings = Vec::new();
    let mut report =
        |node, message| findings.push(SET_COORDINATE.at(graph.operation_path(node), message));
    // Each coordinate and value that is set around the node being visited, and what sets it.
    let mut in_force = HashMap::default();
    let mut stack: Vec<_> = tops.into_iter().rev().map(Visit::Enter).collect();
    while let Some(visit) = stack.pop() {
        let node = match visit {
            Visit::Enter(node) => node,
            Visit::Leave(node) => {
                in_force.remove(&setting_of(node));
                continue;
            }
        };
        let setting = setting_of(node);
        match (setting, in_force.get(&setting)) {
            _ if let Err(why) = &values[&node] => {
                let why = abridged(why);
                report(
                    node,
                    format!("SetCoordinate #{node} does not set a constant integer: {why}"),
                );
            }
            (Some((coordinate, value)), Some(outer)) => report(
                node,
                format!(
                    "SetCoordinate #{node} sets c{coordinate} to {value}, as #{outer} around it has"
                ),
            ),
            (Some(_), None) => {
                in_force.insert(setting, node);
                stack.push(Visit::Leave(node));
            }
            (None, _) => {}
        }
        stack.extend(children.remove(&node).into_iter().flatten().map(Visit::Enter));
    }
    findings
}

fn gather(graph: &GraphView<'_>) -> Forest {
    let mut forest = Forest::default();
    for leaf in graph.control.leaves() {
        let mut next = setter_of(graph, leaf);
        while let Some((node, setter)) = next
            && !forest.values.contains_key(&node)
        {
            forest.values.insert(node, setter.value.constant().map(|value| value as u32));
            next = setter_of(graph, node);
            match next {
                Some((parent, _)) => forest.children.entry(parent).or_default().push(node),
                None => forest.tops.push(node),
            }
        }
    }
    forest
}

/// The node's one Body parent, if that is a SetCoordinate.
fn setter_of<'g>(graph: &GraphView<'g>, node: NodeId) -> Option<(NodeId, &'g SetCoordinate)> {
    let parent = graph.control.predecessors(node, |edge| *edge == Edge::Body).exactly_one().ok()?;
    Some((parent, graph.control.node(parent)?.payload()?))
}
