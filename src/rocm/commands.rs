//! The subcommands. Each calls a library and prints; one that has more to arrange has a module.

use std::ffi::OsString;

use kgraph_file::Source;
use kgraph_rocm::Dialect;

use super::args::{Cli, Command, Convert};
use super::{dataflow, draw, kernels, merge, select, view, walk};
use crate::cli::convert::RunPasses;
use crate::cli::failure::{Failure, Outcome, Verdict};
use crate::cli::program::Program;
use crate::cli::session::Session;
use crate::cli::{check, convert, diff, info, output, schema};

/// Runs a command line, which starts with the program's name.
pub(super) fn run(
    dialect: &Dialect,
    mut program: Program,
    passes: &RunPasses<'_>,
    arguments: Vec<OsString>,
) -> Verdict {
    let Cli { command, reading, max_order_nodes } = match program.parse(arguments) {
        Ok(cli) => cli,
        Err(verdict) => return verdict,
    };
    let mut reader = kgraph_rocm::reader(dialect, command.options());
    reader.limits.max_order_nodes = max_order_nodes;
    Session::run(program, reader, &reading, |session| dispatch(command, dialect, passes, session))
}

fn dispatch(
    command: Command,
    dialect: &Dialect,
    passes: &RunPasses<'_>,
    session: &Session,
) -> Outcome {
    let reader = &session.reader;
    match command {
        Command::Check(args) => check::run(&args.common, session),
        Command::Info(args) => info::run(&args, session),
        Command::Kernels(args) => kernels::run(&args, session),
        Command::Walk(args) => walk::run(&args, dialect, reader),
        Command::Order(args) => {
            let order =
                dialect.ask(&reader.open(&args.file)?, |graph| graph.order(args.a, args.b))?;
            output::print_answer(&order, args.json)
        }
        Command::Uses(args) => dataflow::uses(&args, dialect, reader),
        Command::Races(args) => dataflow::races(&args, dialect, reader),
        Command::Address(args) => dataflow::address(&args, dialect, reader),
        Command::Convert(args) => convert::run(&args.common, reader, &|source, to| {
            require_generation(&args, dialect, source)?;
            Ok(source.convert(to)?)
        }),
        Command::Run(args) => {
            convert::run_passes(&args, &reader.clone().with_kind("graph")?, passes)
        }
        Command::Diff(args) => diff::run(&args, session),
        Command::Merge(args) => merge::run(&args, session),
        Command::Draw(args) => draw::run(&args, dialect, reader),
        Command::View(args) => view::run(&args, dialect, reader),
        Command::Select(args) => select::run(&args, reader),
        Command::Schema { of, args } => schema::run(&args, &*reader.kind(&of)?, reader),
        Command::Completions { shell } => session.program.completions::<Cli>(shell),
    }
}

fn require_generation(args: &Convert, dialect: &Dialect, source: &Source) -> Outcome<()> {
    if args.generation.is_none() || dialect.knows(source) {
        return Ok(());
    }
    // A fault of its syntax may be all that hides the file's kind.
    source.input().documents().map_err(|error| source.blame(error))?;
    Err(Failure::CouldNotRun(format!(
        "only rocRoller's files have a generation, and {} is none; leave out `--generation`",
        source.input().path().display()
    )))
}
