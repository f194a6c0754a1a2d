//! Setting a tool up, and running it.

use std::ffi::OsString;
use std::fmt;
use std::marker::PhantomData;
use std::process::ExitCode;

use kgraph_file::{Document, Passes};
use serde::Serialize;

use crate::cli::convert::RunPasses;
use crate::cli::failure::Verdict;
use crate::cli::program::Program;

/// Parses a command line, and runs its command.
type Commands = fn(Program, &RunPasses<'_>, Vec<OsString>) -> Verdict;

/// A tool whose passes change a `T`. Name it as a [`DocumentTool`](crate::DocumentTool) or a `Tool`,
/// which `Kind` tells apart.
pub struct Builder<T, Kind> {
    pub(crate) program: Program,
    passes: Passes<T>,
    commands: Commands,
    kind: PhantomData<fn() -> Kind>,
}

impl<T: Document + Serialize + 'static, Kind> Builder<T, Kind>
where
    Self: Default,
{
    /// Runs the command that the program's arguments ask for.
    pub fn main() -> ExitCode {
        Self::new().run(std::env::args_os()).into()
    }

    /// A tool to set up before it is [run](Self::run).
    pub fn new() -> Self {
        Self::default()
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
        pass: impl Fn(&mut T) -> Result<(), Why> + Send + Sync + 'static,
    ) -> Self {
        self.passes.add(name, pass);
        self.program.passes.push((name, about));
        self
    }

    /// Runs a command line, which starts with the program's name, and gives its exit status.
    pub fn run(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let passes: &RunPasses<'_> = &|names, source, to| self.passes.run(names, source, to);
        (self.commands)(self.program, passes, arguments) as u8
    }
}

impl<T, Kind> Builder<T, Kind> {
    pub(crate) fn with_commands(program: Program, commands: Commands) -> Self {
        Self { program, passes: Passes::default(), commands, kind: PhantomData }
    }
}

impl<T, Kind> fmt::Debug for Builder<T, Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("program", &self.program).finish_non_exhaustive()
    }
}
