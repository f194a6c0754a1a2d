//! Reading and writing a `Value` in any format.

use std::fmt;

use serde::Deserialize;
use serde::de::{
    self, Deserializer, EnumAccess, MapAccess, SeqAccess, Unexpected, VariantAccess, Visitor,
};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::stack::{self, Push};
use super::{Mapping, Number, NumberExt, TaggedValue, Value, ValueExt, json_number};
use crate::signal;
use crate::text::abridged;
use crate::trim::trimmed;

impl Serialize for Value {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => serializer.serialize_str(text),
            Self::Sequence(items) => serialize_items(items, serializer),
            Self::Mapping(map) => map.serialize(serializer),
            Self::Tagged(tagged) => tagged.serialize(serializer),
        }
    }
}

/// Out of line, like the other collections, so that writing a scalar needs no large stack frame.
#[inline(never)]
fn serialize_items<S: Serializer>(items: &[Value], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items)
}

impl Serialize for TaggedValue {
    #[inline(never)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.bytes() {
            Some(bytes) => signal::write(signal::OWN_STYLE, &Bytes(&bytes), serializer),
            None => signal::write(signal::TAGGED, &TagAsKey(self), serializer),
        }
    }
}

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

impl<'de> Deserialize<'de> for TaggedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Tagged(tagged) => Ok(*tagged),
            _ => Err(de::Error::custom("expected a value with a `!tag`")),
        }
    }
}

/// `{"!Tag": value}` with the key given through `Display`, which serde_yaml writes as a tag too.
struct TagAsKey<'a>(&'a TaggedValue);

impl Serialize for TagAsKey<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(TaggedValue { tag, value }) = self;
        serializer.collect_map([(format_args!("{tag}"), value)])
    }
}

impl<'de> Deserialize<'de> for Value {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

impl Serialize for Mapping {
    #[inline(never)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.len()))?;
        for (key, value) in self.entries() {
            // Nearly every key is a string, for which a format has its quickest way.
            match key {
                Value::String(key) => map.serialize_entry(key.as_str(), value)?,
                _ => map.serialize_entry(key, value)?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Mapping {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MappingVisitor)
    }
}

struct MappingVisitor;

impl<'de> Visitor<'de> for MappingVisitor {
    type Value = Mapping;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_unit<E>(self) -> Result<Mapping, E> {
        Ok(Mapping::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Mapping, A::Error> {
        stack::entries(map, &mut stack::new())
    }
}

/// Implements the visitor methods for numbers through `From`.
macro_rules! visit_numbers {
    () => {
        visit_numbers! {
            visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128) visit_f64(f64)
        }

        fn visit_f32<E>(self, number: f32) -> Result<Self::Value, E> {
            Ok(Number::single(number).into())
        }
    };
    ($($visit:ident($type:ty))+) => {$(
        #[inline]
        fn $visit<E>(self, number: $type) -> Result<Self::Value, E> {
            Ok(number.into())
        }
    )+};
}

impl<'de> Deserialize<'de> for Number {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyNumber {
            /// People quote numbers in text. In a binary format a string is a string.
            quoted: bool,
        }

        impl<'de> Visitor<'de> for AnyNumber {
            type Value = Number;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                signal::expecting_any_tag(f, "a number")
            }

            visit_numbers!();

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
                match Number::parse_any_spelling(text) {
                    Some(number) if self.quoted && number.to_f64().is_finite() => Ok(number),
                    _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
                }
            }

            /// serde_json may pass a number as a mapping.
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Number, A::Error> {
                let number = ValueVisitor.visit_map(map)?.as_number();
                number.ok_or_else(|| de::Error::invalid_type(Unexpected::Map, &self))
            }
        }

        let quoted = deserializer.is_human_readable();
        deserializer.deserialize_any(AnyNumber { quoted })
    }
}

pub(crate) struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        signal::expecting_any_tag(f, "any value")
    }

    visit_numbers!();

    #[inline]
    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::from_bytes(bytes))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        // The list is the stack of all that is within it.
        let mut items = Vec::new();
        while seq.next_element_seed(Push(&mut items))?.is_some() {}
        Ok(Value::Sequence(trimmed(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Value, A::Error> {
        json_number::or_map(stack::entries(map, &mut stack::new())?)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (name, payload) = tagged.variant::<String>()?;
        Ok(payload.newtype_variant::<Value>()?.with_tag(name))
    }
}

pub(super) fn repeated(key: &Value) -> String {
    format!("repeated key `{}`", abridged(&key.key_text()))
}
