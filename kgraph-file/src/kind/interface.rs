//! The trait that each kind of file implements.

use std::any::Any;
use std::fmt;
use std::io::Write;

use educe::Educe;
use kgraph_core::{Finding, Value};
use serde::Serialize;

use crate::diff::{Comparison, Diff};
use crate::{
    Conversion, Diagnostic, Document, Envelope, Error, FileError, Fix, Input, Quirks, Sign, Summary,
};

/// Writes a document that has been loaded.
pub type Rewriter<'i> = Box<dyn Fn(&mut dyn Write) -> Result<(), Error> + 'i>;

/// A kind of file: how to recognize, check, fix, summarize, compare and convert it.
///
/// The provided methods take a file for untyped data. [`Plain`](crate::Plain) is the kind of any
/// derived type.
pub trait Kind: Send + Sync {
    /// Its name, in lower case.
    fn name(&self) -> &'static str;

    /// The JSON Schema of its documents.
    fn schema(&self) -> Value;

    /// Loads a file and applies the rules to it. An error means that it does not load.
    fn faults(&self, input: &Input) -> Result<Faults, Error>;

    /// All that is wrong with a file that does not load, as far as that can be told.
    fn load_faults(&self, _input: &Input) -> Result<Faults, Error> {
        Ok(Faults::default())
    }

    /// Applies the remedy of each [fixable](kgraph_core::Rule::fixable) rule that has a finding in
    /// `found`. It gives `None` if that changes nothing. Like [`convert`](Self::convert), it does
    /// not write the file.
    fn fix<'i>(
        &self,
        _input: &'i Input,
        _found: &[Diagnostic],
        _conversion: Conversion,
    ) -> Result<Option<Fixed<'i>>, Error> {
        Ok(None)
    }

    /// Whether more than the syntax of its files is known.
    fn is_typed(&self) -> bool {
        true
    }

    /// What tells its files from those of other kinds.
    fn signs(&self) -> &[Sign] {
        &[]
    }

    /// The error for a document that shows no sign, but is [nearly](crate::damage) of this kind.
    fn damage(&self, _document: &Value) -> Option<Finding> {
        None
    }

    /// How its files stray from their format.
    fn quirks(&self) -> Quirks {
        Quirks::NONE
    }

    /// The language whose files have a document of this kind within them.
    fn envelope(&self) -> Option<&'static Envelope> {
        None
    }

    /// The names of the kinds that can be loaded from a part of its files.
    fn parts(&self) -> &[&str] {
        &[]
    }

    /// What a file holds.
    fn summary(&self, input: &Input) -> Result<Summary, Error> {
        Summary::from_stream(self.name(), &input.documents()?)
    }

    /// What differs between two files.
    fn diff(&self, old: &Input, new: &Input) -> Result<Comparison, FileError> {
        let olds = old.documents().map_err(|error| old.blame(error))?;
        let news = new.documents().map_err(|error| new.blame(error))?;
        Ok(Diff::between_streams(olds, news).into())
    }

    /// Loads a file, and gives the function that writes it again. So an output need not be opened
    /// before the input is known to be sound.
    fn convert<'i>(&self, input: &'i Input, conversion: Conversion) -> Result<Rewriter<'i>, Error> {
        input.untyped_rewriter(conversion)
    }
}

impl fmt::Debug for dyn Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Input {
    /// The function that writes a document again that was loaded from this file, and may
    /// have been changed since.
    pub fn rewriter<T: Document + Serialize + 'static>(
        &self,
        document: T,
        conversion: Conversion,
    ) -> Rewriter<'_> {
        Box::new(move |writer| match self.text_to_keep(conversion) {
            Some(text) if !self.is_machine_written(text) => {
                self.write_encoded(&self.edited(text, &document)?, writer)
            }
            _ => self.rewrite(&document, conversion, writer),
        })
    }

    /// Like [`rewriter`](Self::rewriter) but quicker, for a document that is as it was loaded and
    /// that has no older version.
    pub fn unchanged_rewriter<T: Document + Serialize + 'static>(
        &self,
        document: T,
        conversion: Conversion,
    ) -> Rewriter<'_> {
        Box::new(move |writer| match self.text_to_keep(conversion) {
            Some(text) if !self.is_machine_written(text) => self.write_repaired(text, writer),
            Some(text) if self.is_valid_yaml(text) => self.write_encoded(text, writer),
            _ => self.rewrite(&document, conversion, writer),
        })
    }

    /// Loads the file as such a document, and gives the function that writes it again.
    pub fn typed_rewriter<T: Document + Serialize + 'static>(
        &self,
        conversion: Conversion,
    ) -> Result<Rewriter<'_>, Error> {
        // A text that loads strictly has nothing to repair, which spares a second pass over it.
        if let Some(text) = self.text_to_keep(conversion)
            && !(self.limits().repeated_keys || T::QUIRKS.block_items_in_flow)
            && self.strictly().load::<T>().is_ok()
        {
            return Ok(Box::new(|writer| self.write_encoded(text, writer)));
        }
        Ok(self.unchanged_rewriter(self.load::<T>()?, conversion))
    }

    /// Loads the file as untyped data, and gives the function that writes it again.
    pub fn untyped_rewriter(&self, conversion: Conversion) -> Result<Rewriter<'_>, Error> {
        let documents = self.documents()?;
        Ok(Box::new(move |writer| match self.text_to_keep(conversion) {
            Some(text) => self.write_repaired(text, writer),
            None => self.rewrite_stream(&documents, conversion, writer),
        }))
    }

    fn write_repaired(&self, text: &str, writer: &mut dyn Write) -> Result<(), Error> {
        self.write_encoded(&self.repaired(text)?, writer)
    }
}

/// A document that has been fixed.
#[derive(Educe)]
#[educe(Debug)]
pub struct Fixed<'i> {
    /// What was done.
    pub fixes: Vec<Fix>,
    /// Writes the result.
    #[educe(Debug(ignore))]
    pub rewriter: Rewriter<'i>,
}

/// What is wrong with one file.
#[derive(Default, Educe)]
#[educe(Debug)]
pub struct Faults {
    /// What shows in the file itself.
    pub diagnostics: Vec<Diagnostic>,
    #[educe(Debug(ignore))]
    pub(crate) across_files: Option<AcrossFiles>,
}

type AcrossFiles = Box<dyn FnOnce(&mut Earlier) -> Vec<Finding> + Send>;

impl Faults {
    /// Adds rules that compare the file with those that the same run has checked before it.
    #[must_use]
    pub fn across_files(
        self,
        rules: impl FnOnce(&mut Earlier) -> Vec<Finding> + Send + 'static,
    ) -> Self {
        Self { across_files: Some(Box::new(rules)), ..self }
    }
}

impl From<Vec<Diagnostic>> for Faults {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, across_files: None }
    }
}

/// What the kinds remember of the files that a run has checked, each in a type of its own.
#[derive(Debug, Default)]
pub struct Earlier(Vec<Box<dyn Any>>);

impl Earlier {
    /// Lets `update` see and change the `T`, which starts as its default.
    pub fn with<T: Default + 'static, R>(&mut self, update: impl FnOnce(&mut T) -> R) -> R {
        if let Some(known) = self.0.iter_mut().find_map(|memory| memory.downcast_mut()) {
            return update(known);
        }
        let mut new = T::default();
        let result = update(&mut new);
        self.0.push(Box::new(new));
        result
    }
}
