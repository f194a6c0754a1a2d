//! The one loop that reads every derived mapping.

use serde::de::MapAccess;

use super::key::Key;
use super::key_action::{Buffer, KeyAction, Outcome, apply};
use crate::Value;
use crate::tokens::Members;
use crate::value::{self, Origin, ValueSource};

/// Offers each key to a partly read value. If the format cannot look ahead for a tag, this stops
/// and gives the entries that are left, for [`fill_from`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill<'de, P, A: MapAccess<'de>>(
    partial: &mut P,
    map: &mut A,
    read_entry: impl Fn(&mut P, &str, &mut A) -> Result<bool, A::Error>,
    key_action: impl Fn(&mut P) -> KeyAction<'_>,
) -> Result<Option<Buffer>, A::Error> {
    let mut key = Key::default();
    while key.advance(map)? {
        while !read_entry(partial, key.name(), map)? {
            match apply(key_action(partial), &key, map)? {
                Outcome::Done => break,
                Outcome::Retry => {}
                Outcome::Buffered(rest) => return Ok(Some(rest)),
            }
        }
    }
    Ok(None)
}

/// Like [`fill`], from entries that have been read already. These can look ahead.
#[inline(never)]
pub(super) fn fill_from<'de, P>(
    partial: &mut P,
    entries: &[(Value, Value)],
    origin: Origin,
    read_entry: impl Fn(&mut P, &str, &mut &mut Members<'_, 'de>) -> Result<bool, value::Error>,
    key_action: impl Fn(&mut P) -> KeyAction<'_>,
) -> Result<(), value::Error> {
    let mut source = ValueSource::from_entries(entries, origin);
    let mut members = Members::outermost(&mut source, entries.len());
    fill(partial, &mut &mut members, read_entry, key_action).map(drop)
}
