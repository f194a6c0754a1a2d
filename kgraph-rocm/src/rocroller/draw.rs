//! Drawing a kernel graph.

use std::collections::BTreeSet;

use kgraph_core::graph::{Dot, Id, NodeId};
use kgraph_core::{Mapping, NamedVariant, to_value};
use serde::Serialize;

use super::{KernelGraph, details};

/// Longer lines make boxes so wide that the rest cannot be read.
const LINE_WIDTH: usize = 44;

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
    /// How many edges away to go (by default 2); with no `around`, how many scopes deep.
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
            let shown =
                drawing.around.map(|id| self.coordinates.around([id], drawing.depth.unwrap_or(2)));
            let shown = shown.or_else(|| {
                Some(
                    self.coordinates.around(self.coordinates.roots().map(Id::from), drawing.depth?),
                )
            });
            dot.hypergraph(
                "Coordinates",
                &self.coordinates,
                lines_within(shown.as_ref()),
                edge_look,
            );
            return dot;
        }
        let shown = self.shown_operations(drawing);
        let control = dot.program("Control", &self.control, lines_within(shown.as_ref()));
        if drawing.part == Part::Both {
            let is_shown =
                |id: Id| shown.as_ref().is_none_or(|shown| shown.contains(&NodeId(id.0)));
            let links = self.mapper.connections.iter().filter(|link| {
                is_shown(link.control)
                    && self.control.node(NodeId(link.control.0)).is_some()
                    && self.coordinates.contains(link.coordinate)
            });
            let touched = shown
                .as_ref()
                .map(|_| self.coordinates.around(links.clone().map(|link| link.coordinate), 0));
            let coordinates = dot.hypergraph(
                "Coordinates",
                &self.coordinates,
                lines_within(touched.as_ref()),
                edge_look,
            );
            for link in links {
                dot.link(
                    (control, link.control),
                    (coordinates, link.coordinate),
                    &link.role.to_string(),
                );
            }
        }
        dot
    }

    /// `None` stands for all of them.
    fn shown_operations(&self, drawing: Drawing) -> Option<BTreeSet<NodeId>> {
        if let Some(id) = drawing.around {
            return Some(self.control.around([id], drawing.depth.unwrap_or(2)));
        }
        let (depth, steps) = (drawing.depth?, self.control.walk().ok()?);
        Some(steps.iter().filter(|step| step.depth <= depth).map(|step| step.id).collect())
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
