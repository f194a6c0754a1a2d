//! The entry point.

use std::ffi::OsString;
use std::fmt;
use std::marker::PhantomData;
use std::process::ExitCode;

use kgraph_core::{Describe, Mapping, Rule, RuleGroup};
use kgraph_file::Passes;
use kgraph_rocm::rocroller::{Dialect, Elements, KernelGraph, command, control, coordinates};

use super::commands::Setup;
use crate::cli::program::Program;

/// Every command of `kgraph`, for graphs with operations `O`, dimensions `D` and coordinate edges
/// `E`, and for commands with operations `C`. Each is a built-in enum, or yours that flattens it.
pub struct Tool<
    O: Mapping = control::Operation,
    D: Mapping = coordinates::Dimension,
    E: Mapping = coordinates::CoordinateEdge,
    C = command::Operation,
> {
    own_rules: Vec<&'static Rule>,
    program: Program,
    passes: Passes<KernelGraph<O, D, E>>,
    command_operations: PhantomData<fn() -> C>,
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + command::Behavior> Tool<O, D, E, C> {
    /// Runs the command that the program's arguments ask for.
    pub fn main() -> ExitCode {
        Self::new().run(std::env::args_os()).into()
    }

    /// A tool to set up before it is [run](Self::run).
    pub fn new() -> Self {
        let (builtin, own_version) = control::Operation::PACKAGE;
        let packages = [O::PACKAGE, D::PACKAGE, E::PACKAGE, C::PACKAGE];
        let authors = packages.into_iter().find(|&(name, _)| name != builtin);
        let version = authors.map_or(own_version, |(_, version)| version);
        Self {
            own_rules: Vec::new(),
            program: Program { version, ..Program::default() },
            passes: Passes::default(),
            command_operations: PhantomData,
        }
    }

    /// Makes the rules of your `verify` functions known to `check --explain` and `--allow`.
    #[must_use]
    pub fn with_rules(mut self, group: &RuleGroup) -> Self {
        self.own_rules.extend(group.rules);
        self
    }

    /// Sets what the tool calls itself. By default that is the name that it was started with, and the
    /// version of the package that derives your types.
    #[must_use]
    pub fn with_name(mut self, name: &str, version: &'static str) -> Self {
        self.program.name = Some(name.into());
        self.program.version = Some(version);
        self
    }

    /// Adds a pass for `run --pass NAME`, with a line that says what it does.
    #[must_use]
    pub fn with_pass<Why: fmt::Display>(
        mut self,
        name: &'static str,
        about: &'static str,
        pass: impl Fn(&mut KernelGraph<O, D, E>) -> Result<(), Why> + Send + Sync + 'static,
    ) -> Self {
        self.passes.add(name, pass);
        self.program.passes.push((name, about));
        self
    }

    /// Runs a command line, which starts with the program's name, and gives its exit status.
    pub fn run(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let setup = Setup {
            dialect: Dialect::new::<O, D, E, C>(),
            own_rules: self.own_rules,
            program: self.program,
            passes: &|names, source, to| self.passes.run(names, source, to),
        };
        setup.run(arguments) as u8
    }
}

impl<O: Elements, D: Elements, E: Elements, C: Elements + command::Behavior> Default
    for Tool<O, D, E, C>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<O: Mapping, D: Mapping, E: Mapping, C> fmt::Debug for Tool<O, D, E, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool").field("own_rules", &self.own_rules).finish_non_exhaustive()
    }
}
