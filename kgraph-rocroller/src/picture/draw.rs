//! Drawing a kernel graph.

use std::collections::BTreeSet;

use kgraph_core::graph::{AnyVariant, Dot, EdgeLook, Id, Layer, NodeId};

use crate::expression::details::{details_of, shown_value};
use crate::graph::coordinates::is_data_flow;
use crate::graph::mapper::Connection;
use crate::graph::{GraphView, PrintedId, Unanswerable};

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
    /// Only what is near this element. Around `c7` are the coordinates near it and the operations
    /// that touch it. Any other id is of the control graph, unless only coordinates are drawn; with
    /// both graphs, the coordinates are then those that the shown operations touch.
    pub around: Option<PrintedId>,
    /// How many edges away to go (by default 2) or, with no centre, how many scopes deep.
    pub depth: Option<usize>,
}

impl Drawing {
    /// The centre, if it is in the coordinate graph.
    fn central_coordinate(self) -> Option<Id> {
        match self.around? {
            PrintedId::Coordinate(id) => Some(id),
            other if self.part == Part::Coordinates => Some(other.id()),
            _ => None,
        }
    }
}

impl GraphView<'_> {
    /// Draws the graph in Graphviz's DOT language. It fails for a centre that does not exist, and
    /// for a depth in a graph that cannot be walked.
    pub fn draw(&self, drawing: Drawing) -> Result<Dot, Unanswerable> {
        self.verify_centre(drawing)?;
        let mut dot = Dot::default();
        if drawing.part == Part::Coordinates {
            self.draw_coordinates(&mut dot, self.shown_coordinates(drawing).as_ref());
            return Ok(dot);
        }
        let operations = self.shown_operations(drawing)?;
        let control = dot.program("Control", &self.control, |id, _| {
            is_shown(operations.as_ref(), id).then(|| self.operation_lines(id))
        });
        if drawing.part == Part::Control {
            return Ok(dot);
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
            shown.extend(self.coordinates.around(drawing.central_coordinate(), distance));
            shown
        });
        let coordinates = self.draw_coordinates(&mut dot, shown.as_ref());
        for link in links {
            let role = link.role.to_string();
            dot.link((control, link.control), (coordinates, link.coordinate), &role);
        }
        Ok(dot)
    }

    fn verify_centre(&self, drawing: Drawing) -> Result<(), Unanswerable> {
        let Some(centre) = drawing.around else { return Ok(()) };
        let id = centre.id();
        let (graph, exists) = match drawing.central_coordinate() {
            Some(_) => ("coordinate", self.coordinates.contains(id)),
            None => ("control", self.control.contains(id)),
        };
        if exists {
            return Ok(());
        }
        let mark = if let PrintedId::Coordinate(_) = centre { "c" } else { "" };
        Err(Unanswerable::Misdirected(format!("the {graph} graph has no element {mark}{id}")))
    }

    /// The operation's own text, or else its keys.
    pub(crate) fn operation_lines(&self, id: NodeId) -> Vec<String> {
        let Some(site) = self.site(id) else { return Vec::new() };
        site.own_text().map_or_else(|| lines(site.operation), |text| vec![cut(text)])
    }

    fn draw_coordinates(&self, dot: &mut Dot, shown: Option<&BTreeSet<NodeId>>) -> Layer {
        dot.id_mark = Some('c');
        let details =
            |id, dimension: &AnyVariant<'_>| is_shown(shown, id).then(|| lines(*dimension));
        dot.hypergraph("Coordinates", &self.coordinates, details, edge_look)
    }

    /// `None` means all of them.
    fn shown_coordinates(&self, drawing: Drawing) -> Option<BTreeSet<NodeId>> {
        if let Some(id) = drawing.central_coordinate() {
            return Some(self.coordinates.around([id], drawing.depth.unwrap_or(NEAR)));
        }
        Some(self.coordinates.around(self.coordinates.roots().map(Id::from), drawing.depth?))
    }

    /// `None` means all of them.
    fn shown_operations(&self, drawing: Drawing) -> Result<Option<BTreeSet<NodeId>>, Unanswerable> {
        let shown = match (drawing.around, drawing.depth) {
            (Some(PrintedId::Coordinate(id)), _) => {
                let links = self.mapper.connections.iter().filter(|link| link.coordinate == id);
                links.map(|link| NodeId(link.control.0)).collect()
            }
            (Some(centre), depth) => self.control.around([centre.id()], depth.unwrap_or(NEAR)),
            (None, Some(depth)) => {
                let steps = self.control.walk().map_err(|fault| self.unwalkable(&fault))?;
                steps.iter().filter(|step| step.depth <= depth).map(|step| step.id).collect()
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(shown))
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
fn edge_look(edge: &AnyVariant<'_>) -> EdgeLook {
    EdgeLook { details: lines(*edge), is_dashed: is_data_flow(edge) }
}
