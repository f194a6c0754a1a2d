//! Building a `Value` from what a format reads.
//!
//! The members of all collections are read onto one stack. A collection takes its own off once it has
//! ended, and so allocates once, at its exact size. A member is also built where it stays, rather
//! than returned through several calls.

use std::{fmt, iter};

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::mapping::Pair;
use super::{Mapping, Number, NumberExt, Value, ValueExt, json_number};
use crate::signal;
use crate::text::repeated_key;
use crate::trim::trimmed;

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

pub(super) use visit_numbers;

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
        json_number::or_map(entries(map, &mut new_stack())?)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (name, payload) = tagged.variant::<String>()?;
        Ok(payload.newtype_variant::<Value>()?.with_tag(name))
    }
}

/// A long collection takes its members off this many at a time, so that the stack stays small.
const BATCH: usize = 256;

/// A stack that most documents do not outgrow.
pub(super) fn new_stack() -> Vec<Value> {
    Vec::with_capacity(32)
}

/// Reads one value onto the stack.
struct Push<'s>(&'s mut Vec<Value>);

impl Push<'_> {
    /// Unlike `push`, this makes room first, so that the value is not copied.
    #[inline(always)]
    fn with<E>(self, make: impl FnOnce() -> Value) -> Result<(), E> {
        self.0.extend(iter::once_with(make));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Push<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// The commonest scalars, as [`ValueVisitor`] makes them.
macro_rules! scalars {
    ($($visit:ident($type:ty))*) => {$(
        #[inline]
        fn $visit<E>(self, scalar: $type) -> Result<(), E> {
            self.with(|| scalar.into())
        }
    )*};
}

/// What is left to [`ValueVisitor`].
macro_rules! others {
    ($($visit:ident<$generic:ident: $bound:path>($($argument:ident: $type:ty)?) -> $error:ty;)*) => {$(
        fn $visit<$generic: $bound>(self $(, $argument: $type)?) -> Result<(), $error> {
            let value = ValueVisitor.$visit::<$generic>($($argument)?)?;
            self.with(|| value)
        }
    )*};
}

impl<'de> Visitor<'de> for Push<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ValueVisitor.expecting(f)
    }

    scalars!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    others! {
        visit_i128<E: Error>(number: i128) -> E;
        visit_u128<E: Error>(number: u128) -> E;
        visit_f32<E: Error>(number: f32) -> E;
        visit_bytes<E: Error>(bytes: &[u8]) -> E;
        visit_unit<E: Error>() -> E;
        visit_none<E: Error>() -> E;
        visit_some<D: Deserializer<'de>>(inner: D) -> D::Error;
        visit_newtype_struct<D: Deserializer<'de>>(inner: D) -> D::Error;
        visit_enum<A: EnumAccess<'de>>(tagged: A) -> A::Error;
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let start = self.0.len();
        let mut items = Vec::new();
        while seq.next_element_seed(Push(self.0))?.is_some() {
            if self.0.len() == start + BATCH {
                items.extend(self.0.drain(start..));
            }
        }
        if items.is_empty() {
            items = self.0.split_off(start);
        } else {
            items.extend(self.0.drain(start..));
        }
        self.with(|| Value::Sequence(trimmed(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        let value = json_number::or_map(entries(map, self.0)?)?;
        self.with(|| value)
    }
}

#[inline]
pub(super) fn entries<'de, A: MapAccess<'de>>(
    mut map: A,
    stack: &mut Vec<Value>,
) -> Result<Mapping, A::Error> {
    let start = stack.len();
    let mut entries = Vec::new();
    while map.next_key_seed(Push(stack))?.is_some() {
        map.next_value_seed(Push(stack))?;
        if stack.len() == start + BATCH {
            take_pairs(stack, start, &mut entries);
        }
    }
    if entries.is_empty() {
        entries = Vec::with_capacity((stack.len() - start) / 2);
    }
    take_pairs(stack, start, &mut entries);
    Mapping::from_unique(trimmed(entries))
        .map_err(|key| Error::custom(repeated_key(&key.key_text())))
}

#[inline]
fn take_pairs(stack: &mut Vec<Value>, start: usize, entries: &mut Vec<Pair>) {
    let mut members = stack.drain(start..);
    let pairs = 0..members.len() / 2;
    let mut next = || members.next().unwrap_or_default();
    entries.extend(pairs.map(|_| (next(), next())));
}
