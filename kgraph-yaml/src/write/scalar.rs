//! Writing scalars so that YAML 1.1, YAML 1.2 and yaml-cpp read the same.

use kgraph_core::text::is_control;
use kgraph_core::value::resolve::without_sign;

use super::output::Output;
use crate::search::{are_word_bytes, is_long_word, starts_as_text};

/// The four decimal digits of each number, the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let mut digits = [0; 10_000];
    let mut number = 1;
    while number < digits.len() {
        digits[number] = digits[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    digits
};

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Likewise, for a number below 10^8.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let four = |number: u64| u64::from(DIGITS[number as usize]);
    four(number / 10_000) | four(number % 10_000) << 32
}

#[inline(always)]
pub(super) fn unsigned(out: &mut Output, number: u64) {
    let digits = match number {
        ..10_000 => u64::from(DIGITS[number as usize]) << 32,
        10_000..100_000_000 => eight_digits(number),
        _ => return out.append(itoa::Buffer::new().format(number).as_bytes()),
    };
    // The leading zeros are dropped, but never the last digit.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = (digits | ASCII_ZEROS) >> (8 * zeros);
    out.append_start(&text.to_le_bytes(), 8 - zeros as usize);
}

pub(super) fn signed(out: &mut Output, number: i64) {
    if number < 0 {
        out.push(b'-');
    }
    unsigned(out, number.unsigned_abs());
}

/// Measured speeds have a few decimal places, and those need no search for the shortest digits.
pub(super) fn double(out: &mut Output, number: f64) {
    const SCALE: u64 = 100_000_000;
    // No two decimals of up to 15 digits are the same float. So one that reads back as this number
    // is its shortest form, once its last zeros are gone.
    let scaled = (number * SCALE as f64 + 0.5) as i64;
    if !(0.001..1e7).contains(&number) || scaled as f64 / SCALE as f64 != number {
        return float(out, zmij::Buffer::new().format(number));
    }
    let scaled = scaled.cast_unsigned();
    unsigned(out, scaled / SCALE);
    out.push(b'.');
    let decimals = eight_digits(scaled % SCALE);
    // The first decimal stays, even if it is zero.
    let zeros = (decimals | 1).leading_zeros() as usize / 8;
    out.append_start(&(decimals | ASCII_ZEROS).to_le_bytes(), 8 - zeros);
}

/// Writes the shortest digits of a float. YAML 1.1 needs a dot, and a sign on any exponent.
#[inline]
pub(super) fn float(out: &mut Output, shortest: &str) {
    let bytes = shortest.as_bytes();
    let Some(e) = bytes.iter().rposition(|byte| *byte > b'9') else {
        return out.append(bytes);
    };
    match shortest {
        "inf" => out.append(b".inf"),
        "-inf" => out.append(b"-.inf"),
        "NaN" | "nan" => out.append(b".nan"),
        _ => {
            let digits = &shortest[..e];
            let exponent = &shortest[e + 1..];
            let dot = if digits.contains('.') { "" } else { ".0" };
            let sign = if exponent.starts_with(['-', '+']) { "e" } else { "e+" };
            for part in [digits, dot, sign, exponent] {
                out.append(part.as_bytes());
            }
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
    let mut classes = [RARE; 256];
    let mut byte = b' ';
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
#[inline(never)]
pub(super) fn string(out: &mut Output, text: &str, block: Option<usize>) {
    if append_word(out, text.as_bytes()).is_none() {
        any_string(out, text, block);
    }
}

/// Appends a short word, as most keys and names are, if it needs no quotes anywhere.
///
/// The word is taken as its two ends, which may overlap. Loads of a fixed size then serve both to
/// check it and to copy it.
#[inline(always)]
fn append_word(out: &mut Output, word: &[u8]) -> Option<()> {
    #[inline(always)]
    fn by_ends<const N: usize>(out: &mut Output, word: &[u8]) -> Option<()> {
        let first: [u8; N] = *word.first_chunk()?;
        let last: [u8; N] = *word.last_chunk()?;
        if !are_word_bytes(first, last) {
            return None;
        }
        out.append_ends(first, last, word.len())
    }

    if let [first, _, _] = *word {
        // All that YAML 1.1 has for a boolean in three letters starts with `o` or `y`.
        if !first.is_ascii_alphabetic() || matches!(first, b'o' | b'O' | b'y' | b'Y') {
            return None;
        }
        return by_ends::<2>(out, word);
    }
    if !starts_as_text(word.first_chunk()?) {
        return None;
    }
    match word.len() {
        ..8 => by_ends::<4>(out, word),
        8..16 => by_ends::<8>(out, word),
        16..=32 => by_ends::<16>(out, word),
        _ => None,
    }
}

pub(crate) fn needs_escape(character: char) -> bool {
    is_control(character) || matches!(character, '\u{fffe}' | '\u{ffff}')
}

#[inline(never)]
fn any_string(out: &mut Output, text: &str, block: Option<usize>) {
    let bytes = text.as_bytes();
    if is_long_word(bytes) && bytes.first_chunk().is_some_and(starts_as_text) {
        return out.append(bytes);
    }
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
        return out.append(text.as_bytes());
    }
    for part in text.split('\'') {
        out.push(b'\'');
        out.append(part.as_bytes());
        out.push(b'\'');
    }
}

/// Whether any reader, of YAML 1.1 or 1.2, might take this plain scalar for other than a string.
pub(crate) fn may_be_misread(text: &str) -> bool {
    const WORDS: [&str; 14] = [
        "y", "n", "no", "on", "yes", "off", "true", "null", "false", ".inf", ".nan", "~", "=", "<<",
    ];
    let is_word = |text: &str| WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    // The characters of numbers in any radix, of base 60, and of dates and times.
    let in_number = |byte: u8| byte.is_ascii_hexdigit() || b"+-._:, xXoOtTZ".contains(&byte);
    match text.as_bytes() {
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
            // No number or time has two dots, as the version `1.0.0` does.
            let dots = || text.bytes().filter(|&byte| byte == b'.').count();
            is_word(without_sign(text)) || text.bytes().all(in_number) && dots() < 2
        }
        [
            b'y' | b'Y' | b'n' | b'N' | b'o' | b'O' | b't' | b'T' | b'f' | b'F' | b'~' | b'='
            | b'<',
            ..,
        ] => text.len() <= 5 && is_word(text),
        _ => text.is_empty(),
    }
}

/// Whether the text is lines that editors leave alone, and that need no indentation indicator.
pub(crate) fn suits_literal(text: &str) -> bool {
    !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.ends_with(' ') && !line.contains(needs_escape))
}

fn literal(out: &mut Output, text: &str, indent: usize) {
    out.append(if text.ends_with('\n') { b"|" } else { b"|-" });
    for line in text.lines() {
        out.push(b'\n');
        out.spaces(if line.is_empty() { 0 } else { indent });
        out.append(line.as_bytes());
    }
}

/// The text in double quotes, on one line.
pub(crate) fn in_double_quotes(text: &str) -> String {
    let mut out = Output::default();
    double_quoted(&mut out, text);
    String::from_utf8_lossy(out.as_bytes()).into_owned()
}

fn double_quoted(out: &mut Output, text: &str) {
    out.push(b'"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.append(&[b'\\', character as u8]),
            '\n' => out.append(b"\\n"),
            '\r' => out.append(b"\\r"),
            '\t' => out.append(b"\\t"),
            _ if needs_escape(character) => {
                out.extend(format!("\\u{:04X}", u32::from(character)).bytes())
            }
            _ => out.append(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    out.push(b'"');
}
