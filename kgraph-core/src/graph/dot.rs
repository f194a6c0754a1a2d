//! Drawing graphs in Graphviz's DOT language.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use educe::Educe;
use foldhash::{HashMap, HashSet};

use super::erased::Named;
use super::hypergraph::Hypergraph;
use super::ids::{Id, NodeId};
use super::scopes::{ControlEdge, Relation, Scope};
use super::visitor::Step;
use crate::NamedVariant;
use crate::text::{abridged, printable};

/// How many characters of a label's line are kept.
const LINE_WIDTH: usize = 120;

/// From how many bytes on a label gets no more lines. Graphviz refuses one of 16 KiB.
const LABEL_SIZE: usize = 8 << 10;

/// What a drawing starts with.
const DEFAULTS: &str = r##"graph [fontname=Helvetica, labeljust=l, ranksep=0.35, nodesep=0.25, newrank=true];
node [fontname=Helvetica, fontsize=11, shape=box, style="rounded,filled", margin="0.1,0.05", height=0.3];
edge [fontname=Helvetica, fontsize=9, arrowsize=0.7, color="#333333"];"##;

/// A drawing of one or more graphs. `Display` gives the DOT text.
#[derive(Debug, Clone, Educe)]
#[educe(Default)]
pub struct Dot {
    body: String,
    layers: usize,
    /// What comes before each id in the graphs that are added from now on: at first `#`. Without a
    /// mark the ids are left out, for nodes that name themselves.
    #[educe(Default = Some('#'))]
    pub id_mark: Option<char>,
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
        let cluster = self.open_cluster(title, graph, details);
        // Writing to a `String` cannot fail.
        let _ = cluster.write_program(&mut self.body);
        cluster.layer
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
        edges: impl Fn(&E) -> EdgeLook,
    ) -> Layer {
        let cluster = self.open_cluster(title, graph, details);
        let _ = cluster.write_hypergraph(&mut self.body, edges);
        cluster.layer
    }

    /// Joins elements of two layers with a dotted line.
    pub fn link(&mut self, from: (Layer, Id), to: (Layer, Id), label: &str) {
        let (from_layer, from) = from;
        let (to_layer, to) = to;
        self.body += &format!(
            "{} -> {} [label={}, style=dotted, color=\"#e07b00\", fontcolor=\"#b35f00\"];\n",
            from_layer.name(from),
            to_layer.name(to),
            quoted([label])
        );
    }

    fn open_cluster<'g, N, E>(
        &mut self,
        title: &str,
        graph: &'g Hypergraph<N, E>,
        details: impl Fn(NodeId, &N) -> Option<Vec<String>>,
    ) -> Cluster<'g, N, E> {
        let index = self.layers;
        self.layers += 1;
        let label = quoted([title]);
        self.body += &format!("subgraph cluster_{index} {{ label={label}; color=\"#bbbbbb\";\n");
        let shown: BTreeMap<_, _> =
            graph.nodes().filter_map(|(id, node)| Some((id, details(id, node)?))).collect();
        let mut cut = HashSet::default();
        for (id, _) in graph.edges() {
            if graph.inputs(id).any(|node| !shown.contains_key(&node)) {
                cut.extend(graph.outputs(id));
            }
            if graph.outputs(id).any(|node| !shown.contains_key(&node)) {
                cut.extend(graph.inputs(id));
            }
        }
        Cluster { graph, layer: Layer(index), id_mark: self.id_mark, shown, cut }
    }
}

impl fmt::Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {{\n{DEFAULTS}\n{}}}", self.body)
    }
}

/// A graph that is being drawn.
struct Cluster<'g, N, E> {
    graph: &'g Hypergraph<N, E>,
    layer: Layer,
    id_mark: Option<char>,
    /// The lines under each node that is drawn.
    shown: BTreeMap<NodeId, Vec<String>>,
    /// The nodes that have a predecessor or a successor which is not shown. They are dashed.
    cut: HashSet<NodeId>,
}

impl<N: Named, E: Named> Cluster<'_, N, E> {
    fn is_shown(&self, node: &NodeId) -> bool {
        self.shown.contains_key(node)
    }

    fn title(&self, id: Id) -> String {
        let kind = abridged(&self.graph.kind(id).unwrap_or_default());
        match self.id_mark {
            Some(mark) => format!("{kind} {mark}{id}"),
            None => kind,
        }
    }

    /// An element under its kind and id.
    fn element(&self, out: &mut String, id: Id, details: &[String], look: &str) -> fmt::Result {
        let label = quoted([&self.title(id)].into_iter().chain(details).map(String::as_str));
        let is_cut = self.cut.contains(&NodeId(id.0));
        let style = if is_cut { ", style=\"rounded,filled,dashed\"" } else { "" };
        writeln!(out, "{} [label={label}, {look}{style}];", self.layer.name(id))
    }

    fn write_hypergraph(&self, out: &mut String, edges: impl Fn(&E) -> EdgeLook) -> fmt::Result {
        for (&id, details) in &self.shown {
            self.element(out, id.into(), details, "fillcolor=\"#fff3d6\"")?;
        }
        for (id, edge) in self.graph.edges() {
            let inputs: Vec<_> = self.graph.inputs(id).collect();
            let outputs: Vec<_> = self.graph.outputs(id).collect();
            let is_shown =
                |side: &[NodeId]| side.is_empty() || side.iter().any(|node| self.is_shown(node));
            if !is_shown(&inputs) || !is_shown(&outputs) {
                continue;
            }
            let EdgeLook { details, is_dashed } = edges(edge);
            let look =
                "style=filled, fillcolor=\"#eeeeee\", color=\"#999999\", fontsize=9, height=0.2";
            self.element(out, id.into(), &details, look)?;
            for (side, is_input) in [(&inputs, true), (&outputs, false)] {
                for (rank, node) in side.iter().enumerate().filter(|(_, it)| self.is_shown(it)) {
                    let node = self.layer.name(*node);
                    let edge = self.layer.name(id);
                    let (from, to, head) =
                        if is_input { (node, edge, "none") } else { (edge, node, "normal") };
                    let rank = if side.len() > 1 { rank.to_string() } else { String::new() };
                    let style = if is_dashed { "dashed" } else { "solid" };
                    let look = format!("label=\"{rank}\", arrowhead={head}, style={style}");
                    writeln!(out, "{from} -> {to} [{look}];")?;
                }
            }
        }
        writeln!(out, "}}")
    }
}

impl<N: Named, E: Named + ControlEdge> Cluster<'_, N, E> {
    fn write_program(&self, out: &mut String) -> fmt::Result {
        let steps = self.graph.walk_despite_faults();
        let scopes: HashMap<_, _> = steps.iter().map(|step| (step.id, step.scope)).collect();
        self.scopes(out, &steps)?;
        for &id in self.shown.keys().filter(|id| !scopes.contains_key(id)) {
            self.operation(out, id)?;
        }
        self.control_edges(out, &scopes)?;
        writeln!(out, "}}")
    }

    fn operation(&self, out: &mut String, id: NodeId) -> fmt::Result {
        let Some(details) = self.shown.get(&id) else { return Ok(()) };
        let is_containing = |edge: &E| edge.relation() != Some(Relation::Sequence);
        let contains = self.graph.successors(id, is_containing).next().is_some();
        let look = if contains { "fillcolor=\"#dce9f9\"" } else { "fillcolor=white" };
        self.element(out, id.into(), details, look)
    }

    /// Draws the shown steps, each within the boxes of its scopes. A scope gets a box if it holds
    /// a shown node itself.
    fn scopes(&self, out: &mut String, steps: &[Step<'_, N>]) -> fmt::Result {
        let boxed: HashSet<_> =
            steps.iter().filter(|step| self.is_shown(&step.id)).map(|step| step.scope).collect();
        let mut open: Vec<&Step<'_, N>> = Vec::new();
        for step in steps {
            while open.pop_if(|it| it.depth >= step.depth && it.scope != step.scope).is_some() {
                writeln!(out, "}}")?;
            }
            if let Scope::Within(parent, relation) = step.scope
                && boxed.contains(&step.scope)
                && open.last().is_none_or(|first| first.scope != step.scope)
            {
                let (line, fill) = colours(relation);
                let section = relation.name();
                let label = quoted([&*format!("{section} of {}", self.title(parent.into()))]);
                writeln!(
                    out,
                    "subgraph cluster_{}_{section} {{ label={label}; style=\"rounded,filled\"; color=\"{line}\"; \
                     fontcolor=\"{line}\"; fillcolor=\"{fill}\"; fontsize=10; labelloc=b;",
                    self.layer.name(parent)
                )?;
                open.push(step);
            }
            self.operation(out, step.id)?;
        }
        out.write_str(&"}\n".repeat(open.len()))
    }

    fn control_edges(&self, out: &mut String, scopes: &HashMap<NodeId, Scope>) -> fmt::Result {
        let Self { graph, layer, .. } = self;
        let followers = self.followers(scopes);
        for (id, edge) in graph.edges() {
            let inputs: Vec<_> = graph.inputs(id).filter(|it| self.is_shown(it)).collect();
            let mut outputs: Vec<_> = graph.outputs(id).filter(|it| self.is_shown(it)).collect();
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
            // An arrow for each pair of ends would be too many, so such an edge is a point.
            if inputs.len() > 1 && outputs.len() > 1 {
                let point = layer.name(id);
                writeln!(out, "{point} [shape=point];")?;
                for from in inputs {
                    writeln!(out, "{} -> {point} [{look}];", layer.name(from))?;
                }
                for to in outputs {
                    writeln!(out, "{point} -> {} [{look}];", layer.name(to))?;
                }
                continue;
            }
            for &from in &inputs {
                for &to in &outputs {
                    writeln!(out, "{} -> {} [{look}];", layer.name(from), layer.name(to))?;
                }
            }
        }
        Ok(())
    }

    /// The nodes that a Sequence edge reaches from a shown node of their own scope.
    fn followers(&self, scopes: &HashMap<NodeId, Scope>) -> HashSet<NodeId> {
        let graph = self.graph;
        let mut found = HashSet::default();
        for (id, _) in graph.edges().filter(|(_, it)| it.relation() == Some(Relation::Sequence)) {
            let shown_inputs = graph.inputs(id).filter(|node| self.is_shown(node));
            let from: HashSet<_> = shown_inputs.map(|node| scopes.get(&node)).collect();
            found.extend(graph.outputs(id).filter(|node| from.contains(&scopes.get(node))));
        }
        found
    }
}
