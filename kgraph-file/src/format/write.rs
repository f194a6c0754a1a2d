//! Writing a document in any format.

use std::io::Write;

use serde::Serialize;

use super::names::Format;
use super::portable;
use super::pyyaml::PyYamlStyle;
use super::tags::DropTags;
use crate::{Error, Limits};

impl Format {
    /// One document in this format; in JSON, one line. What the format cannot hold is refused.
    pub fn encode<T: Serialize + ?Sized>(
        self,
        document: &T,
        limits: Limits,
    ) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, document, limits)?;
        Ok(bytes)
    }

    /// Like [`encode`](Self::encode), without holding the bytes in memory. `writer` needs no buffer.
    /// After an error it may have been given a part of the document.
    pub fn write<T: Serialize + ?Sized>(
        self,
        writer: &mut dyn Write,
        document: &T,
        limits: Limits,
    ) -> Result<(), Error> {
        match PyYamlStyle::asked_by(document) {
            Some(style) if self == Self::Yaml => style.write(writer, document, limits),
            _ => self.write_afresh(writer, document, limits, DropTags::Redundant),
        }
    }

    /// Like [`write`](Self::write), given which tags may be left out, and with nothing of a text that
    /// the document was loaded from.
    pub(crate) fn write_afresh<T: Serialize + ?Sized>(
        self,
        writer: &mut dyn Write,
        document: &T,
        limits: Limits,
        drop_tags: DropTags,
    ) -> Result<(), Error> {
        match self {
            Self::Yaml if PyYamlStyle::asked_by(document).is_some() => {
                PyYamlStyle { original: None }.write(writer, document, limits)
            }
            Self::Yaml => {
                limits.yaml().to_writer(writer, document).map_err(Error::from_yaml_writer)
            }
            Self::Json => portable::json(writer, document, limits.max_depth, drop_tags),
            Self::MessagePack => {
                portable::message_pack(writer, document, limits.max_depth, drop_tags)
            }
        }
    }
}
