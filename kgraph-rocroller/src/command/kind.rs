//! A command in a file.

use kgraph_core::{Finding, NamedVariant, Path, ReadMapping, Value};
use kgraph_file::diff::Changes;
use kgraph_file::{Diagnostic, Document, Error, Input, Quirks, Refusal, Sign, Summary, damage};

use super::behavior::Behavior;
use super::diff;
use super::document::Command;
use super::error::CommandError;
use super::summary::CommandSummary;
use crate::dump::embedded::{COMMAND, load_command};
use crate::dump::kind::{Checking, Dump, Elements, QUIRKS, summary};
use crate::dump::stored::Stored;
use crate::generation::{Generation, GenerationError};

impl<O: NamedVariant + Behavior + for<'de> ReadMapping<'de> + 'static> Document for Command<O> {
    const QUIRKS: Quirks = QUIRKS;

    fn load(input: &Input) -> Result<Self, Error> {
        load_command(input)
    }

    fn untyped(input: &Input) -> Result<Value, Error> {
        COMMAND.untyped(input)
    }

    fn locate(input: &Input, findings: Vec<Finding>) -> Vec<Diagnostic> {
        COMMAND.locate(input, findings)
    }
}

impl<O: Elements + Behavior> Dump for Command<O> {
    const NAME: &str = "command";
    const SIGNS: &[Sign] = COMMAND.signs;

    fn damage(document: &Value) -> Option<Finding> {
        let keys = ["operations", "nextTag", "argOffsetMap", "commandArgs", "runtimeArgsOffset"];
        damage::by_keys(document, "a command", &keys, |_, _| true)
    }

    fn root(file: &Value) -> Option<Path> {
        COMMAND.root(file)
    }

    fn faults(&self, _: &Stored<'_>, _: Checking) -> Vec<Finding> {
        self.check()
    }

    fn summary(&self) -> Result<Summary, Error> {
        summary(Self::NAME, &CommandSummary::new(self)?)
    }

    fn compare(self, new: Self, changes: &mut Changes) -> Result<(), kgraph_core::Error> {
        diff::compare(&self, &new, changes)
    }

    fn write_for(&mut self, generation: Generation) -> Result<(), GenerationError> {
        self.set_generation(generation)
    }
}

/// An answer needs the text of an operation that cannot give it.
impl From<CommandError> for Error {
    fn from(error: CommandError) -> Self {
        Refusal::Question(error.to_string()).into()
    }
}
