//! `kgraph convert`.

use std::io::{self, IsTerminal};
use std::path::Path;

use kgraph_rocm::Conversion;
use kgraph_rocm::file::{DropTags, Error, Format, Refusal, write_compressed, write_stream};

use crate::args::{Convert, Target};
use crate::failure::{Failure, Outcome, Verdict};
use crate::output;
use crate::session::Session;

pub(super) fn run(args: &Convert, session: &Session) -> Outcome {
    let file = output::file(args.output.as_deref());
    let mut conversion = Conversion::to(format(args.to, file)?);
    conversion.generation = args.generation;
    if args.order_table || args.no_order_table {
        conversion.order_table = Some(args.order_table);
    }
    if args.drop_tags {
        conversion.drop_tags = DropTags::Always;
    }

    let source = session.open(&args.file)?;
    if let Some(path) = file {
        source.refuse_to_overwrite(path)?;
    }
    let rewrite = session
        .dialect
        .convert(&source, conversion)
        .map_err(|error| Failure::of(&source, error))?;
    let written = match file {
        Some(path) => write_compressed(path, &rewrite),
        None => write_stream(io::stdout().lock(), &rewrite),
    };
    match written {
        Ok(()) => Ok(Verdict::Fine),
        Err(Error::Io(why)) if file.is_none() || why.kind() == io::ErrorKind::BrokenPipe => {
            output::finished(None, Err(why))
        }
        Err(error) => Err(Failure::of(&source, error)),
    }
}

/// The format to write: the one asked for, or else the one that the file's name says.
fn format(asked: Option<Target>, file: Option<&Path>) -> Outcome<Format> {
    let named = file.map_or(Ok(Format::Yaml), Format::to_write);
    let format = match (asked, named) {
        (None, named) | (_, named @ Err(Error::Refused(Refusal::WritingAssembly))) => named?,
        (Some(Target::Yaml), _) => Format::Yaml,
        (Some(Target::Json), _) => Format::Json,
        (Some(Target::Msgpack), _) => Format::MessagePack,
    };
    if format == Format::MessagePack && file.is_none() && io::stdout().is_terminal() {
        return Err(Failure::CouldNotRun(
            "MessagePack is not for a terminal; use `-o` or a pipe".into(),
        ));
    }
    if let Some(file) = file
        && (Format::foreign(file).is_some()
            || Format::of(file).is_some_and(|named| named != format))
    {
        output::warn("the output's name says another format than `--to` does");
    }
    Ok(format)
}
