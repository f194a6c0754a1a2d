//! Writing a document in any format.

use std::io::Write;

use kgraph_core::Path;
use serde::Serialize;

use super::{Diagnostic, DropTags, Error, Format, Limits, portable};
use crate::rules;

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
        self.write_with(writer, document, limits, DropTags::Redundant)
    }

    /// Like [`write`](Self::write), given which tags may be left out.
    pub(super) fn write_with<T: Serialize + ?Sized>(
        self,
        writer: &mut dyn Write,
        document: &T,
        limits: Limits,
        drop_tags: DropTags,
    ) -> Result<(), Error> {
        match self {
            Self::Yaml => yaml(writer, document, limits),
            Self::Json => portable::json(writer, document, limits.max_depth, drop_tags),
            Self::MessagePack => {
                portable::message_pack(writer, document, limits.max_depth, drop_tags)
            }
            Self::Assembly => Err(refusal(Path::default(), "assembly is read, but not written")),
        }
    }
}

pub(super) fn refusal(path: Path, message: &str) -> Error {
    Diagnostic::from(rules::CANNOT_WRITE.at(path, message)).into()
}

/// A document as JSON without a line break, if JSON can hold all of it.
pub(crate) fn lossless_json<T: Serialize + ?Sized>(document: &T) -> Option<String> {
    let mut line = Vec::new();
    portable::json(&mut line, document, usize::MAX, DropTags::Never).ok()?;
    line.pop();
    String::from_utf8(line).ok()
}

fn yaml<T: Serialize + ?Sized>(
    writer: &mut dyn Write,
    document: &T,
    limits: Limits,
) -> Result<(), Error> {
    match limits.yaml().to_writer(writer, document) {
        Ok(()) => Ok(()),
        Err(why) if why.kind() == kgraph_yaml::ErrorKind::Io => Err(Error::Io(why.into())),
        Err(why) => Err(refusal(why.path().clone(), why.message())),
    }
}
