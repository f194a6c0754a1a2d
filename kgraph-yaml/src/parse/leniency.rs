//! What the parser takes although YAML 1.2 forbids it.
//!
//! Each leniency is tried only where YAML 1.2 has an error, so valid text pays nothing for it.

use std::borrow::Cow;

use kgraph_core::ErrorExt;

use super::Parser;
use crate::{Error, ErrorKind, Options, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leniency {
    /// `[8]#comment`
    TightComment,
    /// `{a:[1]}`
    TightValue,
    /// `{?}`, or `[?a\n: 1]`
    TightKey,
    /// `*a: 1`
    ColonAfterAlias,
    /// `&a: 1`, as an empty key with the anchor `a`.
    ShortAnchor,
    /// `[-]`
    LoneDash,
    /// A line within brackets that is indented no further than the block around them, whose
    /// indentation this has.
    ShallowFlowLine(i32),
    /// The same within quotes.
    ShallowQuotedLine(i32),
    /// `|` or `>` in the column of its key or dash.
    ShallowBlockScalar,
    /// A block scalar of empty lines alone, and then a comment that is indented less.
    ShallowComment,
    /// A directive after a document that has no `...`.
    UnendedDocument,
    /// `!é`
    TagCharacter,
    /// `[ - a ]`
    BlockItemInFlow,
    /// `1e400`, read as a string.
    HugeFloat,
}

impl Leniency {
    /// The error of strict mode.
    #[cold]
    pub(crate) fn error(self) -> Error {
        let wanted = match self {
            Self::TightComment => "a space before the `#` of a comment",
            Self::TightValue => "a space between this `:` and the value",
            Self::TightKey => "a space after the `?` of a key",
            Self::ColonAfterAlias => "a space between an alias and its `:`",
            Self::ShortAnchor => "a space after the name of an anchor",
            Self::LoneDash => "quotes around a lone `-` inside `[ ]` or `{ }`",
            Self::ShallowFlowLine(_) => "this line indented further, as a `[` or `{` is still open",
            Self::ShallowQuotedLine(_) => "this line indented further, as a quote is still open",
            Self::ShallowBlockScalar => "this `|` or `>` indented further than its key or dash",
            Self::ShallowComment => {
                "no more spaces on a block scalar's empty lines than before this comment"
            }
            Self::UnendedDocument => "a line of `...` between a document and the next directive",
            Self::TagCharacter => "a `%` escape for this character of a tag",
            Self::BlockItemInFlow => "no block item (`- `) inside `[ ]` or `{ }`",
            Self::HugeFloat => "quotes around this, or else it is a float that is out of range",
        };
        let kind =
            if self == Self::HugeFloat { ErrorKind::InvalidValue } else { ErrorKind::Syntax };
        Error::new(kind, format!("YAML 1.2 wants {wanted}"))
    }
}

impl<'de> Parser<'de> {
    /// A parser that takes all that any reader with these limits could.
    pub(crate) fn tolerant(text: &'de str, limits: Options) -> Self {
        Self::new(text.into(), limits.strict(false).block_items_in_flow(true))
    }

    /// A parser that takes PyYAML's reading where valid YAML 1.2 has another.
    pub(crate) fn like_pyyaml(text: Cow<'de, str>, options: Options) -> Self {
        let options = options.like_serde_yaml(false);
        Self { yaml11_tokens: true.into(), yaml11_blocks: true, ..Self::new(text, options) }
    }

    /// Accepts a leniency, unless the mode is strict.
    #[cold]
    pub(super) fn tolerate(&mut self, leniency: Leniency, at: usize) -> Result<()> {
        if self.options.strict {
            return Err(leniency.error().at(at));
        }
        self.note(leniency, at);
        Ok(())
    }

    pub(crate) fn note(&mut self, leniency: Leniency, at: usize) {
        if let Some(noted) = &mut self.leniencies {
            noted.push((leniency, at));
        }
    }
}
