//! Writing JSON and MessagePack, which hold less than YAML does.
//!
//! Left to themselves, serde_json and rmp-serde write `null` for an infinity and a mapping for a
//! tag, know no limit on depth, and do not say where an error is. In a document the [`Encoder`]
//! refuses, with a path, what would be changed in silence. In an answer it spells that out.

mod answers;
mod bytes;
mod encoder;

use std::io::{self, Write};

use serde::Serialize;
use serde::ser::Error as _;

pub use self::answers::Json;
use self::encoder::{Encoder, Lengths, Target};
use super::tags::DropTags;
use crate::Error;

pub(super) fn json<T: Serialize + ?Sized>(
    writer: &mut dyn Write,
    document: &T,
    max_depth: usize,
    drop_tags: DropTags,
) -> Result<(), Error> {
    Encoder::new(writer, Target::Json, max_depth, drop_tags, Lengths::Unneeded).write(document)?;
    Ok(())
}

/// A collection starts with its length, which a derived mapping does not state. So as not to hold
/// the output in memory, a first pass counts and a second writes.
pub(super) fn message_pack<T: Serialize + ?Sized>(
    writer: &mut dyn Write,
    document: &T,
    max_depth: usize,
    drop_tags: DropTags,
) -> Result<(), Error> {
    let pass = |writer: &mut dyn Write, lengths| {
        Encoder::new(writer, Target::MessagePack, max_depth, drop_tags, lengths).write(document)
    };
    let noted = pass(&mut io::sink(), Lengths::Noting(Vec::new()))?;
    pass(writer, Lengths::Known(noted.into_iter())).map(drop)
}

impl Json {
    /// An answer on one [line](Self::Line).
    pub fn line(answer: &impl Serialize) -> Result<String, kgraph_core::Error> {
        let mut bytes = Vec::new();
        Self::Line.write(&mut bytes, answer).map_err(kgraph_core::Error::custom)?;
        String::from_utf8(bytes).map_err(kgraph_core::Error::custom)
    }

    /// Writes an answer as it is made, so that it need never be held whole. No line break follows.
    pub fn write(self, writer: &mut dyn Write, answer: &impl Serialize) -> io::Result<()> {
        let target = Target::Answer(self);
        let encoder = Encoder::new(writer, target, usize::MAX, DropTags::Never, Lengths::Unneeded);
        match encoder.write(answer) {
            Ok(_) => Ok(()),
            Err(Error::Io(why)) => Err(why),
            Err(other) => Err(io::Error::other(other)),
        }
    }
}
