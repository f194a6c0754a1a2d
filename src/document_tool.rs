//! The tool for a format of your own.

use std::ffi::OsString;

use std::path::PathBuf;

use std::sync::Arc;

use clap::{Parser, Subcommand};
use kgraph_file::{Document, Plain, Reader};
use serde::Serialize;

use crate::Builder;
use crate::cli::args::{Check, Convert, Diff, Info, Reading, Run, Schema};
use crate::cli::convert::RunPasses;
use crate::cli::failure::{Outcome, Verdict};
use crate::cli::program::Program;
use crate::cli::session::Session;
use crate::cli::{check, convert, diff, graphviz, info, schema};

/// The commands `check`, `info`, `diff`, `convert`, `draw`, `schema` and `completions`, for files
/// whose document is a `T`.
///
/// ```no_run
/// #[derive(kgraph_core::Mapping)]
/// struct Pipeline {
///     lanes: u32,
/// }
///
/// fn main() -> std::process::ExitCode {
///     kgraph::DocumentTool::<Pipeline>::main()
/// }
/// ```
pub type DocumentTool<T> = Builder<T, ()>;

impl<T: Document + Serialize + 'static> Default for DocumentTool<T> {
    fn default() -> Self {
        let (_, version) = T::PACKAGE;
        let groups = kgraph_file::rules::FILE_GROUPS.iter();
        let rules = groups.flat_map(|group| group.rules).copied().collect();
        Self::with_commands(Program { version, rules, ..Program::default() }, run::<T>)
    }
}

fn run<T: Document + Serialize + 'static>(
    mut program: Program,
    passes: &RunPasses<'_>,
    arguments: Vec<OsString>,
) -> Verdict {
    let Cli { command, reading } = match program.parse(arguments) {
        Ok(cli) => cli,
        Err(verdict) => return verdict,
    };
    let reader = Reader::only(Arc::new(Plain::<T>::default()));
    Session::run(program, reader, &reading, |session| dispatch::<T>(command, passes, session))
}

fn dispatch<T: Document + Serialize + 'static>(
    command: Command,
    passes: &RunPasses<'_>,
    session: &Session,
) -> Outcome {
    let reader = &session.reader;
    match command {
        Command::Check(args) => check::run(&args, session),
        Command::Info(args) => info::run(&args, session),
        Command::Diff(args) => diff::run(&args, session),
        Command::Convert(args) => {
            convert::run(&args, reader, &|source, to| Ok(source.convert(to)?))
        }
        Command::Run(args) => convert::run_passes(&args, reader, passes),
        Command::Draw { file, output } => graphviz::draw(output.as_deref(), "", || {
            let source = reader.open(&file)?;
            Ok(Plain::<T>::draw(source.input()).map_err(|error| source.blame(error))?)
        }),
        Command::Schema(args) => schema::run(&args, &Plain::<T>::default(), reader),
        Command::Completions { shell } => session.program.completions::<Cli>(shell),
    }
}

/// Checks, compares and converts files.
///
/// A FILE is YAML, JSON or MessagePack (.dat, .msgpack), any of them with .gz or .zlib, or `-` for
/// standard input.
#[derive(Debug, Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Report all that is wrong with each file
    Check(Check),
    /// Summarize files
    Info(Info),
    /// Show what differs in meaning, whatever the format, style or hash order
    Diff(Diff),
    /// Read a file and write it again, in the same format or another
    Convert(Convert),
    /// Change a file by this tool's passes
    Run(Run),
    /// Draw the graphs of a file
    Draw {
        /// The file
        file: PathBuf,
        /// A .dot file, or through Graphviz .svg, .png or .pdf [default: DOT on standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Print the JSON Schema of the files, or compare it with an earlier one
    Schema(Schema),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
