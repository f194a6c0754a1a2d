//! Writing a YAML file again by editing its text.

use std::borrow::Cow;
use std::io::Write;

use serde::Serialize;
use serde::de::Error as _;

use super::document::Document;
use super::file::Input;
use super::rewrite::Conversion;
use crate::Error;
use crate::format::{Format, PyYamlStyle};

/// A text up to this size may be written by hand, and costs little to edit.
const SMALL_TEXT: usize = 16 << 10;

impl Input {
    /// The text, if this conversion keeps it.
    pub(crate) fn text_to_keep(&self, conversion: Conversion) -> Option<&str> {
        let is_kept = conversion.format == Format::Yaml && !conversion.reformat;
        self.whole_yaml().filter(|_| is_kept)
    }

    /// Whether a text is as a program [wrote](crate::Quirks::machine_written) it, with nothing in it
    /// that writing it afresh would lose.
    pub(crate) fn is_machine_written(&self, text: &str) -> bool {
        self.quirks().machine_written
            && text.len() > SMALL_TEXT
            && self.byte_order_mark().is_none()
            && memchr::memchr3(b'#', b'&', b'\r', text.as_bytes()).is_none()
            && !self.has_own_tags()
    }

    /// The text as valid YAML 1.2.
    pub(crate) fn repaired<'t>(&self, text: &'t str) -> Result<Cow<'t, str>, Error> {
        let may_repeat = self.limits().repeated_keys || self.may_repeat_keys();
        self.any_options().repeated_keys(may_repeat).repair(text).map_err(Error::from_yaml_writer)
    }

    /// The text, edited so that it loads as `document`. It is made valid YAML 1.2, unless the
    /// document is one for PyYAML.
    pub(crate) fn edited<T: Document + Serialize>(
        &self,
        text: &str,
        document: &T,
    ) -> Result<String, Error> {
        if PyYamlStyle::asked_by(document).is_some() {
            let style = PyYamlStyle { original: Some(text.into()) };
            return style.to_yaml(document, self.limits()).map_err(Error::from_yaml_writer);
        }
        let text = self.with_quirks(T::QUIRKS).repaired(text)?;
        let load = |text: &str| self.with_text(text).load().map_err(kgraph_yaml::Error::custom);
        self.any_options().update_with(&text, document, load).map_err(Error::from_yaml_writer)
    }

    /// The text with `document` in place of its own, if it has comments or anchors to keep and
    /// seems to be of the same type.
    pub(crate) fn overwritten<T: Serialize + ?Sized>(
        &self,
        document: &T,
    ) -> Result<Option<String>, Error> {
        let Some(text) = self.whole_yaml().filter(|text| text.contains('#') || text.contains('&'))
        else {
            return Ok(None);
        };
        let style = PyYamlStyle::asked_by(document).map(|_| PyYamlStyle::STYLE);
        let options = self.any_options().repeated_keys(true);
        options.overwrite_if_alike(text, document, style).map_err(Error::from_yaml_writer)
    }

    /// Writes a text in this file's encoding, and with its byte order mark if it has one.
    pub(crate) fn write_encoded(&self, text: &str, writer: &mut dyn Write) -> Result<(), Error> {
        let to_bytes = match self.byte_order_mark() {
            Some(encoding) if encoding == encoding_rs::UTF_16LE => u16::to_le_bytes,
            Some(encoding) if encoding == encoding_rs::UTF_16BE => u16::to_be_bytes,
            // A text that was UTF-8 still has its mark.
            _ => return Ok(writer.write_all(text.as_bytes())?),
        };
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        Ok(writer.write_all(&units.flat_map(to_bytes).collect::<Vec<_>>())?)
    }

    /// The text, if it is YAML and is all of the file.
    fn whole_yaml(&self) -> Option<&str> {
        let is_whole = self.surroundings().is_none() && self.lost_bytes().is_empty();
        self.text().filter(|_| self.format() == Format::Yaml && is_whole)
    }
}
