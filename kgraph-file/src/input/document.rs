//! The types that a file can be loaded as.

use kgraph_core::{
    DefaultDocument, Describe, Finding, Severity, Value, conform, conform_loaded, oddities,
};
use serde::de::DeserializeOwned;

use super::file::{Input, Quirks};
use crate::{Diagnostic, Error, Format, rules};

/// What a file can be loaded as. Every derived type is one, and so are [`Value`] and the standard
/// collections.
///
/// To load a type in a way of your own, mark it `#[kgraph(custom_document)]` and implement this.
pub trait Document: Describe + DeserializeOwned {
    /// How its files stray from their format.
    const QUIRKS: Quirks = Quirks::NONE;

    /// Loads it from a file.
    fn load(input: &Input) -> Result<Self, Error> {
        input.read()
    }

    /// The document as untyped data, in which the paths of its findings lead to their values.
    fn untyped(input: &Input) -> Result<Value, Error> {
        input.value()
    }

    /// Gives findings about the document their paths and positions in the file.
    fn locate(input: &Input, findings: Vec<Finding>) -> Vec<Diagnostic> {
        input.locate(findings)
    }
}

impl<T: DefaultDocument + Describe + DeserializeOwned> Document for T {}

impl Input {
    /// Loads the document. Keys and names that a `T` does not know are kept, or else refused.
    pub fn load<T: Document>(&self) -> Result<T, Error> {
        self.refuse_raw_bytes()?;
        self.load_lossy()
    }

    /// Like [`load`](Self::load), but lets [raw bytes](Quirks::raw_bytes) pass if a `T` may have
    /// them. Their values are lost: look, but do not save.
    pub fn load_lossy<T: Document>(&self) -> Result<T, Error> {
        let input = self.with_quirks(T::QUIRKS);
        input.tolerating_repeats(T::load).map_err(|error| input.with_position::<T>(error))
    }

    /// Like [`load`](Self::load), but refuses keys and names that a `T` does not know, and
    /// suggests the nearest.
    pub fn load_strict<T: Document>(&self) -> Result<T, Error> {
        let input = self.with_quirks(T::QUIRKS);
        let (loaded, is_odd) = oddities::watch(|| self.load::<T>());
        let mut unknown = match &loaded {
            Ok(_) if is_odd => input.warnings::<T>()?,
            Err(error) if error.diagnostics().iter().any(|it| it.finding.is_unknown()) => {
                input.misfits::<T>()?
            }
            _ => return loaded,
        };
        unknown.retain(|each| each.finding.is_unknown());
        for each in &mut unknown {
            each.finding.severity = Severity::Error;
        }
        unknown.sort_by_key(|each| each.position);
        match unknown.len() {
            0 => loaded,
            1 => Err(unknown.remove(0).into()),
            _ => Err(Error::Obstacles(unknown)),
        }
    }

    /// The error for a finding about the `T` of this file.
    pub fn error_in<T: Document>(&self, finding: Finding) -> Error {
        T::locate(self, vec![finding]).remove(0).into()
    }

    /// Everything that keeps this file from loading as a `T`, and every unknown key and name.
    pub fn misfits<T: Document>(&self) -> Result<Vec<Diagnostic>, Error> {
        Ok(T::locate(self, conform::<T>(&T::untyped(self)?, self.scalars())))
    }

    /// What there is to say of a file that loads as a `T`, such as the keys that it keeps unknown.
    pub(crate) fn warnings<T: Document>(&self) -> Result<Vec<Diagnostic>, Error> {
        let mut findings = conform_loaded::<T>(&T::untyped(self)?, self.scalars());
        // The reader has the last word, also on a part that it skips.
        for finding in &mut findings {
            finding.severity = Severity::Warning;
        }
        Ok(T::locate(self, findings))
    }

    /// The MessagePack reader gives no positions, so the description has to find the fault again.
    fn with_position<T: Document>(&self, error: Error) -> Error {
        if self.format() != Format::MessagePack || !error.is(&rules::INVALID_VALUE) {
            return error;
        }
        let misfits = self.misfits::<T>().unwrap_or_default();
        misfits.into_iter().find(Diagnostic::is_error).map_or(error, Error::from)
    }
}
