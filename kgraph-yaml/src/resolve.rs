//! What a plain scalar means: YAML 1.2's core schema, with binary integers and signed radixes.

/// The meaning of a scalar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Null,
    Bool(bool),
    Unsigned(u64),
    Negative(i64),
    /// An integer of more than 64 bits. It is rare, so [`wide`] is asked for it again.
    Wide,
    Float(f64),
    /// An integer of more than 128 bits, or a float past the largest `f64`.
    Huge,
    Text,
}

/// The value of a [`Meaning::Wide`].
pub(crate) enum Wide {
    Unsigned(u128),
    Negative(i128),
}

#[inline(always)]
pub(crate) fn resolve(text: &str) -> Meaning {
    match text.as_bytes() {
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => number(text),
        b"" | b"~" | b"null" | b"Null" | b"NULL" => Meaning::Null,
        b"true" | b"True" | b"TRUE" => Meaning::Bool(true),
        b"false" | b"False" | b"FALSE" => Meaning::Bool(false),
        _ => Meaning::Text,
    }
}

/// Whether text starts with a letter, and not as `null`, `true` or `false` do. It goes by the first
/// four bytes.
#[inline(always)]
pub(crate) fn starts_as_text(start: &[u8; 4]) -> bool {
    // This bit makes a capital small. `&` and `|` below spare the branches.
    let lower = u32::from_le_bytes(*start) | 0x2020_2020;
    let like = |word: &[u8; 4]| lower == u32::from_le_bytes(*word);
    (lower as u8).is_ascii_lowercase() & !(like(b"null") | like(b"true") | like(b"fals"))
}

/// The value of the leading digits, if there are at most 19, and their count.
#[inline(always)]
fn digits(bytes: &[u8], mut value: u64) -> (u64, usize) {
    let mut count = 0;
    while let Some(digit @ 0..=9) = bytes.get(count).map(|byte| byte.wrapping_sub(b'0')) {
        value = value.wrapping_mul(10).wrapping_add(digit.into());
        count += 1;
    }
    (value, count)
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

/// Each of these is exact.
pub(crate) const POWERS_OF_TEN: [f64; 15] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

fn number(text: &str) -> Meaning {
    let bytes = text.as_bytes();
    let (whole, count) = digits(bytes, 0);
    match &bytes[count..] {
        // Up to 19 digits always fit in 64 bits.
        [] if count == 1 || count < 20 && bytes[0] != b'0' => return Meaning::Unsigned(whole),
        // Up to 15 digits and their power of ten are exact, so one division rounds correctly.
        [b'.', fraction @ ..] if count > 0 && bytes.len() <= 16 => {
            let (all, places) = digits(fraction, whole);
            if places == fraction.len() {
                return Meaning::Float(all as f64 / POWERS_OF_TEN[places]);
            }
        }
        _ => {}
    }
    rare_number(text)
}

fn rare_number(text: &str) -> Meaning {
    match integer(text) {
        Some(Integer { negative, size }) if !negative || size == 0 => {
            size.try_into().map_or(Meaning::Wide, Meaning::Unsigned)
        }
        Some(Integer { size, .. }) => match 0_i128.checked_sub_unsigned(size) {
            Some(number) => number.try_into().map_or(Meaning::Wide, Meaning::Negative),
            None => Meaning::Huge,
        },
        None if is_integer(text) => Meaning::Huge,
        // Digits with a leading zero are kept as they are.
        None if is_decimal(text) => Meaning::Text,
        None => match float(text) {
            Some(number) => Meaning::Float(number),
            None if overflows(text) => Meaning::Huge,
            None => Meaning::Text,
        },
    }
}

/// Whether these are the digits of a float past the largest. Rust also parses the word `inf`.
fn overflows(text: &str) -> bool {
    text.contains(|it: char| it.is_ascii_digit()) && text.parse().is_ok_and(f64::is_infinite)
}

/// Whether this is a [`Meaning::Huge`] float that YAML 1.1 has for a string, as it has no dot or
/// its exponent no sign. Hashes such as `12e4567` look so, and PyYAML writes them with no quotes.
pub(crate) fn is_huge_float_text(text: &str) -> bool {
    if !text.starts_with(|it| matches!(it, '0'..='9' | '-' | '+' | '.')) {
        return false;
    }
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return false };
    !(digits.contains('.') && exponent.starts_with(['+', '-'])) && overflows(text)
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

/// Whether this is digits alone, after any sign.
pub(crate) fn is_decimal(text: &str) -> bool {
    let digits = without_sign(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The radix of an integer with no sign, and its digits. A leading zero is octal to YAML 1.1 and
/// decimal to 1.2, and so makes no integer here.
fn split_radix(text: &str) -> Option<(u32, &str)> {
    match text.as_bytes() {
        [b'0', b'x', ..] => Some((16, &text[2..])),
        [b'0', b'o', ..] => Some((8, &text[2..])),
        [b'0', b'b', ..] => Some((2, &text[2..])),
        [b'0', _, ..] => None,
        _ => Some((10, text)),
    }
}

/// Whether this is an integer, of any size.
pub(crate) fn is_integer(text: &str) -> bool {
    let Some((radix, digits)) = split_radix(without_sign(text)) else { return false };
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}

#[derive(Default)]
pub(crate) struct Integer {
    negative: bool,
    size: u128,
}

/// The integer, if its size fits in 128 bits.
pub(crate) fn integer(text: &str) -> Option<Integer> {
    let (radix, digits) = split_radix(without_sign(text))?;
    // `from_str_radix` would take a second sign.
    if digits.starts_with('+') {
        return None;
    }
    let size = u128::from_str_radix(digits, radix).ok()?;
    Some(Integer { negative: text.starts_with('-'), size })
}

pub(crate) fn wide(text: &str) -> Wide {
    let Integer { negative, size } = integer(text).unwrap_or_default();
    if negative { Wide::Negative(size.cast_signed().wrapping_neg()) } else { Wide::Unsigned(size) }
}

/// A float in decimal, or one of YAML's special values.
pub(crate) fn float(text: &str) -> Option<f64> {
    match without_sign(text) {
        ".inf" | ".Inf" | ".INF" if text.starts_with('-') => Some(f64::NEG_INFINITY),
        ".inf" | ".Inf" | ".INF" => Some(f64::INFINITY),
        _ if matches!(text, ".nan" | ".NaN" | ".NAN") => Some(f64::NAN),
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()),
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
