//! A mapping from ids to lists of ids, held as one list: a graph has an entry for each element, and
//! a tree of lists would take a search and an allocation for each.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::hypergraph::repeated;
use super::ids::Id;
use crate::description::Description;
use crate::impls::{MapKey, write_list};
use crate::text::repeated_key;
use crate::{Describe, Read, Seed, Write};

/// The members of all lists, those of each key together and in order.
pub(super) struct Adjacency(pub(super) Vec<Member>);

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) key: Id,
    pub(super) id: Id,
    /// Its index in the key's list.
    pub(super) rank: u32,
}

impl Describe for Adjacency {
    fn describe() -> Description {
        BTreeMap::<Id, Vec<Id>>::describe()
    }
}

impl<'de, C> Read<'de, C> for Adjacency {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Adjacency {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut keys = Vec::new();
        while let Some(key) = map.next_key_seed(MapKey(Seed::new(&())))? {
            keys.push(key);
            let start = self.0.len();
            map.next_value_seed(EachId(|id| {
                self.0.push(Member { key, id, rank: (self.0.len() - start) as u32 });
            }))?;
        }
        match repeated(keys) {
            Some(key) => Err(Error::custom(repeated_key(&key.to_string()))),
            None => Ok(self),
        }
    }
}

/// Reads a list of ids, and hands each to a function.
pub(super) struct EachId<F>(pub(super) F);

impl<'de, F: FnMut(Id)> DeserializeSeed<'de> for EachId<F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, F: FnMut(Id)> Visitor<'de> for EachId<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of ids")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<(), A::Error> {
        // `next_element` would stay a call, for each of an `orderTable`'s millions of ids.
        while let Some(id) = seq.next_element_seed(PhantomData)? {
            (self.0)(id);
        }
        Ok(())
    }
}

impl<C> Write<C> for Adjacency {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        struct List<'m>(&'m [Member]);

        impl Serialize for List<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                write_list(self.0.iter().map(|member| &member.id), true, serializer, &())
            }
        }

        // Collected, since some formats need the count first.
        let lists: Vec<_> = self.0.chunk_by(|a, b| a.key == b.key).collect();
        serializer.collect_map(lists.into_iter().map(|list| (list[0].key, List(list))))
    }
}
