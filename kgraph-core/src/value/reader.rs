//! Reading a typed value out of a `Value`.

use std::fmt;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, MapAccess,
    SeqAccess, VariantAccess, Visitor,
};

use super::{NULL, Number, Value};
use crate::text::unknown_name;
use crate::{Path, Segment, signal};

/// Reads a `T` out of a value. Integer keys may be strings, as JSON has them.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(value)
}

/// A value does not fit a type, or a type has no value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<(String, Path)>);

impl Error {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.0
    }

    /// Where it is wrong.
    pub fn path(&self) -> &Path {
        &self.0.1
    }

    #[cold]
    fn under(mut self, segment: Segment) -> Self {
        self.0.1.0.insert(0, segment);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_root() {
            write!(f, "{}: ", self.path())?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new((message.to_string(), Path::default())))
    }

    fn unknown_field(key: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(unknown_name("key", key, expected))
    }

    fn unknown_variant(name: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(unknown_name("name", name, expected))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        de::Error::custom(message)
    }
}

/// Strings are copied, never lent, so that a buffer can stand in for input of any lifetime.
impl<'de> Deserializer<'de> for &Value {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => number.visit(visitor),
            Value::String(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Map(map) => visitor.visit_map(Entries::new(&map.0)),
            Value::Tagged(tagged) => visitor.visit_enum(Variant(&tagged.0, &tagged.1)),
            Value::List(items) => {
                let mut seq = Items(items.iter().enumerate());
                let value = visitor.visit_seq(&mut seq)?;
                match seq.0.len() {
                    0 => Ok(value),
                    _ => Err(de::Error::invalid_length(items.len(), &"fewer members")),
                }
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Value::String(name) => visitor.visit_enum(Variant(name, &NULL)),
            Value::Map(map) if map.len() == 1 => {
                visitor.visit_enum(Variant(&map.0[0].0.key_text(), &map.0[0].1))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(item).map(Some).map_err(|error| error.under(index.into()))
    }
}

pub(crate) struct Entries<'a> {
    entries: &'a [(Value, Value)],
    /// How many keys have been read.
    read: usize,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(entries: &'a [(Value, Value)]) -> Self {
        Self { entries, read: 0 }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((key, _)) = self.entries.get(self.read) else { return Ok(None) };
        self.read += 1;
        seed.deserialize(Part { value: key, role: Role::Key }).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (read, later) = self.entries.split_at(self.read);
        let (key, value) =
            read.last().ok_or_else(|| <Error as de::Error>::custom("no key was read"))?;
        seed.deserialize(Part { value, role: Role::ValueBefore(later) })
            .map_err(|error| error.under(Segment::Key(key.key_text().into_owned())))
    }
}

/// Half of an entry.
struct Part<'a> {
    value: &'a Value,
    role: Role<'a>,
}

#[derive(Clone, Copy)]
enum Role<'a> {
    Key,
    /// A value, with the entries after it, in which a tag can be looked up.
    ValueBefore(&'a [(Value, Value)]),
}

macro_rules! integers_from_keys {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match (self.role, self.value.as_str().map(str::parse::<Number>)) {
                (Role::Key, Some(Ok(number))) => number.visit(visitor),
                _ => self.value.deserialize_any(visitor),
            }
        }
    )*};
}

macro_rules! forward_to_value {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            self.value.$method($($argument,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Part<'_> {
    type Error = Error;

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (Role::ValueBefore(later), Some(wanted)) =
            (self.role, name.strip_prefix(signal::LOOK_AHEAD))
        else {
            return visitor.visit_newtype_struct(self);
        };
        match later.iter().find(|entry| entry.0.as_str() == Some(wanted)) {
            Some((_, tag)) if !tag.is_null() => tag.deserialize_any(visitor),
            _ => visitor.visit_none(),
        }
    }

    integers_from_keys! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    forward_to_value! {
        deserialize_any() deserialize_option() deserialize_ignored_any()
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map
        struct identifier
    }
}

struct Variant<'a>(&'a str, &'a Value);

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        from_value(self.1)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.1)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.1.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.1.deserialize_any(visitor)
    }
}
