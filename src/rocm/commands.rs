//! The subcommands. Each calls a library and prints; one that has more to arrange has a module.

use std::ffi::OsString;

use kgraph_core::Rule;
use kgraph_file::Source;
use kgraph_rocm::Dialect;

use super::args::{Cli, Command, Convert};
use super::{dataflow, draw, kernels, select, view, walk};
use crate::cli::failure::{Failure, Outcome, Verdict};
use crate::cli::session::{self, Session};
use crate::cli::{check, convert, diff, info, output};

/// Runs a command line, which starts with the program's name.
pub(super) fn run(
    dialect: Dialect,
    own_rules: Vec<&'static Rule>,
    arguments: Vec<OsString>,
) -> Verdict {
    let Cli { command, reading } = match session::parse(arguments) {
        Ok(cli) => cli,
        Err(verdict) => return verdict,
    };
    let reader = kgraph_rocm::reader(&dialect, command.options());
    let rules = kgraph_rocm::rules::all().chain(own_rules).collect();
    session::run(reader, &reading, rules, command.wants_json(), |session| {
        dispatch(command, &dialect, session)
    })
}

fn dispatch(command: Command, dialect: &Dialect, session: &Session) -> Outcome {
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
        Command::Convert(args) => {
            convert::run(&args.common, session, |source| require_generation(&args, dialect, source))
        }
        Command::Diff(args) => diff::run(&args, session),
        Command::Draw(args) => draw::run(&args, dialect, reader),
        Command::View(args) => view::run(&args, dialect, reader),
        Command::Select(args) => select::run(&args, reader),
        Command::Schema { of } => output::print_json(&reader.kind(&of)?.schema()),
        Command::Completions { shell } => session::completions::<Cli>(shell, "kgraph"),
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
