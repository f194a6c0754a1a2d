//! Writing a scalar of any type.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::line::Line;
use super::quoting::{self, Folding};
use super::spelling::{self, Quotes};
use super::{Content, Style};
use crate::yaml11::is_break;

/// The length at which a key comes to need `?`.
const LONG_KEY: usize = 128;

/// Python's `base64` module breaks its lines at this length.
const BASE64_LINE: usize = 76;

/// Writes scalars in one context.
pub(super) struct Scalars<'a> {
    pub(super) line: &'a mut Line,
    pub(super) style: &'a Style,
    pub(super) in_flow: bool,
    pub(super) folding: Folding,
}

impl Scalars<'_> {
    #[inline]
    pub(super) fn write(&mut self, content: &Content<'_>) {
        match content {
            Content::Null => self.line.ascii_token("null"),
            Content::Bool(true) => self.line.ascii_token("true"),
            Content::Bool(false) => self.line.ascii_token("false"),
            Content::Integer(number) => self.line.ascii_token(itoa::Buffer::new().format(*number)),
            Content::LongInteger(digits) => self.line.token(digits),
            Content::Float(number) => {
                self.line.ascii_token(&spelling::float_text(*number, &mut zmij::Buffer::new()));
            }
            Content::Timestamp(text) => self.timestamp(text),
            Content::String(text) if spelling::is_plain_word(text) => self.line.ascii_token(text),
            Content::String(text) => self.string(text),
            Content::Binary(bytes) => self.binary(bytes),
            Content::List | Content::Map => {}
        }
    }

    fn timestamp(&mut self, text: &str) {
        // A time has colons, which a plain scalar in flow may not.
        if self.in_flow && text.contains(':') {
            self.line.token(if self.style.libyaml { "!" } else { "!!timestamp" });
            quoting::single_quoted(self.line, text, self.folding);
        } else {
            quoting::plain(self.line, text, self.folding);
        }
    }

    fn string(&mut self, text: &str) {
        match spelling::quotes(text, self.in_flow, self.style) {
            Quotes::None => quoting::plain(self.line, text, self.folding),
            Quotes::Single => quoting::single_quoted(self.line, text, self.folding),
            Quotes::Double => self.double_quoted(text),
        }
    }

    fn double_quoted(&mut self, text: &str) {
        let allow_unicode = self.style.allow_unicode;
        if self.style.libyaml {
            quoting::double_quoted_by_libyaml(self.line, text, self.folding, allow_unicode);
        } else {
            quoting::double_quoted(self.line, text, self.folding, allow_unicode);
        }
    }

    fn binary(&mut self, bytes: &[u8]) {
        let base64 = BASE64_STANDARD.encode(bytes);
        let lines = base64.as_bytes().chunks(BASE64_LINE).map(String::from_utf8_lossy);
        self.line.token("!!binary");
        if self.in_flow || bytes.is_empty() {
            return self.double_quoted(&lines.map(|line| line + "\n").collect::<String>());
        }
        self.line.token("|");
        for line in lines {
            self.line.start_at(self.folding.indent);
            self.line.append(&line);
        }
    }
}

/// Whether a root is written with no quotes, so that more lines could continue it.
pub(super) fn is_plain(content: &Content<'_>, style: &Style) -> bool {
    match content {
        Content::String(text) => spelling::quotes(text, false, style) == Quotes::None,
        Content::Binary(_) | Content::List | Content::Map => false,
        _ => true,
    }
}

/// Whether a scalar can be a key with no `?`.
#[inline]
pub(super) fn is_short_key(content: &Content<'_>, style: &Style) -> bool {
    let text = match content {
        Content::String(text) => text,
        Content::LongInteger(digits) => digits.as_str(),
        Content::Binary(bytes) => return bytes.is_empty() && style.libyaml,
        _ => return true,
    };
    if style.libyaml {
        return text.len() <= LONG_KEY && !has_break(text) && !text.contains('\r');
    }
    // PyYAML counts the tag too, though it writes none. `!!int` is as long.
    let room = LONG_KEY - "!!str".len();
    !text.is_empty() && (text.len() < room || text.chars().count() < room) && !has_break(text)
}

#[inline]
fn has_break(text: &str) -> bool {
    // With no early exit, the compiler tests many bytes at a time.
    let may_have = text.bytes().fold(false, |found, byte| found | (byte.cast_signed() < 0x20));
    may_have && text.contains(is_break)
}
