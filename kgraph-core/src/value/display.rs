//! A value as text: `Display` for people, and `Debug` in serde_yaml's form.

use std::fmt::{self, Debug, Display};

use super::{Mapping, Value};

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => Display::fmt(value, f),
            Self::Number(number) => Display::fmt(number, f),
            Self::String(text) => f.write_str(text),
            Self::Tagged(tagged) => match tagged.bytes() {
                Some(bytes) => write!(f, "<{} bytes>", bytes.len()),
                None => write!(f, "{} {}", tagged.tag, tagged.value),
            },
            Self::Sequence(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Self::Mapping(mapping) => {
                f.write_str("{")?;
                for (index, (key, value)) in mapping.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}

impl Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("Null"),
            Self::Bool(value) => write!(f, "Bool({value})"),
            Self::Number(number) => Debug::fmt(number, f),
            Self::String(text) => write!(f, "String({text:?})"),
            Self::Sequence(items) => {
                f.write_str("Sequence ")?;
                Debug::fmt(items, f)
            }
            Self::Mapping(mapping) => Debug::fmt(mapping, f),
            Self::Tagged(tagged) => Debug::fmt(tagged, f),
        }
    }
}

impl Debug for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Mapping ")?;
        let mut entries = f.debug_map();
        for (key, value) in self {
            // Most scalar keys are shown without their variant.
            match key {
                Value::Bool(_) | Value::Number(_) => entries.entry(&format_args!("{key}"), value),
                Value::String(text) => entries.entry(text, value),
                _ => entries.entry(key, value),
            };
        }
        entries.finish()
    }
}
