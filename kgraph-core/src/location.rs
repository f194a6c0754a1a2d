//! Lines and columns, which are worked out only when someone asks.

/// A position in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    index: usize,
    line: usize,
    column: usize,
}

impl Location {
    const START: Self = Self { index: 0, line: 1, column: 1 };

    /// The position of a byte offset in a text.
    pub fn new(text: &str, index: usize) -> Self {
        Self::START.advance(text, index)
    }

    /// The positions of offsets in any order.
    #[doc(hidden)]
    pub fn for_offsets(text: &str, offsets: &[usize]) -> Vec<Self> {
        let mut locator = Locator::default();
        offsets.iter().map(|&offset| locator.locate(text, offset)).collect()
    }

    /// The position of a later offset in the same text.
    fn advance(self, text: &str, index: usize) -> Self {
        let index = text.floor_char_boundary(index).max(self.index);
        let bytes = text.as_bytes();
        let mut line = self.line;
        let mut column = self.column;
        let mut from = self.index;
        for found in memchr::memchr2_iter(b'\n', b'\r', &bytes[self.index..index]) {
            let at = self.index + found;
            // `\r\n` is one break, which is counted at its `\n`.
            if !bytes[at..].starts_with(b"\r\n") {
                line += 1;
            }
            column = 1;
            from = at + 1;
        }
        let rest = &text[from..index];
        // An editor shows no byte order mark, so it takes no column.
        let rest = if column == 1 { rest.trim_start_matches('\u{feff}') } else { rest };
        Self { index, line, column: column + rest.chars().count() }
    }

    /// The offset in bytes of UTF-8.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// Gives the positions of many offsets in one text, in any order, each in about constant time.
#[derive(Debug, Default)]
pub struct Locator {
    /// The position of each multiple of `STRIDE`, as far as any has been needed.
    marks: Vec<Location>,
}

impl Locator {
    const STRIDE: usize = 256;

    /// The position of a byte offset. Each call must be given the same text.
    pub fn locate(&mut self, text: &str, index: usize) -> Location {
        let mark = index.min(text.len()) / Self::STRIDE;
        while self.marks.len() <= mark {
            let last = self.marks.last().unwrap_or(&Location::START);
            self.marks.push(last.advance(text, self.marks.len() * Self::STRIDE));
        }
        self.marks[mark].advance(text, index)
    }
}
