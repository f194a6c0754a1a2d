//! Short cuts for the commonest nodes.
//!
//! Each gives what [`Parser::node`] would, or gives nothing and leaves the parser where it was.

use super::space::width;
use super::{Collection, Cursor, Form, Mark, Parser, Place, Role, Span};
use crate::{resolve, search};

impl Parser<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn token_start(&self) -> usize {
        match self.bytes().get(self.at..self.at + 2) {
            Some([b' ', b'!'..=u8::MAX]) => self.at + 1,
            Some([b' ', _]) => search::spaces_end(self.bytes(), self.at),
            _ => self.at,
        }
    }

    /// The plain scalar at `start`, as far as it has no blank, colon or flow indicator.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn word(&self, start: usize) -> Option<Span> {
        let first = self.byte(start);
        let is_word =
            first.is_ascii_alphanumeric() || first == b'-' && self.byte(start + 1).is_ascii_digit();
        if is_word {
            Some(Span { start, end: search::word_end(self.bytes(), start) })
        } else {
            None
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_key_end(&self, end: usize) -> bool {
        matches!(self.bytes().get(end..end + 2), Some([b':', ..=b' ']))
    }

    /// Moves past a word, if it is the whole of its node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_word(&mut self, end: usize, place: Place) -> bool {
        let whole = match place.role {
            Role::Key | Role::FlowKey => self.is_key_end(end),
            Role::FlowItem | Role::FlowValue => {
                let next = self.byte(end + usize::from(self.byte(end) == b' '));
                next == b',' || next | 0x20 == b'}'
            }
            Role::Item | Role::Value if self.is_break(end) => {
                let Some(line) = self.ordinary_line(self.break_end(end)) else { return false };
                if line.0 <= place.indent {
                    (self.indent, self.at) = line;
                }
                return line.0 <= place.indent;
            }
            _ => false,
        };
        if whole {
            self.at = end;
        }
        whole
    }

    /// A mapping's next key, if it is one word and a string. The parser moves on to its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_key(&mut self, map: &mut Collection) -> Option<(Mark, Span, Place)> {
        let in_flow = (Form::Flow, Role::FlowKey, Role::FlowValue);
        let (start, (form, key, value)) = match map.form {
            Form::Block if self.indent == map.indent => {
                (self.at, (Form::Block, Role::Key, Role::Value))
            }
            Form::Flow if self.bytes().get(self.at..self.at + 2)? == b", " => {
                (self.at + 2, in_flow)
            }
            Form::Opened => (self.at + usize::from(self.peek() == b' '), in_flow),
            _ => return None,
        };
        let end = search::word_end(self.bytes(), start);
        if !self.is_key_end(end) || !resolve::is_plainly_text(self.bytes().get(start..end)?) {
            return None;
        }
        let mark = Mark {
            cursor: Cursor { at: start, indent: self.indent },
            place: Place::new(map.indent, key),
        };
        (map.form, self.at) = (form, end + 1);
        Some((mark, Span { start, end }, Place::new(map.indent, value)))
    }

    /// A plain scalar of one word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_word(&mut self, place: Place) -> Option<Span> {
        let word = self.word(self.token_start())?;
        self.pass_word(word.end, place).then_some(word)
    }

    /// A short decimal integer with no sign.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_integer(&mut self, place: Place) -> Option<u64> {
        let start = self.token_start();
        let (value, count) = resolve::few_digits(*self.bytes().get(start..)?.first_chunk()?)?;
        let canonical = (count == 1) | (self.byte(start) != b'0');
        (canonical && self.pass_word(start + count, place)).then_some(value)
    }

    /// Whether the next node is plainly not null.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_not_null(&self, place: Place) -> bool {
        let first = self.byte(self.token_start());
        let content = first.is_ascii_alphanumeric() || matches!(first, b'[' | b'{' | b'"' | b'\'');
        content && first | 0x20 != b'n' && place.role != Role::Absent
    }

    /// A collection with no anchor or tag.
    ///
    /// With `may_be_key` off, a flow collection is not checked for being the first key of a
    /// mapping. That is for callers to whom such a mapping would be an error in any case.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_open(&mut self, place: Place, may_be_key: bool) -> Option<Collection> {
        let start = self.token_start();
        let (indent, first) = match (self.byte(start), place.role) {
            (_, Role::Absent) => return None,
            (b'[' | b'{', Role::Value | Role::FlowValue) => {
                return Some(self.open_flow(start, place));
            }
            (b'[' | b'{', _) => {
                return (!may_be_key || self.is_keyless(start))
                    .then(|| self.open_flow(start, place));
            }
            (b'\n' | b'\r', Role::Value) => self.ordinary_line(self.break_end(start))?,
            (_, Role::Item) => (place.indent + 1 + width(self.at, start), start),
            _ => return None,
        };
        let is_list = self.byte(first) == b'-' && self.byte(first + 1) == b' ';
        let opens = indent + i32::from(is_list) > place.indent
            && (is_list || self.is_key_end(self.word(first)?.end));
        opens.then(|| {
            (self.indent, self.at) = (indent, first);
            Collection::new(indent, !is_list, Form::Block)
        })
    }
}
