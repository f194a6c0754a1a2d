//! The text of a document, for an error that is found only once the document has been read.

use std::borrow::Cow;

use kgraph_core::signal::{self, DocumentText};
use kgraph_core::{Path, Value, oddities};
use serde::de::Visitor;

use super::{Deserializer, NodeDeserializer};
use crate::read::DeserializerExt;
use crate::{Location, Options, Result};

/// Answers [`signal::TEXT`] for a document's root.
pub(super) fn visit<'de, V: Visitor<'de>>(
    NodeDeserializer { reader, context }: NodeDeserializer<'_, 'de>,
    visitor: V,
) -> Result<V::Value> {
    let start = reader.parser.start_of(reader.parser.mark(context));
    let (value, is_odd) =
        oddities::watch(|| visitor.visit_some(NodeDeserializer { reader, context }));
    if is_odd || value.is_err() {
        let stream = reader.parser.source().to_owned().into();
        signal::give_text(Box::new(Text::new(stream, start, reader.parser.options)));
    }
    value
}

pub(super) struct Text<'t> {
    /// All documents of the stream.
    stream: Cow<'t, str>,
    /// The start of the root's line, whose indentation counts.
    start: usize,
    options: Options,
}

impl<'t> Text<'t> {
    /// The document whose root is at this offset.
    pub(super) fn new(stream: Cow<'t, str>, root: usize, options: Options) -> Self {
        let start = stream[..root].rfind(['\n', '\r']).map_or(0, |line_break| line_break + 1);
        Self { stream, start, options }
    }
}

impl DocumentText for Text<'_> {
    fn value(&self) -> Option<Value> {
        let reader = Deserializer::from_str(&self.stream[self.start..]).with_options(self.options);
        reader.documents().next()?.ok()
    }

    fn locate(&self, paths: &[&Path]) -> Vec<Location> {
        let within = self.options.locate(&self.stream[self.start..], paths);
        let offsets: Vec<_> = within.iter().map(|found| self.start + found.index()).collect();
        Location::for_offsets(&self.stream, &offsets)
    }
}
