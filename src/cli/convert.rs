//! `convert` and `run`.

use std::io::{self, IsTerminal};
use std::path::Path;

use kgraph_file::{
    Conversion, DropTags, Error, FileError, Format, Reader, Rewriter, Source, write_compressed,
    write_stream,
};

use super::args::{Convert, Run, Target};
use super::failure::{Failure, Outcome, Verdict};
use super::output;

/// Loads a file, and gives the function that writes what is to come of it.
pub(crate) type Step<'f> = &'f dyn for<'s> Fn(&'s Source, Conversion) -> Outcome<Rewriter<'s>>;

/// Runs the passes with these names. It hides the type of the document that they change.
pub(crate) type RunPasses<'t> = dyn for<'s> Fn(&[String], &'s Source, Conversion) -> Result<Rewriter<'s>, FileError>
    + Sync
    + 't;

pub(crate) fn run_passes(args: &Run, reader: &Reader, passes: &RunPasses<'_>) -> Outcome {
    run(&args.files, reader, &|source, to| Ok(passes(&args.passes, source, to)?))
}

pub(crate) fn run(args: &Convert, reader: &Reader, step: Step<'_>) -> Outcome {
    let file = output::file(args.output.as_deref());
    if let Some(path) = file {
        reader.refuse_to_write(path)?;
    }
    let mut conversion = Conversion::to(format(args.to, file)?);
    conversion.reformat = args.reformat;
    if args.drop_tags {
        conversion.drop_tags = DropTags::Always;
    }

    let source = reader.open(&args.file)?;
    if let Some(path) = file {
        source.refuse_to_overwrite(path)?;
    }
    let rewrite = step(&source, conversion)?;
    let written = match file {
        Some(path) => write_compressed(path, &rewrite),
        None => write_stream(io::stdout().lock(), &rewrite),
    };
    match written {
        Ok(()) => Ok(Verdict::Fine),
        Err(Error::Io(why)) if file.is_none() || why.kind() == io::ErrorKind::BrokenPipe => {
            output::finished(None, Err(why))
        }
        Err(error) => Err(source.blame(error).into()),
    }
}

/// The format to write: the one asked for, or else the one that the file's name says.
fn format(asked: Option<Target>, file: Option<&Path>) -> Outcome<Format> {
    let format = match asked {
        None => file.map_or(Ok(Format::Yaml), Format::to_write)?,
        Some(Target::Yaml) => Format::Yaml,
        Some(Target::Json) => Format::Json,
        Some(Target::Msgpack) => Format::MessagePack,
    };
    if format == Format::MessagePack && file.is_none() && io::stdout().is_terminal() {
        return Err(Failure::CouldNotRun(
            "MessagePack is not for a terminal; use `-o` or a pipe".into(),
        ));
    }
    if let Some(file) = file
        && (Format::foreign(file).is_some()
            || Format::from_path(file).is_some_and(|named| named != format))
    {
        output::warn("the output's name says another format than `--to` does");
    }
    Ok(format)
}
