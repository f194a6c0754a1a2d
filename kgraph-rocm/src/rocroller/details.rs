//! Elements in few words. It goes by what they write, so it serves your own kinds too.

use kgraph_core::{Value, from_value, to_value};
use serde::Serialize;

use super::{Expr, PointerType, VarType};

/// A value on one line, with expressions in infix form and types by their names.
pub fn readable(value: &Value) -> String {
    match value {
        Value::List(items) => {
            format!("[{}]", items.iter().map(readable).collect::<Vec<_>>().join(", "))
        }
        Value::Map(map) => {
            if let Ok(VarType { data_type, pointer_type }) = from_value(value) {
                return match pointer_type {
                    PointerType::Value => data_type.to_string(),
                    _ => format!("{pointer_type}<{data_type}>"),
                };
            }
            match from_value::<Expr>(value) {
                Ok(expression)
                    if !matches!(
                        expression.kind(),
                        Some(super::expression::ExprKind::Unknown(_))
                    ) =>
                {
                    expression.to_string()
                }
                _ => {
                    let entries =
                        map.iter().map(|(key, value)| format!("{key}: {}", readable(value)));
                    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
                }
            }
        }
        _ => value.to_string(),
    }
}

/// An element's keys and their [`readable`] values, without its tag, its `...Str` texts, and what
/// is null, empty or false.
pub fn details(element: &impl Serialize) -> Vec<(String, String)> {
    fn is_blank(value: &Value) -> bool {
        match value {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Map(map) => {
                map.get("is-null") == Some(&true.into())
                    || map.iter().all(|entry| is_blank(entry.1))
            }
            _ => false,
        }
    }

    let Ok(Value::Map(map)) = to_value(element) else { return Vec::new() };
    let is_derived = |key: &str| {
        key == "type" || key.strip_suffix("Str").is_some_and(|of| map.get(of).is_some())
    };
    let shown = map.iter().filter(|(key, value)| !is_derived(&key.key_text()) && !is_blank(value));
    shown.map(|(key, value)| (key.to_string(), readable(value))).collect()
}
