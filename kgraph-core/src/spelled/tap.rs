//! Listening in on a reader, for a value that it reads verbatim.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use crate::tokens::Reader;
use crate::value::ValueSource;
use crate::{Scalars, Value, signal};

/// A value as the file has it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verbatim {
    /// What `Value::verbatim` gives.
    pub value: Value,
    /// Whether it is a YAML scalar without quotes.
    pub is_plain: bool,
}

/// Wraps a map, then the seed of its next value, and then that value's deserializer. Every request
/// but that for verbatim text passes through, so other values cost nothing more to read.
pub(super) struct Tap<'a, T> {
    pub(super) inner: T,
    pub(super) read: &'a mut Option<Box<Verbatim>>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Tap<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.inner.next_key_seed(seed)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(Tap { inner: seed, read: self.read })
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Tap<'_, S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Tap { inner: deserializer, read: self.read })
    }
}

macro_rules! pass_through {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Tap<'_, D> {
    type Error = D::Error;

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if name != signal::VERBATIM {
            return self.inner.deserialize_newtype_struct(name, visitor);
        }
        let read = signal::read(name, Listener, self.inner)?;
        let read = self.read.insert(Box::new(read));
        let mut source = ValueSource::new(&read.value, Scalars::Textual.into());
        visitor.visit_newtype_struct(Reader::new(&mut source)).map_err(Error::custom)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }

    crate::with_plain_requests!(pass_through);

    pass_through! {
        deserialize_ignored_any()
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
    }
}

/// Takes the answer to [`signal::VERBATIM`].
struct Listener;

impl<'de> Visitor<'de> for Listener {
    type Value = Verbatim;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Verbatim, E> {
        Ok(Verbatim { value: text.into(), is_plain: true })
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Verbatim, D::Error> {
        Ok(Verbatim { value: Value::deserialize(inner)?, is_plain: false })
    }
}
