//! Reading and writing a `Value` in any format.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::visitor::{self, ValueVisitor, visit_numbers};
use super::{Mapping, Number, NumberExt, TaggedValue, Value, ValueExt};
use crate::signal;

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
        visitor::entries(map, &mut visitor::new_stack())
    }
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
