//! `kgraph convert`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use kgraph_core::Nullable;
use kgraph_core::graph::OrderTable;
use kgraph_rocm::file::{Compression, Error, Format, Kind, Losses};
use kgraph_rocm::rocroller::KernelGraph;
use kgraph_rocm::rocroller::kernel::Metadata;

use crate::args::{Convert, Reading, Target};
use crate::failure::{Failure, Outcome, Verdict};
use crate::source::{Source, with_document_type};
use crate::{output, report};

pub(super) fn run(args: &Convert, reading: Reading) -> Outcome {
    let file = output::file(args.output.as_deref());
    let format = format(args.to, file)?;
    let source = Source::open(&args.file, reading)?;
    let table = if args.no_order_table {
        OrderTable::Omit
    } else {
        OrderTable::UpTo(reading.limits().max_order_nodes)
    };
    match convert(&source, table, format, file) {
        Ok(Losses { tags: 0, .. }) => Ok(Verdict::Fine),
        Ok(Losses { tags, .. }) => {
            let tags = report::counted(tags, "tag");
            let why = match format {
                Format::Yaml => "a known key keeps no tag",
                _ => "only YAML has tags",
            };
            output::note(&report::warning(&format!("{why}, so {tags} left out")));
            Ok(Verdict::Fine)
        }
        Err(Error::Io(why)) => output::unwritten(file, &why),
        Err(fault) => Err(source.fail(fault)),
    }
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

fn convert(
    source: &Source,
    table: OrderTable,
    format: Format,
    file: Option<&Path>,
) -> Result<Losses, Error> {
    let input = &source.input;
    match source.kind {
        Kind::Graph => {
            let mut graph: KernelGraph = input.load()?;
            graph.control.order_table = table;
            save(file, &|writer| input.rewrite(&graph, format, writer))
        }
        Kind::Kernel => {
            let mut metadata: Metadata = input.load()?;
            for kernel in &mut metadata.kernels {
                if let Some(Nullable(Some(graph))) = &mut kernel.graph {
                    graph.control.order_table = table;
                }
            }
            save(file, &|writer| input.rewrite(&metadata, format, writer))
        }
        Kind::Any => {
            let documents = input.documents()?;
            save(file, &|writer| input.rewrite_stream(&documents, format, writer))
        }
        kind => with_document_type!(kind, |T| {
            let document: T = input.load()?;
            save(file, &|writer| input.rewrite(&document, format, writer))
        }),
    }
}

fn save(
    file: Option<&Path>,
    write: &dyn Fn(&mut dyn Write) -> Result<Losses, Error>,
) -> Result<Losses, Error> {
    output::write(file, |writer| match file.and_then(Compression::of) {
        Some(compression) => compression.write(writer, write),
        None => write(writer),
    })
}
