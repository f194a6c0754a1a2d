//! Writing a value back in the spelling that was read, where its own type has no room for that.

mod tap;

use serde::de::{Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::__private::{self as private, KeyAction, Outline, Tag};
use crate::description::Description;
use crate::search::searches;
use crate::{Describe, Mapping, Read, ReadMapping, Write, WriteMapping, to_value};
use tap::Tap;
pub use tap::Verbatim;

/// A mapping, and how one of its values is spelled. On the wire it is the mapping alone.
#[derive(Debug, Clone)]
pub struct Spelled<T, S> {
    /// The mapping.
    pub value: T,
    /// The spelling.
    pub spelling: S,
}

/// The spelling does not count.
impl<T: PartialEq, S> PartialEq for Spelled<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// The spellings of one value of a `T`. The default is the one that a `T` writes itself.
pub trait Spelling<T>: Default {
    /// The value's key. It is seen only where a `T` reads it with [`Value::verbatim`](crate::ValueExt::verbatim).
    const KEY: &'static str;

    /// The spelling of what was read under the key of this mapping.
    fn from_read(mapping: &T, read: &Verbatim) -> Self;

    /// What to write under the key instead of the mapping's own value, if anything.
    fn respell(&self, mapping: &T) -> Option<impl Serialize>;
}

impl<T: Mapping, S> Describe for Spelled<T, S> {
    const GUARDS: () = T::GUARDS;

    fn describe() -> Description {
        T::describe()
    }

    searches!(|spelled, search| spelled.value.search(search), spelled.value.search_mut(search));
}

impl<T: Mapping, S: Spelling<T>> Mapping for Spelled<T, S> {
    const NAME: &'static str = T::NAME;
    const KEYS: &'static [&'static str] = T::KEYS;
    const OUTLINE: &'static Outline = private::guards::without_tail(T::OUTLINE);
    const WITHOUT_ID: () = T::WITHOUT_ID;
    type Partial = (T::Partial, Option<Box<Verbatim>>);

    #[inline]
    fn start() -> Self::Partial {
        (T::start(), None)
    }

    #[inline]
    fn key_action((inner, _): &mut Self::Partial) -> KeyAction<'_> {
        T::key_action(inner)
    }
}

impl<'de, C, T: ReadMapping<'de, C>, S: Spelling<T>> ReadMapping<'de, C> for Spelled<T, S> {
    #[inline]
    fn read_entry<A: MapAccess<'de>>(
        (inner, read): &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error> {
        if key != S::KEY {
            return T::read_entry(inner, key, map, context);
        }
        T::read_entry(inner, key, &mut Tap { inner: map, read }, context)
    }

    #[inline]
    fn finish<E: Error>((inner, read): Self::Partial, context: &C) -> Result<Self, E> {
        let value = T::finish(inner, context)?;
        let spelling = read.map(|read| S::from_read(&value, &read)).unwrap_or_default();
        Ok(Self { value, spelling })
    }
}

impl<C, T: WriteMapping<C>, S: Spelling<T>> WriteMapping<C> for Spelled<T, S> {
    #[inline]
    fn entries<M: SerializeMap>(
        &self,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        match self.spelling.respell(&self.value) {
            None => self.value.entries(outer, map, context),
            Some(value) => {
                self.value.entries(outer, &mut Replacing { map, key: S::KEY, value }, context)
            }
        }
    }
}

impl<'de, C, T: ReadMapping<'de, C>, S: Spelling<T>> Read<'de, C> for Spelled<T, S> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        private::read_mapping(deserializer, context)
    }
}

impl<C, T: WriteMapping<C>, S: Spelling<T>> Write<C> for Spelled<T, S> {
    #[inline]
    fn write<Z: Serializer>(&self, serializer: Z, context: &C) -> Result<Z::Ok, Z::Error> {
        private::write_mapping(self, (), serializer, context)
    }
}

/// Passes on entries, with another value under one key.
struct Replacing<'a, M, R> {
    map: &'a mut M,
    key: &'static str,
    value: R,
}

impl<M: SerializeMap, R: Serialize> SerializeMap for Replacing<'_, M, R> {
    type Ok = ();
    type Error = M::Error;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Result<(), M::Error> {
        self.map.serialize_key(key)
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), M::Error> {
        self.map.serialize_value(value)
    }

    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), M::Error>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        if to_value(key).is_ok_and(|key| key.as_str() == Some(self.key)) {
            return self.map.serialize_entry(key, &self.value);
        }
        self.map.serialize_entry(key, value)
    }

    fn end(self) -> Result<(), M::Error> {
        Ok(())
    }
}
