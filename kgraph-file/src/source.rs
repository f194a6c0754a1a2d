//! A file, and what it is taken for.

use std::path::Path;
use std::sync::Arc;

use kgraph_core::Value;

use crate::check::check;
use crate::diff::Comparison;
use crate::{
    Conversion, Diagnostic, Error, FileError, FileReport, Input, Kind, Refusal, Rewriter, Summary,
    rules,
};

/// A file, and the kind that it is taken for. A [`Reader`](crate::Reader) opens one.
#[derive(Debug, Clone)]
pub struct Source {
    pub(crate) input: Input,
    pub(crate) kind: Arc<dyn Kind>,
    /// Whether the file holds more than a document of that kind.
    pub(crate) is_part: bool,
    /// Whether it is untyped data only because no kind has claimed it.
    pub(crate) is_unclaimed: bool,
}

impl Source {
    /// Takes a file for one of this kind.
    pub fn new(input: &Input, kind: Arc<dyn Kind>) -> Self {
        let is_part = input.surroundings().is_some();
        Self { input: input.with_quirks(kind.quirks()), kind, is_part, is_unclaimed: false }
    }

    /// The file.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Its kind.
    pub fn kind(&self) -> &dyn Kind {
        &*self.kind
    }

    /// Everything that is wrong with the file, in the order of the file: values of the wrong type,
    /// unknown keys and names and, if it loads, the breaches of its kind's rules.
    pub fn check(&self) -> Vec<Diagnostic> {
        check(self.kind(), &self.input).diagnostics
    }

    /// Findings about this file, ready to be shown.
    pub fn report(&self, diagnostics: Vec<Diagnostic>) -> FileReport {
        let report = FileReport::new(self.input.path(), self.input.text(), diagnostics);
        FileReport { kind: Some(self.kind.name()), syntax_only: !self.kind.is_typed(), ..report }
    }

    /// An error, as one about this file.
    pub fn blame(&self, error: impl Into<Error>) -> FileError {
        self.input.blame(error).with_kind(self.kind.name())
    }

    /// The error for a file that is not of the kind that was needed, as in "holds no graph". If the
    /// file is not even YAML, or is a damaged one of some kind, that is the thing to say.
    pub fn wrong_kind(&self, complaint: &str) -> FileError {
        let file = self.input.path().display();
        let why = format!("{file} {complaint}: its kind is `{}`", self.kind.name());
        self.refuse_if_damaged().err().unwrap_or_else(|| self.blame(Refusal::Question(why)))
    }

    /// Each document, untyped. If its kind may repeat a key, the last value counts.
    pub fn documents(&self) -> Result<Vec<Value>, FileError> {
        self.input.tolerating_repeats(Input::documents).map_err(|error| self.blame(error))
    }

    /// What the file holds.
    pub fn summary(&self) -> Result<Summary, FileError> {
        self.kind.summary(&self.input).map_err(|error| self.blame(error))
    }

    /// What differs from this file to a newer one. If one is of a kind that the other has as a
    /// [part](Kind::parts), only that part counts.
    pub fn diff(&self, new: &Self) -> Result<Comparison, FileError> {
        let old = self;
        let kind = if old.kind.name() == new.kind.name() || new.has_part(old.kind()) {
            old.kind()
        } else if old.has_part(new.kind()) {
            new.kind()
        } else {
            old.refuse_if_damaged()?;
            new.refuse_if_damaged()?;
            return Err(new.blame(Refusal::DifferentKinds(old.kind.name(), new.kind.name())));
        };
        let comparison = kind.diff(&old.input, &new.input);
        let mut comparison = comparison.map_err(|error| error.with_kind(kind.name()))?;
        for source in [old, new] {
            let Some(position) = source.input.raw_bytes() else { continue };
            if !comparison.is_equal() {
                comparison.lossy_files.push(source.input.path().into());
            } else if old.input.lost_bytes() != new.input.lost_bytes() {
                let message = "these bytes are not text, so cannot tell whether the other file has their value";
                return Err(source.blame(Error::new(&rules::ENCODING, message, Some(position))));
            }
        }
        Ok(comparison)
    }

    /// Loads the file, and gives the function that writes it again.
    pub fn convert(&self, conversion: Conversion) -> Result<Rewriter<'_>, FileError> {
        self.kind.convert(&self.input, self.fitted(conversion)).map_err(|error| self.blame(error))
    }

    /// A document that is taken out of a larger one has no text of its own to keep.
    pub(crate) fn fitted(&self, conversion: Conversion) -> Conversion {
        Conversion { reformat: conversion.reformat || self.is_part, ..conversion }
    }

    /// Refuses `output` if it is this file, and this file holds more than the document that it is
    /// taken for: an envelope, a larger document, or the lines of a plain text.
    pub fn refuse_to_overwrite(&self, output: &Path) -> Result<(), Error> {
        if !same_file::is_same_file(self.input.path(), output).unwrap_or(false) {
            return Ok(());
        }
        // To YAML most prose and code is one string, whose line breaks are spaces.
        let is_plain_text = self.is_unclaimed
            && self.input.text().is_some_and(|text| text.trim().contains('\n'))
            && matches!(self.input.documents().as_deref(), Ok([Value::String(_)]));
        if self.is_part || is_plain_text {
            return Err(Refusal::WouldLoseTheRest { file: output.into() }.into());
        }
        Ok(())
    }

    fn has_part(&self, kind: &dyn Kind) -> bool {
        self.kind.parts().contains(&kind.name())
    }

    /// Refuses an untyped file that is not well-formed, or is nearly of a known kind.
    pub fn refuse_if_damaged(&self) -> Result<(), FileError> {
        if self.kind.is_typed() {
            return Ok(());
        }
        let faults = self.kind.faults(&self.input).map_err(|error| self.blame(error))?;
        match faults.diagnostics.into_iter().find(Diagnostic::is_error) {
            Some(damage) => Err(self.blame(damage)),
            None => Ok(()),
        }
    }
}
