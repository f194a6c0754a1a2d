//! The text so far, and the state of its last line.

use wide::u8x16;

use crate::write::output::Output;
use crate::write::scalar;

pub(super) struct Line {
    out: Output,
    /// The length of the text less the column, which counts characters from 0. It may wrap around.
    origin: usize,
    width: usize,
    /// Whether the line holds only indentation and the indicators `-`, `?` and `:`.
    is_fresh: bool,
    /// Whether the next token can follow with no space.
    is_spaced: bool,
}

impl Line {
    /// Starts on a line whose first `column` characters are written elsewhere.
    pub(super) fn new(column: usize, width: usize) -> Self {
        Self {
            out: Output::default(),
            origin: column.wrapping_neg(),
            width,
            is_fresh: true,
            is_spaced: true,
        }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.out.into_bytes()
    }

    #[inline]
    fn column(&self) -> usize {
        self.out.len().wrapping_sub(self.origin)
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.column() > self.width
    }

    #[inline]
    pub(super) fn is_overfull(&self) -> bool {
        self.column().saturating_sub(1) > self.width
    }

    /// How many more characters make the line full.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.width.saturating_add(1).saturating_sub(self.column())
    }

    #[inline]
    pub(super) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Writes text that has no line break, directly after what is there.
    #[inline]
    pub(super) fn append(&mut self, text: &str) {
        self.append_ascii(text);
        if !text.is_ascii() {
            self.origin = self.origin.wrapping_add(continuation_bytes(text.as_bytes()));
        }
    }

    #[inline(always)]
    pub(super) fn append_ascii(&mut self, text: &str) {
        self.append_by(|out| out.append(text.as_bytes()));
    }

    #[inline(always)]
    pub(super) fn append_character(&mut self, character: char) {
        let mut bytes = [0; 4];
        let length = character.encode_utf8(&mut bytes).len();
        self.append_by(|out| out.append_start(&bytes, length));
        self.origin = self.origin.wrapping_add(length - 1);
    }

    /// Writes the start of `text` that is printable ASCII other than `"` and `\`, until the line is
    /// full. It says how many bytes that is.
    #[inline(always)]
    pub(super) fn append_unescaped(&mut self, text: &[u8]) -> usize {
        let mut length = 0;
        loop {
            let rest = &text[length..];
            let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            let chunk = u8x16::new(bytes);
            let is = |byte: u8| chunk.cmp_eq(u8x16::splat(byte));
            let is_printable = chunk.max(u8x16::splat(b' ')).min(u8x16::splat(b'~')).cmp_eq(chunk);
            let kept = (is_printable & !is(b'"') & !is(b'\\')).move_mask().trailing_ones();
            let count = self.room().min(kept as usize);
            self.out.append_start(&bytes, count);
            length += count;
            if count < bytes.len() {
                return length;
            }
        }
    }

    /// Lets `write` add a token of ASCII, apart from what is there.
    #[inline(always)]
    pub(super) fn token_by(&mut self, write: impl FnOnce(&mut Output)) {
        self.space();
        self.append_by(write);
    }

    #[inline(always)]
    pub(super) fn append_by(&mut self, write: impl FnOnce(&mut Output)) {
        write(&mut self.out);
        self.is_fresh = false;
        self.is_spaced = false;
    }

    #[inline(always)]
    pub(super) fn token(&mut self, ascii: &str) {
        self.token_by(|out| out.append(ascii.as_bytes()));
    }

    /// A short cut: writes a short word that needs no quotes anywhere, and says whether it is one.
    #[inline(always)]
    pub(super) fn try_word(&mut self, text: &str) -> bool {
        self.space();
        let is_word = scalar::append_short::<true>(&mut self.out, text.as_bytes()).is_some();
        if is_word {
            self.append_by(|_| {});
        }
        is_word
    }

    #[inline(always)]
    fn space(&mut self) {
        self.out.append_start(b" ", usize::from(!self.is_spaced));
        self.is_spaced = true;
    }

    #[inline(always)]
    pub(super) fn open_bracket(&mut self, bracket: &str) {
        self.token(bracket);
        self.is_spaced = true;
    }

    /// Writes `-`, `?` or `:`, after which a block collection may start on the same line.
    #[inline(always)]
    pub(super) fn block_indicator(&mut self, indicator: &str) {
        let was_fresh = self.is_fresh;
        self.token(indicator);
        self.is_fresh = was_fresh;
    }

    #[inline(always)]
    pub(super) fn end(&mut self, line_break: char) {
        self.out.append(line_break.encode_utf8(&mut [0; 4]).as_bytes());
        self.origin = self.out.len();
        self.is_fresh = true;
        self.is_spaced = true;
    }

    /// Moves to a column: on this line if only indicators come before it, and else on the next.
    #[inline(always)]
    pub(super) fn start_at(&mut self, column: usize) {
        if !self.is_fresh || self.column() + usize::from(!self.is_spaced) > column {
            self.origin = self.out.len() + 1;
            self.out.new_line(column);
        }
        for _ in self.column()..column {
            self.out.push(b' ');
        }
        self.is_fresh = true;
        self.is_spaced = true;
    }
}

/// How many of these bytes of UTF-8 do not start a character.
#[inline]
pub(super) fn continuation_bytes(bytes: &[u8]) -> usize {
    let in_chunk = |chunk: [u8; 16]| {
        let high_bits = u8x16::new(chunk) & u8x16::splat(0xc0);
        high_bits.cmp_eq(u8x16::splat(0x80)).move_mask().count_ones() as usize
    };
    let (chunks, rest) = bytes.as_chunks();
    chunks.iter().copied().map(in_chunk).sum::<usize>() + in_chunk(padded(rest))
}

fn padded(bytes: &[u8]) -> [u8; 16] {
    let mut chunk = [0; 16];
    chunk[..bytes.len()].copy_from_slice(bytes);
    chunk
}
