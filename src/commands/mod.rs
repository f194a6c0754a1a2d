//! One module for each subcommand.

mod check;
mod convert;
mod diff;
mod draw;
mod info;
mod order;
mod walk;

use clap::CommandFactory;
use kgraph_core::json_schema;

use crate::args::{Cli, Command, Reading};
use crate::failure::Outcome;
use crate::output;
use crate::source::with_document_type;

pub(crate) fn run(command: Command, reading: Reading) -> Outcome {
    match command {
        Command::Check(args) => check::run(&args, reading),
        Command::Info(args) => info::run(&args, reading),
        Command::Walk(args) => walk::run(&args, reading),
        Command::Order(args) => order::run(&args, reading),
        Command::Convert(args) => convert::run(&args, reading),
        Command::Diff(args) => diff::run(&args, reading),
        Command::Draw(args) => draw::run(&args, reading),
        Command::Schema { of } => {
            output::print_json(&serde_json::json!(with_document_type!(of, |T| json_schema::<T>())))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kgraph", &mut script);
            output::save(None, &script)
        }
    }
}
