//! The value of a scalar.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use kgraph_core::text::abridged;
use kgraph_core::value::resolve::without_sign;

use super::{Timestamp, Type};
use crate::{Error, ErrorKind, Result};

/// The value of a scalar.
#[derive(Debug, Clone, PartialEq)]
pub enum Scalar<'a> {
    /// Null.
    Null,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Integer(i64),
    /// An integer that does not fit in 64 bits.
    LongInteger {
        /// Its digits, after a `-` if it is negative.
        digits: String,
        /// 2, 8, 10 or 16.
        radix: u32,
    },
    /// A float.
    Float(f64),
    /// A date, perhaps with a time.
    Timestamp(Timestamp),
    /// A string.
    String(&'a str),
    /// Binary data.
    Binary(Vec<u8>),
}

impl<'a> Scalar<'a> {
    /// The value of a scalar that has no quotes and no tag. `<<` and `=` have none: they are keys.
    #[inline]
    pub fn from_plain(text: &'a str) -> Result<Self> {
        if let Some(number) = ordinary_number(text) {
            return Ok(number);
        }
        match Type::from_plain(text) {
            Type::String => Ok(Self::String(text)),
            other => Self::from_typed(other, text),
        }
    }

    pub(super) fn from_typed(of: Type, text: &'a str) -> Result<Self> {
        let (value, expected) = match of {
            Type::Null => return Ok(Self::Null),
            Type::String => return Ok(Self::String(text)),
            Type::Bool => (boolean(text).map(Self::Bool), "a boolean"),
            Type::Integer => (integer(text), "an integer"),
            Type::Float => (float(text).map(Self::Float), "a float"),
            Type::Timestamp => (Timestamp::parse(text).map(Self::Timestamp), "a date or a time"),
            Type::Binary => (binary(text).map(Self::Binary), "base 64"),
            Type::Merge | Type::Default => (None, "a value in YAML 1.1, unless it is quoted"),
        };
        value.ok_or_else(|| {
            Error::new(ErrorKind::InvalidValue, format!("`{}` is not {expected}", abridged(text)))
        })
    }
}

/// A short cut for numbers such as `-12` and `0.5`, which nearly all are.
#[inline]
fn ordinary_number(text: &str) -> Option<Scalar<'static>> {
    let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let whole = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &unsigned[whole..] {
        _ if whole == 0 => None,
        [] if unsigned[0] != b'0' => text.parse().ok().map(Scalar::Integer),
        [b'.', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit) => {
            text.parse().ok().map(Scalar::Float)
        }
        _ => None,
    }
}

fn boolean(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_among(["false", "no", "off"]) {
        Some(false)
    } else {
        is_among(["true", "yes", "on"]).then_some(true)
    }
}

fn integer(text: &str) -> Option<Scalar<'static>> {
    let text = text.trim().replace('_', "");
    let unsigned = without_sign(&text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'b', ..] => (2, unsigned[2..].to_owned()),
        [b'0', b'o', ..] => (8, unsigned[2..].to_owned()),
        [b'0', b'x', ..] => (16, unsigned[2..].to_owned()),
        [b'0', ..] => (8, unsigned.to_owned()),
        _ if unsigned.contains(':') => (10, base_60(unsigned)?.to_string()),
        _ => (10, unsigned.to_owned()),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    let digits = if text.starts_with('-') { format!("-{digits}") } else { digits };
    Some(match i64::from_str_radix(&digits, radix) {
        Ok(number) => Scalar::Integer(number),
        Err(_) => Scalar::LongInteger { digits, radix },
    })
}

fn base_60(text: &str) -> Option<u128> {
    let mut value: u128 = 0;
    for group in text.split(':') {
        value = value.checked_mul(60)?.checked_add(group.parse().ok()?)?;
    }
    Some(value)
}

fn float(text: &str) -> Option<f64> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let size = match without_sign(&text) {
        ".inf" => f64::INFINITY,
        ".nan" => f64::NAN,
        unsigned => {
            // Summed from the last digit of base 60, it rounds as in PyYAML.
            let mut sum = 0.0;
            let mut weight = 1.0;
            for group in unsigned.rsplit(':') {
                sum += group.parse::<f64>().ok()? * weight;
                weight *= 60.0;
            }
            sum
        }
    };
    Some(if text.starts_with('-') { -size } else { size })
}

/// As in Python, characters outside the alphabet are skipped.
fn binary(text: &str) -> Option<Vec<u8>> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    let is_kept =
        |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    LENIENT.decode(text.bytes().filter(is_kept).collect::<Vec<_>>()).ok()
}
