//! Elements in few words. It goes by what they write, so it serves your own kinds too.

use itertools::Itertools;
use kgraph_core::graph::AnyVariant;
use kgraph_core::{Scalars, Value, ValueExt};
use serde::Deserialize;

use super::text_key::is_text_key;
use super::tree::{Expr, ExprKind};
use crate::data_type::{PointerType, VarType};

/// A value on one line, with expressions in infix form and types by their names.
pub(crate) fn readable(value: &Value) -> String {
    match value {
        Value::Sequence(items) => {
            format!("[{}]", items.iter().map(readable).join(", "))
        }
        Value::Mapping(map) => {
            if let Ok(VarType { data_type, pointer_type }) = VarType::deserialize(value) {
                return match pointer_type {
                    PointerType::Value => data_type.to_string(),
                    _ => format!("{pointer_type}<{data_type}>"),
                };
            }
            match Scalars::Textual.read::<Expr>(value) {
                Ok(expression) if !matches!(expression.kind(), Some(ExprKind::Unknown(_))) => {
                    expression.to_string()
                }
                _ => {
                    let mut entries =
                        map.iter().map(|(key, value)| format!("{key}: {}", readable(value)));
                    format!("{{{}}}", entries.join(", "))
                }
            }
        }
        _ => value.to_string(),
    }
}

/// What an element writes, to be shown. If it cannot be written, the reason replaces its keys.
pub(crate) fn shown_value(element: AnyVariant<'_>) -> Value {
    let reason = |why: String| Value::from_entries([("cannot be written", why)]);
    element.value().unwrap_or_else(|why| reason(why.to_string()))
}

/// The keys and [`readable`] values of what an element writes, without its tag, its `...Str` texts,
/// and what is null, empty or false.
pub(crate) fn details_of(element: &Value) -> Vec<(String, String)> {
    let shown = own_entries(element).filter(|(_, value)| !is_blank(value));
    shown.map(|(key, value)| (key.to_string(), readable(value))).collect()
}

/// What an element writes, without its tag and its `...Str` texts.
pub(crate) fn own_entries(element: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    element.entries().filter(|(key, _)| key.as_str() != Some("type") && !is_text_key(element, key))
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Sequence(items) => items.is_empty(),
        Value::Mapping(map) => {
            map.get("is-null") == Some(&true.into()) || map.iter().all(|(_, value)| is_blank(value))
        }
        _ => false,
    }
}
