//! Scalars as text, in the spellings of YAML 1.2's core schema that kgraph-yaml reads.

use std::borrow::Cow;

use super::{Number, Value};

/// How the format that a value came from types its scalars.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scalars {
    /// By their text, as in YAML: `true` can be a string, and `'3'` an integer.
    Textual,
    /// Likewise, but only a string is a string, as within a type marked `strict_strings`.
    StrictStrings,
    /// Exactly, as in MessagePack.
    Typed,
}

/// The null, boolean or number that text spells.
pub(crate) fn meaning(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(true.into()),
        "false" | "False" | "FALSE" => Some(false.into()),
        _ => integer(text).or_else(|| float(text).map(Number::from)).map(Value::from),
    }
}

/// The usual text of a scalar that is no string. That of null is empty.
pub(super) fn text(value: &Value) -> Option<Cow<'static, str>> {
    match value {
        Value::Null => Some("".into()),
        Value::Bool(value) => Some(value.to_string().into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

fn integer(text: &str) -> Option<Number> {
    let unsigned = without_sign(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x', ..] => (16, &unsigned[2..]),
        [b'0', b'o', ..] => (8, &unsigned[2..]),
        [b'0', b'b', ..] => (2, &unsigned[2..]),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = u128::from_str_radix(digits, radix).ok()?;
    // A leading zero is octal to YAML 1.1 and decimal to 1.2, which agree only below 8.
    if radix == 10 && digits.starts_with('0') && size >= 8 {
        return None;
    }
    if text.starts_with('-') {
        return 0_i128.checked_sub_unsigned(size).map(Number::from);
    }
    Some(size.into())
}

/// The float that text spells, if it is in decimal or is one of YAML's special values.
pub(super) fn float(text: &str) -> Option<f64> {
    match without_sign(text) {
        ".inf" | ".Inf" | ".INF" if text.starts_with('-') => Some(f64::NEG_INFINITY),
        ".inf" | ".Inf" | ".INF" => Some(f64::INFINITY),
        _ if matches!(text, ".nan" | ".NaN" | ".NAN") => Some(f64::NAN),
        _ if has_leading_zero(text) => None,
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// Whether these are digits such as `010`, whose radix is in doubt.
pub(super) fn has_leading_zero(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}
