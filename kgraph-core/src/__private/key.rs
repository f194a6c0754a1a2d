//! Reading a mapping's keys.

use std::fmt;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};

use crate::value::ValueVisitor;
use crate::{Scalars, Value, ValueExt, signal};

/// The present key of a mapping. It may be of any type, since an unknown one must be written back
/// as it was.
///
/// Each key is read in place. Returned through a format's calls, it would be copied in other pieces
/// than it was stored in, which stalls the processor.
#[derive(Default)]
pub(super) struct Key<'de> {
    /// Empty unless the key is borrowed. An `Option` would be filled by one wide copy, and stall too.
    borrowed: &'de str,
    /// The text of a key that cannot be borrowed.
    copied: String,
    /// The key itself, if it is not a string.
    other: Option<Box<Value>>,
}

impl<'de> Key<'de> {
    /// Becomes the next key, and says whether there was one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn advance<A: MapAccess<'de>>(&mut self, map: &mut A) -> Result<bool, A::Error> {
        Ok(map.next_key_seed(KeySeed(self))?.is_some())
    }

    #[inline]
    pub(super) fn name(&self) -> &str {
        if self.borrowed.is_empty() {
            std::hint::cold_path();
            return &self.copied;
        }
        self.borrowed
    }

    pub(super) fn to_value(&self) -> Value {
        match (self.borrowed, &self.other) {
            ("", Some(other)) => Value::clone(other),
            _ => self.name().into(),
        }
    }

    /// Hands the key to a seed.
    pub(super) fn pass_on<S: DeserializeSeed<'de>, E: Error>(
        &self,
        seed: S,
    ) -> Result<S::Value, E> {
        // The empty string outlives any input, so it counts as borrowed.
        let is_empty_string = self.copied.is_empty() && self.other.is_none();
        if !self.borrowed.is_empty() || is_empty_string {
            return seed.deserialize(BorrowedStrDeserializer::new(self.borrowed));
        }
        Scalars::Textual.read_seed(seed, &self.to_value()).map_err(E::custom)
    }
}

struct KeySeed<'k, 'de>(&'k mut Key<'de>);

impl KeySeed<'_, '_> {
    #[cold]
    fn other(self, value: Value) {
        let copied = value.key_text().into_owned();
        *self.0 = Key { borrowed: "", copied, other: Some(Box::new(value)) };
    }
}

impl<'de> DeserializeSeed<'de> for KeySeed<'_, 'de> {
    type Value = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! other_keys {
    ($($visit:ident($type:ty))*) => {$(
        fn $visit<E: Error>(self, key: $type) -> Result<(), E> {
            ValueVisitor.$visit(key).map(|key| self.other(key))
        }
    )*};
}

impl<'de> Visitor<'de> for KeySeed<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        signal::expecting_any_tag(f, "a key")
    }

    #[inline]
    fn visit_borrowed_str<E: Error>(self, key: &'de str) -> Result<(), E> {
        if key.is_empty() {
            return self.visit_str(key);
        }
        self.0.borrowed = key;
        Ok(())
    }

    #[inline]
    fn visit_str<E>(self, key: &str) -> Result<(), E> {
        self.0.borrowed = "";
        self.0.other = None;
        key.clone_into(&mut self.0.copied);
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.other(Value::Null);
        Ok(())
    }

    other_keys! {
        visit_bytes(&[u8]) visit_bool(bool) visit_f64(f64)
        visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        ValueVisitor.visit_seq(list).map(|key| self.other(key))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        ValueVisitor.visit_map(map).map(|key| self.other(key))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        ValueVisitor.visit_enum(tagged).map(|key| self.other(key))
    }
}
