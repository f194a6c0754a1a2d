//! The members of a `Value`, as serde asks for them.

use std::collections::HashMap;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer,
    MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::reader::{Origin, Reader, Role};
use super::spelling::{self, Scalars};
use super::{Error, Value};
use crate::Segment;

pub(super) fn visit_list<'de, V: Visitor<'de>>(
    items: &[Value],
    origin: Origin,
    visitor: V,
) -> Result<V::Value, Error> {
    let mut access = Items { items, origin, read: 0 };
    let value = visitor.visit_seq(&mut access)?;
    if access.read < items.len() {
        return Err(Error::invalid_length(items.len(), &"fewer members"));
    }
    Ok(value)
}

struct Items<'a> {
    items: &'a [Value],
    origin: Origin,
    read: usize,
}

impl<'de> SeqAccess<'de> for &mut Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let index = self.read;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.read += 1;
        let item = seed.deserialize(Reader::new(item, self.origin, Role::Alone));
        item.map(Some).map_err(|error| error.under(index.into()))
    }
}

/// It is public for the generated code that reads an untagged enum.
#[derive(Debug)]
pub struct Entries<'a> {
    entries: &'a [(Value, Value)],
    origin: Origin,
    /// How many keys have been read.
    read: usize,
    /// The places of the keys that have [`Role::Twin`], ascending.
    twins: Vec<usize>,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(entries: &'a [(Value, Value)], origin: Origin) -> Self {
        Self { entries, origin, read: 0, twins: Vec::new() }
    }

    /// For a map, which would drop one of two keys that it reads as the same. A struct notices.
    pub(super) fn of_map(entries: &'a [(Value, Value)], origin: Origin) -> Self {
        Self { twins: twins(entries), ..Self::new(entries, origin) }
    }

    fn key(&mut self) -> Option<Reader<'a>> {
        let (key, _) = self.entries.get(self.read)?;
        let is_twin = self.twins.binary_search(&self.read).is_ok();
        self.read += 1;
        // Keys are text in JSON, so in any format one may be a quoted number.
        let origin = Origin { scalars: Scalars::Textual, ..self.origin };
        Some(Reader::new(key, origin, if is_twin { Role::Twin } else { Role::Alone }))
    }

    fn value(&self) -> Result<Reader<'a>, Error> {
        let (read, later) = self.entries.split_at(self.read);
        let (_, value) = read.last().ok_or_else(|| Error::custom("no key was read"))?;
        Ok(Reader::new(value, self.origin, Role::ValueBefore(later)))
    }

    #[cold]
    fn in_value(&self, error: Error) -> Error {
        let (key, _) = &self.entries[self.read - 1];
        error.under(Segment::Key(key.key_text().into_owned()))
    }
}

/// The places of the keys that mean the same as another, once quotes are disregarded.
fn twins(entries: &[(Value, Value)]) -> Vec<usize> {
    let unquoted = |key: &Value| key.as_str().and_then(spelling::meaning);
    let mut twins = Vec::new();
    if entries.iter().all(|(key, _)| unquoted(key).is_none()) {
        return twins;
    }
    let mut places = HashMap::new();
    for (place, (key, _)) in entries.iter().enumerate() {
        if let Some(earlier) = places.insert(unquoted(key).unwrap_or_else(|| key.clone()), place) {
            twins.extend([earlier, place]);
        }
    }
    twins.sort_unstable();
    twins
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.key() {
            Some(key) => seed.deserialize(key).map(Some),
            None => Ok(None),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        match seed.deserialize(self.value()?) {
            Err(error) => Err(self.in_value(error)),
            value => value,
        }
    }
}

/// A variant with its payload.
pub(super) struct Variant<'a> {
    name: &'a str,
    payload: Reader<'a>,
}

impl<'a> Variant<'a> {
    pub(super) fn new(name: &'a str, payload: &'a Value, origin: Origin) -> Self {
        Self { name, payload: Reader::new(payload, origin, Role::Alone) }
    }
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Deserialize::deserialize(self.payload)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.payload)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.payload.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.payload.deserialize_struct("", fields, visitor)
    }
}
