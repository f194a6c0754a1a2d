//! The text so far, and the state of its last line.

pub(super) struct Line {
    pub(super) text: String,
    /// In characters, from 0.
    column: usize,
    width: usize,
    /// Whether the line holds only indentation and the indicators `-`, `?` and `:`.
    is_fresh: bool,
    /// Whether the next token can follow with no space.
    is_spaced: bool,
}

impl Line {
    /// Starts on a line whose first `column` characters are written elsewhere.
    pub(super) fn new(column: usize, width: usize) -> Self {
        Self { text: String::new(), column, width, is_fresh: true, is_spaced: true }
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.is_full_after(0)
    }

    #[inline]
    pub(super) fn is_full_after(&self, more: isize) -> bool {
        self.column.saturating_add_signed(more) > self.width
    }

    #[inline]
    pub(super) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Writes text that has no line break, directly after what is there.
    #[inline]
    pub(super) fn append(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += if text.is_ascii() { text.len() } else { text.chars().count() };
        self.is_fresh = false;
        self.is_spaced = false;
    }

    /// Writes text apart from what is there.
    #[inline]
    pub(super) fn token(&mut self, text: &str) {
        if !self.is_spaced {
            self.append(" ");
        }
        self.append(text);
    }

    /// Like [`token`](Self::token), for text that is known to be ASCII.
    #[inline]
    pub(super) fn ascii_token(&mut self, text: &str) {
        self.token("");
        self.text.push_str(text);
        self.column += text.len();
    }

    #[inline]
    pub(super) fn open_bracket(&mut self, bracket: &str) {
        self.token(bracket);
        self.is_spaced = true;
    }

    /// Writes `-`, `?` or `:`, after which a block collection may start on the same line.
    #[inline]
    pub(super) fn block_indicator(&mut self, indicator: &str) {
        let was_fresh = self.is_fresh;
        self.token(indicator);
        self.is_fresh = was_fresh;
    }

    #[inline]
    pub(super) fn end(&mut self, line_break: char) {
        self.text.push(line_break);
        self.column = 0;
        self.is_fresh = true;
        self.is_spaced = true;
    }

    /// Moves to a column: on this line if only indicators come before it, and else on the next.
    #[inline]
    pub(super) fn start_at(&mut self, column: usize) {
        let first_free = self.column + usize::from(!self.is_spaced);
        if !self.is_fresh || first_free > column {
            self.end('\n');
        }
        for _ in self.column..column {
            self.text.push(' ');
        }
        self.column = column;
        self.is_spaced = true;
    }
}
