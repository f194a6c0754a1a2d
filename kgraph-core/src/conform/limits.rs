//! A field's `range` and `length`, where the reader has not come to them, and what is deprecated.

use std::cmp::Ordering;

use super::Checker;
use crate::description::{Case, Field, Range};
use crate::rules::{DEPRECATED, INVALID_VALUE, WRONG_LENGTH};
use crate::{Number, NumberExt, Value, ValueExt};

impl Checker<'_> {
    /// The reader measures a list only once it has read every item, so one fault would hide another.
    pub(super) fn limits(&mut self, field: &Field, value: &Value) {
        if let Some(limits) = field.length
            && let Some(length) = length(value.untagged())
            && !limits.contains(length)
        {
            self.error(&WRONG_LENGTH, format!("expected {limits}, found {length}"));
        }
        if let Some(range) = field.range()
            && let Some(number) = value.untagged().as_number()
            && is_outside(number, range)
        {
            self.error(&INVALID_VALUE, format!("expected {range}, found {number}"));
        }
    }

    pub(super) fn deprecated_key(&mut self, field: &Field, spelling: &str) {
        if let Some(note) = field.deprecation(spelling) {
            let instead = field.deprecated.is_none().then_some(field.key);
            self.report(true, &DEPRECATED, deprecation("key", spelling, note, instead));
        }
    }

    pub(super) fn deprecated_name(&mut self, case: &Case, spelling: &str) {
        if let Some(note) = case.deprecation(spelling) {
            let instead = case.deprecated.is_none().then_some(case.name);
            self.report(true, &DEPRECATED, deprecation("name", spelling, note, instead));
        }
    }
}

/// `instead` is the spelling to use, if only an alias is deprecated.
fn deprecation(what: &str, spelling: &str, note: &str, instead: Option<&str>) -> String {
    let mut message = format!("the {what} `{spelling}` is deprecated");
    if let Some(instead) = instead {
        message += &format!("; write `{instead}`");
    }
    if !note.is_empty() {
        message += &format!(": {note}");
    }
    message
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Sequence(items) => Some(items.len()),
        Value::Mapping(map) => Some(map.len()),
        _ => None,
    }
}

/// Whether a number is certain to be outside a range.
fn is_outside(number: Number, range: Range) -> bool {
    let is =
        |side, limit: Option<Number>| limit.is_some_and(|limit| compare(number, limit) == side);
    is(Ordering::Less, range.min) || is(Ordering::Greater, range.max)
}

fn compare(number: Number, limit: Number) -> Ordering {
    if number.is_f64() || limit.is_f64() {
        // The field may be an `f32`, to which close numbers are equal. The reader judges those, and NaN.
        let number = number.to_f64() as f32;
        return number.partial_cmp(&(limit.to_f64() as f32)).unwrap_or(Ordering::Equal);
    }
    number.cmp(&limit)
}
