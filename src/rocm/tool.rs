//! The entry point.

use std::ffi::OsString;
use std::fmt;
use std::marker::PhantomData;
use std::process::ExitCode;

use kgraph_core::{Rule, RuleGroup};
use kgraph_rocm::rocroller::{Dialect, Elements, command, control, coordinates};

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
        super::commands::run(Dialect::new::<O, D, E, C>(), self.own_rules, arguments) as u8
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
