//! The tool for a format of your own.

use std::ffi::OsString;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use kgraph_file::{Document, Kind, Plain, Reader};
use serde::Serialize;

use crate::cli::args::{Check, Convert, Diff, Info, Reading};
use crate::cli::failure::Verdict;
use crate::cli::{check, convert, diff, info, output, session};

/// The commands `check`, `info`, `diff`, `convert`, `schema` and `completions`, for files whose
/// document is a `T`.
pub struct DocumentTool<T>(PhantomData<T>);

impl<T: Document + Serialize + 'static> DocumentTool<T> {
    /// Runs the command that the program's arguments ask for.
    pub fn main() -> ExitCode {
        let arguments = std::env::args_os().collect();
        (run(Arc::new(Plain::<T>::default()), arguments) as u8).into()
    }
}

impl<T> fmt::Debug for DocumentTool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DocumentTool")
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
    /// Print the JSON Schema of the files
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(kind: Arc<dyn Kind>, arguments: Vec<OsString>) -> Verdict {
    let program = arguments.first().and_then(|path| Path::new(path).file_stem());
    let program = program.unwrap_or_default().to_string_lossy().into_owned();
    let Cli { command, reading } = match session::parse(arguments) {
        Ok(cli) => cli,
        Err(verdict) => return verdict,
    };
    let wants_json = match &command {
        Command::Check(args) => args.json,
        Command::Info(args) => args.json,
        Command::Diff(args) => args.json,
        Command::Convert(_) | Command::Schema | Command::Completions { .. } => false,
    };
    let groups = kgraph_file::rules::FILE_GROUPS.iter();
    let rules = groups.flat_map(|group| group.rules).copied().collect();
    let reader = Reader::only(Arc::clone(&kind));
    session::run(reader, &reading, rules, wants_json, |session| match command {
        Command::Check(args) => check::run(&args, session),
        Command::Info(args) => info::run(&args, session),
        Command::Diff(args) => diff::run(&args, session),
        Command::Convert(args) => convert::run(&args, session, |_| Ok(())),
        Command::Schema => output::print_json(&kind.schema()),
        Command::Completions { shell } => session::completions::<Cli>(shell, &program),
    })
}
