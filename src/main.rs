//! The `kgraph` command.

mod args;
mod commands;
mod diff;
mod failure;
mod output;
mod report;
mod source;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use failure::{Failure, Verdict};

/// Readers recurse, and take up to this much stack for each level of a document.
const STACK_PER_LEVEL: usize = 64 << 10;

fn main() -> ExitCode {
    let Cli { command, reading } = Cli::parse();
    let stack = reading.max_depth.max(256).saturating_mul(STACK_PER_LEVEL);
    let outcome = rayon::ThreadPoolBuilder::new()
        .stack_size(stack)
        .build()
        .map_err(|why| {
            Failure::CouldNotRun(format!("cannot get the stack for this `--max-depth`: {why}"))
        })
        .and_then(|threads| threads.install(|| commands::run(command, reading)));
    let (message, code) = match outcome {
        Ok(Verdict::Fine) | Err(Failure::PipeClosed) => return ExitCode::SUCCESS,
        Ok(Verdict::NotFine) => return ExitCode::FAILURE,
        Err(Failure::Faulty(report)) => (report, 1),
        Err(Failure::CouldNotRun(why)) => (report::failure(&why), 2),
    };
    // If this fails too, there is nowhere left to say so.
    write!(anstream::stderr(), "{message}").ok();
    ExitCode::from(code)
}
