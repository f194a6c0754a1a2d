//! Drawing a kernel graph.

use std::collections::BTreeSet;

use kgraph_core::graph::{AnyVariant, Dispatch, Dot, EdgeId, Id, Layer, NodeId, Step, Walker};

use super::GraphView;
use super::details::{details_of, shown_value};
use super::mapper::Connection;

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

impl Drawing {
    /// Sets [`part`](Self::part).
    #[must_use]
    pub fn with_part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// Sets [`around`](Self::around).
    #[must_use]
    pub fn with_around(self, element: impl Into<Id>) -> Self {
        Self { around: Some(element.into()), ..self }
    }

    /// Sets [`around_coordinate`](Self::around_coordinate).
    #[must_use]
    pub fn with_around_coordinate(self, coordinate: impl Into<Id>) -> Self {
        Self { around_coordinate: Some(coordinate.into()), ..self }
    }

    /// Sets [`depth`](Self::depth).
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }
}

impl GraphView<'_> {
    /// Draws the graph in Graphviz's DOT language.
    pub fn draw(&self, drawing: Drawing) -> Dot {
        let mut dot = Dot::default();
        if drawing.part == Part::Coordinates {
            self.draw_coordinates(&mut dot, self.shown_coordinates(drawing).as_ref());
            return dot;
        }
        let operations = self.shown_operations(drawing);
        let control = dot.program("Control", &self.control, |id, _| {
            is_shown(operations.as_ref(), id).then(|| self.operation_lines(id))
        });
        if drawing.part == Part::Control {
            return dot;
        }
        let is_linked = |link: &&Connection| {
            let operation = NodeId(link.control.0);
            is_shown(operations.as_ref(), operation)
                && self.control.node(operation).is_some()
                && self.coordinates.contains(link.coordinate)
        };
        let links: Vec<_> = self.mapper.connections.iter().filter(is_linked).collect();
        let shown = operations.as_ref().map(|_| {
            let touched = links.iter().map(|link| link.coordinate);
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

    /// The operation's own text, or else its keys.
    pub(crate) fn operation_lines(&self, id: NodeId) -> Vec<String> {
        let Some(site) = self.site(id) else { return Vec::new() };
        site.own_text().map_or_else(|| lines(site.operation), |text| vec![cut(text)])
    }

    fn draw_coordinates(&self, dot: &mut Dot, shown: Option<&BTreeSet<NodeId>>) -> Layer {
        dot.mark_ids('c');
        let details =
            |id, dimension: &AnyVariant<'_>| is_shown(shown, id).then(|| lines(*dimension));
        let layer = dot.hypergraph("Coordinates", &self.coordinates, details, edge_look);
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
        let show = |step: Step<'_, _>| {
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

fn lines(element: AnyVariant<'_>) -> Vec<String> {
    let details = details_of(&shown_value(element));
    details.into_iter().map(|(key, value)| cut(format!("{key}: {value}"))).collect()
}

fn cut(line: String) -> String {
    match line.char_indices().nth(LINE_WIDTH) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

fn is_shown(shown: Option<&BTreeSet<NodeId>>, id: NodeId) -> bool {
    shown.is_none_or(|shown| shown.contains(&id))
}

/// Data flow is dashed, and transforms are solid.
fn edge_look(_: EdgeId, edge: &AnyVariant<'_>) -> (Vec<String>, bool) {
    (lines(*edge), edge.name() == "DataFlow")
}
