//! Writing a stream of documents through serde's `Serializer`.

use std::{fmt, io};

use serde::ser::{self, Serialize};

use super::collection::Collection;
use super::context::{Context, Lead};
use super::{NodeSerializer, Writer};
use crate::{Error, Options, Result};

type Name = &'static str;

/// A serde `Serializer` that writes each value as one more document, with `---` between them.
///
/// A document goes to the writer once it is whole, so one that fails leaves nothing there.
///
/// ```
/// use serde::Serialize;
///
/// let mut serializer = kgraph_yaml::Serializer::new(Vec::new());
/// [64, 32].serialize(&mut serializer)?;
/// "done".serialize(&mut serializer)?;
/// assert_eq!(serializer.into_inner()?, b"- 64\n- 32\n---\ndone\n");
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
pub struct Serializer<W> {
    stream: Stream<W>,
    /// It has no sink, and so holds the present document's text.
    document: Writer<'static>,
}

struct Stream<W> {
    sink: W,
    is_empty: bool,
}

impl<W: io::Write> Stream<W> {
    fn append(&mut self, document: &mut Writer<'_>) -> Result<()> {
        if !self.is_empty {
            self.sink.write_all(b"---\n")?;
        }
        self.is_empty = false;
        document.out.push(b'\n');
        Ok(self.sink.write_all(document.out.as_bytes())?)
    }
}

impl<W: io::Write> Serializer<W> {
    /// Writes to `writer`, which needs no buffer.
    pub fn new(writer: W) -> Self {
        let stream = Stream { sink: writer, is_empty: true };
        Self { stream, document: Writer::new(None, Options::new()) }
    }

    /// Flushes the writer.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.stream.sink.flush()?)
    }

    /// Flushes the writer, and gives it back.
    pub fn into_inner(mut self) -> Result<W> {
        self.flush()?;
        Ok(self.stream.sink)
    }
}

/// The root of a new document. The one before may have failed halfway.
fn root<'a>(document: &'a mut Writer<'static>) -> NodeSerializer<'a, 'static> {
    document.out.clear();
    document.depth = 0;
    document.serializer(Context::new(0, Lead::Open))
}

macro_rules! whole_documents {
    ($($method:ident$(<$generic:ident>)?($($argument:ident: $type:ty),*))*) => {$(
        fn $method$(<$generic: Serialize + ?Sized>)?(self, $($argument: $type),*) -> Result<()> {
            root(&mut self.document).$method($($argument),*)?;
            self.stream.append(&mut self.document)
        }
    )*};
}

macro_rules! openers {
    ($($method:ident($($argument:ident: $type:ty),*) -> $collection:ident;)*) => {$(
        type $collection = RootCollection<'a, W>;

        fn $method(self, $($argument: $type),*) -> Result<RootCollection<'a, W>> {
            let collection = root(&mut self.document).$method($($argument),*)?;
            Ok(RootCollection { collection, stream: &mut self.stream })
        }
    )*};
}

impl<'a, W: io::Write> ser::Serializer for &'a mut Serializer<W> {
    type Ok = ();
    type Error = Error;

    whole_documents! {
        serialize_bool(value: bool) serialize_char(value: char) serialize_str(value: &str)
        serialize_i8(value: i8) serialize_i16(value: i16) serialize_i32(value: i32)
        serialize_i64(value: i64) serialize_i128(value: i128)
        serialize_u8(value: u8) serialize_u16(value: u16) serialize_u32(value: u32)
        serialize_u64(value: u64) serialize_u128(value: u128)
        serialize_f32(value: f32) serialize_f64(value: f64) serialize_bytes(value: &[u8])
        serialize_none() serialize_some<T>(value: &T) serialize_unit()
        serialize_unit_struct(name: Name) serialize_newtype_struct<T>(name: Name, value: &T)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
        serialize_newtype_variant<T>(name: Name, index: u32, variant: Name, value: &T)
    }

    openers! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeTupleVariant;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_struct(name: Name, length: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeStructVariant;
    }
}

/// The list or mapping at the root of a document, whose end is the document's.
pub struct RootCollection<'a, W> {
    collection: Collection<'a, 'static>,
    stream: &'a mut Stream<W>,
}

macro_rules! collections {
    ($($trait:ident: $($method:ident($($key:ident)?))+;)*) => {$(
        impl<W: io::Write> ser::$trait for RootCollection<'_, W> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? member: &T) -> Result<()> {
                ser::$trait::$method(&mut self.collection, $($key,)? member)
            })+

            fn end(self) -> Result<()> {
                self.stream.append(self.collection.close_root()?)
            }
        }
    )*};
}

collections! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
}

impl<W> fmt::Debug for Serializer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Serializer").finish_non_exhaustive()
    }
}

impl<W> fmt::Debug for RootCollection<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RootCollection").finish_non_exhaustive()
    }
}
