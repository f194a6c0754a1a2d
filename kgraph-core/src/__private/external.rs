//! Enums in serde's default form, in which the format itself says how a variant is marked.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};
use serde::ser::{
    self, Serialize, SerializeMap, SerializeStructVariant, SerializeTupleVariant, Serializer,
};

use super::fill::{fill, fill_from};
use super::key_action::KeyAction;
use super::outline::Names;
use super::write::{AsMap, OwnEntries};

/// An externally tagged enum. A variant's *index* is its position in `NAMES`.
pub trait External: Sized {
    const NAME: &'static str;
    const NAMES: Names;

    /// What has been read so far of a variant with named fields.
    type Partial;

    /// The index of the variant with this name or alias.
    fn index_of(name: &str) -> Option<usize>;

    fn key_action(partial: &mut Self::Partial) -> KeyAction<'_>;
}

pub trait ReadExternal<'de, C>: External {
    fn read_variant<A: VariantAccess<'de>>(
        index: usize,
        access: A,
        context: &C,
    ) -> Result<Self, A::Error>;

    /// Reads the fields of a tuple variant.
    fn read_items<A: SeqAccess<'de>>(
        index: usize,
        items: &mut A,
        context: &C,
    ) -> Result<Self, A::Error>;

    fn read_entry<A: MapAccess<'de>>(
        partial: &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error>;

    fn finish<E: Error>(partial: Self::Partial, context: &C) -> Result<Self, E>;
}

pub fn read_external<'de, T: ReadExternal<'de, C>, C, D: Deserializer<'de>>(
    deserializer: D,
    context: &C,
) -> Result<T, D::Error> {
    deserializer.deserialize_enum(T::NAME, T::NAMES, EnumVisitor { context, output: PhantomData })
}

struct EnumVisitor<'c, T, C> {
    context: &'c C,
    output: PhantomData<T>,
}

impl<'de, T: ReadExternal<'de, C>, C> Visitor<'de> for EnumVisitor<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a variant ({})", T::NAME)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<T, A::Error> {
        let (index, content) = access.variant_seed(VariantIndex::<T>(PhantomData))?;
        T::read_variant(index, content, self.context)
    }
}

/// Reads which variant it is, from its name or, as some binary formats have it, from its index.
struct VariantIndex<T>(PhantomData<T>);

impl<'de, T: External> DeserializeSeed<'de> for VariantIndex<T> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<T: External> Visitor<'_> for VariantIndex<T> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a variant's name ({})", T::NAME)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        T::index_of(name).ok_or_else(|| E::unknown_variant(name, T::NAMES))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<usize, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<usize, E> {
        match usize::try_from(number) {
            Ok(index) if index < T::NAMES.len() => Ok(index),
            _ => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }
}

pub fn read_tuple_variant<'de, T: ReadExternal<'de, C>, C, A: VariantAccess<'de>>(
    index: usize,
    len: usize,
    access: A,
    context: &C,
) -> Result<T, A::Error> {
    access.tuple_variant(len, ItemsVisitor { index, len, context, output: PhantomData })
}

struct ItemsVisitor<'c, T, C> {
    index: usize,
    len: usize,
    context: &'c C,
    output: PhantomData<T>,
}

impl<'de, T: ReadExternal<'de, C>, C> Visitor<'de> for ItemsVisitor<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {} ({})", self.len, T::NAMES[self.index])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        let variant = T::read_items(self.index, &mut items, self.context)?;
        crate::impls::refuse_surplus(&mut items, self.len)?;
        Ok(variant)
    }
}

pub(super) fn too_few<E: Error>(found: usize, len: usize) -> E {
    E::invalid_length(found, &format!("a list of {len}").as_str())
}

/// Reads a variant that always has exactly these keys, as serde's struct variant.
pub fn read_struct_variant<'de, T: ReadExternal<'de, C>, C, A: VariantAccess<'de>>(
    partial: T::Partial,
    keys: Names,
    access: A,
    context: &C,
) -> Result<T, A::Error> {
    access.struct_variant(keys, FieldsVisitor { partial, keys: Some(keys), context })
}

/// Reads a variant whose keys vary, as a newtype variant that holds a map.
pub fn read_map_variant<'de, T: ReadExternal<'de, C>, C, A: VariantAccess<'de>>(
    partial: T::Partial,
    access: A,
    context: &C,
) -> Result<T, A::Error> {
    access.newtype_variant_seed(FieldsVisitor { partial, keys: None, context })
}

struct FieldsVisitor<'c, T: External, C> {
    partial: T::Partial,
    /// The keys in order, if they are always the same.
    keys: Option<Names>,
    context: &'c C,
}

impl<'de, T: ReadExternal<'de, C>, C> DeserializeSeed<'de> for FieldsVisitor<'_, T, C> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        if crate::quirks::is_ron::<D::Error>() {
            return deserializer.deserialize_map(self);
        }
        deserializer.deserialize_struct(T::NAME, &[], self)
    }
}

impl<'de, T: ReadExternal<'de, C>, C> Visitor<'de> for FieldsVisitor<'_, T, C> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a mapping ({})", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<T, A::Error> {
        let Self { partial, context, .. } = &mut self;
        let read_entry =
            |partial: &mut _, key: &str, map: &mut A| T::read_entry(partial, key, map, context);
        if let Some(rest) = fill(partial, &mut map, read_entry, T::key_action)? {
            fill_from(
                partial,
                &rest.entries,
                rest.origin,
                |partial, key, map| T::read_entry(partial, key, map, context),
                T::key_action,
            )
            .map_err(Error::custom)?;
        }
        T::finish(self.partial, self.context)
    }

    /// rmp-serde writes a struct variant as the list of its values, unless it is asked for names.
    fn visit_seq<A: SeqAccess<'de>>(mut self, items: A) -> Result<T, A::Error> {
        let Some(keys) = self.keys else {
            return Err(Error::invalid_type(Unexpected::Seq, &self));
        };
        let mut values = Values { items, read: 0, len: keys.len() };
        for key in keys {
            // The keys that are left may have defaults.
            if values.items.size_hint() == Some(0) {
                break;
            }
            T::read_entry(&mut self.partial, key, &mut values, self.context)?;
        }
        crate::impls::refuse_surplus(&mut values.items, keys.len())?;
        T::finish(self.partial, self.context)
    }
}

/// The items of a list, as the values of a mapping whose keys the caller knows.
struct Values<A> {
    items: A,
    read: usize,
    len: usize,
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for Values<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        _: S,
    ) -> Result<Option<S::Value>, A::Error> {
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let value = self.items.next_element_seed(seed)?;
        let value = value.ok_or_else(|| too_few(self.read, self.len))?;
        self.read += 1;
        Ok(value)
    }
}

/// What serde's formats are told of a variant.
#[derive(Clone, Copy)]
pub struct VariantName {
    pub of_enum: &'static str,
    pub index: u32,
    pub name: &'static str,
}

impl VariantName {
    pub fn write_unit<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant(self.of_enum, self.index, self.name)
    }

    pub fn write_tuple<S: Serializer>(
        self,
        len: usize,
        serializer: S,
        items: impl FnOnce(&mut S::SerializeTupleVariant) -> Result<(), S::Error>,
    ) -> Result<S::Ok, S::Error> {
        let Self { of_enum, index, name } = self;
        let mut tuple = serializer.serialize_tuple_variant(of_enum, index, name, len)?;
        items(&mut tuple)?;
        tuple.end()
    }

    /// `entries` writes exactly these keys, in this order.
    pub fn write_struct<S: Serializer>(
        self,
        keys: Names,
        serializer: S,
        entries: impl FnOnce(&mut StructFields<S::SerializeStructVariant>) -> Result<(), S::Error>,
    ) -> Result<S::Ok, S::Error> {
        let Self { of_enum, index, name } = self;
        let variant = serializer.serialize_struct_variant(of_enum, index, name, keys.len())?;
        let mut fields = StructFields { variant, keys: keys.iter() };
        entries(&mut fields)?;
        fields.end()
    }

    /// A struct variant needs its keys beforehand, so one whose keys vary holds a map instead.
    pub fn write_map<T: OwnEntries<C>, C, S: Serializer>(
        self,
        value: &T,
        serializer: S,
        context: &C,
    ) -> Result<S::Ok, S::Error> {
        let map = AsMap { entries: value, context };
        serializer.serialize_newtype_variant(self.of_enum, self.index, self.name, &map)
    }
}

/// A struct variant, as the map that generated code writes to. Serde wants each key as a static
/// string, which a map is not given, so the keys are listed beforehand.
pub struct StructFields<S> {
    variant: S,
    keys: std::slice::Iter<'static, &'static str>,
}

impl<S: SerializeStructVariant> SerializeMap for StructFields<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, _: &K) -> Result<(), S::Error> {
        Ok(())
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), S::Error> {
        let key = self.keys.next().ok_or_else(|| ser::Error::custom("a value has no key"))?;
        self.variant.serialize_field(key, value)
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        self.variant.end()
    }
}
