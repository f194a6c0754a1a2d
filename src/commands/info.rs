//! `kgraph info`. The summary is built as JSON, and the text is that, laid out for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use kgraph_core::graph::Hypergraph;
use kgraph_core::text::printable;
use kgraph_core::{EnumCase, NamedVariant, Value};
use kgraph_rocm::file::Kind;
use kgraph_rocm::rocroller::command::{Behavior, CommandError, Execute, Tag, Use, View};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Command, Expr, KernelGraph};
use kgraph_rocm::tensile::{Hardware, LibraryKind, Logic, Predicate, SolutionLibrary};
use serde_json::{Value as Json, json};

use crate::args::{Info, Reading};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::report::BOLD;
use crate::source::Source;

pub(super) fn run(args: &Info, reading: Reading) -> Outcome {
    let source = Source::open(&args.file, reading)?;
    let refused = |why: CommandError| Failure::CouldNotRun(why.to_string());
    let summary = match source.kind {
        Kind::Graph => graph(&source.view()?),
        Kind::Command => command(&source.view()?).map_err(refused)?,
        Kind::Expression => expression(&source.view()?),
        Kind::Kernel => kernel(&source.view()?).map_err(refused)?,
        Kind::Tensile => tensile(&source.view()?),
        _ => untyped(&source.input.documents().map_err(|error| source.fail(error))?),
    };
    let entries = [("kind".into(), source.kind.name().into())]
        .into_iter()
        .chain(summary.as_object().cloned().unwrap_or_default());
    let summary = Json::Object(entries.collect());
    if args.json {
        output::print_json(&summary)
    } else {
        output::print(|out| lay_out(out, &summary, 0, ""))
    }
}

#[derive(Default)]
struct Counts(BTreeMap<String, usize>);

impl Counts {
    fn add(&mut self, name: &str, count: usize) {
        *self.0.entry(name.into()).or_default() += count;
    }

    fn predicates<P: NamedVariant>(&mut self, predicate: &Predicate<P>) {
        predicate.descendants().for_each(|predicate| self.add(predicate.logic.name(), 1));
    }

    fn hardware_predicates(&mut self, predicate: &Predicate<Hardware>) {
        self.predicates(predicate);
        for predicate in predicate.descendants() {
            if let Logic::Test(Hardware::AMDGPU(gpu)) = &predicate.logic {
                self.predicates(gpu);
            }
        }
    }
}

fn hypergraph<N: NamedVariant + 'static, E: NamedVariant + 'static>(
    graph: &Hypergraph<N, E>,
) -> Json {
    let mut kinds = Counts::default();
    graph
        .nodes()
        .map(|(_, node)| node.kind())
        .chain(graph.edges().map(|(_, edge)| edge.kind()))
        .for_each(|kind| kinds.add(&kind, 1));
    json!({
        "nodes": graph.nodes().count(),
        "edges": graph.edges().count(),
        "incidences": graph.edges().map(|(id, _)| graph.inputs(id).chain(graph.outputs(id)).count()).sum::<usize>(),
        "roots": graph.roots().collect::<Vec<_>>(),
        "leaves": graph.leaves().collect::<Vec<_>>(),
        "kinds": kinds.0,
    })
}

fn graph(graph: &KernelGraph) -> Json {
    json!({
        "control": hypergraph(&graph.control),
        "coordinates": hypergraph(&graph.coordinates),
        "connections": graph.mapper.connections.len(),
    })
}

fn operation(
    operation: &(impl NamedVariant + Behavior + 'static),
    view: &View<'_>,
) -> Result<Json, CommandError> {
    let tags = |usage| operation.tags(usage).into_iter().map(|Tag(tag)| tag).collect::<Vec<_>>();
    Ok(json!({
        "name": operation.name(),
        "tag": operation.tag().map(|Tag(tag)| tag),
        "inputs": tags(Use::Input),
        "outputs": tags(Use::Output),
        "reads": tags(Use::Reads),
        "defines": tags(Use::Defines),
        "toString": operation.text(view)?,
    }))
}

fn command(command: &Command) -> Result<Json, CommandError> {
    let (view, mut operations) = (command.view(None), Vec::new());
    for found in command.operations() {
        let mut json = operation(found, &view)?;
        if let Some(Execute { xops, .. }) = found.payload() {
            json["xops"] =
                xops.iter().map(|step| operation(step, &view)).collect::<Result<_, _>>()?;
        }
        operations.push(json);
    }
    let arguments = command.arguments().iter().map(|it| {
        json!({ "name": it.name, "type": it.variable_type, "offset": it.offset, "size": it.size, "direction": it.direction, "toString": it.to_string() })
    });
    Ok(
        json!({ "operations": operations, "arguments": arguments.collect::<Vec<_>>(), "nextTag": command.next_tag().0 }),
    )
}

fn expression(expression: &Expr) -> Json {
    json!({ "infix": expression.to_string(), "toString": expression.written_text() })
}

fn kernel(metadata: &Metadata) -> Result<Json, CommandError> {
    let Some(kernel) = metadata.kernels.first() else { return Ok(json!({ "kernels": 0 })) };
    Ok(json!({
        "kernels": metadata.kernels.len(),
        "name": kernel.name,
        "sgprs": kernel.sgpr_count,
        "vgprs": kernel.vgpr_count,
        "agprs": kernel.agpr_count,
        "ldsBytes": kernel.group_segment_fixed_size,
        "workgroupSize": kernel.workgroup_size,
        "kernel_graph": kernel.graph.as_ref().and_then(|it| it.0.as_ref()).map(graph),
        "command": kernel.command.as_ref().and_then(|it| it.0.as_ref()).map(command).transpose()?,
    }))
}

fn tensile(document: &SolutionLibrary) -> Json {
    let [mut kinds, mut rows, mut distances, mut predicates] = <[Counts; 4]>::default();
    let mut deepest = 0;
    document.library.walk(|library, _, depth| {
        deepest = depth.max(deepest);
        kinds.add(library.kind.name(), 1);
        library.row_count().into_iter().for_each(|count| rows.add(library.kind.name(), count));
        match &library.kind {
            LibraryKind::Hardware { rows } => {
                rows.iter().for_each(|row| predicates.hardware_predicates(&row.predicate))
            }
            LibraryKind::Problem { rows } => {
                rows.iter().for_each(|row| predicates.predicates(&row.predicate))
            }
            LibraryKind::Matching(matching) => distances.add(matching.distance.name(), 1),
            _ => {}
        }
    });
    for solution in document.solutions() {
        predicates.hardware_predicates(&solution.hardware_predicate);
        predicates.predicates(&solution.problem_predicate);
        solution.task_predicate.iter().for_each(|task| predicates.predicates(task));
    }
    json!({
        "version": document.version,
        "solutions": document.solutions().len(),
        "libraryDepth": deepest,
        "libraryKinds": kinds.0,
        "rows": rows.0,
        "distances": distances.0,
        "predicates": predicates.0,
        "placeholders": document.placeholders(),
    })
}

fn untyped(documents: &[Value]) -> Json {
    let root = documents.first().unwrap_or(&Value::Null);
    let keys =
        root.as_map().map(|map| map.iter().map(|(key, _)| key.to_string()).collect::<Vec<_>>());
    json!({ "documents": documents.len(), "topLevelItems": root.as_list().map(<[Value]>::len), "topLevelKeys": keys })
}

/// How many items of a list of scalars are shown.
const SHOWN_ITEMS: usize = 12;

/// `id_mark` stands before each id.
fn lay_out(out: &mut dyn Write, summary: &Json, indent: usize, id_mark: &str) -> io::Result<()> {
    let text = |json: &Json| {
        printable(&json.as_str().map_or_else(|| json.to_string(), str::to_owned)).into_owned()
    };
    for (key, value) in summary.as_object().into_iter().flatten() {
        let label = format!("{:indent$}{BOLD}{}{BOLD:#}:", "", printable(key));
        match value {
            Json::Null => {}
            Json::Array(items) if items.is_empty() => {}
            Json::Object(entries) if entries.is_empty() => {}
            Json::Object(entries) if entries.values().all(Json::is_number) => {
                let mut counts: Vec<_> = entries.iter().collect();
                counts.sort_by_key(|(_, count)| std::cmp::Reverse(count.as_u64()));
                writeln!(out, "{label}")?;
                counts.iter().try_for_each(|(name, count)| {
                    writeln!(out, "{:indent$}{:>8}  {}", "", text(count), printable(name))
                })?;
            }
            Json::Object(_) => {
                writeln!(out, "{label}")?;
                lay_out(out, value, indent + 2, if key == "coordinates" { "c" } else { "" })?;
            }
            Json::Array(items) if items[0].is_object() => {
                writeln!(out, "{label} {}", items.len())?;
                let lines = items
                    .iter()
                    .flat_map(|item| item["toString"].as_str().unwrap_or_default().lines());
                lines
                    .into_iter()
                    .try_for_each(|line| writeln!(out, "{:indent$}  {}", "", printable(line)))?;
            }
            Json::Array(items) => {
                let marked = |item| format!("{id_mark}{}", text(item));
                let shown: Vec<_> = items.iter().take(SHOWN_ITEMS).map(marked).collect();
                let more = if items.len() > shown.len() {
                    format!(", ... ({} in all)", items.len())
                } else {
                    String::new()
                };
                writeln!(out, "{label} {}{more}", shown.join(", "))?;
            }
            _ => writeln!(out, "{label} {}", text(value))?,
        }
    }
    Ok(())
}
