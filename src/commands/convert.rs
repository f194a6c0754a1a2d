//! `kgraph convert`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use kgraph_core::Nullable;
use kgraph_core::graph::OrderTable;
use kgraph_rocm::file::{Compression, Document, Error, Format, Kind, Losses};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Generation, KernelGraph};

use crate::args::{Convert, Reading, Target};
use crate::failure::{Failure, Outcome, Verdict};
use crate::source::{Source, with_document_type};
use crate::{output, report};

pub(super) fn run(args: &Convert, reading: Reading) -> Outcome {
    let file = output::file(args.output.as_deref());
    let format = format(args.to, file)?;
    let source = Source::open(&args.file, reading)?;
    if args.generation.is_some() && matches!(source.kind, Kind::Tensile | Kind::Any) {
        // A file that is not even YAML has no kind, and that is the thing to say.
        source.input.documents().map_err(|error| source.fail(error))?;
        let why =
            format!("`--generation` is for rocRoller's files, and {} is none", args.file.display());
        return Err(Failure::CouldNotRun(why));
    }
    let table = if args.no_order_table {
        OrderTable::Omit
    } else {
        OrderTable::UpTo(reading.limits().max_order_nodes)
    };
    Conversion { source, generation: args.generation, table, format, file }.run()
}

/// The format to write: the one asked for, or else the one that the file's name says.
fn format(asked: Option<Target>, file: Option<&Path>) -> Outcome<Format> {
    let refuse = |why: String| Err(Failure::CouldNotRun(why));
    let named = file.and_then(Format::of);
    let foreign = file.and_then(Format::foreign);
    let format = match (asked, named, foreign) {
        (_, Some(Format::Assembly), _) => {
            return refuse("assembly is read, but not written; name a .yaml file".into());
        }
        (None, _, Some(extension)) => {
            return refuse(format!(
                "`convert` does not write .{extension} files; name a .yaml, .json or .dat file, \
                 or make a picture with `draw`"
            ));
        }
        (None, named, None) => named.unwrap_or(Format::Yaml),
        (Some(Target::Yaml), ..) => Format::Yaml,
        (Some(Target::Json), ..) => Format::Json,
        (Some(Target::Msgpack), ..) => Format::MessagePack,
    };
    if format == Format::MessagePack && file.is_none() && io::stdout().is_terminal() {
        return refuse("MessagePack is not for a terminal; use `-o` or a pipe".into());
    }
    if foreign.is_some() || named.is_some_and(|named| named != format) {
        output::note(&report::warning("the output's name says another format than `--to` does"));
    }
    Ok(format)
}

struct Conversion<'a> {
    source: Source,
    generation: Option<Generation>,
    table: OrderTable,
    format: Format,
    file: Option<&'a Path>,
}

impl Conversion<'_> {
    fn run(&self) -> Outcome {
        let input = &self.source.input;
        match self.source.kind {
            Kind::Graph => {
                let mut graph: KernelGraph = self.load()?;
                graph.control.order_table = self.table;
                self.save(&|writer| input.rewrite(&graph, self.format, writer))
            }
            Kind::Kernel => {
                let mut metadata: Metadata = self.load()?;
                for kernel in &mut metadata.kernels {
                    if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                        graph.control.order_table = self.table;
                    }
                }
                self.save(&|writer| input.rewrite(&metadata, self.format, writer))
            }
            Kind::Any => {
                let documents = input.documents().map_err(|error| self.source.fail(error))?;
                self.save(&|writer| input.rewrite_stream(&documents, self.format, writer))
            }
            kind => with_document_type!(kind, |T| {
                let document: T = self.load()?;
                self.save(&|writer| input.rewrite(&document, self.format, writer))
            }),
        }
    }

    /// The document, in the generation that was asked for.
    fn load<T: Document>(&self) -> Outcome<T> {
        let source = &self.source;
        let mut document: T = source.input.load().map_err(|error| source.fail(error))?;
        if let Some(generation) = self.generation {
            document.set_generation(generation).map_err(|it| source.fail_with::<T>(it.findings))?;
        }
        Ok(document)
    }

    fn save(&self, write: &dyn Fn(&mut dyn Write) -> Result<Losses, Error>) -> Outcome {
        let saved = output::write(self.file, |writer| match self.file.and_then(Compression::of) {
            Some(compression) => compression.write(writer, write),
            None => write(writer),
        });
        let losses = match saved {
            Ok(losses) => losses,
            Err(Error::Io(why)) => return output::unwritten(self.file, &why),
            Err(fault) => return Err(self.source.fail(fault)),
        };
        if losses.tags > 0 {
            let tags = report::counted(losses.tags, "tag");
            let why = match self.format {
                Format::Yaml => "a known key keeps no tag",
                _ => "only YAML has tags",
            };
            output::note(&report::warning(&format!("{why}, so {tags} left out")));
        }
        Ok(Verdict::Fine)
    }
}
