//! The parser. It reads a node when asked for one, and keeps no tokens, events or tree.
//!
//! A caller says at which [`Context`] a node is due, and gets a scalar, an alias or an open
//! [`Collection`], whose members' contexts it then asks for in turn. After a node in block context
//! the parser is at the first token of the next line. All its state is a [`Cursor`], so it can
//! go back: that is how aliases, merge keys and looking ahead work.

mod aliases;
mod block_scalar;
mod collections;
mod context;
mod document;
mod extent;
mod flow_scalar;
mod growth;
mod implicit_key;
mod leniency;
mod node;
mod outline;
mod properties;
mod quick;
mod skip;
mod space;
mod tokens;
mod window;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use aliases::Aliases;
pub(crate) use context::Context;
use context::Role;
pub(crate) use extent::{BlockScalar, Extent, ScalarEnd};
use foldhash::HashMap;
use growth::Allowance;
use kgraph_core::ErrorExt;
pub(crate) use leniency::Leniency;
pub(crate) use quick::{QuickScalar, QuickTag};

use crate::{Error, ErrorKind, Options, Result, error};

/// The indentation of a document marker and of the end of the text, and the parent's of a root.
const OUTSIDE: i32 = -1;

pub(crate) struct Parser<'de> {
    text: Cow<'de, str>,
    tail: window::Tail,
    /// The offset of the next byte to read.
    at: usize,
    /// The indentation of the line that `at` begins, between the nodes of block collections.
    indent: i32,
    pub(crate) options: Options,
    /// How many collections are open.
    depth: usize,
    /// The last scalar that was not a slice of the text.
    scratch: String,
    aliases: Aliases,
    allowance: Allowance,
    /// The document's `%TAG` handles and their prefixes.
    handles: HashMap<String, String>,
    /// A stretch in which no flow collection is a key.
    keyless: Range<usize>,
    /// The ends of long values that looking ahead has skipped, by their starts.
    extents: HashMap<usize, Cursor>,
    /// Whether the values that are being skipped will be read later, and so go into `extents`.
    looking_ahead: bool,
    /// For each block of the text that a search for a late key has covered, its shallowest line.
    shallowest: Vec<Option<outline::Rank>>,
    quotes: outline::OpenQuotes,
    /// Whether tokens end as in YAML 1.1, once that has made a difference.
    yaml11_tokens: OnceCell<bool>,
    /// Whether block scalars start and end as in PyYAML, where that differs from YAML 1.2.
    yaml11_blocks: bool,
    /// The leniencies that have been met and their offsets, if they are being listed.
    pub(crate) leniencies: Option<Vec<(Leniency, usize)>>,
    /// Where the scalars end whose lines could pass for comments, if that is being noted.
    pub(crate) scalar_ends: Option<BTreeMap<usize, ScalarEnd>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor {
    pub(crate) at: usize,
    indent: i32,
}

/// All that it takes to read a node again.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) cursor: Cursor,
    pub(crate) context: Context,
}

/// A mapping before its first key: all that it takes to go through its entries again.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MapStart {
    pub(crate) cursor: Cursor,
    pub(crate) map: Collection,
}

pub(crate) struct Node {
    pub(crate) start: usize,
    pub(crate) anchor: Option<Span>,
    /// In full: `tag:yaml.org,2002:str`, `!local`, or `!` alone.
    pub(crate) tag: Option<String>,
    pub(crate) body: Body,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    Scalar(Text, ScalarStyle),
    Collection(Collection),
    Alias(Span),
}

/// How a scalar is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ScalarStyle {
    /// With no quotes.
    Plain,
    /// In `'`.
    SingleQuoted,
    /// In `"`.
    DoubleQuoted,
    /// After `|`.
    Literal,
    /// After `>`.
    Folded,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// A scalar's content.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Text {
    Source(Span),
    /// It lasts until the next node is read.
    Scratch,
}

/// A collection that is being read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Collection {
    /// Its own indentation if it is in block style, and else that of the block around it.
    indent: i32,
    pub(crate) is_map: bool,
    form: Form,
    /// Whether nothing but a comment may follow its closing bracket on the line.
    ends_line: bool,
    /// Whether it was reached by an alias, to which its end returns.
    aliased: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Block,
    /// Flow, before the first member.
    Opened,
    /// Flow, after a member.
    Flow,
    /// `a: b` as an item of a flow list, before its key.
    Pair,
    /// The same, once its only key has been handed out.
    PairRead,
    /// LLVM's block items inside flow.
    Dashed,
    Closed,
}

impl Collection {
    #[inline]
    fn new(indent: i32, is_map: bool, form: Form) -> Self {
        Self { indent, is_map, form, ends_line: false, aliased: false }
    }

    /// A collection with no members and no text.
    pub(crate) fn empty(is_map: bool) -> Self {
        Self::new(OUTSIDE, is_map, Form::Closed)
    }

    pub(crate) fn is_block(self) -> bool {
        self.form == Form::Block
    }

    /// Whether the parser has just consumed its opening bracket.
    pub(crate) fn is_bracketed(self) -> bool {
        self.form == Form::Opened
    }

    /// Whether it is `a: b` as an item of a flow list.
    pub(crate) fn is_pair(self) -> bool {
        self.form == Form::Pair
    }

    /// Whether it is LLVM's block items inside flow.
    pub(crate) fn is_dashed(self) -> bool {
        self.form == Form::Dashed
    }

    /// It takes a reference. A copy, loaded whole just after the form was stored, would stall the
    /// processor.
    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.form == Form::Closed
    }

    /// A copy to look through, whose end leaves the alias that led here in force.
    pub(crate) fn detached(self) -> Self {
        Self { aliased: false, ..self }
    }
}

/// Empties a map. `clear` would take as long as the map was ever large, and a new one needs a seed.
#[inline]
fn forget<K, V>(map: &mut HashMap<K, V>) {
    if !map.is_empty() {
        *map = HashMap::default();
    }
}

impl<'de> Parser<'de> {
    pub(crate) fn new(text: Cow<'de, str>, options: Options) -> Self {
        let mut parser = Self {
            aliases: Aliases::default(),
            allowance: Allowance::new(text.len(), options.max_alias_growth),
            tail: window::Tail::new(text.as_bytes()),
            text,
            at: 0,
            indent: OUTSIDE,
            options,
            depth: 0,
            scratch: String::new(),
            handles: HashMap::default(),
            keyless: 0..0,
            extents: HashMap::default(),
            looking_ahead: false,
            shallowest: Vec::new(),
            quotes: outline::OpenQuotes::default(),
            yaml11_tokens: OnceCell::new(),
            yaml11_blocks: false,
            leniencies: None,
            scalar_ends: None,
        };
        parser.start_line(0);
        parser
    }

    /// This parser without its text, if that is borrowed, until [`give_back`](Self::give_back).
    pub(crate) fn without_borrow(self) -> Parser<'static> {
        Parser {
            text: if let Cow::Owned(text) = self.text { text.into() } else { "".into() },
            tail: self.tail,
            at: self.at,
            indent: self.indent,
            options: self.options,
            depth: self.depth,
            scratch: self.scratch,
            aliases: self.aliases,
            allowance: self.allowance,
            handles: self.handles,
            keyless: self.keyless,
            extents: self.extents,
            looking_ahead: self.looking_ahead,
            shallowest: self.shallowest,
            quotes: self.quotes,
            yaml11_tokens: self.yaml11_tokens,
            yaml11_blocks: self.yaml11_blocks,
            leniencies: self.leniencies,
            scalar_ends: self.scalar_ends,
        }
    }

    pub(crate) fn give_back(&mut self, text: &'de str) {
        self.text = text.into();
    }

    pub(crate) fn borrowed_source(&self) -> Option<&'de str> {
        if let Cow::Borrowed(text) = self.text { Some(text) } else { None }
    }

    pub(crate) fn source(&self) -> &str {
        &self.text
    }

    /// Whether no collection is open.
    pub(crate) fn is_at_root(&self) -> bool {
        self.depth == 0
    }

    #[inline]
    pub(crate) fn str(&self, text: Text) -> &str {
        match text {
            Text::Source(span) => &self.text[span.start..span.end],
            Text::Scratch => &self.scratch,
        }
    }

    /// The scalar, if it can be borrowed for as long as the input lives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn borrowed_str(&self, text: Text) -> Option<&'de str> {
        match (&self.text, text) {
            (Cow::Borrowed(source), Text::Source(span)) => source.get(span.start..span.end),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn cursor(&self) -> Cursor {
        Cursor { at: self.at, indent: self.indent }
    }

    #[inline]
    pub(crate) fn mark(&self, context: Context) -> Mark {
        Mark { cursor: self.cursor(), context }
    }

    #[inline]
    pub(crate) fn jump(&mut self, cursor: Cursor) {
        self.at = cursor.at;
        self.indent = cursor.indent;
    }

    /// Counts one more level of nesting. [`leave`](Self::leave) takes it back.
    #[inline]
    pub(crate) fn enter(&mut self) -> Result<()> {
        if self.depth >= self.options.max_depth {
            return Err(error::too_deep(self.options.max_depth).at(self.at));
        }
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn leave(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// The byte at an offset, or zero past the end.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[cold]
    fn fail<T>(&self, at: usize, message: impl Into<String>) -> Result<T> {
        // Text pasted from a page has these, and they look like the spaces that YAML needs.
        let near = &self.bytes()[at.saturating_sub(200)..self.text.len().min(at + 200)];
        let pasted = [":\u{a0}", "-\u{a0}", "\n\u{a0}"]
            .iter()
            .any(|it| memchr::memmem::find(near, it.as_bytes()).is_some());
        let hint = if pasted {
            "; a no-break space (U+00A0) stands near here, in place of a space"
        } else {
            ""
        };
        Err(Error::new(ErrorKind::Syntax, message.into() + hint).at(at))
    }

    /// Says what was expected here, unless what is here tells more.
    #[cold]
    fn unexpected<T>(&self, expected: &str) -> Result<T> {
        let message = match self.text[self.at..].chars().next() {
            None => format!("the text ends where {expected} should be; is it cut short?"),
            Some('\0') => "a NUL byte: this is binary, or UTF-16 with no byte order mark".into(),
            Some('\t') => "a tab cannot indent in YAML; use spaces".into(),
            Some('\n' | '\r') => format!("expected {expected} before the line ends"),
            Some('\u{feff}') => {
                "a byte order mark within a document; were two files joined?".into()
            }
            Some(found) if found < ' ' => {
                format!("the control character {found:?} must be escaped, within double quotes")
            }
            Some(found) => format!("expected {expected}, found {found:?}"),
        };
        self.fail(self.at, message)
    }
}
