//! The subcommands. Each calls a library and prints; one that has more to arrange has a module.

mod check;
mod convert;
mod dataflow;
mod diff;
mod draw;
mod folders;
mod info;
mod kernels;
mod select;
mod view;
mod walk;

use crate::args::{Cli, Command};
use crate::failure::Outcome;
use crate::output;
use crate::session::Session;

pub(crate) fn run(command: Command, session: &Session) -> Outcome {
    match command {
        Command::Check(args) => check::run(&args, session),
        Command::Info(args) => info::run(&args, session),
        Command::Kernels(args) => kernels::run(&args, session),
        Command::Walk(args) => walk::run(&args, session),
        Command::Order(args) => {
            let order = session.ask(&args.file, |graph| graph.order(args.a, args.b))?;
            output::print_answer(&order, args.json)
        }
        Command::Uses(args) => dataflow::uses(&args, session),
        Command::Races(args) => dataflow::races(&args, session),
        Command::Address(args) => dataflow::address(&args, session),
        Command::Convert(args) => convert::run(&args, session),
        Command::Diff(args) => diff::run(&args, session),
        Command::Draw(args) => draw::run(&args, session),
        Command::View(args) => view::run(&args, session),
        Command::Select(args) => select::run(&args, session),
        Command::Schema { of } => output::print_json(&session.dialect.schema(of)),
        Command::Completions { shell } => output::save(None, &Cli::completions(shell)),
    }
}
