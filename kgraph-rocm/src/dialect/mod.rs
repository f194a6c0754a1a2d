//! The types that files are read with, as a value.

mod handler;
mod page;

use std::fmt;

use handler::Handler;
pub use handler::{Conversion, DiffError, Elements, Rewriter};
use kgraph_core::Value;

use crate::answers::{Comparison, FileReport, Policy, Summary, Unanswerable};
use crate::file::{Checks, Error, Input, Kind, Refusal, Source};
use crate::rocroller::command::Behavior;
use crate::rocroller::kernel::Metadata;
use crate::rocroller::{Command, Expr, GraphView, KernelGraph};
use crate::tensile::SolutionLibrary;

/// The types that files are read with. It gives the answers about a file of any kind.
///
/// Only making one is generic. So what is built on it, such as the command line, is compiled once,
/// and not in each crate that adds an operation.
///
/// ```no_run
/// use kgraph_rocm::Dialect;
/// use kgraph_rocm::file::{Limits, Source};
///
/// let source = Source::open("gemm.yaml", None, Limits::default())?;
/// println!("{}", Dialect::builtin().summary(&source)?);
/// # Ok::<(), kgraph_rocm::file::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Dialect {
    graph: Handler,
    command: Handler,
    expression: Handler,
    kernel: Handler,
    lend_graph: fn(&Input, Borrower<'_>) -> Result<(), Error>,
}

/// A view borrows its graph, so it is lent to a function, and not returned.
type Borrower<'b> = &'b mut dyn FnMut(&GraphView<'_>);

impl Dialect {
    /// With these operations, dimensions, coordinate edges and operations of a command.
    // Out of line, the instance that `builtin` makes serves other crates too.
    #[inline(never)]
    pub fn of<O: Elements, D: Elements, E: Elements, C: Elements + Behavior>() -> Self {
        Self {
            graph: Handler::of::<KernelGraph<O, D, E>>(),
            command: Handler::of::<Command<C>>(),
            // A graph has expressions too. Made here, their reader is compiled beside it, and once.
            expression: Handler::of::<Expr>(),
            kernel: Handler::of::<Metadata<KernelGraph<O, D, E>, Command<C>>>(),
            lend_graph: |input, borrower| {
                borrower(&input.load_lossy::<KernelGraph<O, D, E>>()?.view());
                Ok(())
            },
        }
    }

    /// With the built-in types.
    pub fn builtin() -> Self {
        use crate::rocroller::{command, control, coordinates};
        Self::of::<
            control::Operation,
            coordinates::Dimension,
            coordinates::CoordinateEdge,
            command::Operation,
        >()
    }

    fn handler(&self, kind: Kind) -> Handler {
        match kind {
            Kind::Graph => self.graph,
            Kind::Command => self.command,
            Kind::Expression => self.expression,
            Kind::Kernel => self.kernel,
            Kind::Tensile => Handler::of::<SolutionLibrary>(),
            Kind::Logic => Handler::LOGIC,
            Kind::Mapping => Handler::LAZY_MAPPING,
            Kind::Any => Handler::UNTYPED,
        }
    }

    /// All that is wrong with a file.
    pub fn check(&self, source: &Source, policy: &Policy) -> FileReport {
        let checks = Checks { expects_a_kind: source.is_unclaimed, ..policy.checks };
        policy.report(source, (self.handler(source.kind).check)(&source.input, checks))
    }

    /// What a file holds.
    pub fn summary(&self, source: &Source) -> Result<Summary, Error> {
        (self.handler(source.kind).summary)(&source.input)
    }

    /// What differs between two files. An assembly file can be compared with a graph or a command,
    /// and then only that part of it counts.
    pub fn diff(&self, old: &Source, new: &Source) -> Result<Comparison, DiffError> {
        let kind = match (old.kind, new.kind) {
            (part @ (Kind::Graph | Kind::Command), Kind::Kernel) => part,
            (Kind::Kernel, part @ (Kind::Graph | Kind::Command)) => part,
            (one, other) if one == other => one,
            (one, other) => {
                old.check_syntax_if_untyped().map_err(DiffError::in_old)?;
                new.check_syntax_if_untyped().map_err(DiffError::in_new)?;
                return Err(DiffError::in_new(Refusal::DifferentKinds(one, other).into()));
            }
        };
        let mut comparison = (self.handler(kind).diff)(&old.input, &new.input)?;
        if kind == Kind::Kernel
            && let Comparison::Other(diff) = &mut comparison
            && let Some((old, new)) = old.input.code().zip(new.input.code())
        {
            diff.add_code(&old, &new);
        }
        if comparison.diff().equal {
            old.input.refuse_if_lost_more_than(&new.input).map_err(DiffError::in_old)?;
            new.input.refuse_if_lost_more_than(&old.input).map_err(DiffError::in_new)?;
        }
        Ok(comparison)
    }

    /// Loads a file, and gives the function that writes it again. All that can be wrong with the
    /// file shows in loading, so an output need not be opened before that.
    pub fn convert<'s>(
        &self,
        source: &'s Source,
        conversion: Conversion,
    ) -> Result<Rewriter<'s>, Error> {
        if conversion.generation.is_some() && !source.kind.is_of_rocroller() {
            source.input.documents()?;
            return Err(Refusal::NoGeneration { file: source.input.path().into() }.into());
        }
        (self.handler(source.kind).convert)(&source.input, conversion)
    }

    /// The JSON Schema of a kind of file.
    pub fn schema(&self, kind: Kind) -> Value {
        (self.handler(kind).schema)()
    }

    /// Loads the graph of a dump or of an assembly file, and asks it a question. A fault of the
    /// graph comes back with its place in the file.
    pub fn ask<T>(
        &self,
        source: &Source,
        question: impl FnOnce(&GraphView<'_>) -> Result<T, Unanswerable>,
    ) -> Result<T, Error> {
        let mut question = Some(question);
        let mut answer = None;
        self.lend(source, &mut |graph| answer = question.take().map(|question| question(graph)))?;
        match answer {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(Unanswerable::Faulty(finding))) => {
                Err(source.input.diagnose::<KernelGraph>(finding))
            }
            Some(Err(other)) => Err(Refusal::Question(other.to_string()).into()),
            None => Err(no_graph(source)),
        }
    }

    fn lend(&self, source: &Source, borrower: Borrower<'_>) -> Result<(), Error> {
        if !matches!(source.kind, Kind::Graph | Kind::Kernel) {
            source.check_syntax_if_untyped()?;
            return Err(no_graph(source));
        }
        (self.lend_graph)(&source.input, borrower)
    }
}

fn no_graph(source: &Source) -> Error {
    Refusal::NoGraph { file: source.input.path().into(), kind: source.kind }.into()
}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dialect").finish_non_exhaustive()
    }
}
