//! Going through the documents of a text.

use std::borrow::Cow;
use std::fmt;

use super::{Builder, Result, document, require, syntax};
use crate::Options;
use crate::lines::BOM;
use crate::parse::{Context, Leniency, Parser};

/// The types that one of PyYAML's loaders makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Schema {
    /// `BaseLoader`: every scalar is a string.
    Base,
    /// `SafeLoader`: YAML's own types.
    Safe,
    /// `FullLoader` and the unsafe ones: tuples too.
    Full,
}

/// Reads the documents of a text as PyYAML does, with its own parser or with libyaml.
pub struct Loader<'t> {
    parser: Parser<'t>,
    schema: Schema,
    has_tabs: bool,
    is_at_start: bool,
}

impl<'t> Loader<'t> {
    /// The text of bytes in UTF-8, or in UTF-16 with a byte order mark.
    pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
        let text = crate::read::decode(bytes)?;
        // That would be a second mark.
        require(!text.starts_with(BOM))?;
        Ok(text)
    }

    /// Starts on a text, in which collections may nest `max_depth` deep.
    pub fn new(text: Cow<'t, str>, schema: Schema, max_depth: usize) -> Result<Self> {
        let has_tabs = syntax::check_characters(&text)?.has_tabs;
        let mut parser = Parser::like_pyyaml(text, Options::new().max_depth(max_depth));
        parser.leniencies = Some(Vec::new());
        Ok(Self { parser, schema, has_tabs, is_at_start: true })
    }

    /// Reads the next document, if there is one. Once one is declined, do not read on.
    pub fn next_document<B: Builder>(&mut self, builder: &mut B) -> Result<Option<B::Value>> {
        let start = if self.is_at_start { 0 } else { self.parser.cursor().at };
        let mut value = None;
        let mut tabs_in_scalars = 0;
        if let Some(root) = self.start_document(start)? {
            let read = document::read(&mut self.parser, builder, root, self.schema, self.has_tabs)?;
            self.parser.end_document()?;
            value = Some(read.value);
            tabs_in_scalars = read.tabs_in_scalars;
        }
        if self.has_tabs {
            let end = self.parser.cursor().at;
            let read = &self.parser.source()[..end];
            let tabs = syntax::tabs_outside_comments(read, start, usize::MAX);
            require(tabs == tabs_in_scalars)?;
        }
        let leniencies = self.parser.leniencies.replace(Vec::new()).unwrap_or_default();
        require(leniencies.into_iter().all(|(leniency, _)| is_pyyamls_too(leniency)))?;
        Ok(value)
    }

    /// Reads the next document, if there is one, and declines any further.
    pub fn only_document<B: Builder>(&mut self, builder: &mut B) -> Result<Option<B::Value>> {
        let value = self.next_document(builder)?;
        require(self.parser.cursor().at == self.parser.source().len())?;
        Ok(value)
    }

    fn start_document(&mut self, start: usize) -> Result<Option<Context>> {
        let is_first = std::mem::take(&mut self.is_at_start);
        let root = self.parser.start_document()?;
        syntax::check_prologue(&self.parser.source()[start..self.parser.cursor().at])?;
        require(is_first || root.is_none_or(Context::follows_marker))?;
        Ok(root)
    }
}

fn is_pyyamls_too(leniency: Leniency) -> bool {
    matches!(leniency, Leniency::ShallowFlowLine(_) | Leniency::ShallowQuotedLine(_))
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
