//! A text as a serde `Deserializer`, and as a stream of documents.

use std::borrow::Cow;
use std::{fmt, io};

use kgraph_core::ErrorExt;
use serde::de::{Deserialize, DeserializeOwned, Visitor};

use super::shared::SharedReader;
use super::{NodeDeserializer, Reader, forward_to_node};
use crate::parse::{Context, Cursor};
use crate::{Error, ErrorKind, Options, Result};

/// A YAML text as a serde `Deserializer`, for a `DeserializeSeed` or a stream of documents.
///
/// ```
/// use kgraph_yaml::ext::DeserializerExt;
///
/// let stream = kgraph_yaml::Deserializer::from_str("--- 1\n--- 2\n");
/// let numbers: Vec<u32> = stream.documents().collect::<Result<_, _>>()?;
/// assert_eq!(numbers, [1, 2]);
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
///
/// For documents of different types, iterate over it. Each item reads one document.
///
/// ```
/// use serde::Deserialize;
///
/// let mut stream = kgraph_yaml::Deserializer::from_str("--- gemm\n--- [64, 32]\n");
/// assert_eq!(String::deserialize(stream.next().unwrap())?, "gemm");
/// assert_eq!(Vec::<u32>::deserialize(stream.next().unwrap())?, [64, 32]);
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
pub struct Deserializer<'de> {
    input: Input<'de>,
    options: Options,
}

enum Input<'de> {
    Text(Result<Cow<'de, str>>),
    Part(Part<'de>),
    /// Iterating has come to the end of the stream, or to a syntax error.
    Ended,
}

/// A part of a stream.
struct Part<'de> {
    reader: SharedReader<'de>,
    start: Cursor,
    extent: Extent,
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    OneDocument,
    ToTheEnd,
}

impl<'de> Part<'de> {
    /// Calls `read` with the reader at the start of this part.
    fn read<T>(
        &self,
        options: Options,
        read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
    ) -> Result<T> {
        self.reader.with(|reader| {
            reader.restart(self.start, options);
            read(reader)
        })
    }
}

impl<'de> Deserializer<'de> {
    fn new(text: Result<Cow<'de, str>>) -> Self {
        Self { input: Input::Text(text), options: Options::new() }
    }

    /// Reads from text.
    #[expect(clippy::should_implement_trait, reason = "it borrows, and serde_yaml has this name")]
    pub fn from_str(text: &'de str) -> Self {
        Self::new(Ok(text.into()))
    }

    /// Reads from UTF-8, or from UTF-16 with a byte order mark.
    pub fn from_slice(bytes: &'de [u8]) -> Self {
        Self::new(decode(bytes))
    }

    /// Reads all of `reader`, and then from its bytes.
    pub fn from_reader<R: io::Read>(mut reader: R) -> Self {
        let mut bytes = Vec::new();
        Self::new(match reader.read_to_end(&mut bytes) {
            Ok(_) => decode(&bytes).map(|text| Cow::Owned(text.into_owned())),
            Err(error) => Err(error.into()),
        })
    }

    fn next_as<T: Deserialize<'de>>(&mut self) -> Result<Option<T>> {
        let Some(part) = self.take_rest()? else { return Ok(None) };
        let read = part.read(self.options, |reader| {
            let Some(root) = reader.start()? else { return Ok(None) };
            let value = reader.document(root, |de| T::deserialize(de))?;
            Ok(Some((value, reader.parser.cursor())))
        })?;
        let Some((value, end)) = read else { return Ok(None) };
        self.resume(&part, end);
        Ok(Some(value))
    }

    /// What is still to be read. The stream has then ended, unless it is told to [`Self::resume`].
    fn take_rest(&mut self) -> Result<Option<Part<'de>>> {
        match std::mem::replace(&mut self.input, Input::Ended) {
            Input::Text(text) => {
                let reader = Reader::new(text?, self.options);
                let start = reader.parser.cursor();
                let reader = SharedReader::new(reader);
                Ok(Some(Part { reader, start, extent: Extent::ToTheEnd }))
            }
            Input::Part(part) => Ok(Some(part)),
            Input::Ended => Ok(None),
        }
    }

    /// Goes on after the first document of `part`, which ends at `end`.
    fn resume(&mut self, part: &Part<'de>, end: Cursor) {
        if part.extent == Extent::ToTheEnd {
            let reader = part.reader.clone();
            self.input = Input::Part(Part { reader, start: end, extent: Extent::ToTheEnd });
        }
    }

    fn next_document(&mut self) -> Result<Option<Part<'de>>> {
        if let Input::Part(Part { extent: Extent::OneDocument, .. }) = self.input {
            return Ok(None);
        }
        let is_first = matches!(self.input, Input::Text(_));
        let Some(rest) = self.take_rest()? else { return Ok(None) };
        // The document's type may allow block items inside flow, so they are no fault here.
        let has_document = rest.read(self.options.block_items_in_flow(true), |reader| {
            let Some(root) = reader.start()? else { return Ok(false) };
            let parser = &mut reader.parser;
            // After a syntax error no end can be found. Reading the document reports it.
            if parser.skip(root).is_ok() && parser.end_document().is_ok() {
                self.resume(&rest, parser.cursor());
            }
            Ok(true)
        })?;
        // As in serde_yaml, an empty text is one document, of null.
        Ok((has_document || is_first).then_some(Part { extent: Extent::OneDocument, ..rest }))
    }

    /// Reads the only document. A text with none is taken for null.
    fn with_node<T>(self, read: impl FnOnce(NodeDeserializer<'_, 'de>) -> Result<T>) -> Result<T> {
        let text = match self.input {
            Input::Text(text) => text?,
            Input::Part(part) => {
                return part.read(self.options, |reader| reader.only_document(part.extent, read));
            }
            Input::Ended => Cow::Borrowed(""),
        };
        Reader::new(text, self.options).only_document(Extent::ToTheEnd, read)
    }
}

impl<'de> Reader<'de> {
    fn only_document<T>(
        &mut self,
        extent: Extent,
        read: impl FnOnce(NodeDeserializer<'_, 'de>) -> Result<T>,
    ) -> Result<T> {
        let root = self.start()?.unwrap_or(Context::ABSENT);
        let value = self.document(root, read)?;
        if extent == Extent::ToTheEnd {
            self.refuse_more_documents()?;
        }
        Ok(value)
    }

    fn refuse_more_documents(&mut self) -> Result<()> {
        let end = self.parser.cursor().at;
        if self.start()?.is_none() {
            return Ok(());
        }
        let message = "expected one document, but another starts";
        Err(Error::new(ErrorKind::MoreDocuments, message).at(end).located_in(self.parser.source()))
    }
}

/// More methods for [`Deserializer`] than serde_yaml has.
pub trait DeserializerExt<'de> {
    /// Uses other options than the defaults.
    #[must_use]
    fn with_options(self, options: Options) -> Self;

    /// Reads each document of a stream as a `T`, up to the first error.
    fn documents<T: Deserialize<'de>>(self) -> impl Iterator<Item = Result<T>>;
}

impl<'de> DeserializerExt<'de> for Deserializer<'de> {
    fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    fn documents<T: Deserialize<'de>>(mut self) -> impl Iterator<Item = Result<T>> {
        std::iter::from_fn(move || self.next_as().transpose())
    }
}

/// The documents of the stream, which can be read in any order, or not at all. One with a syntax
/// error is the last.
impl Iterator for Deserializer<'_> {
    type Item = Self;

    fn next(&mut self) -> Option<Self> {
        let input = match self.next_document() {
            Ok(part) => Input::Part(part?),
            Err(error) => Input::Text(Err(error)),
        };
        Some(Self { input, options: self.options })
    }
}

impl<'de> serde::Deserializer<'de> for Deserializer<'de> {
    type Error = Error;

    forward_to_node!();
    forward_to_node!(deserialize_newtype_struct(name: &'static str));
}

impl fmt::Debug for Deserializer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deserializer").field("options", &self.options).finish_non_exhaustive()
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // A byte order mark overrides the encoding, which is how UTF-16 is read.
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text);
    }
    let error =
        Error::new(ErrorKind::Encoding, format!("these bytes are not valid {}", encoding.name()));
    Err(error.at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)).located_in(&text))
}

impl Options {
    /// Like [`from_str`](crate::from_str), with these options.
    pub fn from_str<'de, T: Deserialize<'de>>(self, text: &'de str) -> Result<T> {
        Deserializer::from_str(text).with_options(self).with_node(|de| T::deserialize(de))
    }

    /// Like [`from_slice`](crate::from_slice), with these options.
    pub fn from_slice<'de, T: Deserialize<'de>>(self, bytes: &'de [u8]) -> Result<T> {
        Deserializer::from_slice(bytes).with_options(self).with_node(|de| T::deserialize(de))
    }

    /// Like [`from_reader`](crate::from_reader), with these options.
    pub fn from_reader<R: io::Read, T: DeserializeOwned>(self, mut reader: R) -> Result<T> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        self.from_slice(&bytes)
    }
}
