//! Documents as text: writing, editing and reading it back.

use std::fmt::Debug;

use kgraph_core::{Value, ValueExt, to_value};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Asserts what a value writes, and that it comes back through each of four formats.
#[track_caller]
pub fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, yaml: &str) {
    assert_eq!(kgraph_yaml::to_string(value).unwrap(), yaml);
    assert_eq!(&kgraph_yaml::from_str::<T>(yaml).unwrap(), value);
    assert_eq!(&serde_yaml::from_str::<T>(&serde_yaml::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&rmp_serde::from_slice::<T>(&rmp_serde::to_vec(value).unwrap()).unwrap(), value);
}

/// Why a text does not load as a `T`.
#[track_caller]
pub fn refusal<T: DeserializeOwned + Debug>(yaml: &str) -> String {
    kgraph_yaml::from_str::<T>(yaml).unwrap_err().to_string()
}

/// The text with each `from` replaced. There must be one.
#[track_caller]
pub fn replaced(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replace(from, to)
}

/// YAML with sorted keys, as Python writes it: a tag comes after what it governs.
pub fn with_sorted_keys(document: &impl Serialize) -> String {
    fn sorted(value: Value) -> Value {
        match value {
            Value::Sequence(items) => items.into_iter().map(sorted).collect(),
            Value::Mapping(map) => {
                let mut entries: Vec<_> =
                    map.into_iter().map(|(key, value)| (key, sorted(value))).collect();
                entries.sort_by_cached_key(|(key, _)| key.to_string());
                Value::from_entries(entries)
            }
            scalar => scalar,
        }
    }

    kgraph_yaml::to_string(&sorted(to_value(document).unwrap())).unwrap()
}
