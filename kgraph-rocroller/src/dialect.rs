//! The types that rocRoller's files are read with, as a value.

use std::sync::Arc;

use kgraph_file::diff::Diff;
use kgraph_file::{Error, FileError, Input, Kind, Refusal, Source};

use crate::command;
use crate::command::{Behavior, Command};
use crate::dump::kind::{Dump, Elements, Options, kind};
use crate::expression::Expr;
use crate::graph::{GraphView, KernelGraph, Unanswerable, control, coordinates};
use crate::kernel::Metadata;
use crate::page::{Page, PageGraph};

/// The types that rocRoller's files are read with.
///
/// Only making one is generic. So what is built on it, such as the command line, is compiled once,
/// and not in each crate that adds an operation.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    kinds: fn(Options) -> Vec<Arc<dyn Kind>>,
    with_view: WithView,
}

/// Loads the graph of a file, and calls a function with its view.
type WithView = fn(&Input, &mut dyn FnMut(&GraphView<'_>)) -> Result<(), Error>;

impl Dialect {
    /// With these operations, dimensions, coordinate edges and operations of a command.
    // Out of line, the instance that `builtin` makes serves other crates too.
    #[inline(never)]
    pub fn new<O: Elements, D: Elements, E: Elements, C: Elements + Behavior>() -> Self {
        Self {
            kinds: |options| {
                vec![
                    kind::<KernelGraph<O, D, E>>(options),
                    kind::<Command<C>>(options),
                    kind::<Expr>(options),
                    kind::<Metadata<KernelGraph<O, D, E>, Command<C>>>(options),
                ]
            },
            with_view: |input, look| {
                look(&input.load_lossy::<KernelGraph<O, D, E>>()?.view());
                Ok(())
            },
        }
    }

    /// With the built-in types.
    pub fn builtin() -> Self {
        Self::new::<
            control::Operation,
            coordinates::Dimension,
            coordinates::CoordinateEdge,
            command::Operation,
        >()
    }

    /// rocRoller's kinds of file: `graph`, `command`, `expression` and `kernel`.
    pub fn kinds(&self, options: Options) -> Vec<Arc<dyn Kind>> {
        (self.kinds)(options)
    }

    /// Whether a file is of one of these kinds.
    pub fn knows(&self, source: &Source) -> bool {
        self.kinds(Options::default()).iter().any(|kind| kind.name() == source.kind().name())
    }

    /// Loads the graph of a dump or of an assembly file, and asks it a question. A fault of the
    /// graph comes back with its position in the file.
    pub fn ask<T>(
        &self,
        source: &Source,
        question: impl FnOnce(&GraphView<'_>) -> Result<T, Unanswerable>,
    ) -> Result<T, FileError> {
        let graph = <KernelGraph as Dump>::NAME;
        let mut question = Some(question);
        let mut answer = None;
        if source.kind().name() == graph || source.kind().parts().contains(&graph) {
            let mut ask = |view: &GraphView<'_>| answer = question.take().map(|it| it(view));
            (self.with_view)(source.input(), &mut ask).map_err(|error| source.blame(error))?;
        }
        match answer {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(Unanswerable::Faulty(finding))) => {
                Err(source.blame(source.input().error_in::<KernelGraph>(finding)))
            }
            Some(Err(other)) => Err(source.blame(Refusal::Question(other.to_string()))),
            None => Err(source.wrong_kind("holds no kernel graph")),
        }
    }

    /// The page of the graph in a file.
    pub fn page(&self, source: &Source) -> Result<Page, FileError> {
        self.ask(source, |graph| Ok(Page::new(PageGraph::new(source, graph))))
    }

    /// The page of what a pass did to the graph in a file.
    pub fn page_of_pass(&self, before: &Source, after: &Source) -> Result<Page, FileError> {
        // A view borrows its graph, so the second is loaded while the first is held.
        let with_old = |old: &GraphView<'_>| {
            let page = self.ask(after, |new| {
                let page = |diff| {
                    Page::from_pass(PageGraph::new(before, old), PageGraph::new(after, new), diff)
                };
                Ok(Diff::of_graphs(old, new).map(page))
            });
            page?.map_err(|error| after.blame(error))
        };
        self.ask(before, |old| Ok(with_old(old)))?
    }
}
