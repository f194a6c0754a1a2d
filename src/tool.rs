//! The entry point.

use std::ffi::OsString;
use std::marker::PhantomData;
use std::process::ExitCode;
use std::{fmt, panic, thread};

use kgraph_args::Cli;
use kgraph_core::{Rule, RuleGroup};
use kgraph_rocm::rocroller::{command, control, coordinates};
use kgraph_rocm::{Dialect, Elements};

use crate::failure::{Failure, Verdict};
use crate::session::Session;
use crate::{commands, output};

/// Every command of `kgraph`, for graphs with operations `O`, dimensions `D` and coordinate edges
/// `E`, and for commands with operations `C`. Each is a built-in enum, or yours that flattens it.
pub struct Tool<
    O = control::Operation,
    D = coordinates::Dimension,
    E = coordinates::CoordinateEdge,
    C = command::Operation,
> {
    own_rules: Vec<&'static Rule>,
    types: PhantomData<(O, D, E, C)>,
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + command::Behavior> Tool<O, D, E, C> {
    /// Runs the command that the program's arguments ask for.
    pub fn main() -> ExitCode {
        Self::new().run(std::env::args_os()).into()
    }

    /// A tool to set up before it is [run](Self::run).
    pub fn new() -> Self {
        Self { own_rules: Vec::new(), types: PhantomData }
    }

    /// Makes the rules of your `verify` functions known to `check --explain` and `--allow`.
    #[must_use]
    pub fn with_rules(mut self, group: &RuleGroup) -> Self {
        self.own_rules.extend(group.rules);
        self
    }

    /// Runs a command line, which starts with the program's name, and gives its exit status.
    pub fn run(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let arguments = arguments.into_iter().map(Into::into).collect();
        run(Dialect::of::<O, D, E, C>(), self.own_rules, arguments) as u8
    }
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + command::Behavior> Default
    for Tool<O, D, E, C>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<O, D, E, C> fmt::Debug for Tool<O, D, E, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool").field("own_rules", &self.own_rules).finish_non_exhaustive()
    }
}

/// From here on nothing is generic, so a crate that adds an operation compiles none of it.
fn run(dialect: Dialect, own_rules: Vec<&'static Rule>, arguments: Vec<OsString>) -> Verdict {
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
