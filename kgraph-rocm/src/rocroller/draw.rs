//! Drawing a kernel graph.

use std::collections::BTreeSet;

use kgraph_core::graph::{Dispatch, Dot, Id, Layer, NodeId, Step, Walker};
use kgraph_core::{Mapping, NamedVariant, to_value};
use serde::Serialize;

use super::mapper::Connection;
use super::{KernelGraph, details};

/// Longer lines make boxes so wide that the rest cannot be read.
const LINE_WIDTH: usize = 44;

/// How many edges away from its centre a drawing goes, unless it is told.
const NEAR: usize = 2;

/// Which graphs to draw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    /// The control graph, with its scopes as nested boxes.
    #[default]
    Control,
    /// The coordinate graph.
    Coordinates,
    /// Both, with the mapper's links.
    Both,
}

/// What to draw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// Which graphs.
    pub part: Part,
    /// Only what is near this element. In a drawing of both graphs it is one of the control graph,
    /// and the coordinates are those that the shown operations touch.
    pub around: Option<Id>,
    /// In place of `around`: only the coordinates near this one, and the operations that touch it.
    pub around_coordinate: Option<Id>,
    /// How many edges away to go (by default 2) or, with no centre, how many scopes deep. An
    /// operation that a fault keeps from being walked has no depth, and is left out.
    pub depth: Option<usize>,
}

impl<O, D, E> KernelGraph<O, D, E>
where
    O: NamedVariant + Serialize + 'static,
    D: NamedVariant + Serialize + 'static,
    E: NamedVariant + Serialize + 'static,
{
    /// Draws the graph in Graphviz's DOT language.
    pub fn draw(&self, drawing: Drawing) -> Dot {
        let mut dot = Dot::default();
        if drawing.part == Part::Coordinates {
            self.draw_coordinates(&mut dot, self.shown_coordinates(drawing).as_ref());
            return dot;
        }
        let operations = self.shown_operations(drawing);
        let control = dot.program("Control", &self.control, lines_within(operations.as_ref()));
        if drawing.part == Part::Control {
            return dot;
        }
        let is_linked = |link: &&Connection| {
            let operation = NodeId(link.control.0);
            operations.as_ref().is_none_or(|shown| shown.contains(&operation))
                && self.control.node(operation).is_some()
                && self.coordinates.contains(link.coordinate)
        };
        let links: Vec<_> = self.mapper.connections.iter().filter(is_linked).collect();
        let shown = operations.as_ref().map(|_| {
            let touched: BTreeSet<_> = links.iter().map(|link| link.coordinate).collect();
            let mut shown = self.coordinates.around(touched, 0);
            let distance = drawing.depth.unwrap_or(NEAR);
            shown.extend(self.coordinates.around(drawing.around_coordinate, distance));
            shown
        });
        let coordinates = self.draw_coordinates(&mut dot, shown.as_ref());
        for link in links {
            let role = link.role.to_string();
            dot.link((control, link.control), (coordinates, link.coordinate), &role);
        }
        dot
    }

    fn draw_coordinates(&self, dot: &mut Dot, shown: Option<&BTreeSet<NodeId>>) -> Layer {
        dot.mark_ids('c');
        let layer =
            dot.hypergraph("Coordinates", &self.coordinates, lines_within(shown), edge_look);
        dot.mark_ids('#');
        layer
    }

    /// `None` stands for all of them.
    fn shown_coordinates(&self, drawing: Drawing) -> Option<BTreeSet<NodeId>> {
        if let Some(id) = drawing.around_coordinate.or(drawing.around) {
            return Some(self.coordinates.around([id], drawing.depth.unwrap_or(NEAR)));
        }
        Some(self.coordinates.around(self.coordinates.roots().map(Id::from), drawing.depth?))
    }

    /// `None` stands for all of them.
    fn shown_operations(&self, drawing: Drawing) -> Option<BTreeSet<NodeId>> {
        if let Some(id) = drawing.around_coordinate {
            let links = self.mapper.connections.iter().filter(|link| link.coordinate == id);
            return Some(links.map(|link| NodeId(link.control.0)).collect());
        }
        if let Some(id) = drawing.around {
            return Some(self.control.around([id], drawing.depth.unwrap_or(NEAR)));
        }
        let depth = drawing.depth?;
        let mut shown = BTreeSet::new();
        let show = |step: Step<'_, O>| {
            if step.depth <= depth {
                shown.insert(step.id);
            }
        };
        let mut visitor = Dispatch::new().otherwise(show).on_fault(|_| Ok(()));
        Walker::new(&self.control).walk(&mut visitor).ok();
        drop(visitor);
        Some(shown)
    }
}

fn lines(element: &impl Serialize) -> Vec<String> {
    let line = |(key, value): (String, String)| {
        let line = format!("{key}: {value}");
        line.char_indices()
            .nth(LINE_WIDTH)
            .map_or(line.clone(), |(end, _)| format!("{}...", &line[..end]))
    };
    details(element).into_iter().map(line).collect()
}

fn lines_within<N: Serialize>(
    shown: Option<&BTreeSet<NodeId>>,
) -> impl Fn(NodeId, &N) -> Option<Vec<String>> {
    move |id, node| shown.is_none_or(|shown| shown.contains(&id)).then(|| lines(node))
}

/// Data flow is dashed, and transforms are solid.
fn edge_look<E: Mapping + Serialize>(
    _: kgraph_core::graph::EdgeId,
    edge: &E,
) -> (Vec<String>, bool) {
    let is_data_flow = to_value(edge)
        .is_ok_and(|edge| edge["type"].as_str().is_some_and(|tag| tag.starts_with("DataFlow")));
    (lines(edge), is_data_flow)
}
