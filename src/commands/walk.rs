//! `kgraph walk`.

use std::collections::HashSet;
use std::io::{self, Write};

use kgraph_core::graph::{Dispatch, Fault, Flow, Id, NodeId, Relation, Scope, Step, Walker};
use kgraph_core::text::printable;
use kgraph_core::{Finding, NamedVariant, Path};
use kgraph_rocm::rocroller::control::{Assign, Edge, Operation};
use kgraph_rocm::rocroller::mapper::{Connection, NaryArgument, Role};
use kgraph_rocm::rocroller::{KernelGraph, details};
use serde_json::json;

use crate::args::{Reading, Walk};
use crate::failure::{Failure, Outcome};
use crate::ids::PrintedId;
use crate::output;
use crate::report::{BOLD, DIM};
use crate::source::Source;

/// Deeper lines give their level as a number, which keeps the output linear in the graph's size.
const MOST_LEVELS: usize = 48;

pub(super) fn run(args: &Walk, reading: Reading) -> Outcome {
    let source = Source::open(&args.file, reading)?;
    let graph = source.graph()?;
    let start = args.from.map(|id| operation_id(&graph, id)).transpose()?;
    let (mut steps, mut walker) = (Vec::new(), Walker::new(&graph.control));
    let mut visitor = Dispatch::new().otherwise(|step| {
        steps.push(step);
        if args.depth == Some(step.depth) { Flow::Skip } else { Flow::Continue }
    });
    let walked = match start {
        Some(id) => walker.walk_node(id, &mut visitor),
        None => walker.walk(&mut visitor),
    };
    drop(visitor);
    walked.map_err(|fault| unwalkable(&source, &graph, &fault))?;
    if args.json {
        let step = |step: &Step<'_, Operation>| {
            let (parent, section) = match step.scope {
                Scope::Top => (None, None),
                Scope::Within(parent, relation) => (Some(parent), Some(section(relation))),
            };
            json!({ "id": step.id, "depth": step.depth, "type": step.node.kind(), "parent": parent, "section": section })
        };
        return output::print_json(&steps.iter().map(step).collect());
    }
    output::print(|out| Listing::new(&graph).write(out, &steps, args.depth))
}

pub(super) fn operation_id(graph: &KernelGraph, id: PrintedId) -> Outcome<NodeId> {
    let refusal = match (id, graph.control.kind(id.id())) {
        (PrintedId::Coordinate(_), _) => format!("{id} is a coordinate, not an operation"),
        _ if graph.control.node(NodeId(id.id().0)).is_some() => return Ok(NodeId(id.id().0)),
        (_, Some(edge)) => format!("{id} is a {edge} edge, not an operation"),
        (_, None) => format!("the control graph has no operation {id}"),
    };
    Err(Failure::CouldNotRun(refusal))
}

pub(super) fn unwalkable(source: &Source, graph: &KernelGraph, fault: &Fault) -> Failure {
    let finding = Finding::error("walk", graph.control.path_of(fault.element()), fault.to_string());
    source.fail(source.input.diagnose::<KernelGraph>(finding.under(&Path::of("control"))))
}

fn section(relation: Relation) -> &'static str {
    match relation {
        Relation::Initialize => "initialize",
        Relation::Else => "else",
        Relation::Increment => "increment",
        Relation::Body | Relation::Sequence => "body",
    }
}

struct Listing<'g> {
    graph: &'g KernelGraph,
    /// Sorted by operation.
    connections: Vec<&'g Connection>,
}

impl<'g> Listing<'g> {
    fn new(graph: &'g KernelGraph) -> Self {
        let mut connections: Vec<_> = graph.mapper.connections.iter().collect();
        connections.sort_by_key(|it| it.control);
        Self { graph, connections }
    }

    fn write(
        &self,
        out: &mut dyn Write,
        steps: &[Step<'_, Operation>],
        depth: Option<usize>,
    ) -> io::Result<()> {
        let width = steps.iter().map(|step| step.id.to_string().len()).max().unwrap_or(0);
        let indent = |level: usize| match level {
            ..=MOST_LEVELS => "  ".repeat(level),
            _ => format!("{}({level}) ", "  ".repeat(MOST_LEVELS)),
        };
        // The operations with more than a body, whose sections get labels and a level of their own.
        let is_section =
            |edge: &Edge| matches!(edge, Edge::Initialize | Edge::Else | Edge::ForLoopIncrement);
        let has = |id, kind: &dyn Fn(&Edge) -> bool| {
            self.graph.control.successors(id, kind).next().is_some()
        };
        let labelled: HashSet<_> =
            steps.iter().map(|step| step.id).filter(|&id| has(id, &is_section)).collect();
        // The scope and level of the last operation at each depth.
        let mut open: Vec<(Scope, usize)> = Vec::new();
        for step in steps {
            let is_first = open.get(step.depth).is_none_or(|last| last.0 != step.scope);
            open.truncate(step.depth);
            let mut level = open.last().map_or(0, |parent| parent.1 + 1);
            if let Scope::Within(parent, relation) = step.scope
                && labelled.contains(&parent)
            {
                if is_first {
                    writeln!(
                        out,
                        "{:width$}  {}{DIM}{}:{DIM:#}",
                        "",
                        indent(level),
                        section(relation)
                    )?;
                }
                level += 1;
            }
            open.push((step.scope, level));
            let is_cut = depth == Some(step.depth)
                && has(step.id, &|edge| *edge == Edge::Body || is_section(edge));
            let (kind, (statement, touched)) = (step.node.kind(), self.describe(step));
            write!(
                out,
                "{DIM}{:>width$}{DIM:#}  {}{BOLD}{}{BOLD:#}",
                step.id,
                indent(level),
                printable(&kind)
            )?;
            for part in [&*statement, if is_cut { "{ ... }" } else { "" }]
                .into_iter()
                .filter(|part| !part.is_empty())
            {
                write!(out, " {}", printable(part))?;
            }
            if !touched.is_empty() {
                write!(out, "  {DIM}[{}]{DIM:#}", printable(&touched))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// What an operation does, and the coordinates that it touches.
    fn describe(&self, step: &Step<'_, Operation>) -> (String, String) {
        let id = Id::from(step.id);
        let from = &self.connections[self.connections.partition_point(|it| it.control < id)..];
        let mut connections: Vec<_> = from.iter().take_while(|it| it.control == id).collect();
        connections.sort_by_cached_key(|it| it.role.to_string());
        let target = |wanted: &dyn Fn(&Role) -> bool| {
            connections
                .iter()
                .find(|it| wanted(&it.role))
                .map_or("_".into(), |it| format!("c{}", it.coordinate))
        };
        let named = |name: &str, keyword: &str, condition| {
            format!("{name} {keyword} {condition}").trim_start().to_owned()
        };
        let statement = match step.node {
            Operation::ForLoopOp(it) => named(&it.loop_name, "while", &it.condition),
            Operation::DoWhileOp(it) => named(&it.loop_name, "while", &it.condition),
            Operation::ConditionalOp(it) => named(&it.condition_name, "if", &it.condition),
            Operation::AssertOp(it) => named(&it.assert_name, "that", &it.condition),
            Operation::SetCoordinate(it) => format!("{} = {}", target(&|_| true), it.value),
            Operation::Assign(Assign { expression, reg_type, value_count, .. }) => {
                let count =
                    if *value_count == 1 { String::new() } else { format!(" x{value_count}") };
                let is_result =
                    |role: &Role| *role == Role::NaryArgument { argument: NaryArgument::Dest };
                format!("{} = {expression} ({reg_type}{count})", target(&is_result))
            }
            other => {
                let detail = |(key, value): (String, String)| match (&*key, &*value) {
                    ("varType", _) => value,
                    (_, "true") => key,
                    _ => format!("{key}={value}"),
                };
                details(other).into_iter().map(detail).collect::<Vec<_>>().join(" ")
            }
        };
        let touched = connections.iter().map(|it| {
            let (role, kind) = (
                it.role.to_string(),
                self.graph.coordinates.kind(it.coordinate).unwrap_or("missing".into()),
            );
            if role.contains(&kind) {
                format!("{role} c{}", it.coordinate)
            } else {
                format!("{role}: {kind} c{}", it.coordinate)
            }
        });
        (statement, touched.collect::<Vec<_>>().join(", "))
    }
}
