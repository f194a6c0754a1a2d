//! The binary data of the indexed layout.

use std::fmt;

use kgraph_core::description::Description;
use kgraph_core::{Describe, Read, Value, Write};
use serde::de::{Deserializer, Visitor};
use serde::ser::Serializer;

/// Bytes as they were read. A `Value` would turn them to base64 and back.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Blob(pub(super) Vec<u8>);

impl Describe for Blob {
    fn describe() -> Description {
        Value::describe()
    }
}

impl<'de, C> Read<'de, C> for Blob {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(BlobVisitor)
    }
}

impl<C> Write<C> for Blob {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

struct BlobVisitor;

impl Visitor<'_> for BlobVisitor {
    type Value = Blob;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("binary data")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Blob, E> {
        Ok(Blob(bytes.into()))
    }
}
