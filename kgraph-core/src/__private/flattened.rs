//! A derived mapping as a `#[serde(flatten)]` field, where it shares its keys with other types.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::de::{Deserialize, Deserializer, Error};

use super::fill::fill_from;
use super::key_action::KeyAction;
use super::outline::{Names, Outline};
use crate::value::{Mapping, Origin};
use crate::{ReadMapping, Value};

/// Reads a type that keeps unknown keys, which must see all that serde's other fields have left.
/// It skips those that it neither knows nor keeps.
pub(super) fn read<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    let origin = Origin::new(&deserializer);
    let remaining = Value::deserialize(deserializer)?;
    let remaining = remaining.as_mapping().unwrap_or(Mapping::EMPTY);
    let mut partial = T::start();
    fill_from(
        &mut partial,
        remaining.entries(),
        origin,
        |partial, key, map| T::read_entry(partial, key, map, context),
        |partial| match T::key_action(partial) {
            KeyAction::Refuse { .. } => KeyAction::Skip,
            action => action,
        },
    )
    .map_err(Error::custom)?;
    T::finish(partial, context)
}

/// Every key that a type or one of its variants reads.
///
/// Serde wants a static list, whose length a generic type cannot state. So the list of each
/// outline is made once, and stays.
pub(super) fn all_keys(outline: &'static Outline) -> Names {
    static LISTS: Mutex<BTreeMap<usize, Names>> = Mutex::new(BTreeMap::new());

    fn gather(outline: &Outline, keys: &mut Vec<&'static str>) {
        keys.extend(outline.keys);
        keys.extend(outline.former_keys());
        for part in outline.parts {
            gather(part.outline, keys);
        }
        if let Some(previous) = outline.previous {
            gather(previous, keys);
        }
    }

    if outline.has_only_own_keys() {
        return outline.keys;
    }
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    lists.entry(std::ptr::from_ref(outline).addr()).or_insert_with(|| {
        let mut keys = Vec::new();
        gather(outline, &mut keys);
        keys.leak()
    })
}
