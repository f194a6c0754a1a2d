//! A file, and what it is taken for.

use std::path::Path;

use kgraph_core::Value;

use super::{Error, Format, Input, Kind, Limits, Refusal, assembly, likeness};
use crate::rules;

/// A file, and what it is taken for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Source {
    /// The file.
    pub input: Input,
    /// Its kind.
    pub kind: Kind,
    /// Whether it is untyped data only because no kind has claimed it.
    pub(crate) is_unclaimed: bool,
}

impl Source {
    /// Reads a file. Without a `kind`, its top-level keys tell.
    pub fn open(path: impl AsRef<Path>, kind: Option<Kind>, limits: Limits) -> Result<Self, Error> {
        Self::new(Input::open(path, limits)?, kind)
    }

    /// Takes a file that has been read. Without a `kind`, its top-level keys tell, and an empty
    /// one is refused.
    pub fn new(input: Input, kind: Option<Kind>) -> Result<Self, Error> {
        let is_empty = |text: &str| text.trim_start_matches('\u{feff}').trim().is_empty();
        if kind.is_none() && input.text().is_some_and(is_empty) {
            let finding = rules::EMPTY_FILE.at(Default::default(), "this file is empty");
            return Err(input.diagnose::<Value>(finding));
        }
        let taken_for = kind.unwrap_or_else(|| input.kind());
        let is_unclaimed = kind.is_none() && taken_for == Kind::Any;
        if is_unclaimed && input.text().is_some_and(assembly::is_misnamed) {
            let message = "this is assembly, though its name says otherwise; name it `.s`";
            return Err(Error::new(&rules::NOT_A_DOCUMENT, message, None));
        }
        Ok(Self { input, kind: taken_for, is_unclaimed })
    }

    /// Refuses `output` if it is this file, and this file holds more than the document that it is
    /// taken for: code, the metadata around a graph or a command, or the lines of a plain text.
    pub fn refuse_to_overwrite(&self, output: &Path) -> Result<(), Error> {
        if !same_file::is_same_file(self.input.path(), output).unwrap_or(false) {
            return Ok(());
        }
        // To YAML most prose and code is one string, whose line breaks are spaces.
        let is_plain_text = self.is_unclaimed
            && self.input.text().is_some_and(|text| text.trim().contains('\n'))
            && matches!(self.input.documents().as_deref(), Ok([Value::String(_)]));
        let is_part = self.input.format() == Format::Assembly
            || matches!(self.kind, Kind::Graph | Kind::Command)
                && self.input.kind() == Kind::Kernel;
        if is_part || is_plain_text {
            return Err(Refusal::WouldLoseTheRest { file: output.into() }.into());
        }
        Ok(())
    }

    /// Each document, untyped. In a logic file the last of repeated keys stands, as it does upstream.
    pub fn documents(&self) -> Result<Vec<Value>, Error> {
        match self.input.documents() {
            Err(_) if self.kind == Kind::Logic => self.input.with_last_keys().documents(),
            documents => documents,
        }
    }

    /// A file that is not even YAML has no kind, and a damaged one may have lost its own. Before
    /// saying that a file is of the wrong kind, this finds out whether that is the thing to say.
    pub(crate) fn check_syntax_if_untyped(&self) -> Result<(), Error> {
        if self.kind != Kind::Any {
            return Ok(());
        }
        let documents = self.input.documents()?;
        match documents.first().filter(|_| self.is_unclaimed).map(likeness::finding) {
            Some(finding) if finding.is_error() => Err(self.input.error(finding)),
            _ => Ok(()),
        }
    }
}
