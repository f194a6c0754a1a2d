//! The findings and races of a page.

use std::mem::take;

use foldhash::HashMap;
use kgraph_core::graph::{Id, NodeId};
use kgraph_core::{Mapping, Path};
use kgraph_file::{Diagnostic, PlacedFinding, Source};

use crate::dataflow::races::{Flaw, Problem};
use crate::dump::embedded::GRAPH;
use crate::graph::mapper::connection_path;
use crate::graph::{GraphView, PrintedId};

/// A finding, as a page shows it.
#[derive(Debug, Mapping)]
#[kgraph(write_only)]
pub(super) struct PageFinding {
    /// What is wrong, and where.
    #[kgraph(flatten)]
    finding: PlacedFinding,
    /// The element that it is about, such as `#41` or `c14`.
    element: Option<String>,
    /// The path and the element of each other finding that it represents, if the check kept those.
    others: Vec<(String, Option<String>)>,
}

/// A [`Problem`], with its sentences.
#[derive(Debug, Mapping)]
#[kgraph(write_only)]
pub(super) struct PageRace {
    /// The races.
    #[kgraph(flatten)]
    problem: Problem,
    /// What can go wrong between the closest two operations, in one sentence.
    headline: String,
    /// What would separate them, in one sentence.
    remedy: String,
    /// Why each of the problem's barriers does not help.
    reasons: Vec<PageBarrier>,
}

/// A barrier that does not separate the two operations of a race.
#[derive(Debug, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
struct PageBarrier {
    /// The barrier.
    id: NodeId,
    /// Whether it comes after the first operation and before the second.
    is_between: bool,
    /// Why it does not separate them.
    reason: String,
}

impl PageRace {
    pub(super) fn new(problem: Problem) -> Self {
        let mut reasons = Vec::new();
        for barrier in &problem.barriers {
            reasons.push(PageBarrier {
                id: barrier.id,
                is_between: matches!(barrier.flaw, Flaw::MayBeSkipped | Flaw::NotConnected),
                reason: problem.reason(barrier.flaw),
            });
        }
        Self { headline: problem.headline(), remedy: problem.remedy(), problem, reasons }
    }
}

/// The findings of a graph's file, or of the graph alone, each with its element.
pub(super) fn findings(
    graph: &GraphView<'_>,
    source: &Source,
    mut diagnostics: Vec<Diagnostic>,
) -> Vec<PageFinding> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let elements = elements_by_path(graph);
    let element_at = |path: &Path| {
        let steps = GRAPH.steps_within(path);
        // An element's path is like `control.elements[3]`, and a finding may be further in.
        let start = Path(steps.iter().take(3).cloned().collect());
        elements.get(&start).map(PrintedId::to_string)
    };
    let others: Vec<_> =
        diagnostics.iter_mut().map(|diagnostic| take(&mut diagnostic.finding.others)).collect();
    let mut findings = Vec::new();
    for (finding, others) in source.report(diagnostics).findings.into_iter().zip(others) {
        findings.push(PageFinding {
            element: element_at(&finding.steps),
            others: others.iter().map(|path| (path.to_full_string(), element_at(path))).collect(),
            finding,
        });
    }
    findings
}

/// The elements by their paths in the file. A connection represents its operation.
fn elements_by_path(graph: &GraphView<'_>) -> HashMap<Path, PrintedId> {
    let mut elements = HashMap::default();
    let operations = graph.control.nodes().map(|(id, _)| Id::from(id));
    for id in operations.chain(graph.control.edges().map(|(id, _)| id.into())) {
        elements.insert(graph.operation_path(id), PrintedId::Operation(id));
    }
    for (id, _) in graph.all_coordinates() {
        elements.insert(graph.coordinate_path(id), PrintedId::Coordinate(id));
    }
    for (index, connection) in graph.mapper.connections.iter().enumerate() {
        elements.insert(connection_path(index), PrintedId::Operation(connection.control));
    }
    elements
}
