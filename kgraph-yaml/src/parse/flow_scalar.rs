//! Plain and quoted scalars.

use super::{Context, Leniency, OUTSIDE, Parser, Role, ScalarEnd, Span, Text};
use crate::lines::BOM;
use crate::{Result, search};

impl Parser<'_> {
    /// The end of a plain scalar's text on this line, without the blanks after it.
    pub(super) fn plain_line(&self, start: usize, in_flow: bool) -> usize {
        let mut at = start;
        loop {
            at = search::plain_stop(self.bytes(), at, in_flow);
            // `a:b` and `a#b` are text: only a blank makes an indicator of either.
            let continues = match self.byte(at) {
                b':' => !self.separates(at + 1, in_flow),
                b'#' => at > start && self.byte(at - 1) > b' ',
                other => other == b'\t',
            };
            if !continues {
                return start + self.bytes()[start..at].trim_ascii_end().len();
            }
            at += 1;
        }
    }

    /// Reads a plain scalar. It stays a slice of the text unless it goes on over several lines.
    pub(super) fn plain(&mut self, context: Context) -> Result<Text> {
        let start = self.at;
        let in_flow = context.in_flow();
        let allowed = match self.peek() {
            b'-' | b'?' | b':' => !self.separates(start + 1, in_flow),
            first => first > b' ' && !b",[]{}#&*!|>'\"%@`".contains(&first),
        };
        if !allowed {
            self.unusual_start(context)?;
        }
        self.at = self.plain_line(start, in_flow);
        let mut text = Text::Source(Span { start, end: self.at });
        let may_continue = !matches!(context.role(), Role::Key | Role::DashedItem);
        loop {
            let line_end = self.blanks_end(self.at);
            if !may_continue || !self.is_break(line_end) {
                break;
            }
            let line = self.line_after(line_end);
            let is_shallow = line.indent <= context.indent();
            if is_shallow && !(in_flow && self.is_within_document_by_spaces(&line)) {
                break;
            }
            let end = self.plain_line(line.content, in_flow);
            // The line starts with a comment or an indicator, and so adds nothing.
            if end == line.content {
                break;
            }
            if is_shallow {
                // A key on this line is the block's next one, after a bracket that was left open.
                if context.role() != Role::FlowKey && self.byte(self.blanks_end(end)) == b':' {
                    break;
                }
                self.tolerate(Leniency::ShallowFlowLine(context.indent()), line.content)?;
            }
            // On the second line, the first has yet to be copied.
            if let Text::Source(first) = std::mem::replace(&mut text, Text::Scratch) {
                self.scratch.clear();
                self.keep(first.start, first.end);
            }
            self.fold(line.breaks);
            self.keep(line.content, end);
            self.at = end;
        }
        Ok(text)
    }

    /// Deals with a character at which YAML 1.2 lets no plain scalar start.
    #[cold]
    fn unusual_start(&mut self, context: Context) -> Result<()> {
        if !context.in_flow() || self.peek() != b'-' {
            return self.unexpected(if context.role() == Role::Key { "a key" } else { "a value" });
        }
        if self.at_indicator(b'-') {
            return self.fail(self.at, "a block item (`- `) cannot stand inside `[ ]` or `{ }`");
        }
        self.tolerate(Leniency::LoneDash, self.at)
    }

    /// Adds a piece of the text to the scalar that is being put together.
    #[inline(always)]
    pub(super) fn keep(&mut self, start: usize, end: usize) {
        self.scratch.push_str(&self.text[start..end]);
    }

    pub(super) fn keep_breaks(&mut self, count: usize) {
        for _ in 0..count {
            self.scratch.push('\n');
        }
    }

    /// One line break becomes a space; of several, all but the first are kept.
    pub(super) fn fold(&mut self, breaks: usize) {
        if breaks == 1 { self.scratch.push(' ') } else { self.keep_breaks(breaks - 1) }
    }

    /// Reads a quoted scalar. It stays a slice of the text unless it has an escape or a break.
    pub(super) fn quoted(&mut self, context: Context) -> Result<Text> {
        let start = self.at + 1;
        let quote = self.peek();
        // A backslash is special within double quotes only.
        let stops = [quote, if quote == b'"' { b'\\' } else { quote }];
        // The start of the text that has not been copied.
        let mut from = start;
        // The first line that is indented no further than the block around the scalar.
        let mut shallow = None;
        self.scratch.clear();
        self.at = start;
        loop {
            let stop = search::control_or(self.bytes(), self.at, stops);
            self.at = stop + 1;
            match self.byte(stop) {
                b'\t' => continue,
                // Two single quotes are an escape for one.
                b'\'' if self.peek() == b'\'' => {
                    self.keep(from, self.at);
                    self.at += 1;
                }
                // Nothing has been copied, so the text between the quotes is the scalar.
                b'\'' | b'"' if from == start => {
                    return Ok(Text::Source(Span { start, end: stop }));
                }
                b'\'' | b'"' => {
                    if let Some(line) = shallow
                        && !self.may_follow_scalar(context)
                    {
                        return self.quote_left_open(line);
                    }
                    if let Some(ends) = &mut self.scalar_ends {
                        ends.insert(self.at, ScalarEnd::Quoted);
                    }
                    self.keep(from, stop);
                    return Ok(Text::Scratch);
                }
                // An escaped line break joins its lines with nothing between them.
                b'\\' if self.is_break(self.at) => {
                    self.keep(from, stop);
                    let breaks = self.next_quoted_line(self.at, context, &mut shallow)?;
                    self.keep_breaks(breaks - 1);
                }
                b'\\' => {
                    self.keep(from, stop);
                    let character = self.escape()?;
                    self.scratch.push(character);
                }
                b'\n' | b'\r' => {
                    // Blanks before a line break are no part of the scalar.
                    self.keep(from, from + self.bytes()[from..stop].trim_ascii_end().len());
                    let breaks = self.next_quoted_line(stop, context, &mut shallow)?;
                    self.fold(breaks);
                }
                _ => {
                    if let Some(line) = shallow
                        && stop == self.text.len()
                    {
                        return self.quote_left_open(line);
                    }
                    self.at = stop;
                    return self.unexpected("a closing quote");
                }
            }
            from = self.at;
        }
    }

    /// Moves to the text of a quoted scalar's next line, and counts the line breaks before it.
    fn next_quoted_line(
        &mut self,
        line_end: usize,
        context: Context,
        shallow: &mut Option<usize>,
    ) -> Result<usize> {
        if context.role() == Role::Key {
            self.at = line_end;
            return self.unexpected("the key's closing quote");
        }
        let mut line = self.line_after(line_end);
        // Within quotes a byte order mark is text.
        if self.text[line.start..].starts_with(BOM) {
            line.indent = 0;
        }
        if line.indent == OUTSIDE {
            return match *shallow {
                Some(first) => self.quote_left_open(first),
                None => self.still_open(&line, "a quote"),
            };
        }
        if line.indent <= context.indent() {
            self.tolerate(Leniency::ShallowQuotedLine(context.indent()), line.content)?;
            shallow.get_or_insert(line.content);
        }
        self.at = line.content;
        Ok(line.breaks)
    }

    /// Whether what comes next on this line can follow a scalar.
    fn may_follow_scalar(&self, context: Context) -> bool {
        let next = self.blanks_end(self.at);
        match self.byte(next) {
            b',' | b']' | b'}' | b':' => context.in_flow(),
            other => other == b'#' || self.is_line_end(next),
        }
    }

    /// A scalar that runs over a shallow line and then ends badly most likely lacks its quote.
    #[cold]
    fn quote_left_open<T>(&self, shallow_line: usize) -> Result<T> {
        self.fail(shallow_line, "a quote is still open: close it before this line")
    }

    /// Reads what follows a backslash.
    fn escape(&mut self) -> Result<char> {
        let backslash = self.at - 1;
        let letter = self.peek();
        self.at += 1;
        let code = match letter {
            b' ' | b'\t' | b'"' | b'/' | b'\\' => Some(letter.into()),
            b'0' => Some(0),
            b'a' => Some(0x07),
            b'b' => Some(0x08),
            b't' => Some(0x09),
            b'n' => Some(0x0a),
            b'v' => Some(0x0b),
            b'f' => Some(0x0c),
            b'r' => Some(0x0d),
            b'e' => Some(0x1b),
            b'N' => Some(0x85),
            b'_' => Some(0xa0),
            b'L' => Some(0x2028),
            b'P' => Some(0x2029),
            b'x' => self.hex(2),
            b'u' => self.utf16(),
            b'U' => self.hex(8),
            _ => None,
        };
        let message = "not a valid escape; for a backslash, write two or use single quotes";
        match code.and_then(char::from_u32) {
            Some(character) => Ok(character),
            None => self.fail(backslash, message),
        }
    }

    fn hex(&mut self, count: usize) -> Option<u32> {
        let mut code = 0;
        for &digit in self.bytes().get(self.at..self.at + count)? {
            code = code << 4 | char::from(digit).to_digit(16)?;
        }
        self.at += count;
        Some(code)
    }

    /// JSON writes a character past U+FFFF as two escapes.
    fn utf16(&mut self) -> Option<u32> {
        let first = self.hex(4)?;
        if !(0xd800..0xdc00).contains(&first) || !self.text[self.at..].starts_with("\\u") {
            return Some(first);
        }
        self.at += 2;
        let units = [first, self.hex(4)?].map(|unit| unit as u16);
        char::decode_utf16(units).next()?.ok().map(u32::from)
    }
}
