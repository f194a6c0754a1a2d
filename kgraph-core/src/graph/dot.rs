//! Drawing graphs in Graphviz's DOT language.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::hypergraph::Hypergraph;
use super::ids::{EdgeId, Id, NodeId};
use super::scopes::{ControlEdge, Relation, Scope};
use super::visitor::{Dispatch, Step};
use super::walker::Walker;
use crate::text::printable;
use crate::{Mapping, NamedVariant};

/// A drawing of one or more graphs. `Display` gives the DOT text.
#[derive(Debug, Clone, Default)]
pub struct Dot {
    body: String,
    layers: usize,
}

/// One graph of a drawing, to link its elements to those of another.
#[derive(Debug, Clone, Copy)]
pub struct Layer(usize);

impl Layer {
    fn name(self, id: impl Into<Id>) -> String {
        format!("g{}_{}", self.0, id.into())
    }
}

/// Graphviz reads backslashes and entities even inside quotes.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escape =
        |line| printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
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
    fn element<N: Mapping + 'static, E: Mapping + 'static>(
        &mut self,
        (layer, graph, id): (Layer, &Hypergraph<N, E>, Id),
        details: &[String],
        (look, cut): (&str, bool),
    ) {
        let title = format!("{} #{id}", graph.kind(id).unwrap_or_default());
        let label = quoted([&title].into_iter().chain(details).map(String::as_str));
        let style = if cut { ", style=\"rounded,filled,dashed\"" } else { "" };
        self.line(format_args!("{} [label={label}, {look}{style}];", layer.name(id)));
    }

    /// Adds a control graph, with its scopes as nested boxes.
    ///
    /// `details` gives the lines under a node's name, or `None` to leave the node out. A containing
    /// edge is left out if a Sequence edge already leads to its output.
    pub fn program<N: Mapping + 'static, E: Mapping + ControlEdge + 'static>(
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
        let node = |dot: &mut Self, id: NodeId| {
            let contains = graph
                .successors(id, |edge| edge.relation() != Some(Relation::Sequence))
                .next()
                .is_some();
            let look = if contains { "fillcolor=\"#dce9f9\"" } else { "fillcolor=white" };
            dot.element((layer, graph, id.into()), &shown[&id], (look, is_cut(graph, id, &shown)));
        };
        self.scopes(layer, graph, &steps, &shown, node);
        for (id, _) in
            graph.nodes().filter(|(id, _)| shown.contains_key(id) && !scopes.contains_key(id))
        {
            node(self, id);
        }
        for (id, edge) in graph.edges() {
            let ends = graph.inputs(id).zip(graph.outputs(id));
            for (from, to) in
                ends.filter(|(from, to)| shown.contains_key(from) && shown.contains_key(to))
            {
                let follows = |edge: &E| edge.relation() == Some(Relation::Sequence);
                let look = match edge.relation() {
                    Some(Relation::Sequence) => String::new(),
                    Some(relation)
                        if scopes.get(&to) == Some(&Scope::Within(from, relation))
                            && graph.predecessors(to, follows).any(|other| {
                                shown.contains_key(&other) && scopes.get(&other) == scopes.get(&to)
                            }) =>
                    {
                        continue;
                    }
                    Some(relation) => {
                        format!("color=\"{}\", style=dashed, arrowhead=empty", colours(relation).0)
                    }
                    None => format!("style=dotted, label={}", quoted(graph.kind(id).as_deref())),
                };
                self.line(format_args!("{} -> {} [{look}];", layer.name(from), layer.name(to)));
            }
        }
        self.line(format_args!("}}"));
        layer
    }

    /// Draws the shown steps, each within the boxes of its scopes. A scope gets a box if it holds
    /// a shown node itself.
    fn scopes<N: Mapping + 'static, E: Mapping + 'static>(
        &mut self,
        layer: Layer,
        graph: &Hypergraph<N, E>,
        steps: &[Step<'_, N>],
        shown: &HashMap<NodeId, Vec<String>>,
        node: impl Fn(&mut Self, NodeId),
    ) {
        let boxed: HashMap<_, _> = steps
            .iter()
            .filter(|step| shown.contains_key(&step.id))
            .map(|step| (step.scope, ()))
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
                && boxed.contains_key(&step.scope)
                && open.last().is_none_or(|last| last.1 != step.scope)
            {
                let ((line, fill), section) = (colours(relation), relation.name());
                let label = quoted([&*format!(
                    "{section} of {} #{parent}",
                    graph.kind(parent).unwrap_or_default()
                )]);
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
        open.iter().for_each(|_| self.line(format_args!("}}")));
    }

    /// Adds a hypergraph, with a small box for each edge.
    ///
    /// `details` gives the lines under a node's name, or `None` to leave the node out. `edges` gives
    /// those of an edge, and whether its lines are dashed. An edge is drawn if it joins shown nodes.
    pub fn hypergraph<N: Mapping + 'static, E: Mapping + 'static>(
        &mut self,
        title: &str,
        graph: &Hypergraph<N, E>,
        details: impl Fn(NodeId, &N) -> Option<Vec<String>>,
        edges: impl Fn(EdgeId, &E) -> (Vec<String>, bool),
    ) -> Layer {
        let layer = self.open_layer(title);
        let shown: HashMap<_, _> =
            graph.nodes().filter_map(|(id, node)| Some((id, details(id, node)?))).collect();
        for (id, _) in graph.nodes().filter(|(id, _)| shown.contains_key(id)) {
            self.element(
                (layer, graph, id.into()),
                &shown[&id],
                ("fillcolor=\"#fff3d6\"", is_cut(graph, id, &shown)),
            );
        }
        for (id, edge) in graph.edges() {
            let (inputs, outputs): (Vec<_>, Vec<_>) =
                (graph.inputs(id).collect(), graph.outputs(id).collect());
            let is_shown = |side: &[NodeId]| {
                side.is_empty() || side.iter().any(|node| shown.contains_key(node))
            };
            if !is_shown(&inputs) || !is_shown(&outputs) {
                continue;
            }
            let (lines, dashed) = edges(id, edge);
            let look =
                "style=filled, fillcolor=\"#eeeeee\", color=\"#999999\", fontsize=9, height=0.2";
            self.element((layer, graph, id.into()), &lines, (look, false));
            for (side, is_input) in [(&inputs, true), (&outputs, false)] {
                for (rank, node) in
                    side.iter().enumerate().filter(|(_, node)| shown.contains_key(node))
                {
                    let (node, edge) = (layer.name(*node), layer.name(id));
                    let (from, to, head) =
                        if is_input { (node, edge, "none") } else { (edge, node, "normal") };
                    let rank = if side.len() > 1 { rank.to_string() } else { String::new() };
                    let style = if dashed { "dashed" } else { "solid" };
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
        self.line(format_args!(
            "{} -> {} [label={}, style=dotted, color=\"#e07b00\", fontcolor=\"#b35f00\"];",
            from.0.name(from.1),
            to.0.name(to.1),
            quoted([label])
        ));
    }
}

fn is_cut<N, E>(
    graph: &Hypergraph<N, E>,
    id: NodeId,
    shown: &HashMap<NodeId, Vec<String>>,
) -> bool {
    graph
        .successors(id, |_| true)
        .chain(graph.predecessors(id, |_| true))
        .any(|other| !shown.contains_key(&other))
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
