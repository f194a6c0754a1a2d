//! Reading serde types from the parser.

mod identity;
mod keys;
mod list;
mod map;
mod merge;
mod node;
mod scalar;
mod shared;
mod stream;
mod tagged;
mod text;
mod untyped;

use std::borrow::Cow;

use foldhash::HashSet;
pub(crate) use identity::{identity, key_name};
use kgraph_core::{ErrorExt, Locator};
pub(crate) use merge::is_merge;
pub(crate) use scalar::{Want, huge_float_as_text};
pub(crate) use stream::decode;
pub use stream::{Deserializer, DeserializerExt};

use kgraph_core::signal::DocumentText;
use text::Text;

use crate::parse::{Context, Cursor, Mark, Parser};
use crate::{Error, ErrorKind, Options, Result};

struct Reader<'de> {
    parser: Parser<'de>,
    /// How the last scalar was asked for, which decides whether a key repeats another.
    last_want: Want,
    /// Whether a type around this node has sent
    /// [`STRICT_STRINGS`](kgraph_core::signal::STRICT_STRINGS).
    strict_strings: bool,
    /// Fingerprints of the first keys of each open mapping.
    keys: Vec<u64>,
    /// Those of all the keys, for each open mapping that has many.
    key_sets: Vec<HashSet<u64>>,
    /// Answers [`LOCATION`](kgraph_core::signal::LOCATION).
    locator: Locator,
}

/// The node that is due next.
struct NodeDeserializer<'r, 'de> {
    reader: &'r mut Reader<'de>,
    context: Context,
}

impl<'de> Reader<'de> {
    /// Locates an error that a type raised about the node at `mark`.
    #[cold]
    fn locate(&mut self, error: Error, mark: Mark) -> Error {
        if error.has_offset() {
            return error;
        }
        error.at(self.parser.start_of(mark))
    }

    fn new(text: Cow<'de, str>, options: Options) -> Self {
        Self {
            parser: Parser::new(text, options),
            last_want: Want::Any,
            strict_strings: options.strict_strings,
            keys: Vec::new(),
            key_sets: Vec::new(),
            locator: Locator::default(),
        }
    }

    /// Goes to the start of a document, from wherever another one's reading stopped.
    fn restart(&mut self, start: Cursor, options: Options) {
        self.parser.restart(start, options);
        self.strict_strings = options.strict_strings;
        self.keys.clear();
        self.key_sets.clear();
    }

    fn start(&mut self) -> Result<Option<Context>> {
        self.parser.start_document().map_err(|error| error.located_in(self.parser.source()))
    }

    fn document<T>(
        &mut self,
        root: Context,
        read: impl FnOnce(NodeDeserializer<'_, 'de>) -> Result<T>,
    ) -> Result<T> {
        let mark = self.parser.mark(root);
        let value = read(NodeDeserializer { reader: self, context: root });
        let value = value.and_then(|value| self.end(mark).map(|()| value));
        value.map_err(|error| self.explain(error, mark))
    }

    fn end(&mut self, root: Mark) -> Result<()> {
        self.skip_if_unread(root)?;
        self.parser.end_document().map(drop)
    }

    /// A type may make a value without asking for one, and then its text is still to be skipped.
    #[inline]
    fn skip_if_unread(&mut self, mark: Mark) -> Result<()> {
        #[cold]
        fn skip(parser: &mut Parser<'_>, context: Context) -> Result<()> {
            parser.skip(context)
        }

        if self.parser.cursor().at == mark.cursor.at {
            skip(&mut self.parser, mark.context)
        } else {
            Ok(())
        }
    }

    /// A syntax error often shows first as a missing key or a wrong type, so it goes before those.
    #[cold]
    fn explain(&mut self, error: Error, root: Mark) -> Error {
        let mut error = self.locate(error, root);
        if error.kind() != ErrorKind::Syntax && !self.parser.options.stop_at_first_error {
            let parser = &mut self.parser;
            // A type may have allowed these, and then they are not the fault.
            parser.options.block_items_in_flow = true;
            parser.jump(root.cursor);
            let syntax = parser.skip(root.context).and_then(|()| parser.end_document());
            if let Err(found) = syntax
                && found.kind() == ErrorKind::Syntax
            {
                error = found;
            }
        }
        if error.is_within() {
            let start = self.parser.start_of(root);
            let text = Text::new(self.parser.source().into(), start, self.parser.options);
            if let [found] = text.locate(&[error.path()])[..] {
                return error.located_at(found);
            }
        }
        error.located_in(self.parser.source())
    }
}

/// Implements a `Deserializer`'s methods by those of the [`NodeDeserializer`] that `self.with_node`
/// gives.
macro_rules! forward_to_node {
    () => {
        kgraph_core::with_plain_requests!(forward_to_node);
        forward_to_node! {
            deserialize_ignored_any()
            deserialize_struct(name: &'static str, fields: &'static [&'static str])
        }
    };
    ($($method:ident($($argument:ident: $type:ty),*))+) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value> {
            self.with_node(|de| de.$method($($argument,)* visitor))
        }
    )+};
}

use forward_to_node;
