//! Writing a document in any format.

use std::io;

use kgraph_core::{Value, to_value};
use serde::Serialize;
use serde_json::ser::Formatter;

use super::{Error, Format, Limits};
use crate::message_pack;

impl Format {
    /// One document in this format; in JSON, one line. What the format cannot hold is refused.
    pub fn encode<T: Serialize + ?Sized>(
        self,
        document: &T,
        limits: Limits,
    ) -> Result<Vec<u8>, Error> {
        let refusal =
            |why: &dyn std::fmt::Display| Error::new("cannot-write", why.to_string(), None);
        match self {
            Self::Yaml => limits
                .yaml()
                .to_string(document)
                .map(String::into_bytes)
                .map_err(|why| refusal(&why)),
            Self::Json => {
                let (mut bytes, mut watch) = (
                    Vec::new(),
                    Watch { max_depth: limits.max_depth, depth: 0, wrote_null: false },
                );
                document
                    .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, &mut watch))
                    .map_err(|why| refusal(&why))?;
                if watch.wrote_null && to_value(document).is_ok_and(|value| has_non_finite(&value))
                {
                    return Err(refusal(&"JSON has no infinity or NaN; write YAML or MessagePack"));
                }
                bytes.push(b'\n');
                Ok(bytes)
            }
            Self::MessagePack => {
                let bytes = rmp_serde::to_vec_named(document).map_err(|why| refusal(&why))?;
                message_pack::scan(&bytes, limits.max_depth).map_err(Error::of_message_pack)?;
                Ok(bytes)
            }
            Self::Assembly => Err(refusal(&"assembly is read, but not written")),
        }
    }
}

fn has_non_finite(value: &Value) -> bool {
    match value {
        Value::Number(number) => !number.to_f64().is_finite(),
        Value::List(items) => items.iter().any(has_non_finite),
        Value::Map(map) => map.iter().any(|entry| has_non_finite(entry.1)),
        Value::Tagged(tagged) => has_non_finite(&tagged.1),
        _ => false,
    }
}

/// serde_json has no limit on depth, and writes `null` for a float that is not finite.
struct Watch {
    max_depth: usize,
    depth: usize,
    wrote_null: bool,
}

impl Watch {
    fn open<W: io::Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        if self.depth > self.max_depth {
            return Err(io::Error::other(format!(
                "collections nest deeper than {} levels; raise `max_depth`",
                self.max_depth
            )));
        }
        writer.write_all(bracket)
    }

    fn close<W: io::Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        writer.write_all(bracket)
    }
}

impl Formatter for &mut Watch {
    fn write_null<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.wrote_null = true;
        writer.write_all(b"null")
    }

    fn begin_array<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open(writer, b"[")
    }

    fn end_array<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"]")
    }

    fn begin_object<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open(writer, b"{")
    }

    fn end_object<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"}")
    }
}
