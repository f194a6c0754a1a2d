//! Writing a document in any format.

use std::io::{self, Write};

use kgraph_core::Path;
use serde::Serialize;

use super::{Diagnostic, Error, Format, Limits, portable};
use crate::rules;

/// What a document had, and the file that was written from it has not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// How many YAML tags were left out. The values that they tagged are kept.
    pub tags: usize,
}

impl Format {
    /// One document in this format; in JSON, one line. What the format cannot hold is refused, but
    /// for YAML tags: they are left out, and [`write`](Self::write) says how many.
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
    ) -> Result<Losses, Error> {
        self.write_with(writer, document, limits, yaml)
    }

    /// Like [`write`](Self::write), given the function for YAML.
    pub(super) fn write_with<T: Serialize + ?Sized>(
        self,
        writer: &mut dyn Write,
        document: &T,
        limits: Limits,
        yaml: impl FnOnce(&mut dyn Write, &T, Limits) -> Result<Losses, Error>,
    ) -> Result<Losses, Error> {
        match self {
            Self::Yaml => yaml(writer, document, limits),
            Self::Json => portable::json(writer, document, limits.max_depth),
            Self::MessagePack => portable::message_pack(writer, document, limits.max_depth),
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
    let losses = portable::json(&mut line, document, usize::MAX).ok()?;
    line.pop();
    String::from_utf8(line).ok().filter(|_| losses == Losses::default())
}

/// How many YAML tags a document has.
pub(super) fn count_tags<T: Serialize + ?Sized>(document: &T, limits: Limits) -> Option<usize> {
    portable::message_pack(&mut io::sink(), document, limits.max_depth)
        .ok()
        .map(|losses| losses.tags)
}

fn yaml<T: Serialize + ?Sized>(
    writer: &mut dyn Write,
    document: &T,
    limits: Limits,
) -> Result<Losses, Error> {
    match limits.yaml().to_writer(writer, document) {
        Ok(()) => Ok(Losses::default()),
        Err(why) if why.kind() == kgraph_yaml::ErrorKind::Io => Err(Error::Io(why.into())),
        Err(why) => Err(refusal(why.path().clone(), why.message())),
    }
}
