//! Booleans that may be given as integers, as C++ serializers allow.

use std::fmt;

use serde::de::{Deserializer, EnumAccess, Error, Unexpected, VariantAccess, Visitor};

use crate::description::{Description, Link, Shape};
use crate::value::spelling;
use crate::{Describe, Read, Seed, Value};

/// A boolean, read from a boolean or an integer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Truth(pub(crate) bool);

impl Truth {
    /// What an untyped value would be read as.
    pub(crate) fn from_value(value: &Value) -> Option<bool> {
        Self::read(value, &()).ok().map(|Truth(truth)| truth)
    }
}

impl Describe for Truth {
    fn describe() -> Description {
        Description::new(Shape::OneOf(const { &[bool::describe as Link, i64::describe] }))
    }
}

impl<'de, C> Read<'de, C> for Truth {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let takes_text = deserializer.is_human_readable();
        deserializer.deserialize_any(TruthVisitor { takes_text }).map(Self)
    }
}

struct TruthVisitor {
    /// In a text format, a scalar may be in quotes.
    takes_text: bool,
}

impl<'de> Visitor<'de> for TruthVisitor {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::signal::expecting_any_tag(f, "a boolean or an integer")
    }

    fn visit_bool<E>(self, value: bool) -> Result<bool, E> {
        Ok(value)
    }

    fn visit_i64<E>(self, number: i64) -> Result<bool, E> {
        Ok(number != 0)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<bool, E> {
        match i64::try_from(number) {
            Ok(number) => self.visit_i64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<bool, E> {
        let meaning = if self.takes_text { spelling::meaning(text) } else { None };
        match meaning {
            Some(Value::Bool(value)) => Ok(value),
            Some(number) if let Some(integer) = number.as_i64() => Ok(integer != 0),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    /// A YAML tag is skipped, as it is on any typed scalar.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<bool, A::Error> {
        let (_, value) = tagged.variant::<String>()?;
        let Truth(truth) = value.newtype_variant_seed(Seed::new(&()))?;
        Ok(truth)
    }
}
