//! Looking along a line for the `:` that makes a node a key.

use super::Parser;
use crate::search;

/// YAML allows an implicit key 1024 characters, of up to four bytes each.
const LONGEST_KEY: usize = 4096;

impl Parser<'_> {
    /// Whether the node that starts here is a key, and so the start of a mapping.
    pub(super) fn at_implicit_key(&mut self, in_flow: bool) -> bool {
        let mut at = self.at;
        // An anchor or a tag on the key's line belongs to the key.
        while matches!(self.byte(at), b'&' | b'!') {
            at = self.blanks_end(self.anchor_or_tag_end(at, in_flow));
        }
        let first = self.byte(at);
        let end = match first {
            b'[' | b'{' if self.is_keyless(at) => None,
            b'[' | b'{' => self.collection_end(at),
            _ => self.token_end(at, in_flow),
        };
        let Some(end) = end else { return false };
        let colon = self.blanks_end(end);
        // As in JSON's `"a":1`, a key with a clear end needs no space after its colon.
        let may_touch = in_flow && matches!(first, b'[' | b'{' | b'"' | b'\'' | b'*');
        self.byte(colon) == b':' && (may_touch || self.separates(colon + 1, in_flow))
    }

    /// Whether the flow collection at `at` is surely no key, as nearly none is: no colon near it
    /// follows a bracket or a blank.
    #[inline]
    pub(super) fn is_keyless(&mut self, at: usize) -> bool {
        // One search answers for all the collections of a long line, such as JSON has.
        if !self.keyless.contains(&at) {
            self.keyless = at..self.keyless_end(at);
        }
        at < self.keyless.end
    }

    /// The offset before which no collection that starts at `from` or later can be a key.
    fn keyless_end(&self, from: usize) -> usize {
        let bytes = &self.bytes()[..self.text.len().min(from + 4 * LONGEST_KEY)];
        let mut at = from;
        loop {
            at = search::control_or(bytes, at + 1, [b':'; 2]);
            let suspect =
                self.byte(at) == b':' && matches!(bytes[at - 1], b']' | b'}' | b' ' | b'\t');
            if self.is_line_end(at) {
                return at;
            } else if suspect || at == bytes.len() {
                // Only what starts within a key's length of this offset could end at it.
                return at.saturating_sub(LONGEST_KEY);
            }
        }
    }

    /// The end of the flow collection at `start`, if it is short enough for a key.
    fn collection_end(&self, start: usize) -> Option<usize> {
        let mut at = start;
        let mut depth = 0_usize;
        // Whether the last token was a quote or a closing bracket, which a colon may touch.
        let mut after_json = false;
        while at < start + LONGEST_KEY {
            let first = self.byte(at);
            at = match first {
                b'[' | b'{' | b']' | b'}' | b',' => at + 1,
                b':' | b'?' if after_json || self.separates(at + 1, true) => at + 1,
                _ => self.token_end(at, true).filter(|&end| end > at)?,
            };
            match first {
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth == 1 => return Some(at),
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            after_json = matches!(first, b']' | b'}' | b'"' | b'\'');
            at = self.blanks_end(at);
        }
        None
    }

    /// The end of the scalar, alias or property at `start`, if it ends on this line.
    pub(super) fn token_end(&self, start: usize, in_flow: bool) -> Option<usize> {
        let quote = match self.byte(start) {
            b'#' => return None,
            b'*' => return Some(self.alias_end(start)),
            b'&' | b'!' => return Some(self.anchor_or_tag_end(start, in_flow)),
            quote @ (b'"' | b'\'') => quote,
            _ => return Some(self.plain_line(start, in_flow)),
        };
        let mut at = start + 1;
        loop {
            at = search::control_or(self.bytes(), at, [quote, b'\\']);
            at += match (self.byte(at), self.byte(at + 1)) {
                // An escaped quote does not close the scalar.
                (b'\'', b'\'') => 2,
                (b'\\', b' '..) if quote == b'"' => 2,
                (b'\\' | b'\t', _) => 1,
                // The closing quote, or else the end of the line.
                (found, _) => return (found == quote).then_some(at + 1),
            };
        }
    }
}
