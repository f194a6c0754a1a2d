//! Finding a later key of a block mapping by indentation alone.
//!
//! Every line of a value is indented further than its key, but for the dashes of a list. So the
//! keys can be found without parsing the values, which are checked when they are read. Leniency
//! lets a line within quotes or brackets be shallower, so a key that may be in those is not trusted.

use std::ops::Range;

use super::space::width;
use super::{Collection, Context, Cursor, Mark, Parser, Role};
use crate::search;

/// The search goes through the text in blocks of this size, and remembers the shallowest line of
/// each. Late tags nest, and a search at a deeper level leaps over the blocks that are deeper still.
const BLOCK: usize = 1024;

/// The quotes that may open a scalar which goes on past its line.
#[derive(Default)]
pub(super) struct OpenQuotes {
    searched: Range<usize>,
    offsets: Vec<usize>,
}

/// Twice a line's indentation, and one more if it starts with a dash. So a list's dashes rank
/// below their key, even in its column.
pub(super) type Rank = i32;

impl Parser<'_> {
    /// The value of the key `wanted`, further on in `map`, if both are single words. `None` means
    /// only that this short cut does not know.
    pub(crate) fn quick_find(&mut self, map: Collection, wanted: &str) -> Option<Mark> {
        if !map.is_block() {
            return None;
        }
        let rank = map.indent.checked_mul(2)?;
        let mut key = self.at;
        loop {
            let line = self.next_shallow_line(key, rank)?;
            key = line.at;
            let word = self.word(key)?;
            // The mapping has ended, or has a key that only the parser can read.
            if line.indent != map.indent || !self.is_key_end(word.end) {
                return None;
            }
            if self.bytes()[word.start..word.end] != *wanted.as_bytes() {
                continue;
            }
            let value = Mark {
                cursor: Cursor { at: word.end + 1, indent: line.indent },
                context: Context::new(line.indent, Role::Value),
            };
            // The line only looks like an entry if it is within brackets or quotes.
            let is_entry = self.detour(value.cursor, |parser| {
                parser.quick_word(value.context).is_some() && !parser.may_continue_in_flow()
            });
            if !is_entry || self.may_be_quoted(key) {
                return None;
            }
            return Some(value);
        }
    }

    fn is_key_end(&self, end: usize) -> bool {
        matches!(self.bytes().get(end..), Some([b':', ..=b' ', ..]))
    }

    /// Whether this line could follow a plain value inside flow. One with a key cannot.
    fn may_continue_in_flow(&self) -> bool {
        let stop = search::plain_stop(self.bytes(), self.at, true);
        !self.is_key_end(stop) && !matches!(self.byte(stop), b'[' | b'{')
    }

    /// Whether a quote that opens between here and `offset` may still be open there.
    fn may_be_quoted(&mut self, offset: usize) -> bool {
        // Only an alias or a merge leads back, and searching again for each would be quadratic.
        if self.at < self.quotes.searched.start {
            return true;
        }
        if self.at > self.quotes.searched.end {
            self.quotes = OpenQuotes { searched: self.at..self.at, offsets: Vec::new() };
        }
        if offset > self.quotes.searched.end {
            self.search_quotes(self.text.len().min(offset + BLOCK));
        }
        let next = self.quotes.offsets.partition_point(|&quote| quote < self.at);
        self.quotes.offsets.get(next).is_some_and(|&quote| quote < offset)
    }

    /// Extends the search for open quotes up to `end`.
    fn search_quotes(&mut self, end: usize) {
        let start = std::mem::replace(&mut self.quotes.searched.end, end);
        for found in memchr::memchr2_iter(b'"', b'\'', &self.text.as_bytes()[start..end]) {
            let quote = start + found;
            let may_open = matches!(
                self.byte(quote.wrapping_sub(1)),
                0..=b' ' | b'[' | b'{' | b',' | b':' | b'?'
            );
            if may_open && self.token_end(quote, false).is_none() {
                self.quotes.offsets.push(quote);
            }
        }
    }

    /// The first token of the next line whose rank is at most `rank`.
    fn next_shallow_line(&mut self, from: usize, rank: Rank) -> Option<Cursor> {
        let mut start = from;
        while start < self.text.len() {
            let block = start / BLOCK;
            let end = (block + 1) * BLOCK;
            // Most searches end within a few lines, so the first block is not sized up.
            if (start == from || self.shallowest_in(block) <= rank)
                && let Some(line) = self.find_line(start..end, |own| own <= rank)
            {
                return Some(line);
            }
            start = end;
        }
        None
    }

    fn shallowest_in(&mut self, block: usize) -> Rank {
        if let Some(&Some(known)) = self.shallowest.get(block) {
            return known;
        }
        let mut least = Rank::MAX;
        self.find_line(block * BLOCK..(block + 1) * BLOCK, |own| {
            least = least.min(own);
            false
        });
        if self.shallowest.len() <= block {
            self.shallowest.resize(block + 1, None);
        }
        self.shallowest[block] = Some(least);
        least
    }

    /// The first token of the first line whose rank is wanted, among those after a break in
    /// `range`. The search may run up to 63 bytes further.
    ///
    /// The breaks are found 64 bytes at a time. So no line waits for the one before it to be
    /// measured, and the processor works on several at once.
    #[inline(always)]
    fn find_line(
        &self,
        range: Range<usize>,
        mut is_wanted: impl FnMut(Rank) -> bool,
    ) -> Option<Cursor> {
        for from in range.step_by(64) {
            let window = self.window_at(from)?;
            let mut breaks = search::line_break_bits(window.bytes(0)?);
            while breaks != 0 {
                let start = breaks.trailing_zeros() as usize + 1;
                breaks &= breaks - 1;
                let (spaces, first) = match window.spaces_end(start) {
                    Some(token) => (token - start, window.bytes(token)?),
                    None => self.deep_line(from + start),
                };
                let indent = width(0, spaces);
                // An empty line or a comment ends nothing, however it is indented.
                if matches!(first[0], b'\n' | b'\r' | b'#') {
                    continue;
                }
                let has_dash = (first[0] == b'-') & (first[1] <= b' ');
                if is_wanted(2 * indent + Rank::from(has_dash)) {
                    return Some(Cursor { at: from + start + spaces, indent });
                }
            }
        }
        None
    }

    /// The indentation of a line that is too deep for a window, and the two bytes after it.
    #[cold]
    fn deep_line(&self, start: usize) -> (usize, [u8; 2]) {
        let token = search::spaces_end(self.bytes(), start);
        (token - start, [self.byte(token), self.byte(token + 1)])
    }
}
