//! Maps, on their own and as flattened fields.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::{BuildHasher, Hash};

use indexmap::IndexMap;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};

use crate::__private::{KeyAction, Outline, Tag};
use crate::context::{Member, Visit};
use crate::description::{Description, Shape};
use crate::search::searches;
use crate::text::repeated_key;
use crate::{
    Describe, Mapping, Read, ReadMapping, Scalars, Seed, Value, Write, WriteMapping, quirks,
};

/// Reads the key of a map.
pub(crate) struct MapKey<'c, K, C>(pub(crate) Seed<'c, K, C>);

impl<'de, K: Read<'de, C>, C> DeserializeSeed<'de> for MapKey<'_, K, C> {
    type Value = K;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<K, D::Error> {
        // JSON has such keys in quotes, which serde's buffer does not know to take off.
        if quirks::is_of_serde::<D>()
            && matches!(
                K::describe().shape.general(),
                Shape::Integer(..) | Shape::IntegerCases(_) | Shape::Number | Shape::Bool
            )
        {
            let key = Value::deserialize(deserializer)?;
            return self.0.deserialize(key).map_err(Error::custom);
        }
        self.0.deserialize(deserializer)
    }
}

/// A flattened map, as far as it has been read.
///
/// It must get only the keys that no field takes, wherever it is among the fields. So it
/// declines each key at first, and takes one that is tried again after its [`KeyAction`].
#[derive(Default)]
#[allow(missing_debug_implementations, reason = "only generated code meets this type")]
pub struct PartialMap<M> {
    map: M,
    unclaimed_key: Option<Value>,
}

/// `$in_order` gives the entries as they are written, for keys that have the bound `$order`.
macro_rules! maps {
    ($($map:ident<K, V $(, $hasher:ident)?> [$($bound:path),*] [$($order:path)?] $in_order:path;)*) => {$(
        impl<K: Describe, V: Describe $(, $hasher)?> Describe for $map<K, V $(, $hasher)?> {
            fn describe() -> Description {
                Description::new(Shape::Map(K::describe, V::describe))
            }

            searches!(
                |map, search| for (index, (key, value)) in map.iter().enumerate() {
                    search.item(index, key);
                    search.item(index, value);
                },
                for (index, (key, value)) in map.iter_mut().enumerate() {
                    search.frozen(key);
                    search.item(index, value);
                }
            );
        }

        impl<'de, C, K, V $(, $hasher: BuildHasher + Default)?> Visitor<'de>
            for Visit<'_, $map<K, V $(, $hasher)?>, C>
        where
            K: Read<'de, C> $(+ $bound)*,
            V: Read<'de, C>,
        {
            type Value = $map<K, V $(, $hasher)?>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a mapping")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
                let mut map = Self::Value::default();
                while let Some(key) = entries.next_key_seed(MapKey(Seed::<K, C>::new(self.context)))? {
                    if map.contains_key(&key) {
                        let index = map.len();
                        return Err(Error::custom(format!("entry {index} repeats an earlier key")));
                    }
                    map.insert(key, entries.next_value_seed(Seed::new(self.context))?);
                }
                Ok(map)
            }
        }

        impl<'de, C, K, V $(, $hasher: BuildHasher + Default)?> Read<'de, C>
            for $map<K, V $(, $hasher)?>
        where
            K: Read<'de, C> $(+ $bound)*,
            V: Read<'de, C>,
        {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                deserializer.deserialize_map(Visit::<Self, C>::new(context))
            }
        }

        impl<C, K: Write<C> $(+ $order)?, V: Write<C> $(, $hasher)?> Write<C> for $map<K, V $(, $hasher)?> {
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                let entries = $in_order(self).into_iter();
                serializer.collect_map(entries.map(|(key, value)| (Member(key, context), Member(value, context))))
            }
        }

        impl<K: Describe, V: Describe $(, $hasher: Default)?> Mapping for $map<K, V $(, $hasher)?> {
            const NAME: &'static str = "map";
            const KEYS: &'static [&'static str] = &[];
            const OUTLINE: &'static Outline = &Outline { open: true, map: true, ..Outline::EMPTY };
            type Partial = PartialMap<Self>;

            fn start() -> Self::Partial {
                PartialMap::default()
            }

            fn key_action(partial: &mut Self::Partial) -> KeyAction<'_> {
                KeyAction::Insert(&mut partial.unclaimed_key)
            }
        }

        impl<'de, C, K, V $(, $hasher: BuildHasher + Default)?> ReadMapping<'de, C>
            for $map<K, V $(, $hasher)?>
        where
            K: Read<'de, C> $(+ $bound)*,
            V: Read<'de, C>,
        {
            fn read_entry<A: MapAccess<'de>>(
                partial: &mut Self::Partial,
                name: &str,
                entries: &mut A,
                context: &C,
            ) -> Result<bool, A::Error> {
                let Some(key) = partial.unclaimed_key.take() else { return Ok(false) };
                let key = Scalars::Textual.read_seed(Seed::<K, C>::new(context), &key).map_err(Error::custom)?;
                if partial.map.contains_key(&key) {
                    return Err(Error::custom(repeated_key(name)));
                }
                partial.map.insert(key, entries.next_value_seed(Seed::new(context))?);
                Ok(true)
            }

            fn finish<E: Error>(partial: Self::Partial, _: &C) -> Result<Self, E> {
                Ok(partial.map)
            }
        }

        impl<C, K: Write<C> $(+ $order)?, V: Write<C> $(, $hasher: Default)?> WriteMapping<C>
            for $map<K, V $(, $hasher)?>
        {
            fn entries<M: SerializeMap>(
                &self,
                _: Option<&Tag<'_>>,
                map: &mut M,
                context: &C,
            ) -> Result<(), M::Error> {
                for (key, value) in $in_order(self) {
                    map.serialize_entry(&Member(key, context), &Member(value, context))?;
                }
                Ok(())
            }
        }
    )*};
}

maps! {
    BTreeMap<K, V> [Ord] [] Self::iter;
    HashMap<K, V, H> [Hash, Eq] [Ord] BTreeMap::from_iter;
    IndexMap<K, V, H> [Hash, Eq] [] Self::iter;
}
