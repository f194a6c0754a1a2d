//! A page in which a kernel can be explored. Its script, in the crate's folder `page`, only shows
//! these values; `page/src/data.d.ts` has their types.

mod elements;
mod html;
mod operations;
mod problems;

use kgraph_core::Mapping;
use kgraph_file::diff::Diff;
use kgraph_file::{Diagnostic, Source};

use self::elements::PageElement;
use self::operations::PageOperation;
use self::problems::{PageFinding, PageRace};
use crate::dataflow::Use;
use crate::dataflow::nesting::Nesting;
use crate::dataflow::uses::find_uses;
use crate::graph::GraphView;
use crate::graph::gaps::{Concern, Gaps};
use crate::listing::{ListingOptions, Run};

/// All that a page shows. Its text form is one HTML file, which needs no server and no network.
///
/// ```no_run
/// use kgraph_rocroller::{Dialect, Options};
///
/// let dialect = Dialect::builtin();
/// let source = kgraph_file::Reader::new(dialect.kinds(Options::default())).open("gemm.yaml")?;
/// std::fs::write("gemm.html", dialect.page(&source)?.to_string())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Mapping)]
#[kgraph(write_only)]
pub struct Page {
    /// The graph or, of two, the later one.
    graph: PageGraph,
    /// The earlier of two graphs.
    before: Option<PageGraph>,
    /// What differs between the two, without the whole values of what was changed.
    diff: Option<Diff>,
}

/// The answers about one graph of a [`Page`].
#[derive(Debug, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
pub(crate) struct PageGraph {
    /// What the page calls it, such as its file's name.
    name: String,
    /// The operations in program order, and then those that a fault keeps from being walked.
    operations: Vec<PageOperation>,
    /// How many of the operations are in program order.
    walked: usize,
    /// The runs of like operations.
    runs: Vec<Run>,
    /// The edges between operations.
    control_edges: Vec<PageElement>,
    /// The dimensions, and then the edges between them.
    coordinates: Vec<PageElement>,
    /// Who reads and writes each coordinate, in program order. Absent if the graph cannot be walked.
    accesses: Option<Vec<Use>>,
    /// What is wrong with it.
    findings: Vec<PageFinding>,
    /// The races, grouped by buffer and cause. Absent if none was found and none ruled out.
    races: Option<Vec<PageRace>>,
    /// The answers that are absent and why, in a sentence each.
    gaps: Vec<String>,
    /// The elements of which it is not known what they access, so that an answer may be incomplete.
    unclear: Vec<PageFinding>,
}

impl Page {
    pub(crate) fn new(graph: PageGraph) -> Self {
        Self { graph, before: None, diff: None }
    }

    /// The page of what a pass did, given [`Diff::of_graphs`] of the two.
    pub(crate) fn from_pass(before: PageGraph, after: PageGraph, mut diff: Diff) -> Self {
        // The page has both graphs, so these would only make it larger.
        for change in &mut diff.changes {
            change.old = None;
            change.new = None;
        }
        Self { graph: after, before: Some(before), diff: Some(diff) }
    }
}

impl PageGraph {
    /// The findings are those of the whole file, with their lines.
    pub(crate) fn new(source: &Source, graph: &GraphView<'_>) -> Self {
        let input = source.input();
        let listing = graph.list(&graph.control.walk_despite_faults(), &ListingOptions::default());
        let nesting = Nesting::new(graph).ok();
        let all_gaps = graph.gaps(Concern::AllAccesses);
        let uses = nesting.as_ref().map(|nesting| find_uses(nesting, None));
        let mut races = None;
        let mut gaps = Vec::new();
        if let Some(nesting) = &nesting {
            // These are among all gaps, so most graphs need no second search.
            let lds_gaps = if all_gaps.is_empty() {
                Gaps::default()
            } else {
                graph.gaps(Concern::LdsAccesses)
            };
            match graph.find_races(nesting, lds_gaps, input.limits().max_order_nodes) {
                Ok(found) => races = Some(found.problems.into_iter().map(PageRace::new).collect()),
                Err(why) => gaps.push(format!("races cannot be ruled out: {why}")),
            }
        } else {
            gaps.push("accesses, addresses and races need a graph that can be walked".into());
        }
        Self {
            // A page may be passed on, so it gets the file's name without its folders.
            name: input.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            walked: listing.operations.len(),
            runs: listing.runs(),
            operations: operations::operations(graph, listing, uses.as_deref()),
            control_edges: elements::control_edges(graph),
            coordinates: elements::coordinates(graph),
            accesses: uses.filter(|uses| !uses.is_empty() || all_gaps.is_empty()),
            findings: problems::findings(graph, source, source.check()),
            races,
            gaps,
            unclear: problems::findings(
                graph,
                source,
                all_gaps.findings.into_iter().map(Diagnostic::from).collect(),
            ),
        }
    }
}
