//! White space, comments and indentation.

use super::{Cursor, Leniency, OUTSIDE, Parser};
use crate::lines::{self, BOM};
use crate::{Result, search};

/// The next line with anything but white space on it.
pub(super) struct Line {
    /// How many line breaks lie before it.
    pub(super) breaks: usize,
    pub(super) start: usize,
    /// Its leading spaces, or [`OUTSIDE`].
    pub(super) indent: i32,
    /// Its first character that is neither space nor tab.
    pub(super) content: usize,
}

/// The columns between two offsets, capped so that sums of them cannot overflow.
#[inline(always)]
pub(super) fn width(from: usize, to: usize) -> i32 {
    (to - from).min(1 << 29) as i32
}

impl Parser<'_> {
    #[inline]
    pub(super) fn blanks_end(&self, mut at: usize) -> usize {
        while matches!(self.byte(at), b' ' | b'\t') {
            at += 1;
        }
        at
    }

    #[inline]
    pub(super) fn is_break(&self, at: usize) -> bool {
        matches!(self.byte(at), b'\n' | b'\r')
    }

    #[inline]
    pub(super) fn is_line_end(&self, at: usize) -> bool {
        self.is_break(at) || at >= self.text.len()
    }

    /// The offset after the line break at `at`.
    #[inline]
    pub(super) fn break_end(&self, at: usize) -> usize {
        at + 1 + usize::from(self.byte(at) == b'\r' && self.byte(at + 1) == b'\n')
    }

    /// Whether an indicator just before `at` is a token of its own, and does not begin a plain
    /// scalar.
    #[inline]
    pub(super) fn separates(&self, at: usize, in_flow: bool) -> bool {
        match self.byte(at) {
            ..=b' ' => true,
            b',' | b'[' | b']' | b'{' | b'}' => in_flow,
            _ => false,
        }
    }

    #[inline]
    pub(super) fn at_indicator(&self, indicator: u8) -> bool {
        self.peek() == indicator && self.separates(self.at + 1, false)
    }

    pub(super) fn at_comment(&self) -> bool {
        self.peek() == b'#' && (self.at == 0 || self.byte(self.at - 1) <= b' ')
    }

    /// Skips any comment where a token could start, and so no `#` is part of a scalar.
    pub(super) fn skip_comment(&mut self) -> Result<()> {
        if self.peek() == b'#' {
            if !self.at_comment() {
                self.tolerate(Leniency::TightComment, self.at)?;
            }
            self.at = lines::end(&self.text, self.at);
        }
        Ok(())
    }

    /// Whether the line that starts at `at` starts with `---` or `...`.
    pub(super) fn is_marker(&self, at: usize) -> bool {
        matches!(self.bytes().get(at..at + 3), Some(b"---" | b"..."))
            && self.separates(at + 3, false)
    }

    /// Whether the line that starts at `at` ends a document. A byte order mark may come between two.
    fn starts_outside(&self, at: usize) -> bool {
        self.is_marker(at) || self.text[at..].starts_with(BOM)
    }

    /// Whether the line that starts at `at` is one of the two directives that YAML defines.
    fn is_directive(&self, at: usize) -> bool {
        self.text[at..].starts_with("%YAML ") || self.text[at..].starts_with("%TAG ")
    }

    /// The first token of the line at `start`, if it plainly has a token.
    #[inline(always)]
    pub(super) fn ordinary_line(&self, start: usize) -> Option<Cursor> {
        let at = search::spaces_end(self.bytes(), start);
        let first = self.byte(at);
        // Up to `%` are blanks, breaks, comments and directives. 0xef starts a byte order mark.
        let special = first <= b'%' || at == start && (first == 0xef || self.is_marker(at));
        if special { None } else { Some(Cursor { at, indent: width(start, at) }) }
    }

    /// Moves to the first token at or after the line at `start`, or to a tab before that token.
    #[inline]
    pub(super) fn start_line(&mut self, start: usize) {
        match self.ordinary_line(start) {
            Some(line) => self.jump(line),
            None => self.start_any_line(start),
        }
    }

    fn start_any_line(&mut self, mut start: usize) {
        loop {
            self.at = search::spaces_end(self.bytes(), start);
            let mut content = self.blanks_end(self.at);
            if self.byte(content) == b'#' {
                content = lines::end(&self.text, content);
            }
            if self.is_break(content) {
                start = self.break_end(content);
            } else if content == self.text.len() {
                self.indent = OUTSIDE;
                self.at = content;
                return;
            } else {
                let outside = self.starts_outside(start) || self.is_directive(start);
                self.indent = if outside { OUTSIDE } else { width(start, self.at) };
                return;
            }
        }
    }

    /// Skips the rest of a line, which must be empty, and moves to the next token.
    #[inline]
    pub(super) fn end_line(&mut self) -> Result<()> {
        if self.peek() != b'\n' {
            return self.end_any_line();
        }
        self.start_line(self.at + 1);
        Ok(())
    }

    fn end_any_line(&mut self) -> Result<()> {
        self.at = self.blanks_end(self.at);
        self.skip_comment()?;
        if self.at_indicator(b':') {
            let message = "a mapping cannot start here; check the indentation, or quote the value";
            return self.fail(self.at, message);
        }
        if !self.is_line_end(self.at) {
            return self.unexpected("the end of the line");
        }
        self.start_line(self.break_end(self.at).min(self.text.len()));
        Ok(())
    }

    /// Looks past the line break at `at` and any empty lines after it.
    pub(super) fn line_after(&self, mut at: usize) -> Line {
        let mut breaks = 0;
        loop {
            let start = self.break_end(at);
            let spaces_end = search::spaces_end(self.bytes(), start);
            at = self.blanks_end(spaces_end);
            breaks += 1;
            if !self.is_break(at) {
                let outside = at == self.text.len() || self.starts_outside(start);
                let indent = if outside { OUTSIDE } else { width(start, spaces_end) };
                return Line { breaks, start, indent, content: at };
            }
        }
    }

    /// Skips white space and comments inside a flow collection within a block at `indent`.
    #[inline]
    pub(super) fn flow_space(&mut self, indent: i32) -> Result<()> {
        self.at += usize::from(self.peek() == b' ');
        // White space and the `#` of a comment are all at or below this byte.
        if self.peek() > b'#' { Ok(()) } else { self.any_flow_space(indent) }
    }

    fn any_flow_space(&mut self, indent: i32) -> Result<()> {
        loop {
            self.at = self.blanks_end(self.at);
            self.skip_comment()?;
            if !self.is_break(self.at) {
                return Ok(());
            }
            let line = self.line_after(self.at);
            self.at = line.content;
            // A comment may be indented in any way, and the caller reports the end of the text.
            if line.indent > indent || self.peek() == b'#' || self.at == self.text.len() {
                continue;
            }
            if self.options.block_items_in_flow && self.at_indicator(b'-') {
                continue;
            }
            let closes_under_key = line.indent == indent && matches!(self.peek(), b']' | b'}');
            let takes_tabs = closes_under_key || self.options.like_serde_yaml;
            let is_within = takes_tabs && line.indent != OUTSIDE;
            if !is_within && !self.is_within_document_by_spaces(&line) {
                return self.still_open(&line, "a `[` or `{`");
            }
            self.tolerate(Leniency::ShallowFlowLine(indent), self.at)?;
        }
    }

    /// Whether a line is part of the document, and has no tab before its content.
    pub(super) fn is_within_document_by_spaces(&self, line: &Line) -> bool {
        line.indent != OUTSIDE && !self.bytes()[line.start..line.content].contains(&b'\t')
    }

    /// Whether the parser is at the first token of a line that is indented at most to `indent`.
    pub(super) fn starts_shallow_line(&self, indent: i32) -> bool {
        let before = self.text[..self.at].trim_end_matches(' ');
        before.ends_with(['\n', '\r']) && width(before.len(), self.at) <= indent
    }

    /// The error for a line that cannot belong to what is `open`.
    #[cold]
    pub(super) fn still_open<T>(&self, line: &Line, open: &str) -> Result<T> {
        let message = if line.content == self.text.len() {
            format!("the text ends while {open} is still open")
        } else if line.indent == OUTSIDE {
            format!("the document ends while {open} is still open")
        } else {
            "a tab cannot indent in YAML; use spaces".into()
        };
        self.fail(line.content, message)
    }
}
