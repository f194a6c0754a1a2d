//! What happens to a key that no field of a mapping reads.

use std::fmt;

use indexmap::map::Entry;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::key::Key;
use super::outline::Names;
use super::tag::{Awaiting, Choose, expected};
use crate::text::abridged;
use crate::value::Origin;
use crate::{UnknownKeys, Value, signal};

/// What a partly read mapping can do about a key that none of its fields took.
pub enum Vacancy<'a> {
    /// The key may belong to a variant that is not yet known.
    Tag(&'a mut dyn Awaiting),
    /// Likewise, but the tag need not be there. The flag is set if it is not.
    OptionalTag(&'a mut dyn Awaiting, &'a mut bool),
    /// A flattened map takes it, once it has been put here and is offered again.
    Entry(&'a mut Option<Value>),
    /// It can be kept.
    Keys(&'a mut UnknownKeys),
    /// It is an error, unless a mapping around this one keeps it.
    Closed {
        /// The keys that would have been taken.
        keys: Names,
        /// Those of further parts.
        more: Vec<Names>,
        /// Whether the variant asks for the key to be kept: see [`Vacancy::on_request`].
        asks_to_keep: bool,
    },
}

impl<'a> Vacancy<'a> {
    #[inline]
    pub fn closed(keys: Names) -> Self {
        Self::Closed { keys, more: Vec::new(), asks_to_keep: false }
    }

    /// Unknown keys are kept without an offer, so only the vacancy shows that there are some.
    pub(crate) fn has_kept_a_key(&self) -> bool {
        matches!(self, Self::Keys(kept) if !kept.is_empty())
    }

    /// This vacancy, of a variant of an enum with `keep_unknown_keys`.
    #[must_use]
    pub fn asking_to_keep(mut self) -> Self {
        if let Self::Closed { asks_to_keep, .. } = &mut self {
            *asks_to_keep = true;
        }
        self
    }

    /// This vacancy, beside a field that is marked `unknown(on_request)`.
    #[must_use]
    pub fn on_request(self, kept: &'a mut UnknownKeys) -> Self {
        match self {
            Self::Closed { asks_to_keep: true, .. } => Self::Keys(kept),
            other => other,
        }
    }

    #[inline]
    #[must_use]
    pub fn or(self, other: Vacancy<'a>) -> Self {
        match (self, other) {
            (
                Self::Closed { keys, mut more, asks_to_keep },
                Self::Closed { keys: others, more: still_more, asks_to_keep: other_asks },
            ) => {
                more.extend([others].into_iter().chain(still_more));
                Self::Closed { keys, more, asks_to_keep: asks_to_keep || other_asks }
            }
            // A variant's own keys come before a map, and a map before the unknown keys.
            (tag @ Self::Tag(_), _) | (_, tag @ Self::Tag(_)) => tag,
            (tag @ Self::OptionalTag(..), _) | (_, tag @ Self::OptionalTag(..)) => tag,
            (entry @ Self::Entry(_), _) | (_, entry @ Self::Entry(_)) => entry,
            (keys @ Self::Keys(_), _) | (_, keys) => keys,
        }
    }
}

pub(super) enum Placed {
    Kept,
    /// The key's value is still to be read, and more is known about who takes it.
    OfferAgain,
    /// The format cannot look ahead, so here is the rest of the mapping.
    Buffered(Vec<(Value, Value)>, Origin),
}

#[inline(never)]
pub(super) fn place<'de, A: MapAccess<'de>>(
    vacancy: Vacancy<'_>,
    key: &Key<'de>,
    map: &mut A,
) -> Result<Placed, A::Error> {
    match vacancy {
        Vacancy::Tag(awaiting) => find_tag(LookAhead { awaiting, lacks_tag: None }, key, map),
        Vacancy::OptionalTag(awaiting, flag) => {
            find_tag(LookAhead { awaiting, lacks_tag: Some(flag) }, key, map)
        }
        Vacancy::Entry(slot) => {
            *slot = Some(key.to_value());
            Ok(Placed::OfferAgain)
        }
        Vacancy::Keys(keys) => match keys.entry(key.to_value()) {
            Entry::Vacant(slot) => {
                slot.insert(map.next_value()?);
                Ok(Placed::Kept)
            }
            Entry::Occupied(_) => {
                Err(Error::custom(format!("repeated key `{}`", abridged(key.name()))))
            }
        },
        Vacancy::Closed { keys, more: mut lists, .. } => {
            lists.push(keys);
            Err(Error::unknown_field(key.name(), expected(key.name(), &lists)))
        }
    }
}

fn find_tag<'de, A: MapAccess<'de>>(
    request: LookAhead<'_>,
    key: &Key<'de>,
    map: &mut A,
) -> Result<Placed, A::Error> {
    let Some((value, origin)) = map.next_value_seed(request)? else {
        return Ok(Placed::OfferAgain);
    };
    let mut rest = vec![(key.to_value(), value)];
    while let Some(entry) = map.next_entry()? {
        rest.push(entry);
    }
    Ok(Placed::Buffered(rest, origin))
}

/// Asks for the tag. Yields the current value instead if the format does not know the request.
struct LookAhead<'a> {
    awaiting: &'a mut dyn Awaiting,
    /// Where to note that there is no tag, if that is no error.
    lacks_tag: Option<&'a mut bool>,
}

impl<'de> DeserializeSeed<'de> for LookAhead<'_> {
    type Value = Option<(Value, Origin)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        signal::read(self.awaiting.request(), self, deserializer)
    }
}

impl<'de> Visitor<'de> for LookAhead<'_> {
    type Value = Option<(Value, Origin)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name")
    }

    fn visit_str<E: Error>(self, tag: &str) -> Result<Self::Value, E> {
        Choose(self.awaiting).visit_str::<E>(tag)?;
        Ok(None)
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        let Some(lacks_tag) = self.lacks_tag else {
            return Err(E::missing_field(&self.awaiting.request()[signal::LOOK_AHEAD.len()..]));
        };
        *lacks_tag = true;
        Ok(None)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        let origin = Origin::of(&inner);
        Value::deserialize(inner).map(|value| Some((value, origin)))
    }
}
