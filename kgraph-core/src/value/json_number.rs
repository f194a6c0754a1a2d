//! The numbers of serde_json under its feature `arbitrary_precision`; see [`JSON_NUMBER`].

use serde::de::Error;

use super::{Mapping, Number, NumberExt, Value, ValueExt};
use crate::signal::JSON_NUMBER;
use crate::text::abridged;

/// The number that serde_json would pass without that feature, but an integer keeps up to 128 bits.
pub(crate) fn parse<E: Error>(digits: &Value) -> Result<Number, E> {
    let digits = digits.key_text();
    if digits == "-0" {
        return Ok(Number::from(-0.0_f64));
    }
    match Number::parse_any_spelling(&digits) {
        Some(number) if number.to_f64().is_finite() => Ok(number),
        _ => Err(E::custom(format!("`{}` is out of range for f64", abridged(&digits)))),
    }
}

/// A mapping as a value, or the number that it represents.
#[inline]
pub(crate) fn or_map<E: Error>(map: Mapping) -> Result<Value, E> {
    match map.entries() {
        [(Value::String(key), digits)] if key == JSON_NUMBER => parse(digits).map(Value::Number),
        _ => Ok(Value::Mapping(map)),
    }
}
