//! A kernel graph in a file.

use kgraph_core::graph::{OrderTable, Orderings, check_listing};
use kgraph_core::text::nearest;
use kgraph_core::{Finding, NamedVariant, Path, ReadMapping, Severity, Value, ValueExt};
use kgraph_file::diff::{Changes, Graphs};
use kgraph_file::rules::{CONTROL_EDGE, CYCLE, INVALID_VALUE, MAX_ORDER_NODES, SCOPE};
use kgraph_file::{Diagnostic, Document, Error, Input, Quirks, Sign, Summary, damage};

use super::document::KernelGraph;
use super::summary::GraphSummary;
use super::view::GraphView;
use crate::dump::embedded::{GRAPH, load_graph};
use crate::dump::kind::{Checking, Dump, Elements, QUIRKS, summary};
use crate::dump::stored::Stored;
use crate::generation::{Generation, GenerationError};

impl<O, D, E> Document for KernelGraph<O, D, E>
where
    O: NamedVariant + for<'de> ReadMapping<'de> + 'static,
    D: NamedVariant + for<'de> ReadMapping<'de> + 'static,
    E: NamedVariant + for<'de> ReadMapping<'de> + 'static,
{
    const QUIRKS: Quirks = QUIRKS;

    fn load(input: &Input) -> Result<Self, Error> {
        // A faulty incidence shows only once its graph has been read, and so has no position.
        load_graph(input).map_err(|error| {
            if !error.is(&INVALID_VALUE) {
                return error;
            }
            let faults = Self::untyped(input).map(|stored| listing_faults(&stored));
            let first = faults.unwrap_or_default().into_iter().next();
            first.map_or(error, |fault| input.error_in::<Self>(fault))
        })
    }

    fn untyped(input: &Input) -> Result<Value, Error> {
        GRAPH.untyped(input)
    }

    fn locate(input: &Input, findings: Vec<Finding>) -> Vec<Diagnostic> {
        GRAPH.locate(input, findings)
    }
}

impl<O: Elements, D: Elements, E: Elements> Dump for KernelGraph<O, D, E> {
    const NAME: &str = "graph";
    const SIGNS: &[Sign] = GRAPH.signs;

    fn damage(document: &Value) -> Option<Finding> {
        let keys = ["control", "coordinates", "mapper"];
        damage::by_keys(document, "a kernel graph", &keys, may_be_of_a_graph)
    }

    fn root(file: &Value) -> Option<Path> {
        GRAPH.root(file)
    }

    fn id_faults(stored: &Value) -> Vec<Finding> {
        listing_faults(stored)
    }

    fn faults(&self, stored: &Stored<'_>, checking: Checking) -> Vec<Finding> {
        faults(&self.unwritten_view(), stored, checking)
    }

    fn summary(&self) -> Result<Summary, Error> {
        summary(Self::NAME, &GraphSummary::new(&self.view()))
    }

    fn compare(self, new: Self, changes: &mut Changes) -> Result<(), kgraph_core::Error> {
        self.view().compare(&new.view(), changes)
    }

    fn write_for(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }

    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        vec![&mut self.control.order_table]
    }
}

/// `control` and `coordinates` are common words, and mean a graph only above its `elements`.
fn may_be_of_a_graph(key: &str, value: &Value) -> bool {
    let inner = value.entries().filter_map(|(key, _)| key.as_str());
    !matches!(key, "control" | "coordinates")
        || value.entries().len() == 0
        || nearest("elements", inner).is_some()
}

/// The faults of the ids and the incidences.
fn listing_faults(stored: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (key, prefix) in [("control", "#"), ("coordinates", "c")] {
        let own = check_listing(&stored[key], prefix);
        findings.extend(Finding::all_under(own, &Path::new(key)));
    }
    findings
}

fn faults(graph: &GraphView<'_>, stored: &Stored<'_>, checking: Checking) -> Vec<Finding> {
    let Checking { lowered, max_order_nodes: limit } = checking;
    let mut findings = graph.check();
    findings.extend(graph.missing_keys(stored.value));
    // rocRoller leaves the table empty when it cannot order a graph, which has been reported.
    let forbids_order =
        |finding: &Finding| [&CYCLE, &SCOPE, &CONTROL_EDGE].iter().any(|rule| finding.is(rule));
    let table = if findings.iter().any(forbids_order) { None } else { stored.order_table() };
    let nodes = graph.control.nodes().count();
    if (table.is_some() || lowered) && nodes > limit {
        let message = format!(
            "the orderings are not checked: {nodes} nodes are past the limit of {limit}; raise `max_order_nodes`"
        );
        // It weighs as much as the worst finding that it may hide.
        let severity = if table.is_some() { Severity::Error } else { Severity::Warning };
        findings.push(MAX_ORDER_NODES.at(Path::new("control"), message).with_severity(severity));
    } else if let Some(table) = table
        && let Ok(orderings) = Orderings::new(&graph.control)
    {
        findings.extend(Finding::all_under(orderings.check_table(&table), &Path::new("control")));
    }
    if lowered {
        findings.extend(graph.check_lowered(limit));
    }
    findings
}
