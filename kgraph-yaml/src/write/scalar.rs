//! Writing scalars so that YAML 1.1, YAML 1.2 and yaml-cpp read the same.

use kgraph_core::text::is_control;

use crate::resolve::{may_be_misread, starts_as_text};
use crate::search::is_long_word;

/// The four decimal digits of each number, the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let (mut digits, mut number) = ([0; 10_000], 1);
    while number < digits.len() {
        digits[number] = digits[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    digits
};

#[inline(always)]
pub(super) fn unsigned(out: &mut Vec<u8>, number: u64) {
    let four = |number: u64| u64::from(DIGITS[number as usize]);
    let digits = match number {
        ..10_000 => four(number) << 32,
        10_000..100_000_000 => four(number / 10_000) | four(number % 10_000) << 32,
        _ => return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    };
    // A copy of fixed length is several times quicker than one of the right length.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

/// Writes the shortest digits of a float. YAML 1.1 needs a dot, and a sign on any exponent.
#[inline]
pub(super) fn float(out: &mut Vec<u8>, shortest: &str) {
    let bytes = shortest.as_bytes();
    let Some(e) = bytes.iter().rposition(|byte| *byte > b'9') else {
        return out.extend_from_slice(bytes);
    };
    match shortest {
        "inf" => out.extend_from_slice(b".inf"),
        "-inf" => out.extend_from_slice(b"-.inf"),
        "NaN" | "nan" => out.extend_from_slice(b".nan"),
        _ => {
            let (digits, exponent) = (&shortest[..e], &shortest[e + 1..]);
            let dot = if digits.contains('.') { "" } else { ".0" };
            let sign = if exponent.starts_with(['-', '+']) { "e" } else { "e+" };
            [digits, dot, sign, exponent]
                .iter()
                .for_each(|part| out.extend_from_slice(part.as_bytes()));
        }
    }
}

/// A byte that needs no thought anywhere in a plain scalar.
const WORD: u8 = 0;
/// One that depends on its neighbours.
const CONTEXTUAL: u8 = 1;
/// One that some reader takes to end a plain scalar inside flow.
const FLOW: u8 = 2;
/// One that may need an escape.
const RARE: u8 = 4;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([RARE; 256], b' ');
    while byte <= b'~' {
        classes[byte as usize] = match byte {
            b',' | b'[' | b']' | b'{' | b'}' | b'?' => FLOW,
            b':' => CONTEXTUAL | FLOW,
            b' ' | b'#' => CONTEXTUAL,
            _ => WORD,
        };
        byte += 1;
    }
    classes
};

/// Writes a string. `block` is the indentation for lines of its own, or `None` inside flow.
#[inline(always)]
pub(super) fn string(out: &mut Vec<u8>, text: &str, block: Option<usize>) {
    let bytes = text.as_bytes();
    let is_word = match *bytes {
        // All that YAML 1.1 has for a boolean in three letters starts with `o` or `y`.
        [first, _, _] => {
            !matches!(first | 0x20, b'o' | b'y') && bytes.iter().all(u8::is_ascii_alphabetic)
        }
        _ => is_long_word(bytes) && bytes.first_chunk().is_some_and(starts_as_text),
    };
    if is_word { append(out, bytes) } else { any_string(out, text, block) }
}

/// Two copies of a fixed length, which may overlap, are quicker than one of the right length.
#[inline(always)]
fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    #[inline(always)]
    fn by_ends<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
        let last = bytes.len() - N;
        let start = out.len();
        out.extend_from_slice(&bytes[..N]);
        out.truncate(start + last);
        out.extend_from_slice(&bytes[last..][..N]);
    }

    match bytes.len() {
        3 => by_ends::<3>(out, bytes),
        4..8 => by_ends::<4>(out, bytes),
        8..16 => by_ends::<8>(out, bytes),
        16..=32 => by_ends::<16>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

fn needs_escape(character: char) -> bool {
    is_control(character) || matches!(character, '\u{fffe}' | '\u{ffff}')
}

fn any_string(out: &mut Vec<u8>, text: &str, block: Option<usize>) {
    let classes = text.bytes().fold(WORD, |classes, byte| classes | CLASSES[usize::from(byte)]);
    if classes & RARE != 0 && text.contains(needs_escape) {
        return match block {
            Some(indent) if indent > 0 && suits_literal(text) => literal(out, text, indent),
            _ => double_quoted(out, text),
        };
    }
    let breaks_off = |pair: &[u8]| matches!(pair, b": " | b" #");
    let plain = (block.is_some() || classes & FLOW == 0)
        && !may_be_misread(text)
        && !text.starts_with([
            ' ', '-', '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '\'', '"',
            '%', '@', '`',
        ])
        && !text.starts_with("...")
        && !text.ends_with([' ', ':'])
        && (classes & CONTEXTUAL == 0 || !text.as_bytes().windows(2).any(breaks_off));
    if plain {
        return out.extend_from_slice(text.as_bytes());
    }
    for part in text.split('\'') {
        out.push(b'\'');
        out.extend_from_slice(part.as_bytes());
        out.push(b'\'');
    }
}

/// Whether the text is lines that editors leave alone, and that need no indentation indicator.
fn suits_literal(text: &str) -> bool {
    !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.ends_with(' ') && !line.contains(needs_escape))
}

fn literal(out: &mut Vec<u8>, text: &str, indent: usize) {
    out.extend_from_slice(if text.ends_with('\n') { b"|" } else { b"|-" });
    for line in text.lines() {
        out.push(b'\n');
        out.resize(out.len() + if line.is_empty() { 0 } else { indent }, b' ');
        out.extend_from_slice(line.as_bytes());
    }
}

fn double_quoted(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
            '\n' => out.extend_from_slice(b"\\n"),
            '\r' => out.extend_from_slice(b"\\r"),
            '\t' => out.extend_from_slice(b"\\t"),
            _ if needs_escape(character) => {
                out.extend(format!("\\u{:04X}", u32::from(character)).bytes())
            }
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    out.push(b'"');
}
