//! The page of a graph that is in a file.

use super::Dialect;
use crate::answers::{PageGraph, Policy};
use crate::file::Source;
use crate::rocroller::GraphView;

impl Dialect {
    /// Like [`GraphView::page_graph`], for the graph that [`ask`](Self::ask) lends from `source`.
    /// The findings are those of the whole file, with their lines.
    pub fn page_graph(&self, source: &Source, graph: &GraphView<'_>) -> PageGraph {
        let input = &source.input;
        // A page may be passed on, so it gets the file's name without its folders.
        let name = input.path().file_name().unwrap_or_default().to_string_lossy();
        let limit = input.limits.max_order_nodes;
        PageGraph::new(graph, &name, limit, self.check(source, &Policy::default()))
    }
}
