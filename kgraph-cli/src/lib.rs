//! kgraph's command line: it parses arguments, calls the libraries and prints. Use it through
//! `kgraph::Tool`, as this crate may change with any release.
//!
//! Nothing here is generic, so a crate that adds an operation compiles none of it again.

mod args;
mod commands;
mod failure;
mod hints;
mod output;
mod session;

use std::ffi::OsString;
use std::{panic, thread};

use kgraph_core::Rule;
use kgraph_rocm::Dialect;

use crate::args::Cli;
use crate::failure::{Failure, Verdict};
use crate::session::Session;

/// Runs a command line, which starts with the program's name, and gives its exit status.
pub fn run(dialect: Dialect, own_rules: Vec<&'static Rule>, arguments: Vec<OsString>) -> u8 {
    verdict(dialect, own_rules, arguments) as u8
}

fn verdict(dialect: Dialect, own_rules: Vec<&'static Rule>, arguments: Vec<OsString>) -> Verdict {
    let Cli { command, reading } = match Cli::of(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            // With nowhere to print, the status is all that can be given.
            usage.print().ok();
            return if usage.use_stderr() { Verdict::Unfinished } else { Verdict::Fine };
        }
    };
    let wants_json = command.wants_json();
    let session = Session { dialect, own_rules, kind: reading.kind, limits: reading.limits() };
    let outcome = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(session.stack_size());
        match worker.spawn_scoped(scope, || commands::run(command, &session)) {
            Ok(worker) => worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
            Err(why) => Err(Failure::CouldNotRun(format!(
                "cannot get the stack for this `--max-depth`: {why}"
            ))),
        }
    });
    outcome.unwrap_or_else(|failure| {
        output::note(&failure.text());
        if wants_json {
            // If this fails too, the text has said enough.
            output::print_json(&failure.to_value()).ok();
        }
        failure.verdict()
    })
}
