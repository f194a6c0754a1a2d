//! Shapes and values in the words of a message.

use crate::description::Shape;
use crate::text::abridged;
use crate::{Value, ValueExt};

pub(super) fn wanted(shape: Shape) -> String {
    match shape.general() {
        Shape::Null => "null".into(),
        Shape::Bool => "a boolean".into(),
        Shape::Integer(min, max) => {
            let bits = (max.count_ones() + u32::from(min < 0)).next_power_of_two();
            let kind = if min > 0 { "a positive integer" } else { "an integer" };
            format!("{kind} ({}{bits})", if min < 0 { 'i' } else { 'u' })
        }
        Shape::IntegerCases(_) => "an integer".into(),
        Shape::External(_) => "a variant".into(),
        Shape::Number => "a number".into(),
        Shape::Text | Shape::Cases { .. } => "a string".into(),
        Shape::OneOf(links) | Shape::Untagged(links) => {
            let shapes =
                links.iter().map(|link| link().shape).filter(|one| !matches!(one, Shape::Null));
            shapes.map(wanted).collect::<Vec<_>>().join(" or ")
        }
        Shape::List { .. } | Shape::Tuple(_) => "a list".into(),
        _ => "a mapping".into(),
    }
}

pub(super) fn found(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(value) => format!("the boolean `{value}`"),
        Value::Number(number) if number.is_f64() => format!("the float `{number}`"),
        Value::Number(number) => format!("the integer `{number}`"),
        Value::String(text) => format!("the string `{}`", abridged(text)),
        _ if value.is_bytes() => "binary data".into(),
        Value::Sequence(_) => "a list".into(),
        Value::Mapping(_) | Value::Tagged(_) => "a mapping".into(),
    }
}
