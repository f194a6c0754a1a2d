//! The new text.

use crate::lines;
use crate::parse::BlockScalar;

pub(super) struct Output {
    pub(super) text: String,
    pub(super) line_break: &'static str,
    /// The block scalar that the text ends with, which the next lines must not become part of.
    pub(super) open_scalar: Option<BlockScalar>,
}

impl Output {
    pub(super) fn new(original: &str) -> Self {
        Self {
            text: String::with_capacity(original.len() + 64),
            line_break: lines::line_break(original),
            open_scalar: None,
        }
    }

    pub(super) fn push(&mut self, mut text: &str) {
        while let Some(scalar) = self.open_scalar
            && !text.is_empty()
        {
            let (line, rest) = text.split_at(lines::next(text, 0));
            if lines::is_blank(line) && line.ends_with(lines::BREAKS) {
                let blanks = lines::end(line, 0);
                let is_text = blanks > scalar.indent || line.contains('\t');
                if !scalar.keeps_breaks {
                    self.text.push_str(if is_text { &line[blanks..] } else { line });
                }
                text = rest;
                continue;
            }
            let indent = lines::indent(line);
            if lines::is_comment(line)
                && (indent >= scalar.indent || line[indent..].starts_with('\t'))
            {
                let shallower = indent.min(scalar.indent.saturating_sub(2));
                self.text.extend(std::iter::repeat_n(' ', shallower));
                text = text.trim_start_matches(lines::BLANKS);
            }
            self.open_scalar = None;
        }
        self.text.push_str(text);
    }

    /// Writes new text, whose lines end in `\n`.
    pub(super) fn push_fresh(&mut self, text: &str) {
        if self.line_break == "\n" {
            self.push(text);
        } else {
            self.push(&text.replace('\n', self.line_break));
        }
    }

    pub(super) fn end_line(&mut self) {
        self.push(self.line_break);
    }

    pub(super) fn indent(&mut self, column: usize) {
        self.push(&" ".repeat(column));
    }

    pub(super) fn trim_blanks(&mut self) {
        self.text.truncate(self.text.trim_end_matches(lines::BLANKS).len());
    }
}
