//! Small pieces of a schema.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::schema::bounds::Bounds;
use crate::value::Mapping;
use crate::{Number, NumberExt, TagExt, Value, ValueExt};

pub(super) fn object<const N: usize>(entries: [(&str, Value); N]) -> Mapping {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// The entry `type`.
pub(super) fn types(names: &[&str]) -> (&'static str, Value) {
    ("type", names.iter().copied().collect())
}

pub(super) fn any_of(choices: impl IntoIterator<Item = Mapping>) -> Mapping {
    object([("anyOf", choices.into_iter().collect())])
}

pub(super) fn documented(mut schema: Mapping, doc: &str) -> Mapping {
    if !doc.is_empty() {
        schema.insert("description".into(), doc.into());
    }
    schema
}

/// Marks the schema if there is a note, even an empty one. Editors show `deprecationMessage`.
pub(super) fn deprecated(mut schema: Mapping, note: Option<&str>) -> Mapping {
    if let Some(note) = note {
        schema.insert("deprecated".into(), true.into());
        if !note.is_empty() {
            schema.insert("deprecationMessage".into(), note.into());
        }
    }
    schema
}

/// Adds the bounds under the keywords for the least and the greatest.
pub(super) fn bounded(mut schema: Mapping, keywords: [&str; 2], bounds: Bounds) -> Mapping {
    for (keyword, bound) in keywords.into_iter().zip([bounds.min, bounds.max]) {
        if let Some(bound) = bound.filter(Number::is_finite) {
            schema.insert(keyword.into(), portable(&bound.into()));
        }
    }
    schema
}

/// The value in a form that JSON can hold, and that is read as the same.
pub(super) fn portable(value: &Value) -> Value {
    match value {
        Value::Number(number) if !number.is_finite() => number.to_string().into(),
        // An `f32` becomes the `f64` with its digits, as it does in a stored schema.
        Value::Number(number) if number.is_f64() => {
            number.to_string().parse().unwrap_or(number.to_f64()).into()
        }
        Value::Sequence(items) => items.iter().map(portable).collect(),
        Value::Mapping(map) => {
            Value::from_entries(map.iter().map(|(key, value)| (key.key_text(), portable(value))))
        }
        Value::Tagged(tagged) => match value.to_bytes() {
            Some(bytes) => BASE64_STANDARD.encode(bytes).into(),
            None => object([(tagged.tag.name(), portable(&tagged.value))]).into(),
        },
        _ => value.clone(),
    }
}
