//! The tool for a format of your own.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use kgraph_file::{Document, Passes, Plain, Reader};
use serde::Serialize;

use crate::cli::args::{Check, Convert, Diff, Info, Reading, Run, Schema};
use crate::cli::failure::Outcome;
use crate::cli::program::Program;
use crate::cli::session::{self, Session};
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
pub struct DocumentTool<T> {
    program: Program,
    passes: Passes<T>,
}

impl<T: Document + Serialize + 'static> DocumentTool<T> {
    /// Runs the command that the program's arguments ask for.
    pub fn main() -> ExitCode {
        Self::new().run(std::env::args_os()).into()
    }

    /// A tool to set up before it is [run](Self::run).
    pub fn new() -> Self {
        let (_, version) = T::PACKAGE;
        Self { program: Program { version, ..Program::default() }, passes: Passes::default() }
    }

    /// Sets what the tool calls itself. By default that is the name that it was started with, and the
    /// version of the package that derives your types.
    #[must_use]
    pub fn with_name(mut self, name: &str, version: &'static str) -> Self {
        self.program.name = Some(name.into());
        self.program.version = Some(version);
        self
    }

    /// Adds a pass for `run --pass NAME`, with a line that says what it does.
    #[must_use]
    pub fn with_pass<Why: fmt::Display>(
        mut self,
        name: &'static str,
        about: &'static str,
        pass: impl Fn(&mut T) -> Result<(), Why> + Send + Sync + 'static,
    ) -> Self {
        self.passes.add(name, pass);
        self.program.passes.push((name, about));
        self
    }

    /// Runs a command line, which starts with the program's name, and gives its exit status.
    pub fn run(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let Cli { command, reading } =
            match self.program.parse(arguments.into_iter().map(Into::into).collect()) {
                Ok(cli) => cli,
                Err(verdict) => return verdict as u8,
            };
        let groups = kgraph_file::rules::FILE_GROUPS.iter();
        let rules = groups.flat_map(|group| group.rules).copied().collect();
        let reader = Reader::only(Arc::new(Plain::<T>::default()));
        let wants_json = command.wants_json();
        session::run(reader, &reading, rules, wants_json, |session| self.dispatch(command, session))
            as u8
    }

    fn dispatch(&self, command: Command, session: &Session) -> Outcome {
        let reader = &session.reader;
        match command {
            Command::Check(args) => check::run(&args, session),
            Command::Info(args) => info::run(&args, session),
            Command::Diff(args) => diff::run(&args, session),
            Command::Convert(args) => {
                convert::run(&args, reader, &|source, to| Ok(source.convert(to)?))
            }
            Command::Run(Run { passes, files }) => convert::run(&files, reader, &|source, to| {
                Ok(self.passes.run(&passes, source, to)?)
            }),
            Command::Draw { file, output } => graphviz::draw(output.as_deref(), "", || {
                let source = reader.open(&file)?;
                Ok(Plain::<T>::draw(source.input()).map_err(|error| source.blame(error))?)
            }),
            Command::Schema(args) => schema::run(&args, &Plain::<T>::default(), reader),
            Command::Completions { shell } => self.program.completions::<Cli>(shell),
        }
    }
}

impl<T: Document + Serialize + 'static> Default for DocumentTool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for DocumentTool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DocumentTool").field("program", &self.program).finish_non_exhaustive()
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

impl Command {
    fn wants_json(&self) -> bool {
        match self {
            Self::Check(args) => args.json,
            Self::Info(args) => args.json,
            Self::Diff(args) => args.json,
            Self::Schema(args) => args.json,
            _ => false,
        }
    }
}
