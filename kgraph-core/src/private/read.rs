//! The one loop that reads every derived mapping.

use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use indexmap::map::Entry;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    Unexpected, Visitor,
};

use super::choice::{Awaiting, Choose};
use super::flattened;
use super::outline::Names;
use crate::text::{abridged, nearest};
use crate::tokens::Members;
use crate::value::{self, Origin, ValueSource, ValueVisitor};
use crate::{ReadMapping, UnknownKeys, Value, quirks, signal};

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

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    if const { quirks::may_be_flattening::<D>() } && quirks::is_flattening::<D>() {
        return flattened::read(deserializer, context);
    }
    // RON writes `{"a": 1}`, and `(a: 1)` will do as well.
    if const { quirks::may_be_ron::<D::Error>() } && quirks::is_ron::<D::Error>() {
        return deserializer.deserialize_any(Keys::new(context));
    }
    // The list has every key or none, so that no one takes a key for unknown that is not in it.
    let keys = const { if T::OUTLINE.has_only_own_keys() { T::OUTLINE.keys } else { &[] } };
    deserializer.deserialize_struct(T::NAME, keys, Keys::new(context))
}

/// Like [`read_mapping`], after a [signal] to the format.
pub fn read_signalled_mapping<'de, T: ReadMapping<'de, C>, C, D: Deserializer<'de>>(
    signal: &'static str,
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    signal::read(signal, Keys::new(context), deserializer)
}

/// A mapping whose values are each read under [`signal::STRICT_STRINGS`]. A type that is flattened
/// or is a payload has no value of its own to send that signal for.
pub struct StrictValues<A>(pub A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for StrictValues<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(StrictSeed(seed))
    }
}

struct StrictSeed<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for StrictSeed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        signal::read(signal::STRICT_STRINGS, self, deserializer)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for StrictSeed<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(inner)
    }
}

pub(super) struct Keys<'c, T, C>(&'c C, PhantomData<T>);

impl<'c, T, C> Keys<'c, T, C> {
    pub(super) fn new(context: &'c C) -> Self {
        Self(context, PhantomData)
    }
}

impl<'de, T: ReadMapping<'de, C>, C> Visitor<'de> for Keys<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        expecting_named(f, "a mapping", T::NAME)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        read_mapping(inner, self.0)
    }

    /// RON's `()` is a struct with no keys as well.
    fn visit_unit<E: Error>(self) -> Result<T, E> {
        if const { quirks::may_be_ron::<E>() } && quirks::is_ron::<E>() {
            return T::finish(T::start(), self.0);
        }
        Err(E::invalid_type(Unexpected::Unit, &self))
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut partial = T::start();
        if const { T::OUTLINE.has_tag() } {
            fill_tagged::<T, C, A>(&mut partial, &mut map, self.0)?;
        } else {
            fill::<T, C, A>(&mut partial, &mut map, self.0)?;
        }
        T::finish(partial, self.0)
    }
}

/// Not generic, so that the formatting is compiled once.
#[inline(never)]
pub(super) fn expecting_named(f: &mut fmt::Formatter<'_>, what: &str, name: &str) -> fmt::Result {
    write!(f, "{what} ({name})")
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill<'de, T: ReadMapping<'de, C>, C, A: MapAccess<'de>>(
    partial: &mut T::Partial,
    map: &mut A,
    context: &C,
) -> Result<(), A::Error> {
    while let Some(key) = map.next_key_seed(KeySeed)? {
        while !T::offer(partial, key.name(), map, context)? {
            match place(T::vacancy(partial), &key, map)? {
                Placed::Kept => break,
                Placed::OfferAgain => {}
                Placed::Buffered(rest, origin) => {
                    // Types without a tag are spared the code that reads from a buffer.
                    if const { T::OUTLINE.has_tag() } {
                        fill_from_buffer::<T, C>(partial, rest, origin, context)
                            .map_err(Error::custom)?;
                    }
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Out of line, so that reading a `Value` and reading from a buffer share one loop.
#[inline(never)]
fn fill_tagged<'de, T: ReadMapping<'de, C>, C, A: MapAccess<'de>>(
    partial: &mut T::Partial,
    map: &mut A,
    context: &C,
) -> Result<(), A::Error> {
    fill::<T, C, A>(partial, map, context)
}

#[inline(never)]
fn fill_from_buffer<'de, T: ReadMapping<'de, C>, C>(
    partial: &mut T::Partial,
    entries: Vec<(Value, Value)>,
    origin: Origin,
    context: &C,
) -> Result<(), value::Error> {
    let mut source = ValueSource::of_entries(&entries, origin);
    let mut members = Members::outermost(&mut source, entries.len());
    fill_tagged::<T, C, _>(partial, &mut &mut members, context)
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
            let key = key.text();
            Err(Error::unknown_field(&key, expected(&key, &lists)))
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

/// The nearest name or, failing that, the longest list: serde's errors take one static list.
pub(super) fn expected(word: &str, lists: &[Names]) -> Names {
    let near = nearest(word, lists.iter().flat_map(|list| list.iter().copied()));
    let mut all = lists.iter().flat_map(|list| list.iter());
    match all.find(|name| Some(**name) == near) {
        Some(name) => std::slice::from_ref(name),
        None => lists.iter().copied().max_by_key(|list| list.len()).unwrap_or_default(),
    }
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

/// A key, of any type, since an unknown one must be written back as it was.
pub(super) enum Key<'de> {
    Borrowed(&'de str),
    Other(OtherKey),
}

/// A key that is not borrowed from the input, and its text. It is rare, so its drop is one call:
/// left to the compiler, that code is copied to each exit of each type's loop.
pub(super) struct OtherKey(ManuallyDrop<Option<Box<(String, Value)>>>);

impl Drop for OtherKey {
    #[inline(never)]
    fn drop(&mut self) {
        self.0.take();
    }
}

impl Key<'_> {
    #[cold]
    fn other(value: Value) -> Self {
        let parts = Box::new((value.key_text().into_owned(), value));
        Self::Other(OtherKey(ManuallyDrop::new(Some(parts))))
    }

    #[inline]
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Borrowed(name) => name,
            Self::Other(OtherKey(parts)) => parts.as_ref().map_or("", |parts| &parts.0),
        }
    }

    fn text(&self) -> String {
        self.name().to_owned()
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Borrowed(name) => Value::from(*name),
            Self::Other(OtherKey(parts)) => {
                parts.as_ref().map_or(Value::Null, |parts| parts.1.clone())
            }
        }
    }
}

pub(super) struct KeySeed;

impl<'de> DeserializeSeed<'de> for KeySeed {
    type Value = Key<'de>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! other_keys {
    ($($visit:ident($type:ty))*) => {$(
        #[inline(never)]
        fn $visit<E: Error>(self, key: $type) -> Result<Key<'de>, E> {
            ValueVisitor.$visit(key).map(Key::other)
        }
    )*};
}

impl<'de> Visitor<'de> for KeySeed {
    type Value = Key<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        signal::expecting_any_tag(f, "a key")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Key<'de>, E> {
        Ok(Key::Borrowed(key))
    }

    fn visit_unit<E>(self) -> Result<Key<'de>, E> {
        Ok(Key::other(Value::Null))
    }

    other_keys! {
        visit_str(&str) visit_bytes(&[u8]) visit_bool(bool) visit_f64(f64)
        visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Key<'de>, A::Error> {
        ValueVisitor.visit_seq(list).map(Key::other)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Key<'de>, A::Error> {
        ValueVisitor.visit_map(map).map(Key::other)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Key<'de>, A::Error> {
        ValueVisitor.visit_enum(tagged).map(Key::other)
    }
}
