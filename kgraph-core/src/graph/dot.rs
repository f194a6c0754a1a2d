//! Drawing graphs in Graphviz's DOT language.

use std::fmt::{self, Write};

use foldhash::{HashMap, HashSet};

use super::erased::Named;
use super::hypergraph::Hypergraph;
use super::ids::{EdgeId, Id, NodeId};
use super::scopes::{ControlEdge, Relation, Scope};
use super::visitor::{Dispatch, Step};
use super::walker::Walker;
use crate::NamedVariant;
use crate::text::{abridged, printable};

/// How many characters of a label's line are kept.
const LINE_WIDTH: usize = 120;

/// From how many bytes on a label gets no more lines. Graphviz refuses one of 16 KiB.
const LABEL_SIZE: usize = 8 << 10;

/// The lines under each node that is drawn.
type Shown = HashMap<NodeId, Vec<String>>;

/// A drawing of one or more graphs. `Display` gives the DOT text.
#[derive(Debug, Clone, Default)]
pub struct Dot {
    body: String,
    layers: usize,
    id_mark: Option<char>,
    hides_ids: bool,
}

/// How an edge of a hypergraph is drawn.
#[derive(Debug, Clone, Default)]
pub struct EdgeLook {
    /// The lines of text under its name.
    pub details: Vec<String>,
    /// Whether the arrows to and from it are dashed.
    pub is_dashed: bool,
}

/// One graph of a drawing, to link its elements to those of another.
#[derive(Debug, Clone, Copy)]
pub struct Layer(usize);

impl Layer {
    fn name(self, id: impl Into<Id>) -> String {
        format!("g{}_{}", self.0, id.into())
    }
}

/// A label, cut to what Graphviz takes. It reads backslashes and entities even inside quotes.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let mut label = String::from('"');
    for (index, line) in lines.into_iter().enumerate() {
        if index > 0 {
            label += "\\n";
        }
        if label.len() > LABEL_SIZE {
            label += "...";
            break;
        }
        let kept: String = line.chars().take(LINE_WIDTH).collect();
        label += &printable(&kept).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        if kept.len() < line.len() {
            label += "...";
        }
    }
    label + "\""
}

fn colours(relation: Relation) -> (&'static str, &'static str) {
    match relation {
        Relation::Initialize => ("#2e7d32", "#eef8ee"),
        Relation::Body => ("#1565c0", "#1565c00c"),
        Relation::Else => ("#c62828", "#fdf0f0"),
        Relation::Increment => ("#8e24aa", "#f8f0fa"),
        Relation::Sequence => ("#333333", "white"),
    }
}

impl Dot {
    /// Sets what comes before each id in the graphs that are added from now on, instead of `#`.
    pub fn mark_ids(&mut self, mark: char) {
        self.id_mark = Some(mark);
    }

    /// Leaves out the ids in the graphs that are added from now on, for nodes that name themselves.
    pub fn hide_ids(&mut self) {
        self.hides_ids = true;
    }

    fn title<N: Named, E: Named>(&self, graph: &Hypergraph<N, E>, id: Id) -> String {
        let kind = abridged(&graph.kind(id).unwrap_or_default());
        if self.hides_ids {
            return kind;
        }
        format!("{kind} {}{id}", self.id_mark.unwrap_or('#'))
    }

    fn line(&mut self, line: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.body, "{line}");
    }

    fn open_layer(&mut self, title: &str) -> Layer {
        let layer = Layer(self.layers);
        self.layers += 1;
        self.line(format_args!(
            "subgraph cluster_{} {{ label={}; color=\"#bbbbbb\";",
            layer.0,
            quoted([title])
        ));
        layer
    }

    /// An element under its kind and id. One whose neighbours are not all shown is dashed.
    fn element<N: Named, E: Named>(
        &mut self,
        layer: Layer,
        graph: &Hypergraph<N, E>,
        id: Id,
        details: &[String],
        look: &str,
        is_cut: bool,
    ) {
        let title = self.title(graph, id);
        let label = quoted([&title].into_iter().chain(details).map(String::as_str));
        let style = if is_cut { ", style=\"rounded,filled,dashed\"" } else { "" };
        self.line(format_args!("{} [label={label}, {look}{style}];", layer.name(id)));
    }

    /// Adds a control graph, with its scopes as nested boxes.
    ///
    /// `details` gives the lines under a node's name, or `None` to leave the node out. A containing
    /// edge is left out if a Sequence edge already leads to its output.
    pub fn program<N: Named, E: Named + ControlEdge>(
        &mut self,
        title: &str,
        graph: &Hypergraph<N, E>,
        details: impl Fn(NodeId, &N) -> Option<Vec<String>>,
    ) -> Layer {
        let layer = self.open_layer(title);
        let shown: HashMap<_, _> =
            graph.nodes().filter_map(|(id, node)| Some((id, details(id, node)?))).collect();
        let mut steps = Vec::new();
        let mut visitor = Dispatch::new().otherwise(|step| steps.push(step)).on_fault(|_| Ok(()));
        let _ = Walker::new(graph).walk(&mut visitor);
        drop(visitor);
        let scopes: HashMap<_, _> = steps.iter().map(|step| (step.id, step.scope)).collect();
        let cut = with_hidden_neighbours(graph, &shown);
        let node = |dot: &mut Self, id: NodeId| {
            let contains = graph
                .successors(id, |edge| edge.relation() != Some(Relation::Sequence))
                .next()
                .is_some();
            let look = if contains { "fillcolor=\"#dce9f9\"" } else { "fillcolor=white" };
            dot.element(layer, graph, id.into(), &shown[&id], look, cut.contains(&id));
        };
        self.scopes(layer, graph, &steps, &shown, node);
        for (id, _) in
            graph.nodes().filter(|(id, _)| shown.contains_key(id) && !scopes.contains_key(id))
        {
            node(self, id);
        }
        self.control_edges(layer, graph, &shown, &scopes);
        self.line(format_args!("}}"));
        layer
    }

    fn control_edges<N: Named, E: Named + ControlEdge>(
        &mut self,
        layer: Layer,
        graph: &Hypergraph<N, E>,
        shown: &Shown,
        scopes: &HashMap<NodeId, Scope>,
    ) {
        let followers = followers(graph, shown, scopes);
        for (id, edge) in graph.edges() {
            let inputs: Vec<_> = graph.inputs(id).filter(|it| shown.contains_key(it)).collect();
            let mut outputs: Vec<_> =
                graph.outputs(id).filter(|it| shown.contains_key(it)).collect();
            let look = match edge.relation() {
                Some(Relation::Sequence) => String::new(),
                Some(relation) => {
                    if let [from] = inputs[..] {
                        let scope = Scope::Within(from, relation);
                        outputs
                            .retain(|to| !followers.contains(to) || scopes.get(to) != Some(&scope));
                    }
                    format!("color=\"{}\", style=dashed, arrowhead=empty", colours(relation).0)
                }
                None => format!("style=dotted, label={}", quoted(graph.kind(id).as_deref())),
            };
            if inputs.len() > 1 && outputs.len() > 1 {
                self.junction(layer, id, &inputs, &outputs, &look);
                continue;
            }
            for &from in &inputs {
                for &to in &outputs {
                    self.line(format_args!("{} -> {} [{look}];", layer.name(from), layer.name(to)));
                }
            }
        }
    }

    /// An edge as a point, where an arrow for each pair of ends would be too many.
    fn junction(
        &mut self,
        layer: Layer,
        id: EdgeId,
        inputs: &[NodeId],
        outputs: &[NodeId],
        look: &str,
    ) {
        let point = layer.name(id);
        self.line(format_args!("{point} [shape=point];"));
        for &from in inputs {
            self.line(format_args!("{} -> {point} [{look}];", layer.name(from)));
        }
        for &to in outputs {
            self.line(format_args!("{point} -> {} [{look}];", layer.name(to)));
        }
    }

    /// Draws the shown steps, each within the boxes of its scopes. A scope gets a box if it holds
    /// a shown node itself.
    fn scopes<N: Named, E: Named>(
        &mut self,
        layer: Layer,
        graph: &Hypergraph<N, E>,
        steps: &[Step<'_, N>],
        shown: &Shown,
        node: impl Fn(&mut Self, NodeId),
    ) {
        let boxed: HashSet<_> = steps
            .iter()
            .filter(|step| shown.contains_key(&step.id))
            .map(|step| step.scope)
            .collect();
        let mut open: Vec<(usize, Scope)> = Vec::new();
        for step in steps {
            while open
                .pop_if(|(depth, scope)| *depth >= step.depth && *scope != step.scope)
                .is_some()
            {
                self.line(format_args!("}}"));
            }
            if let Scope::Within(parent, relation) = step.scope
                && boxed.contains(&step.scope)
                && open.last().is_none_or(|(_, scope)| *scope != step.scope)
            {
                let (line, fill) = colours(relation);
                let section = relation.name();
                let label =
                    quoted([&*format!("{section} of {}", self.title(graph, parent.into()))]);
                self.line(format_args!(
                    "subgraph cluster_{}_{section} {{ label={label}; style=\"rounded,filled\"; color=\"{line}\"; \
                     fontcolor=\"{line}\"; fillcolor=\"{fill}\"; fontsize=10; labelloc=b;",
                    layer.name(parent)
                ));
                open.push((step.depth, step.scope));
            }
            if shown.contains_key(&step.id) {
                node(self, step.id);
            }
        }
        for _ in open {
            self.line(format_args!("}}"));
        }
    }

    /// Adds a hypergraph, with a small box for each edge.
    ///
    /// `details` gives the lines under a node's name, or `None` to leave the node out. `edges` says
    /// how an edge looks. An edge is drawn if it joins shown nodes.
    pub fn hypergraph<N: Named, E: Named>(
        &mut self,
        title: &str,
        graph: &Hypergraph<N, E>,
        details: impl Fn(NodeId, &N) -> Option<Vec<String>>,
        edges: impl Fn(EdgeId, &E) -> EdgeLook,
    ) -> Layer {
        let layer = self.open_layer(title);
        let shown: HashMap<_, _> =
            graph.nodes().filter_map(|(id, node)| Some((id, details(id, node)?))).collect();
        let cut = with_hidden_neighbours(graph, &shown);
        for (id, _) in graph.nodes().filter(|(id, _)| shown.contains_key(id)) {
            self.element(
                layer,
                graph,
                id.into(),
                &shown[&id],
                "fillcolor=\"#fff3d6\"",
                cut.contains(&id),
            );
        }
        for (id, edge) in graph.edges() {
            let inputs: Vec<_> = graph.inputs(id).collect();
            let outputs: Vec<_> = graph.outputs(id).collect();
            let is_shown = |side: &[NodeId]| {
                side.is_empty() || side.iter().any(|node| shown.contains_key(node))
            };
            if !is_shown(&inputs) || !is_shown(&outputs) {
                continue;
            }
            let EdgeLook { details, is_dashed } = edges(id, edge);
            let look =
                "style=filled, fillcolor=\"#eeeeee\", color=\"#999999\", fontsize=9, height=0.2";
            self.element(layer, graph, id.into(), &details, look, false);
            for (side, is_input) in [(&inputs, true), (&outputs, false)] {
                for (rank, node) in
                    side.iter().enumerate().filter(|(_, node)| shown.contains_key(node))
                {
                    let node = layer.name(*node);
                    let edge = layer.name(id);
                    let (from, to, head) =
                        if is_input { (node, edge, "none") } else { (edge, node, "normal") };
                    let rank = if side.len() > 1 { rank.to_string() } else { String::new() };
                    let style = if is_dashed { "dashed" } else { "solid" };
                    self.line(format_args!(
                        "{from} -> {to} [label=\"{rank}\", arrowhead={head}, style={style}];"
                    ));
                }
            }
        }
        self.line(format_args!("}}"));
        layer
    }

    /// Joins elements of two layers with a dotted line.
    pub fn link(&mut self, from: (Layer, Id), to: (Layer, Id), label: &str) {
        let (from_layer, from) = from;
        let (to_layer, to) = to;
        self.line(format_args!(
            "{} -> {} [label={}, style=dotted, color=\"#e07b00\", fontcolor=\"#b35f00\"];",
            from_layer.name(from),
            to_layer.name(to),
            quoted([label])
        ));
    }
}

/// The nodes that have a predecessor or a successor which is not shown.
fn with_hidden_neighbours<N, E>(graph: &Hypergraph<N, E>, shown: &Shown) -> HashSet<NodeId> {
    let mut found = HashSet::default();
    for (id, _) in graph.edges() {
        if graph.inputs(id).any(|node| !shown.contains_key(&node)) {
            found.extend(graph.outputs(id));
        }
        if graph.outputs(id).any(|node| !shown.contains_key(&node)) {
            found.extend(graph.inputs(id));
        }
    }
    found
}

/// The nodes that a Sequence edge reaches from a shown node of their own scope.
fn followers<N, E: ControlEdge>(
    graph: &Hypergraph<N, E>,
    shown: &Shown,
    scopes: &HashMap<NodeId, Scope>,
) -> HashSet<NodeId> {
    let mut found = HashSet::default();
    for (id, _) in graph.edges().filter(|(_, edge)| edge.relation() == Some(Relation::Sequence)) {
        let shown_inputs = graph.inputs(id).filter(|node| shown.contains_key(node));
        let from: HashSet<_> = shown_inputs.map(|node| scopes.get(&node)).collect();
        found.extend(graph.outputs(id).filter(|node| from.contains(&scopes.get(node))));
    }
    found
}

impl fmt::Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {{")?;
        writeln!(
            f,
            "graph [fontname=Helvetica, labeljust=l, ranksep=0.35, nodesep=0.25, newrank=true];"
        )?;
        writeln!(
            f,
            "node [fontname=Helvetica, fontsize=11, shape=box, style=\"rounded,filled\", margin=\"0.1,0.05\", height=0.3];"
        )?;
        writeln!(f, "edge [fontname=Helvetica, fontsize=9, arrowsize=0.7, color=\"#333333\"];")?;
        writeln!(f, "{}}}", self.body)
    }
}
