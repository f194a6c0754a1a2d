//! Searches and tests that look at several bytes at a time.

use wide::{CmpGt, i8x16, u8x16};

const LANES: usize = 16;

/// The sixteen bytes at `from`, with zeros past the end.
#[inline(always)]
fn load(bytes: &[u8], from: usize) -> u8x16 {
    #[cold]
    fn padded(bytes: &[u8], from: usize) -> [u8; LANES] {
        match (bytes.last_chunk(), bytes.len().saturating_sub(from)) {
            // The last chunk, without what lies before `from`.
            (Some(last), left @ 1..) => {
                (u128::from_le_bytes(*last) >> (8 * (LANES - left))).to_le_bytes()
            }
            _ => std::array::from_fn(|lane| bytes.get(from + lane).copied().unwrap_or(0)),
        }
    }

    match bytes.get(from..from.wrapping_add(LANES)).and_then(<[u8]>::first_chunk) {
        Some(chunk) => u8x16::new(*chunk),
        None => u8x16::new(padded(bytes, from)),
    }
}

/// The first byte that `stops` marks. It must mark zero, which ends the search at the text's end.
#[inline(always)]
fn find(bytes: &[u8], from: usize, stops: impl Fn(u8x16) -> u8x16 + Copy) -> usize {
    #[inline(never)]
    fn further(bytes: &[u8], mut from: usize, stops: impl Fn(u8x16) -> u8x16) -> usize {
        loop {
            match bits(stops(load(bytes, from))) {
                0 => from += LANES,
                mask => return from + mask.trailing_zeros() as usize,
            }
        }
    }

    // Most searches end within two chunks, and with no loop their callers need few registers.
    if let Some(near) = bytes.get(from..).and_then(<[u8]>::first_chunk::<{ 2 * LANES }>) {
        let (chunks, _) = near.as_chunks();
        for (index, chunk) in chunks.iter().enumerate() {
            let mask = bits(stops(u8x16::new(*chunk)));
            if mask != 0 {
                return from + index * LANES + mask.trailing_zeros() as usize;
            }
        }
        return further(bytes, from + 2 * LANES, stops);
    }
    further(bytes, from, stops)
}

/// Like [`find`], but it gives up after `chunks` chunks. With a constant there, the compiler
/// unrolls the loop, and knows how large the answer can be.
#[inline(always)]
fn find_within(
    bytes: &[u8],
    from: usize,
    chunks: usize,
    stops: impl Fn(u8x16) -> u8x16,
) -> Option<usize> {
    let bytes = bytes.get(from..)?.get(..chunks * LANES)?;
    for (index, chunk) in bytes.as_chunks().0.iter().enumerate() {
        let mask = bits(stops(u8x16::new(*chunk))) as u16;
        if mask != 0 {
            return Some(from + index * LANES + mask.trailing_zeros() as usize);
        }
    }
    None
}

/// A bit for each marked byte.
#[inline(always)]
fn bits(marks: u8x16) -> u32 {
    marks.move_mask().cast_unsigned()
}

#[inline(always)]
fn is(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.cmp_eq(u8x16::splat(byte))
}

#[inline(always)]
fn up_to(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.min(u8x16::splat(byte)).cmp_eq(chunk)
}

#[inline(always)]
fn controls(chunk: u8x16) -> u8x16 {
    up_to(chunk, b' ' - 1)
}

#[inline(always)]
fn flow_indicators(chunk: u8x16) -> u8x16 {
    // Square brackets differ from braces in this bit alone.
    let folded = chunk | u8x16::splat(0x20);
    is(folded, b'{') | is(folded, b'}') | is(chunk, b',')
}

/// The end of a run of spaces.
#[inline(always)]
pub(crate) fn spaces_end(bytes: &[u8], from: usize) -> usize {
    find(bytes, from, |chunk| !is(chunk, b' '))
}

/// The same, if it is within 64 bytes.
#[inline(always)]
pub(crate) fn spaces_end_within(bytes: &[u8], from: usize) -> Option<usize> {
    find_within(bytes, from, 4, |chunk| !is(chunk, b' '))
}

/// A bit for each byte, which is set for a line break.
#[inline(always)]
pub(crate) fn line_break_bits(bytes: [u8; 64]) -> u64 {
    let mut breaks = 0;
    for (index, chunk) in bytes.as_chunks().0.iter().enumerate() {
        let chunk = u8x16::new(*chunk);
        breaks |= u64::from(bits(is(chunk, b'\n') | is(chunk, b'\r'))) << (index * LANES);
    }
    breaks
}

/// The next white space, colon or flow indicator.
#[inline(always)]
pub(crate) fn word_end(bytes: &[u8], from: usize) -> usize {
    find(bytes, from, |chunk| up_to(chunk, b' ') | is(chunk, b':') | flow_indicators(chunk))
}

/// The same, if it is within 48 bytes. It may stop early, at a byte that few words have: that takes
/// three comparisons in place of five.
#[inline(always)]
pub(crate) fn word_end_within(bytes: &[u8], from: usize) -> Option<usize> {
    find_within(bytes, from, 3, |chunk| {
        // As signed bytes, all that is not ASCII is below the comma too.
        let low = signed(u8x16::splat(b',' + 1)).cmp_gt(signed(chunk));
        // Brackets and braces become 125 and 127, and `_` wraps around.
        let shifted = (chunk | u8x16::splat(0x20)) + u8x16::splat(2);
        let brackets = signed(shifted).cmp_gt(i8x16::splat(124));
        is(chunk, b':') | bytemuck::cast::<i8x16, u8x16>(low | brackets)
    })
}

#[inline(always)]
fn signed(chunk: u8x16) -> i8x16 {
    bytemuck::cast(chunk)
}

/// The next byte at which a plain scalar may end.
#[inline]
pub(crate) fn plain_stop(bytes: &[u8], from: usize, in_flow: bool) -> usize {
    let stops = |chunk| controls(chunk) | is(chunk, b':') | is(chunk, b'#');
    if in_flow {
        find(bytes, from, |chunk| stops(chunk) | flow_indicators(chunk))
    } else {
        find(bytes, from, stops)
    }
}

/// The next control character, line breaks and tabs included, or either of two bytes.
#[inline]
pub(crate) fn control_or(bytes: &[u8], from: usize, [one, other]: [u8; 2]) -> usize {
    find(bytes, from, |chunk| controls(chunk) | is(chunk, one) | is(chunk, other))
}

/// Like [`control_or`], if it is within 48 bytes.
#[inline(always)]
pub(crate) fn control_or_within(bytes: &[u8], from: usize, [one, other]: [u8; 2]) -> Option<usize> {
    find_within(bytes, from, 3, |chunk| controls(chunk) | is(chunk, one) | is(chunk, other))
}

/// The last comma in a run of digits, spaces and commas in which each comma follows a digit.
pub(crate) fn last_comma_of_integers(bytes: &[u8], mut from: usize) -> Option<usize> {
    let mut last = None;
    // 1 if the chunk before ended in a digit. The masks below have a bit for each byte.
    let mut after_digit = 0;
    loop {
        let chunk = load(bytes, from);
        let digits = bits(up_to(chunk - u8x16::splat(b'0'), 9));
        let commas = bits(is(chunk, b',')) & (digits << 1 | after_digit);
        let length = (digits | commas | bits(is(chunk, b' '))).trailing_ones();
        if let Some(lane) = (commas & ((1 << length) - 1)).checked_ilog2() {
            last = Some(from + lane as usize);
        }
        if (length as usize) < LANES {
            return last;
        }
        from += LANES;
        after_digit = digits >> (LANES - 1);
    }
}

#[inline(always)]
pub(crate) fn has_closing_bracket(bytes: [u8; 24]) -> bool {
    bits(is(load(&bytes, 0), b']') | is(load(&bytes, 8), b']')) != 0
}

/// How many items come before a `]`, if all before it are digits, spaces and `,-./`, and the last
/// is a digit.
pub(crate) fn count_numbers(bytes: [u8; 64]) -> Option<usize> {
    let mut count = 1;
    for (index, chunk) in bytes.as_chunks().0.iter().enumerate() {
        let chunk = u8x16::new(*chunk);
        let usual = up_to(chunk - u8x16::splat(b','), b'9' - b',') | is(chunk, b' ');
        let length = bits(usual).trailing_ones();
        count += (bits(is(chunk, b',')) & ((1 << length) - 1)).count_ones() as usize;
        if (length as usize) < LANES {
            let end = index * LANES + length as usize;
            return matches!(bytes[..=end], [.., b'0'..=b'9', b']']).then_some(count);
        }
    }
    None
}

/// Marks what may mean more than itself in a plain scalar, and all that is not ASCII. For a `WORD`,
/// which may be inside flow, it also marks spaces and flow's indicators.
#[inline(always)]
fn unusual_bytes<const WORD: bool>(chunk: [u8; LANES]) -> u32 {
    let chunk = u8x16::new(chunk);
    let unusual =
        !up_to(chunk - u8x16::splat(b' '), b'~' - b' ') | is(chunk, b':') | is(chunk, b'#');
    let ends_word = flow_indicators(chunk) | is(chunk, b'?') | is(chunk, b' ');
    bits(if WORD { unusual | ends_word } else { unusual })
}

/// Whether two pieces, of up to sixteen bytes each, have no [`unusual_bytes`].
#[inline(always)]
pub(crate) fn are_usual<const N: usize, const WORD: bool>(first: [u8; N], last: [u8; N]) -> bool {
    let mut chunk = [0; LANES];
    chunk[..N].copy_from_slice(&first);
    if 2 * N <= LANES {
        chunk[N..2 * N].copy_from_slice(&last);
        return unusual_bytes::<WORD>(chunk).trailing_zeros() as usize >= 2 * N;
    }
    let first = unusual_bytes::<WORD>(chunk);
    chunk[..N].copy_from_slice(&last);
    first | unusual_bytes::<WORD>(chunk) == 0
}

/// What decides how a string can be written.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Contents {
    /// It has a `\n`.
    pub(crate) line_break: bool,
    /// It has a space before a `\n`.
    pub(crate) space_before_break: bool,
    /// It has `: ` or ` #`, which would end a plain scalar.
    pub(crate) separator: bool,
    /// It has another of ASCII's control characters.
    pub(crate) control: bool,
    /// It has that, or may have a character past ASCII that needs an escape. Few others set this.
    pub(crate) doubtful: bool,
}

/// Goes once through a string. Each byte is looked at together with the one before.
#[inline(always)]
pub(crate) fn contents(bytes: &[u8]) -> Contents {
    let Some((&first, seconds)) = bytes.split_first() else { return Contents::default() };
    let firsts = &bytes[..seconds.len()];
    let [mut line_break, mut space_before_break, mut separator, mut control, mut doubtful] =
        [u8x16::ZERO; 5];
    let mut look = |before: u8x16, byte: u8x16| {
        let breaks = is(byte, b'\n');
        let after_space = is(before, b' ');
        line_break |= breaks;
        space_before_break |= after_space & breaks;
        separator |= is(before, b':') & is(byte, b' ') | after_space & is(byte, b'#');
        control |= (controls(byte) ^ breaks) | is(byte, 0x7f);
        doubtful |= wide_controls(before, byte);
    };
    if let (Some(last_firsts), Some(last_seconds)) = (firsts.last_chunk(), seconds.last_chunk()) {
        for (before, byte) in firsts.as_chunks().0.iter().zip(seconds.as_chunks().0) {
            look(u8x16::new(*before), u8x16::new(*byte));
        }
        look(u8x16::new(*last_firsts), u8x16::new(*last_seconds));
    } else if !seconds.is_empty() {
        look(spread(firsts), spread(seconds));
    }
    let control = (bits(control) != 0) | first.is_ascii_control() & (first != b'\n');
    Contents {
        line_break: (bits(line_break) != 0) | (first == b'\n'),
        space_before_break: bits(space_before_break) != 0,
        separator: bits(separator) != 0,
        control,
        doubtful: control | (bits(doubtful) != 0),
    }
}

/// Marks two bytes of each character past ASCII that needs an escape.
#[inline(always)]
fn wide_controls(before: u8x16, byte: u8x16) -> u8x16 {
    let within = |low: u8, high: u8| up_to(byte - u8x16::splat(low), high - low);
    // U+0080 to U+009F, U+2028 to U+202E, U+2066 to U+2069, and U+FEFF, U+FFFE and U+FFFF.
    is(before, 0xc2) & up_to(byte, 0x9f)
        | is(before, 0x80) & within(0xa8, 0xae)
        | is(before, 0x81) & within(0xa6, 0xa9)
        | is(before, 0xef) & within(0xbb, 0xbf) & !within(0xbc, 0xbe)
}

/// Fills a chunk with one to fifteen bytes, some of them more than once. Which byte goes to which
/// lane depends on their number alone.
#[inline(always)]
fn spread(bytes: &[u8]) -> u8x16 {
    if let (Some(first), Some(last)) = (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        bytemuck::cast([*first, *last])
    } else if let (Some(first), Some(last)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        bytemuck::cast([*first, *last, *first, *last])
    } else {
        let few = [bytes[0], bytes[bytes.len() / 2], bytes[bytes.len() - 1], bytes[0]];
        bytemuck::cast([u32::from_le_bytes(few); 4])
    }
}

/// The chunk at `from`, and how many of its bytes come before one that may start a character that
/// needs an escape within double quotes.
#[inline(always)]
pub(crate) fn until_escape(bytes: &[u8], from: usize) -> ([u8; LANES], usize) {
    let chunk = load(bytes, from);
    let ascii = controls(chunk) | is(chunk, b'"') | is(chunk, b'\\') | is(chunk, 0x7f);
    let stops = bits(ascii | is(chunk, 0xc2) | is(chunk, 0xe2) | is(chunk, 0xef));
    (chunk.to_array(), (stops | 1 << LANES).trailing_zeros() as usize)
}

/// Whether a plain scalar with this first byte is a string, unless it is a word such as `null`.
#[inline(always)]
pub(crate) fn starts_text(byte: u8) -> bool {
    static STARTS: [bool; 256] = {
        let mut starts = [false; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            starts[byte as usize] =
                byte.is_ascii_alphabetic() || matches!(byte, b'$' | b'_' | b'/');
            byte += 1;
        }
        starts
    };
    STARTS[usize::from(byte)]
}

/// Whether text starts as only a string does, and not as `null`, `true` or `false` do. It goes by
/// the first four bytes.
#[inline(always)]
pub(crate) fn starts_as_text(start: &[u8; 4]) -> bool {
    let start = u32::from_le_bytes(*start);
    // This bit makes a capital small. `&` and `|` below spare the branches.
    let lower = start | 0x2020_2020;
    let like = |word: &[u8; 4]| lower == u32::from_le_bytes(*word);
    starts_text(start as u8) & !(like(b"null") | like(b"true") | like(b"fals"))
}

/// The value and the count of the leading digits, if there are from one to seven. It has no loop,
/// whose end the processor would have to guess.
#[inline(always)]
pub(crate) fn few_digits(bytes: [u8; 8]) -> Option<(u64, usize)> {
    // Each digit becomes its value, and any other byte more than 9.
    let values = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
    // Adding 6 carries such a byte into its upper half, if it has no bits there already.
    let others = (values.wrapping_add(0x0606_0606_0606_0606) | values) & 0xf0f0_f0f0_f0f0_f0f0;
    let count = others.trailing_zeros() as usize / 8;
    if !(1..8).contains(&count) {
        return None;
    }
    // The shift drops what follows the digits, and puts zeros before them. Each multiplication
    // then joins neighbours: into numbers of two digits, of four, and of eight.
    let digits = values << (64 - 8 * count);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, count))
}
