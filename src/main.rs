//! The `kgraph` command.

mod args;
mod commands;
mod diff;
mod failure;
mod folders;
mod ids;
mod output;
mod report;
mod source;

use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use failure::Failure;

/// Readers recurse, and take up to this much stack for each level of a document.
const STACK_PER_LEVEL: usize = 64 << 10;

fn main() -> ExitCode {
    let Cli { command, reading } = Cli::parse();
    let wants_json = command.wants_json();
    let stack = reading.max_depth.max(256).saturating_mul(STACK_PER_LEVEL);
    let outcome = rayon::ThreadPoolBuilder::new()
        .stack_size(stack)
        .build()
        .map_err(|why| {
            Failure::CouldNotRun(format!("cannot get the stack for this `--max-depth`: {why}"))
        })
        .and_then(|threads| threads.install(|| commands::run(command, reading)));
    let failure = match outcome {
        Ok(verdict) => return verdict.into(),
        Err(failure) => failure,
    };
    output::note(&failure.report());
    if wants_json {
        // If this fails too, the report has said enough.
        output::print_json(&failure.to_json()).ok();
    }
    failure.verdict().into()
}
