use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::ser::Serializer;

use crate::description::{Description, Shape};
use crate::{Describe, Read, Seed, WithContext, Write};

struct Entries<'c, M, C>(&'c C, PhantomData<M>);

macro_rules! maps {
    ($($map:ident<K, V $(, $hasher:ident)?> [$($bound:path),*])*) => {$(
        impl<K: Describe, V: Describe $(, $hasher)?> Describe for $map<K, V $(, $hasher)?> {
            fn describe() -> Description {
                Description::of(Shape::Map(K::describe, V::describe))
            }
        }

        impl<'de, C, K, V $(, $hasher: BuildHasher + Default)?> Visitor<'de>
            for Entries<'_, $map<K, V $(, $hasher)?>, C>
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
                while let Some(key) = entries.next_key_seed(Seed::<K, C>::new(self.0))? {
                    if map.contains_key(&key) {
                        let index = map.len();
                        return Err(Error::custom(format!("entry {index} repeats an earlier key")));
                    }
                    map.insert(key, entries.next_value_seed(Seed::new(self.0))?);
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
                deserializer.deserialize_map(Entries::<Self, C>(context, PhantomData))
            }
        }
    )*};
}

maps! {
    BTreeMap<K, V> [Ord]
    HashMap<K, V, H> [Hash, Eq]
    IndexMap<K, V, H> [Hash, Eq]
}

fn write_entries<'a, K: Write<C> + 'a, V: Write<C> + 'a, C, S: Serializer>(
    entries: impl Iterator<Item = (&'a K, &'a V)>,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        entries.map(|(key, value)| (WithContext(key, context), WithContext(value, context))),
    )
}

pub(crate) fn write_sorted<'a, K: Write<C> + Ord + 'a, V: Write<C> + 'a, C, S: Serializer>(
    entries: impl Iterator<Item = (&'a K, &'a V)>,
    serializer: S,
    context: &C,
) -> Result<S::Ok, S::Error> {
    write_entries(entries.collect::<BTreeMap<_, _>>().into_iter(), serializer, context)
}

impl<C, K: Write<C>, V: Write<C>> Write<C> for BTreeMap<K, V> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        write_entries(self.iter(), serializer, context)
    }
}

impl<C, K: Write<C>, V: Write<C>, H> Write<C> for IndexMap<K, V, H> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        write_entries(self.iter(), serializer, context)
    }
}

impl<C, K: Write<C> + Ord, V: Write<C>, H> Write<C> for HashMap<K, V, H> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        write_sorted(self.iter(), serializer, context)
    }
}
