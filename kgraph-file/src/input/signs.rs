//! Telling what a document is by its first keys or items.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use kgraph_core::{Value, ValueExt};
use kgraph_yaml::ext::DeserializerExt;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::file::Input;
use crate::format::message_pack::Unread;

type Keys = &'static [&'static str];

/// Something that tells a kind of file from all others.
#[derive(Debug, Clone, Copy)]
pub enum Sign {
    /// The document has a key of each of these lists.
    Keys(&'static [Keys]),
    /// It has one of the `outer` keys, and that one's value, or an item of it, has one of the `inner`.
    Nested {
        /// Keys of the document.
        outer: Keys,
        /// Keys below them.
        inner: Keys,
    },
    /// It has an entry that passes both tests.
    Entry {
        /// Is given the entry's index and key.
        key: fn(usize, &str) -> bool,
        /// Is given the entry's value.
        value: fn(&Value) -> bool,
    },
    /// It is a list that starts with a mapping that has this key, and goes on with a scalar.
    List(&'static str),
    /// The file's name passes this test, and its content shows no sign of any kind.
    Name(fn(&Path) -> bool),
}

impl Input {
    /// Reads up to the first sign, and gives the index of the list that has it.
    pub fn first_sign(&self, lists: &[&[Sign]]) -> Option<usize> {
        let search = Search { lists, found: Cell::new(None) };
        // An error only ends the search.
        if let Some(text) = self.text() {
            let options = self.any_options().stop_at_first_error(true);
            let reader = || kgraph_yaml::Deserializer::from_str(text).with_options(options);
            reader().deserialize_map(&search).ok();
            if search.found.get().is_none() {
                reader().deserialize_seq(&search).ok();
            }
        } else {
            Unread(self.bytes()).reader().deserialize_any(&search).ok();
        }
        search.found.get().or_else(|| {
            let is_named = |sign: &Sign| matches!(sign, Sign::Name(test) if test(self.path()));
            lists.iter().position(|signs| signs.iter().any(is_named))
        })
    }
}

struct Search<'s> {
    lists: &'s [&'s [Sign]],
    found: Cell<Option<usize>>,
}

impl Search<'_> {
    fn signs(&self) -> impl Iterator<Item = (usize, Sign)> {
        let lists = self.lists.iter().enumerate();
        lists.flat_map(|(list, signs)| signs.iter().map(move |&sign| (list, sign)))
    }

    /// Ends the reading with an error.
    fn decide<E: Error>(&self, list: usize) -> Result<(), E> {
        self.found.set(Some(list));
        Err(E::custom("the rest need not be read"))
    }

    /// Reads the value of an entry, and looks at it if a sign is about its key.
    fn value<'de, A: MapAccess<'de>>(
        &self,
        index: usize,
        key: &str,
        map: &mut A,
    ) -> Result<(), A::Error> {
        for (list, sign) in self.signs() {
            match sign {
                Sign::Nested { outer, inner } if outer.contains(&key) => {
                    return map.next_value_seed(Within { search: self, list, keys: inner });
                }
                Sign::Entry { key: is_key, value: is_value } if is_key(index, key) => {
                    return if is_value(&map.next_value()?) { self.decide(list) } else { Ok(()) };
                }
                _ => {}
            }
        }
        map.next_value::<IgnoredAny>().map(drop)
    }
}

impl<'de> Visitor<'de> for &Search<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let first = items.next_element::<HashMap<String, IgnoredAny>>()?.unwrap_or_default();
        let fits = |sign: &Sign| matches!(sign, Sign::List(key) if first.contains_key(*key));
        if let Some((list, _)) = self.signs().find(|(_, sign)| fits(sign))
            && items.next_element::<String>()?.is_some()
        {
            return self.decide(list);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = foldhash::HashSet::<&str>::default();
        let mut index = 0;
        while let Some(key) = map.next_key::<Value>()? {
            let key = key.key_text();
            for (list, sign) in self.signs() {
                let Sign::Keys(groups) = sign else { continue };
                let Some(known) = groups.iter().copied().flatten().find(|known| **known == key)
                else {
                    continue;
                };
                seen.insert(known);
                if groups.iter().all(|keys| keys.iter().any(|key| seen.contains(key))) {
                    return self.decide(list);
                }
            }
            self.value(index, &key, &mut map)?;
            index += 1;
        }
        Ok(())
    }
}

/// Looks for one of `keys` in a mapping, or in the mappings of a list.
#[derive(Clone, Copy)]
struct Within<'s> {
    search: &'s Search<'s>,
    list: usize,
    keys: Keys,
}

impl<'de> DeserializeSeed<'de> for Within<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?))*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Within<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<Value>()? {
            if key.as_str().is_some_and(|key| self.keys.contains(&key)) {
                return self.search.decide(self.list);
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
