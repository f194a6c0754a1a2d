//! Reading a mapping that has a version, as the type that had that version.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Unexpected, Visitor,
};
use serde::ser::SerializeMap;

use super::key::Key;
use super::key_action::Buffer;
use super::outline::Outline;
use super::read::no_entries;
use super::write::Style;
use crate::description::VERSION_KEY;
use crate::tokens::Members;
use crate::value::{Origin, ValueSource};
use crate::{ReadMapping, Value, oddities, signal};

pub fn write_version<M: SerializeMap>(version: u32, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry(VERSION_KEY, &signal::VERSION.apply(version))
}

/// Finds the version, and has the type of that version read the other keys.
pub(super) fn read<'de, T: ReadMapping<'de, C>, C, A: MapAccess<'de>>(
    mut map: A,
    context: &C,
) -> Result<T, A::Error> {
    let versions = Versions { name: T::NAME, outline: T::OUTLINE };
    let mut key = Key::default();
    if !key.advance(&mut map)? {
        return T::read_version(versions.accept(None)?, &mut no_entries(), context);
    }
    if key.name() == VERSION_KEY {
        let version = map.next_value_seed(versions)?;
        let mut others = OtherKeys { key, is_key_due: false, map, has_passed_version: true };
        return T::read_version(version, &mut others, context);
    }
    let version = match map.next_value_seed(LookAhead(versions))? {
        Ahead::Found(version) => version,
        Ahead::Absent => versions.accept(None)?,
        Ahead::Unanswered(value, origin) => {
            let Buffer { entries, .. } = Buffer::read(&key, value, origin, &mut map)?;
            // The buffer does answer, so this goes no deeper.
            let mut source = ValueSource::from_entries(&entries, origin);
            let mut buffer = Members::outermost(&mut source, entries.len());
            return read(&mut buffer, context).map_err(Error::custom);
        }
    };
    let mut others = OtherKeys { key, is_key_due: true, map, has_passed_version: false };
    T::read_version(version, &mut others, context)
}

/// Why a type cannot read a version. `known` has those that it can, from the newest down.
pub(crate) fn unreadable_version(name: &str, found: Option<u64>, known: &[u32]) -> String {
    let newest = known.first().copied().unwrap_or(1);
    let known: Vec<_> = known.iter().rev().map(u32::to_string).collect();
    let known = known.join(" or ");
    match found {
        Some(found) if found > u64::from(newest) => {
            format!("version {found} is newer than version {newest}, the newest of `{name}`")
        }
        Some(found) => format!("`{name}` has no upgrade from version {found}; expected {known}"),
        None => format!(
            "without the key `{VERSION_KEY}` this is version 1, from which `{name}` has no upgrade; \
             expected {known}"
        ),
    }
}

/// The versions that a type reads. As a seed, it reads one of them.
#[derive(Clone, Copy)]
struct Versions {
    name: &'static str,
    outline: &'static Outline,
}

impl Versions {
    fn known(self) -> impl Iterator<Item = u32> {
        let chain = std::iter::successors(Some(self.outline), |outline| outline.previous);
        chain.map(|outline| outline.version.unwrap_or(1))
    }

    fn accept<E: Error>(self, found: Option<u64>) -> Result<u32, E> {
        let wanted = found.unwrap_or(1);
        if self.outline.version.is_some_and(|newest| wanted < newest.into()) {
            oddities::note();
        }
        self.known().find(|&known| u64::from(known) == wanted).ok_or_else(|| {
            let known: Vec<_> = self.known().collect();
            E::custom(unreadable_version(self.name, found, &known))
        })
    }
}

impl<'de> DeserializeSeed<'de> for Versions {
    type Value = u32;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<u32, D::Error> {
        deserializer.deserialize_u64(self)
    }
}

impl Visitor<'_> for Versions {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a version number")
    }

    fn visit_u64<E: Error>(self, version: u64) -> Result<u32, E> {
        self.accept(Some(version))
    }

    fn visit_i64<E: Error>(self, version: i64) -> Result<u32, E> {
        match u64::try_from(version) {
            Ok(version) => self.visit_u64(version),
            Err(_) => Err(E::invalid_value(Unexpected::Signed(version), &self)),
        }
    }
}

/// Asks for a version that is not the first key.
struct LookAhead(Versions);

enum Ahead {
    Found(u32),
    Absent,
    /// The format does not know the request, and has given the present key's value.
    Unanswered(Value, Origin),
}

impl<'de> DeserializeSeed<'de> for LookAhead {
    type Value = Ahead;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Ahead, D::Error> {
        signal::read(signal::VERSION_AHEAD, self, deserializer)
    }
}

impl<'de> Visitor<'de> for LookAhead {
    type Value = Ahead;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_u64<E: Error>(self, version: u64) -> Result<Ahead, E> {
        self.0.visit_u64(version).map(Ahead::Found)
    }

    fn visit_i64<E: Error>(self, version: i64) -> Result<Ahead, E> {
        self.0.visit_i64(version).map(Ahead::Found)
    }

    fn visit_none<E: Error>(self) -> Result<Ahead, E> {
        Ok(Ahead::Absent)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Ahead, D::Error> {
        let origin = Origin::new(&inner);
        Ok(Ahead::Unanswered(Value::deserialize(inner)?, origin))
    }
}

/// The entries of a mapping but for its version.
struct OtherKeys<'de, A> {
    key: Key<'de>,
    /// Whether that key has been taken from `map`, and is still to be given.
    is_key_due: bool,
    map: A,
    has_passed_version: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for OtherKeys<'de, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        while std::mem::take(&mut self.is_key_due) || self.key.advance(&mut self.map)? {
            if self.key.name() != VERSION_KEY {
                return self.key.pass_on(seed).map(Some);
            }
            if self.has_passed_version {
                return Err(Error::duplicate_field(VERSION_KEY));
            }
            self.has_passed_version = true;
            self.map.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
