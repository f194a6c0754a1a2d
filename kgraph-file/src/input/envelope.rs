//! Files of another language that have a YAML document within them.

use std::ops::Range;
use std::path::Path;

use super::file::Input;
use crate::format::extension;
use crate::{Error, Format, Limits, Refusal, rules};

/// A language whose files have a YAML document within them. They are read, but never written.
#[derive(Debug)]
pub struct Envelope {
    /// What the language is called.
    pub name: &'static str,
    /// The extensions of its files, in lower case. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// Whether a text is in this language, when its file's name says no format.
    pub recognizes: fn(&str) -> bool,
    /// Whether a text is in this language beyond doubt, though its file's name says YAML or JSON.
    pub is_misnamed: fn(&str) -> bool,
    /// Where the document is within a text.
    pub document: fn(&str) -> Result<Range<usize>, Error>,
}

impl Envelope {
    /// Takes the document out of a file that is in this language. Any other file stays as it is.
    pub fn unwrap(&self, input: Input) -> Result<Input, Error> {
        match self.text(&input) {
            Some(text) => Ok(input.narrowed(text, (self.document)(text)?)),
            None => Ok(input),
        }
    }

    /// Refuses to write to a file that is named like one in this language, or is one.
    pub fn refuse_to_write(&self, path: &Path) -> Result<(), Error> {
        if self.is_named(path) {
            return Err(Refusal::ReadOnlyFormat { name: self.name }.into());
        }
        if Format::from_path(path).is_none()
            && path.is_file()
            && Input::open(path, Limits::default()).is_ok_and(|old| self.text(&old).is_some())
        {
            return Err(Refusal::WouldLoseTheRest { file: path.into() }.into());
        }
        Ok(())
    }

    pub(crate) fn refuse_misnamed(&self, input: &Input) -> Result<(), Error> {
        if !input.text().is_some_and(self.is_misnamed) {
            return Ok(());
        }
        let name = self.name;
        let usual = self.extensions.first().unwrap_or(&"");
        let message = format!("this is {name}, though its name says otherwise; name it `.{usual}`");
        Err(Error::new(&rules::NOT_A_DOCUMENT, message, None))
    }

    pub(crate) fn is_named(&self, path: &Path) -> bool {
        extension(path).is_some_and(|extension| self.extensions.contains(&&*extension))
    }

    /// The text of a file that is in this language.
    fn text<'i>(&self, input: &'i Input) -> Option<&'i str> {
        let text = input.text().filter(|_| input.surroundings().is_none())?;
        let is_unnamed = Format::from_path(input.path()).is_none();
        (self.is_named(input.path()) || is_unnamed && (self.recognizes)(text)).then_some(text)
    }
}
