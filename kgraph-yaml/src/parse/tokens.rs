//! Tokens that end earlier to PyYAML and serde_yaml than to YAML 1.2.
//!
//! To them `:` and `?` end the name of an anchor or an alias, and inside flow `?x` is the key `x`.
//! Their reading is taken only if that of YAML 1.2 fails.

use super::{Leniency, Parser, Span};
use crate::Result;

impl Parser<'_> {
    /// The end of the alias at `start`. In `*a: 1` that is the colon, unless there is an `&a:`.
    pub(super) fn alias_end(&self, start: usize) -> usize {
        let whole = Span { start: start + 1, end: self.property_end(start) };
        let Some(short) = self.short_name(whole) else { return whole.end };
        let may_be_key = short.end + 1 == whole.end || self.anchor_before(short).is_some();
        if may_be_key && self.byte(short.end) == b':' && self.anchor_before(whole).is_none() {
            short.end
        } else {
            whole.end
        }
    }

    /// The end of the anchor or tag at `start`.
    pub(super) fn anchor_or_tag_end(&self, start: usize, in_flow: bool) -> usize {
        let whole = Span { start: start + 1, end: self.property_end(start) };
        if self.byte(start) == b'&'
            && let Some(short) = self.short_name(whole)
            // Inside flow the others would take what follows for an indicator, and not for text.
            && (!in_flow || short.end + 1 == whole.end)
            && self.has_yaml11_tokens()
        {
            return short.end;
        }
        whole.end
    }

    /// The name up to its first `:` or `?`, if it has one.
    fn short_name(&self, whole: Span) -> Option<Span> {
        let name = &self.bytes()[whole.start..whole.end];
        let length = name.iter().position(|byte| matches!(byte, b':' | b'?'))?;
        (length > 0).then_some(Span { end: whole.start + length, ..whole })
    }

    /// Whether a `?` here inside flow marks a key, though no space follows it.
    #[inline]
    pub(super) fn at_tight_key_mark(&self, in_list: bool) -> bool {
        self.peek() == b'?'
            && match self.byte(self.at + 1) {
                b',' | b']' | b'}' => !in_list,
                _ => self.has_yaml11_tokens(),
            }
    }

    /// The two readings part long before either fails, so the whole text is tried, once.
    #[cold]
    fn has_yaml11_tokens(&self) -> bool {
        *self.yaml11_tokens.get_or_init(|| !self.parses(false) && self.parses(true))
    }

    /// Whether the whole text is free of syntax errors in one of the two readings.
    fn parses(&self, yaml11_tokens: bool) -> bool {
        let mut trial = Parser::tolerant(&self.text, self.options);
        trial.yaml11_tokens = yaml11_tokens.into();
        trial.each_document(|parser, root| parser.skip(root)).is_ok()
    }

    pub(super) fn alias(&mut self) -> Result<Span> {
        let name = self.name(self.alias_end(self.at))?;
        if self.peek() == b':' {
            self.tolerate(Leniency::ColonAfterAlias, self.at)?;
        }
        Ok(name)
    }

    /// Reads the name after `&` or `*`.
    pub(super) fn name(&mut self, end: usize) -> Result<Span> {
        let name = Span { start: self.at + 1, end };
        self.at = end;
        if name.start == end { self.unexpected("an anchor's name") } else { Ok(name) }
    }
}
