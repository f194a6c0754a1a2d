//! The functions for each kind of file. This is all of the tool that is generic.

use std::io::Write;

use kgraph_core::graph::OrderTable;
use kgraph_core::{NamedVariant, ReadMapping, Value, WriteMapping, json_schema, value};
use serde::Serialize;

use crate::answers::{Comparison, Diff, LogicDiff, Summary};
use crate::file::{Checks, Diagnostic, Document, DropTags, Error, Format, Input, Refusal};
use crate::rocroller::command::Behavior;
use crate::rocroller::kernel::Metadata;
use crate::rocroller::{Command, Expr, Generation, GenerationError, KernelGraph};
use crate::tensile::SolutionLibrary;
use crate::tensile::logic::{LazyMapping, LogicFile};

/// An enum of operations, dimensions or edges that can be read and written. Deriving
/// `NamedVariant` is all that it takes.
pub trait Elements:
    NamedVariant + for<'de> ReadMapping<'de> + WriteMapping + Serialize + 'static
{
}

impl<T: NamedVariant + for<'de> ReadMapping<'de> + WriteMapping + Serialize + 'static> Elements
    for T
{
}

/// How a document is to be written again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// The format.
    pub format: Format,
    /// The rocRoller to write for, if not the one that the file is for.
    pub generation: Option<Generation>,
    /// Whether a graph is written with an `orderTable`, if not as it was read.
    pub order_table: Option<bool>,
    /// Which YAML tags may be left out.
    pub drop_tags: DropTags,
}

impl Conversion {
    /// Changes only the format.
    pub fn to(format: Format) -> Self {
        Self { format, generation: None, order_table: None, drop_tags: DropTags::Redundant }
    }
}

/// A failure that concerns one of the two files of a diff, or neither.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct DiffError {
    /// Whether it concerns the new file.
    pub is_in_new: bool,
    /// What went wrong.
    pub error: Error,
}

impl DiffError {
    pub(super) fn in_old(error: Error) -> Self {
        Self { is_in_new: false, error }
    }

    pub(super) fn in_new(error: Error) -> Self {
        Self { is_in_new: true, error }
    }
}

/// A part that cannot be written cannot be compared.
impl From<value::Error> for DiffError {
    fn from(error: value::Error) -> Self {
        Self::in_new(Refusal::Question(format!("cannot compare the files: {error}")).into())
    }
}

/// Writes a document that [`Dialect::convert`](super::Dialect::convert) has loaded.
pub type Rewriter<'s> = Box<dyn Fn(&mut dyn Write) -> Result<(), Error> + 's>;

/// The functions for one kind of file.
#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub(super) check: fn(&Input, Checks) -> Vec<Diagnostic>,
    pub(super) summary: fn(&Input) -> Result<Summary, Error>,
    pub(super) diff: fn(&Input, &Input) -> Result<Comparison, DiffError>,
    pub(super) convert: fn(&Input, Conversion) -> Result<Rewriter<'_>, Error>,
    pub(super) schema: fn() -> Value,
}

impl Handler {
    /// Untyped data may be a stream of documents, so it is no `Subject`.
    pub(super) const UNTYPED: Self = Self {
        check: Input::check::<Value>,
        summary: |input| Ok(Summary::of_stream(&input.documents()?)),
        diff: |old, new| {
            let old = old.documents().map_err(DiffError::in_old)?;
            let new = new.documents().map_err(DiffError::in_new)?;
            Ok(Comparison::Other(Diff::of_streams(old, new)))
        },
        convert: |input, conversion| {
            let documents = input.documents()?;
            Ok(Box::new(move |writer| {
                input.rewrite_stream(&documents, conversion.format, conversion.drop_tags, writer)
            }))
        },
        schema: json_schema::<Value>,
    };

    pub(super) const LOGIC: Self = Self {
        check: Input::check::<LogicFile>,
        summary: |input| Ok(Summary::of_logic_file(&input.logic_file_with_clear_problem()?)),
        diff: |old, new| {
            let old = old.load().map_err(DiffError::in_old)?;
            let new = new.load().map_err(DiffError::in_new)?;
            Ok(Comparison::Logic(Box::new(LogicDiff::between(&old, &new)?)))
        },
        convert: |input, conversion| {
            // Only YAML has a style to keep. Untyped, the others keep even the order of the root's keys.
            if conversion.format != Format::Yaml {
                return (Self::UNTYPED.convert)(input, conversion);
            }
            let file: LogicFile = input.load()?;
            Ok(Box::new(move |writer| {
                input.rewrite(&file, Format::Yaml, conversion.drop_tags, writer)
            }))
        },
        schema: json_schema::<LogicFile>,
    };

    pub(super) const LAZY_MAPPING: Self = Self {
        check: Input::check::<LazyMapping>,
        summary: |input| Ok(Summary::of_lazy_mapping(&input.load()?)),
        schema: json_schema::<LazyMapping>,
        ..Self::UNTYPED
    };

    pub(super) fn of<T: Subject>() -> Self {
        Self {
            check: Input::check::<T>,
            summary: |input| input.load_lossy::<T>()?.summary(),
            diff: |old, new| {
                let old = old.load_lossy().map_err(DiffError::in_old)?;
                let new = new.load_lossy().map_err(DiffError::in_new)?;
                Ok(Comparison::Other(T::diff(old, new)?))
            },
            convert: convert::<T>,
            schema: json_schema::<T>,
        }
    }
}

fn convert<T: Subject>(input: &Input, conversion: Conversion) -> Result<Rewriter<'_>, Error> {
    let mut document: T = input.load()?;
    if let Some(generation) = conversion.generation {
        let obstacles =
            |error: GenerationError| Error::Obstacles(input.diagnose_all::<T>(error.findings));
        document.set_generation(generation).map_err(obstacles)?;
    }
    for table in document.order_tables() {
        let is_wanted = conversion.order_table.unwrap_or(*table != OrderTable::Omit);
        let limit = input.limits.max_order_nodes;
        *table = if is_wanted { OrderTable::UpTo(limit) } else { OrderTable::Omit };
    }
    Ok(Box::new(move |writer| {
        input.rewrite(&document, conversion.format, conversion.drop_tags, writer)
    }))
}

/// A kind of document that there are answers about.
pub(super) trait Subject: Document + Serialize + 'static {
    fn summary(&self) -> Result<Summary, Error>;

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error>;

    /// How each of its graphs is written.
    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        Vec::new()
    }
}

impl<O: Elements, D: Elements, E: Elements> Subject for KernelGraph<O, D, E> {
    fn summary(&self) -> Result<Summary, Error> {
        Ok(Summary::of_graph(&self.view()))
    }

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error> {
        Diff::of_graphs(&old.view(), &new.view())
    }

    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        vec![&mut self.control.order_table]
    }
}

impl<C: Elements + Behavior> Subject for Command<C> {
    fn summary(&self) -> Result<Summary, Error> {
        Summary::of_command(self).map_err(|why| Refusal::Question(why.to_string()).into())
    }

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error> {
        Diff::of_commands(&old, &new)
    }
}

impl Subject for Expr {
    fn summary(&self) -> Result<Summary, Error> {
        Ok(Summary::of_expression(self))
    }

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error> {
        Diff::of_expressions(&old, &new)
    }
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + Behavior> Subject
    for Metadata<KernelGraph<O, D, E>, Command<C>>
{
    fn summary(&self) -> Result<Summary, Error> {
        Summary::of_kernel(self).map_err(|why| Refusal::Question(why.to_string()).into())
    }

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error> {
        Diff::of_kernels(old, new)
    }

    fn order_tables(&mut self) -> Vec<&mut OrderTable> {
        let graphs = self.kernels.iter_mut().filter_map(|kernel| kernel.graph.as_mut()?.0.as_mut());
        graphs.flat_map(Subject::order_tables).collect()
    }
}

impl Subject for SolutionLibrary {
    fn summary(&self) -> Result<Summary, Error> {
        Ok(Summary::of_library(self))
    }

    fn diff(old: Self, new: Self) -> Result<Diff, value::Error> {
        Diff::of_libraries(old, new)
    }
}
