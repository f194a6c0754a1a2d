//! What happens to a key that no field of a mapping reads.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::key::Key;
use super::outline::Names;
use super::tag::{Choose, PendingTag, expected};
use crate::text::repeated_key;
use crate::value::Origin;
use crate::value::mapping::Entry;
use crate::{UnknownKeys, Value, signal};

/// What a partly read mapping can do about a key that none of its fields took.
pub enum KeyAction<'a> {
    /// The key may belong to a variant that is not yet known.
    FindTag(&'a mut dyn PendingTag),
    /// Likewise, but the tag need not be there. The flag is set if it is not.
    FindOptionalTag(&'a mut dyn PendingTag, &'a mut bool),
    /// A flattened map takes it, once it has been put here and the key is tried again.
    Insert(&'a mut Option<Value>),
    /// It can be kept.
    Keep(&'a mut UnknownKeys),
    /// It belongs to another of serde's flattened fields.
    Skip,
    /// It is an error, unless a mapping around this one keeps it.
    Refuse {
        /// The keys that would have been taken.
        keys: Names,
        /// Those of further parts.
        more: Vec<Names>,
        /// Whether the variant asks for the key to be kept: see [`KeyAction::on_request`].
        asks_to_keep: bool,
    },
}

impl<'a> KeyAction<'a> {
    #[inline]
    pub fn refuse(keys: Names) -> Self {
        Self::Refuse { keys, more: Vec::new(), asks_to_keep: false }
    }

    /// Unknown keys are kept outside `read_entry`, so only the action shows that there are some.
    pub(crate) fn has_kept_a_key(&self) -> bool {
        matches!(self, Self::Keep(kept) if !kept.is_empty())
    }

    /// This action, of a variant of an enum with `keep_unknown_keys`.
    #[must_use]
    pub fn asking_to_keep(mut self) -> Self {
        if let Self::Refuse { asks_to_keep, .. } = &mut self {
            *asks_to_keep = true;
        }
        self
    }

    /// This action, beside a field that is marked `unknown(on_request)`.
    #[must_use]
    pub fn on_request(self, kept: &'a mut UnknownKeys) -> Self {
        match self {
            Self::Refuse { asks_to_keep: true, .. } => Self::Keep(kept),
            other => other,
        }
    }

    #[inline]
    #[must_use]
    pub fn or(self, other: KeyAction<'a>) -> Self {
        match (self, other) {
            (
                Self::Refuse { keys, mut more, asks_to_keep },
                Self::Refuse { keys: others, more: still_more, asks_to_keep: other_asks },
            ) => {
                more.extend([others].into_iter().chain(still_more));
                Self::Refuse { keys, more, asks_to_keep: asks_to_keep || other_asks }
            }
            // A variant's own keys come before a map, and a map before the unknown keys.
            (tag @ Self::FindTag(_), _) | (_, tag @ Self::FindTag(_)) => tag,
            (tag @ Self::FindOptionalTag(..), _) | (_, tag @ Self::FindOptionalTag(..)) => tag,
            (entry @ Self::Insert(_), _) | (_, entry @ Self::Insert(_)) => entry,
            (keys @ Self::Keep(_), _) | (_, keys) => keys,
        }
    }
}

/// What has come of a [`KeyAction`].
pub(super) enum Outcome {
    Done,
    /// The key's value is still to be read, and more is known about who takes it.
    Retry,
    /// The format cannot look ahead, so here is the rest of the mapping.
    Buffered(Buffer),
}

/// The entries that are left of a mapping.
pub(super) struct Buffer {
    pub(super) entries: Vec<(Value, Value)>,
    pub(super) origin: Origin,
}

impl Buffer {
    /// The entry that has just been read, and all after it.
    pub(super) fn read<'de, A: MapAccess<'de>>(
        key: &Key<'de>,
        value: Value,
        origin: Origin,
        map: &mut A,
    ) -> Result<Self, A::Error> {
        let mut entries = vec![(key.to_value(), value)];
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Self { entries, origin })
    }
}

/// Out of line, to keep the loop over known keys small.
#[inline(never)]
pub(super) fn apply<'de, A: MapAccess<'de>>(
    action: KeyAction<'_>,
    key: &Key<'de>,
    map: &mut A,
) -> Result<Outcome, A::Error> {
    match action {
        KeyAction::FindTag(pending) => {
            let tag = &pending.request()[signal::LOOK_AHEAD.len()..];
            let mut lacks_tag = false;
            let outcome = find_tag(LookAhead { pending, lacks_tag: &mut lacks_tag }, key, map)?;
            // Raised within the request, the error would be blamed on the current key.
            if lacks_tag { Err(Error::missing_field(tag)) } else { Ok(outcome) }
        }
        KeyAction::FindOptionalTag(pending, lacks_tag) => {
            find_tag(LookAhead { pending, lacks_tag }, key, map)
        }
        KeyAction::Insert(slot) => {
            *slot = Some(key.to_value());
            Ok(Outcome::Retry)
        }
        KeyAction::Keep(keys) => match keys.entry(key.to_value()) {
            Entry::Vacant(slot) => {
                slot.insert(map.next_value()?);
                Ok(Outcome::Done)
            }
            Entry::Occupied(_) => Err(Error::custom(repeated_key(key.name()))),
        },
        KeyAction::Skip => Ok(Outcome::Done),
        KeyAction::Refuse { keys, more: mut lists, .. } => {
            lists.push(keys);
            Err(Error::unknown_field(key.name(), expected(key.name(), &lists)))
        }
    }
}

fn find_tag<'de, A: MapAccess<'de>>(
    request: LookAhead<'_>,
    key: &Key<'de>,
    map: &mut A,
) -> Result<Outcome, A::Error> {
    match map.next_value_seed(request)? {
        Some((value, origin)) => Buffer::read(key, value, origin, map).map(Outcome::Buffered),
        None => Ok(Outcome::Retry),
    }
}

/// Asks for the tag. Yields the current value instead if the format does not know the request.
struct LookAhead<'a> {
    pending: &'a mut dyn PendingTag,
    /// Where to note that there is no tag.
    lacks_tag: &'a mut bool,
}

impl<'de> DeserializeSeed<'de> for LookAhead<'_> {
    type Value = Option<(Value, Origin)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        signal::read(self.pending.request(), self, deserializer)
    }
}

impl<'de> Visitor<'de> for LookAhead<'_> {
    type Value = Option<(Value, Origin)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name")
    }

    fn visit_str<E: Error>(self, tag: &str) -> Result<Self::Value, E> {
        Choose(self.pending).visit_str::<E>(tag)?;
        Ok(None)
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        *self.lacks_tag = true;
        Ok(None)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        let origin = Origin::new(&inner);
        Value::deserialize(inner).map(|value| Some((value, origin)))
    }
}
