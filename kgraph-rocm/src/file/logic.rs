//! Loading and checking Tensile's logic files and mapping files.

use std::io::Write;

use kgraph_core::{Finding, Severity};
use serde::Serialize;

use super::{Checks, Diagnostic, Document, Error, Format, Input, Kind, Limits, Stored};
use crate::rules;
use crate::tensile::SolutionLibrary;
use crate::tensile::logic::{LazyMapping, LogicFile, LogicStyle, faults_of_unloadable};

impl Document for LogicFile {
    const KIND: Kind = Kind::Logic;

    fn load(input: &Input) -> Result<Self, Error> {
        let mut file = input.logic_file()?;
        if let (Format::Yaml, Some(text)) = (input.format(), input.text()) {
            file.remember_yaml(text);
        }
        Ok(file)
    }

    fn as_logic_file(&self) -> Option<&LogicFile> {
        Some(self)
    }

    fn faults(&self, _: &Stored<'_>, _: &Input, _: Checks) -> Vec<Finding> {
        self.check()
    }
}

impl Input {
    /// The same file with the last of each repeated key standing, as upstream reads it.
    pub(super) fn with_last_keys(&self) -> Self {
        self.with_limits(Limits { repeated_keys: true, ..self.limits })
    }

    fn repeated_yaml_keys(&self) -> Vec<Diagnostic> {
        match self.text() {
            Some(text) if self.format() == Format::Yaml && !self.limits.repeated_keys => {
                self.options().repeats(text).iter().map(Diagnostic::of_yaml).collect()
            }
            _ => Vec::new(),
        }
    }

    fn logic_file(&self) -> Result<LogicFile, Error> {
        match self.read() {
            Err(_) if !self.repeated_yaml_keys().is_empty() => self.with_last_keys().logic_file(),
            Err(error) => Err(self.fault_within_library(&error).unwrap_or(error)),
            read => read,
        }
    }

    /// A table within `Library` is read after the rest, when its positions are no longer known.
    fn fault_within_library(&self, error: &Error) -> Option<Error> {
        let finding = &error.diagnostics().first()?.finding;
        if !finding.is(&rules::INVALID_VALUE) || !finding.path.is_root() {
            return None;
        }
        let findings = faults_of_unloadable(self.value().ok()?, &|_| {});
        Some(self.error(findings.into_iter().find(Finding::is_error)?))
    }

    /// Loads a logic file for an answer that says what problem it solves.
    pub(crate) fn logic_file_with_clear_problem(&self) -> Result<LogicFile, Error> {
        let file = self.logic_file()?;
        match file.first_quoted_number() {
            Some(finding) => Err(self.error(finding)),
            None => Ok(file),
        }
    }

    /// The faults of a file that loads as strict YAML.
    pub(super) fn faults_of_strict_logic(
        &self,
        inspect: &dyn Fn(&LogicFile),
    ) -> Option<Vec<Diagnostic>> {
        let text = self.text().filter(|_| self.format() == Format::Yaml)?;
        self.refuse_malformed().ok()?;
        let options = self.limits.yaml().strict(true).stop_at_first_error(true);
        let file: LogicFile = options.from_str(text).ok()?;
        inspect(&file);
        Some(self.locate(file.check()))
    }

    pub(super) fn logic_faults(
        &self,
        inspect: &dyn Fn(&LogicFile),
    ) -> Result<Vec<Diagnostic>, Error> {
        self.refuse_malformed()?;
        let error = match self.read::<LogicFile>() {
            Ok(file) => {
                inspect(&file);
                return Ok(self.locate(file.check()));
            }
            Err(error) => error,
        };
        let mut repeats = self.repeated_yaml_keys();
        if !repeats.is_empty() {
            for repeat in &mut repeats {
                repeat.finding.severity = Severity::Warning;
            }
            let others = self.with_last_keys().logic_faults(inspect);
            repeats.extend(others.unwrap_or_else(|error| error.diagnostics().to_vec()));
            return Ok(repeats);
        }
        let findings = faults_of_unloadable(self.value()?, inspect);
        if findings.iter().any(Finding::is_error) { Ok(self.locate(findings)) } else { Err(error) }
    }
}

/// Writes YAML in the style of logic files.
pub(super) fn write_styled<T: Serialize + ?Sized>(
    writer: &mut dyn Write,
    file: &T,
    style: &LogicStyle<impl AsRef<str>>,
    limits: Limits,
) -> Result<(), Error> {
    let text = style.to_yaml(file, limits.max_depth);
    let text = text.map_err(|why| super::write::refusal(why.path().clone(), why.message()))?;
    Ok(writer.write_all(text.as_bytes())?)
}

impl Document for LazyMapping {
    const KIND: Kind = Kind::Mapping;

    fn faults(&self, _: &Stored<'_>, input: &Input, _: Checks) -> Vec<Finding> {
        self.check(input.path(), |name| {
            let shard = input.shard(name).and_then(|shard| shard.load::<SolutionLibrary>());
            let shard = shard.map_err(|why| why.to_string())?;
            Ok(shard.solutions().iter().map(|solution| solution.index).min())
        })
    }
}
