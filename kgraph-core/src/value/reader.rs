//! Reading a typed value out of a `Value`, by the rules by which kgraph-yaml reads its text.

use serde::de::{
    DeserializeOwned, Deserializer, Error as _, Expected, IntoDeserializer, Unexpected, Visitor,
};

use super::access::{self, Entries, Variant};
use super::serde_impls::repeated;
use super::spelling::{self, Scalars};
use super::{AsValue, Error, Number, Value};
use crate::signal::{self, TagForm};

/// How many options and newtypes may stand around one value. `struct S(Option<Box<S>>)` has no end.
const MAX_WRAPPERS: u8 = u8::MAX;

static EMPTY_LIST: Value = Value::List(Vec::new());

/// Reads a `T` out of a value, as `kgraph_yaml::from_str` reads it out of the value's text.
///
/// So a number or a boolean may be in a string, any scalar can be a string, null can be an empty
/// list or mapping, and a tag counts only where it names a variant or a `Value` keeps it.
///
/// A `Value` does not know how its scalars were spelt. As a string, one that was written `0x10`
/// gives `16`, `1.10` gives `1.1`, and any null gives the empty string.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(value)
}

/// What holds for the format that a value came from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) scalars: Scalars,
    pub(crate) human_readable: bool,
}

impl Origin {
    const YAML: Self = Self { scalars: Scalars::Textual, human_readable: true };

    /// Reads a value by the rules of this origin.
    pub(crate) fn reader<'de>(self, value: &Value) -> impl Deserializer<'de, Error = Error> {
        Reader::new(value, self, Role::Alone)
    }

    /// For what has been buffered from a deserializer.
    pub(crate) fn of<'de>(deserializer: &impl Deserializer<'de>) -> Self {
        Self { scalars: Scalars::Typed, human_readable: deserializer.is_human_readable() }
    }
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Alone,
    /// A key that repeats another if it is read as another type, as `1` does beside `'1'`.
    Twin,
    /// The value of an entry, with the entries after it, in which a tag can be looked up.
    ValueBefore(&'a [(Value, Value)]),
}

/// Strings are copied, never lent, so that a buffer can stand in for input of any lifetime.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    value: &'a Value,
    origin: Origin,
    role: Role<'a>,
    wrappers: u8,
}

impl<'a> Reader<'a> {
    pub(super) fn new(value: &'a Value, origin: Origin, role: Role<'a>) -> Self {
        Self { value, origin, role, wrappers: 0 }
    }

    fn is_textual(&self) -> bool {
        self.origin.scalars != Scalars::Typed
    }

    fn untagged(self) -> Self {
        Self { value: self.value.untagged(), ..self }
    }

    /// The same value, for what is within an option or a newtype.
    fn unwrapped(self) -> Result<Self, Error> {
        if self.wrappers == MAX_WRAPPERS {
            return Err(Error::custom(format!(
                "options and newtypes nest deeper than {MAX_WRAPPERS} levels"
            )));
        }
        Ok(Self { wrappers: self.wrappers + 1, ..self })
    }

    /// The text of a string that is wanted as a number or a boolean, if the origin allows that.
    fn quoted(&self) -> Result<Option<&'a str>, Error> {
        match self.value.untagged() {
            Value::String(text) if self.is_textual() => {
                self.refuse_twin()?;
                Ok(Some(text))
            }
            _ => Ok(None),
        }
    }

    fn refuse_twin(&self) -> Result<(), Error> {
        match self.role {
            Role::Twin => Err(Error::custom(repeated(self.value))),
            _ => Ok(()),
        }
    }

    fn integer_or_boolean<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.quoted()?.and_then(spelling::meaning) {
            Some(Value::Bool(value)) => visitor.visit_bool(value),
            Some(Value::Number(number)) if !number.is_float() => number.visit(visitor),
            _ => self.visit_untagged(visitor),
        }
    }

    /// The number, where a float is wanted.
    fn float(&self) -> Result<Option<Number>, Error> {
        let Some(text) = self.quoted()? else { return Ok(self.value.untagged().as_number()) };
        if spelling::has_leading_zero(text) {
            return Ok(None);
        }
        let decimal = spelling::float(text).map(Number::from);
        Ok(decimal.or_else(|| spelling::meaning(text)?.as_number()))
    }

    fn wrong_type(&self, wanted: &dyn Expected) -> Error {
        let found = match self.value.untagged() {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(_) => Unexpected::Other("a number"),
            Value::String(text) => Unexpected::Str(text),
            Value::Bytes(bytes) => Unexpected::Bytes(bytes),
            Value::List(_) => Unexpected::Seq,
            Value::Map(_) | Value::Tagged(_) => Unexpected::Map,
        };
        Error::invalid_type(found, wanted)
    }

    /// Hands over the value within any tags.
    #[inline(never)]
    fn visit_untagged<'de, V: Visitor<'de>>(&self, visitor: V) -> Result<V::Value, Error> {
        match self.value.untagged() {
            // No tag is left.
            Value::Null | Value::Tagged(_) => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => number.visit(visitor),
            Value::String(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::List(items) => access::visit_list(items, self.origin, visitor),
            Value::Map(map) => visitor.visit_map(Entries::of_map(map.entries(), self.origin)),
        }
    }

    /// Hands a tag over in the form that the visitor can take, as kgraph-yaml does.
    fn visit_tagged<'de, V: Visitor<'de>>(
        self,
        (tag, value): &(String, Value),
        visitor: V,
    ) -> Result<V::Value, Error> {
        match TagForm::taken_by(&visitor) {
            TagForm::Entry if is_local(tag) => {
                let entry = [(tag.as_str().into(), value.clone())];
                visitor.visit_map(Entries::new(&entry, self.origin))
            }
            TagForm::Entry | TagForm::None => self.visit_untagged(visitor),
            TagForm::Any | TagForm::Variant => {
                visitor.visit_enum(Variant::new(tag, value, self.origin))
            }
        }
    }
}

/// Whether a tag is one such as `!Name`, which can name a variant, and not `!!set` or `!<uri>`.
fn is_local(tag: &str) -> bool {
    !tag.starts_with(['!', '<'])
}

/// The name and the payload of a value that has a local tag.
fn as_variant(value: &Value) -> Option<(&str, &Value)> {
    let Value::Tagged(tagged) = value else { return None };
    let (tag, payload) = &**tagged;
    is_local(tag).then_some((tag, payload))
}

macro_rules! requests {
    ($($($method:ident($($argument:ty),*))+ => $answer:ident;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* visitor: V) -> Result<V::Value, Error> {
            self.$answer(visitor)
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    requests! {
        deserialize_bool() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_i128() deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_u128() => integer_or_boolean;
        deserialize_char() deserialize_string() deserialize_identifier() deserialize_bytes()
        deserialize_byte_buf() => deserialize_str;
        deserialize_unit_struct(&'static str) => deserialize_unit;
        deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize) => deserialize_seq;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Tagged(tagged) => self.visit_tagged(tagged, visitor),
            _ => self.visit_untagged(visitor),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.float()? {
            Some(number) if self.is_textual() && number.to_f64().is_finite() => {
                // The digits are rounded once, and not by way of the `f64` that they gave.
                match number.to_string().parse::<f32>() {
                    Ok(single) if single.is_finite() => visitor.visit_f32(single),
                    _ => Err(Error::custom(format!("`{number}` is out of range for f32"))),
                }
            }
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.float()? {
            Some(number) => visitor.visit_f64(number.to_f64()),
            None => self.visit_untagged(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match spelling::text(self.value.untagged()) {
            Some(text) if self.origin.scalars == Scalars::Textual => {
                self.refuse_twin()?;
                visitor.visit_str(&text)
            }
            _ => self.visit_untagged(visitor),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit_untagged(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            // `!Unit` with nothing after it is a variant, and so `Some`.
            value if as_variant(value).is_some() => visitor.visit_some(self.unwrapped()?),
            value if value.untagged().is_null() => visitor.visit_none(),
            _ => visitor.visit_some(self.unwrapped()?),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let Role::ValueBefore(later) = self.role
            && let Some(wanted) = name.strip_prefix(signal::LOOK_AHEAD)
        {
            return match later.iter().find(|(key, _)| key.as_str() == Some(wanted)) {
                Some((_, tag)) if !tag.is_null() => {
                    Reader::new(tag, self.origin, Role::Alone).deserialize_str(visitor)
                }
                _ => visitor.visit_none(),
            };
        }
        if name == signal::STRICT_STRINGS && self.is_textual() {
            self.origin.scalars = Scalars::StrictStrings;
        }
        let is_collection = matches!(self.value.untagged(), Value::List(_) | Value::Map(_));
        if name == signal::VERBATIM && !is_collection {
            self = self.untagged();
        }
        visitor.visit_newtype_struct(self.unwrapped()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.untagged() {
            Value::Null if self.is_textual() => {
                Self { value: &EMPTY_LIST, ..self }.visit_untagged(visitor)
            }
            _ => self.visit_untagged(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.untagged() {
            Value::Null if self.is_textual() => visitor.visit_map(Entries::new(&[], self.origin)),
            Value::List(_) if self.is_textual() => Err(self.wrong_type(&visitor)),
            _ => self.visit_untagged(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value.untagged() {
            Value::Map(map) => visitor.visit_map(Entries::new(map.entries(), self.origin)),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let Some((name, payload)) = as_variant(self.value) {
            return visitor.visit_enum(Variant::new(name, payload, self.origin));
        }
        match self.value.untagged() {
            Value::String(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Map(map) if let [(name, payload)] = map.entries() => {
                visitor.visit_enum(Variant::new(&name.untagged().key_text(), payload, self.origin))
            }
            value
                if self.is_textual()
                    && let Some(name) = spelling::text(value) =>
            {
                visitor.visit_enum(name.into_deserializer())
            }
            _ => Err(self.wrong_type(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        self.origin.human_readable
    }
}

macro_rules! forward_to_reader {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            Reader::new(self.as_value(), Origin::YAML, Role::Alone).$method($($argument,)* visitor)
        }
    )*};
}

macro_rules! deserializers {
    ($($type:ty),*) => {$(
        /// Reads as [`from_value`] does.
        impl<'de> Deserializer<'de> for $type {
            type Error = Error;

            crate::requests::with_plain_requests!(forward_to_reader);

            forward_to_reader! {
                deserialize_ignored_any() deserialize_newtype_struct(name: &'static str)
                deserialize_struct(name: &'static str, fields: &'static [&'static str])
            }
        }

        impl IntoDeserializer<'_, Error> for $type {
            type Deserializer = Self;

            fn into_deserializer(self) -> Self {
                self
            }
        }
    )*};
}

deserializers!(Value, &Value);
