//! Short cuts for the commonest nodes.
//!
//! Each gives what [`Parser::node`] would, or gives nothing and leaves the parser where it was.

use super::space::width;
use super::{Collection, Cursor, Form, Mark, Parser, Place, Role, Span};
use crate::{resolve, search};

impl Parser<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn token_start(&self) -> usize {
        match self.bytes().get(self.at..) {
            Some([b' ', b'!'..=u8::MAX, ..]) => self.at + 1,
            Some([b' ', _, ..]) => search::spaces_end(self.bytes(), self.at),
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
        matches!(self.bytes().get(end..), Some([b':', ..=b' ', ..]))
    }

    /// Moves past a word, if it is the whole of its node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_word(&mut self, end: usize, place: Place) -> bool {
        let whole = if matches!(place.role, Role::FlowItem | Role::FlowValue) {
            let ends = |byte: u8| byte == b',' || byte | 0x20 == b'}';
            ends(self.byte(end)) || self.byte(end) == b' ' && ends(self.byte(end + 1))
        } else if matches!(place.role, Role::Item | Role::Value) {
            return self.pass_line_end(end, place.indent);
        } else {
            matches!(place.role, Role::Key | Role::FlowKey) && self.is_key_end(end)
        };
        if whole {
            self.at = end;
        }
        whole
    }

    /// Moves from a line break to the next line, if that is indented no further than `indent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_line_end(&mut self, end: usize, indent: i32) -> bool {
        let start = match self.byte(end) {
            b'\n' => end + 1,
            b'\r' => self.break_end(end),
            _ => return false,
        };
        let line = self.ordinary_line(start).filter(|line| line.0 <= indent);
        line.map(|line| (self.indent, self.at) = line).is_some()
    }

    /// A mapping's next key, if it is one word and a string. The parser moves on to its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_key(&mut self, map: &mut Collection) -> Option<(Mark, Span, Place)> {
        let in_flow = (Form::Flow, Role::FlowKey, Role::FlowValue);
        let (start, (form, key, value)) = match map.form {
            Form::Block if self.indent == map.indent => {
                (self.at, (Form::Block, Role::Key, Role::Value))
            }
            Form::Flow if self.bytes().get(self.at..)?.starts_with(b", ") => (self.at + 2, in_flow),
            Form::Opened => (self.at + usize::from(self.peek() == b' '), in_flow),
            _ => return None,
        };
        if !resolve::starts_as_text(self.bytes().get(start..)?.first_chunk()?) {
            return None;
        }
        let end = search::word_end(self.bytes(), start);
        if !self.is_key_end(end) {
            return None;
        }
        let mark = Mark {
            cursor: Cursor { at: start, indent: self.indent },
            place: Place::new(map.indent, key),
        };
        (map.form, self.at) = (form, end + 1);
        Some((mark, Span { start, end }, Place::new(map.indent, value)))
    }

    /// Closes a mapping that plainly has no more keys.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quick_close(&mut self, map: &mut Collection) -> bool {
        match map.form {
            _ if map.aliased => return false,
            Form::Block if self.indent < map.indent => {}
            Form::Flow => match self.bytes().get(self.at..).and_then(<[u8]>::first_chunk) {
                Some(b"}\n") if map.ends_line => self.start_line(self.at + 2),
                Some([b'}', _]) if !map.ends_line => self.at += 1,
                _ => return false,
            },
            _ => return false,
        }
        map.form = Form::Closed;
        true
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
