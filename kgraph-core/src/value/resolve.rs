//! What the text of a scalar means: YAML 1.2's core schema, with binary integers and signed radixes.
//!
//! It serves kgraph-yaml's reader and writer, and the strings of a `Value` that are read as numbers.

/// The meaning of a scalar.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Meaning {
    Null,
    Bool(bool),
    Unsigned(u64),
    Negative(i64),
    /// An integer of more than 64 bits. It is rare, so its text is parsed again.
    Wide,
    Float(f64),
    /// An integer of more than 128 bits, or a float past the largest `f64`.
    Huge,
    Text,
}

/// The meaning of a plain scalar, where a value of any type will do.
#[inline(always)]
pub fn resolve(text: &str) -> Meaning {
    match text.as_bytes() {
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => number(text),
        b"" | b"~" | b"null" | b"Null" | b"NULL" => Meaning::Null,
        b"true" | b"True" | b"TRUE" => Meaning::Bool(true),
        b"false" | b"False" | b"FALSE" => Meaning::Bool(false),
        _ => Meaning::Text,
    }
}

impl Meaning {
    /// What `text`, which has this meaning, is where an integer is wanted: `007` is 7, since octal
    /// and decimal agree below 8.
    #[must_use]
    pub fn as_integer(self, text: &str) -> Self {
        if self != Self::Text || !has_leading_zero(text) {
            return self;
        }
        match text.parse() {
            Ok(number @ -7..0) => Self::Negative(number),
            Ok(number @ 0..8) => Self::Unsigned(number.unsigned_abs()),
            _ => self,
        }
    }

    /// What `text`, which has this meaning, is where a float is wanted. Decimal digits are read as
    /// a float, which keeps the sign of `-0` and takes any number of them.
    #[must_use]
    #[inline]
    pub fn as_float(self, text: &str) -> Self {
        match self {
            Self::Float(_) => self,
            _ => float(text).map_or(self, Self::Float),
        }
    }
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

/// The powers of ten that fractions of up to 15 digits need. Each is exact.
pub const POWERS_OF_TEN: [f64; 15] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

fn number(text: &str) -> Meaning {
    let bytes = text.as_bytes();
    let (whole, count) = digits(bytes, 0);
    match &bytes[count..] {
        // Up to 19 digits always fit in 64 bits.
        [] if count == 1 || count < 20 && bytes[0] != b'0' => return Meaning::Unsigned(whole),
        // Up to 15 digits and their power of ten are exact, so one division rounds correctly.
        [b'.', fraction @ ..] if count > 0 && bytes.len() <= 16 => {
            let (all, decimals) = digits(fraction, whole);
            if decimals == fraction.len() {
                return Meaning::Float(all as f64 / POWERS_OF_TEN[decimals]);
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
pub fn is_huge_float_text(text: &str) -> bool {
    if !text.starts_with(|it| matches!(it, '0'..='9' | '-' | '+' | '.')) {
        return false;
    }
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return false };
    !(digits.contains('.') && exponent.starts_with(['+', '-'])) && overflows(text)
}

/// The text after its `+` or `-`, if it has one.
pub fn without_sign(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

/// Whether this is digits alone, after any sign.
fn is_decimal(text: &str) -> bool {
    let digits = without_sign(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether these are digits such as `010`, whose radix is in doubt.
pub fn has_leading_zero(text: &str) -> bool {
    is_decimal(text) && matches!(without_sign(text).as_bytes(), [b'0', _, ..])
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
pub fn is_integer(text: &str) -> bool {
    let Some((radix, digits)) = split_radix(without_sign(text)) else { return false };
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}

pub(super) struct Integer {
    pub(super) negative: bool,
    pub(super) size: u128,
}

/// The integer, if its size fits in 128 bits.
pub(super) fn integer(text: &str) -> Option<Integer> {
    let (radix, digits) = split_radix(without_sign(text))?;
    // `from_str_radix` would take a second sign.
    if digits.starts_with('+') {
        return None;
    }
    let size = u128::from_str_radix(digits, radix).ok()?;
    Some(Integer { negative: text.starts_with('-'), size })
}

/// A float in decimal, or one of YAML's special values.
pub fn float(text: &str) -> Option<f64> {
    match without_sign(text) {
        ".inf" | ".Inf" | ".INF" if text.starts_with('-') => Some(f64::NEG_INFINITY),
        ".inf" | ".Inf" | ".INF" => Some(f64::INFINITY),
        _ if matches!(text, ".nan" | ".NaN" | ".NAN") => Some(f64::NAN),
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
