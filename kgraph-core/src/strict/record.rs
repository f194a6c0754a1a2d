//! A deserializer that passes everything on to another, and keeps a copy of what was read.
//!
//! Reading a `Value` first and the type out of that would be shorter, but would lose YAML's
//! spelling of scalars, borrowed strings and the positions of errors.

use std::borrow::Cow;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use crate::description::VERSION_KEY;
use crate::rules::UNKNOWN_KEY;
use crate::text::unknown_name;
use crate::value::json_number;
use crate::{Finding, Path, Segment, Value, ValueExt, signal};

type Names = &'static [&'static str];

/// What is known of the value that was read last, or as far as it was. One record serves a whole
/// document: a collection takes what each member leaves here.
pub(super) struct Record<'de> {
    /// The copy.
    pub(super) value: Value,
    /// The keys that structs of serde's skipped, which no description could show.
    pub(super) dropped: Vec<Finding>,
    pub(super) copies: Copies,
    /// A key that is borrowed from the input, in place of its copy.
    borrowed_key: Option<&'de str>,
    /// Whether the type skipped this value.
    ignored: bool,
    /// Whether this is not an entry's value, but a `version` that was found by looking ahead.
    is_version_ahead: bool,
}

/// How much of what is read is copied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copies {
    All,
    /// No value. Each key is kept until the next, to name one that is dropped.
    NoValues,
    /// Such a key is being read.
    Key,
}

/// The copy of a value that is never read. An empty list cannot pass for an unknown name.
const UNREAD: Value = Value::Sequence(Vec::new());

impl Record<'_> {
    pub(super) fn new(copies: Copies) -> Self {
        Self {
            value: UNREAD,
            dropped: Vec::new(),
            copies,
            borrowed_key: None,
            ignored: false,
            is_version_ahead: false,
        }
    }

    fn take_value(&mut self) -> Value {
        std::mem::replace(&mut self.value, UNREAD)
    }

    /// Notes a copy, if values are copied.
    #[inline]
    fn copy(&mut self, copy: impl FnOnce() -> Value) {
        if self.copies != Copies::NoValues {
            std::hint::cold_path();
            self.value = copy();
        }
    }

    /// Puts the keys that were dropped from `start` on under the member at `step`.
    #[cold]
    fn pass_up(&mut self, start: usize, step: Segment) {
        for finding in &mut self.dropped[start..] {
            finding.path.0.insert(0, step.clone());
        }
    }
}

/// A deserializer, a seed, a visitor or the access to a variant, which fills in a record.
pub(super) struct Recording<'r, 'de, T> {
    inner: T,
    record: &'r mut Record<'de>,
    /// The keys of the struct that is being read, if it has listed them.
    fields: Names,
}

impl<'r, 'de, T> Recording<'r, 'de, T> {
    pub(super) fn new(inner: T, record: &'r mut Record<'de>) -> Self {
        Self { inner, record, fields: &[] }
    }
}

macro_rules! pass_on_requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* Recording::new(visitor, self.record))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Recording<'_, 'de, D> {
    type Error = D::Error;

    crate::with_plain_requests!(pass_on_requests);

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        // The visitor takes this back if the format has no such answer.
        self.record.is_version_ahead = name == signal::VERSION_AHEAD;
        self.inner.deserialize_newtype_struct(name, Recording::new(visitor, self.record))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = Recording { inner: visitor, record: self.record, fields };
        self.inner.deserialize_struct(name, fields, visitor)
    }

    /// The value is copied all the same, since it may be a tag that was found by looking ahead.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.record.ignored = true;
        if self.record.copies == Copies::NoValues {
            return self.inner.deserialize_ignored_any(visitor);
        }
        self.record.value = Value::deserialize(self.inner)?;
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Recording<'_, 'de, S> {
    type Value = S::Value;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Recording::new(deserializer, self.record))
    }
}

macro_rules! copy_scalars {
    ($($($method:ident($type:ty))+ => |$scalar:ident| $copy:expr;)*) => {$($(
        #[inline]
        fn $method<E: Error>(self, $scalar: $type) -> Result<V::Value, E> {
            self.record.copy(|| $copy);
            self.inner.$method($scalar)
        }
    )+)*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Recording<'_, 'de, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        signal::expecting_like(f, &self.inner)
    }

    copy_scalars! {
        visit_bool(bool) visit_f32(f32) visit_f64(f64)
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128)
            => |scalar| scalar.into();
        visit_char(char) visit_str(&str) visit_string(String)
            => |text| text.to_string().into();
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8]) => |bytes| Value::from_bytes(bytes);
        visit_byte_buf(Vec<u8>) => |bytes| Value::from_bytes(&bytes);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<V::Value, E> {
        match self.record.copies {
            Copies::All => self.record.copy(|| text.into()),
            Copies::Key => self.record.borrowed_key = Some(text),
            Copies::NoValues => {}
        }
        self.inner.visit_borrowed_str(text)
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.record.copy(|| Value::Null);
        self.inner.visit_unit()
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.record.copy(|| Value::Null);
        self.record.is_version_ahead = false;
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(Recording::new(inner, self.record))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.record.is_version_ahead = false;
        self.inner.visit_newtype_struct(Recording::new(inner, self.record))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let mut items = Items { access, record: self.record, read: 0, copies: Vec::new() };
        let list = self.inner.visit_seq(&mut items);
        items.record.copy(|| Value::Sequence(items.copies));
        list
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let Self { inner, record, fields } = self;
        let mut entries =
            Entries { access, record, fields, key: Cow::from(""), copies: Vec::new() };
        let map = inner.visit_map(&mut entries);
        let copy = || json_number::or_map::<A::Error>(entries.copies.into_iter().collect());
        entries.record.copy(|| copy().unwrap_or(UNREAD));
        map
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let mut name = Record::new(self.record.copies);
        let variant = self.inner.visit_enum(Enum { access, name: &mut name, payload: self.record });
        if self.record.copies == Copies::All {
            self.record.value = self.record.take_value().with_tag(name.value.to_string());
        }
        // A key may be the name of a variant.
        self.record.borrowed_key = name.borrowed_key;
        variant
    }
}

struct Items<'r, 'de, A> {
    access: A,
    record: &'r mut Record<'de>,
    read: usize,
    copies: Vec<Value>,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for &mut Items<'_, 'de, A> {
    type Error = A::Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let dropped_before = self.record.dropped.len();
        let item = self.access.next_element_seed(Recording::new(seed, self.record));
        self.record.ignored = false;
        if self.record.dropped.len() > dropped_before {
            self.record.pass_up(dropped_before, self.read.into());
        }
        self.read += 1;
        if self.record.copies == Copies::All && !matches!(item, Ok(None)) {
            self.copies.push(self.record.take_value());
        }
        item
    }

    fn size_hint(&self) -> Option<usize> {
        self.access.size_hint()
    }
}

struct Entries<'r, 'de, A> {
    access: A,
    record: &'r mut Record<'de>,
    fields: Names,
    /// The text of the last key.
    key: Cow<'de, str>,
    copies: Vec<(Value, Value)>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for &mut Entries<'_, 'de, A> {
    type Error = A::Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let copies = self.record.copies;
        if copies == Copies::NoValues {
            self.record.copies = Copies::Key;
        }
        let key = self.access.next_key_seed(Recording::new(seed, self.record));
        self.record.copies = copies;
        self.record.ignored = false;
        match self.record.borrowed_key.take() {
            Some(text) => self.key = text.into(),
            None if matches!(key, Ok(Some(_))) => self.take_key(),
            None => {}
        }
        key
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let dropped_before = self.record.dropped.len();
        let value = self.access.next_value_seed(Recording::new(seed, self.record));
        if std::mem::take(&mut self.record.ignored) {
            self.note_ignored();
        }
        if self.record.dropped.len() > dropped_before {
            self.record.pass_up(dropped_before, Segment::from(&*self.key));
        }
        if self.record.copies == Copies::All {
            self.take_value();
        }
        value
    }
}

impl<A> Entries<'_, '_, A> {
    #[inline(never)]
    fn take_key(&mut self) {
        let key = self.record.take_value();
        self.key = key.key_text().into_owned().into();
        if self.record.copies == Copies::All {
            self.copies.push((key, UNREAD));
        }
    }

    #[inline(never)]
    fn take_value(&mut self) {
        let value = self.record.take_value();
        if std::mem::take(&mut self.record.is_version_ahead) {
            // Reading may fail before it comes to that key, without which the copy is of version 1.
            self.copies.insert(0, (VERSION_KEY.into(), value));
        } else if let Some((_, copy)) = self.copies.last_mut() {
            // This replaces the answer to a look ahead, which is asked for as a value too.
            *copy = value;
        }
    }

    #[inline(never)]
    fn note_ignored(&mut self) {
        if !self.fields.is_empty() && !self.fields.contains(&&*self.key) {
            let message = unknown_name("key", &self.key, self.fields);
            self.record.dropped.push(UNKNOWN_KEY.at(Path::default(), message));
        }
    }
}

struct Enum<'r, 'de, A> {
    access: A,
    name: &'r mut Record<'de>,
    payload: &'r mut Record<'de>,
}

impl<'r, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Enum<'r, 'de, A> {
    type Error = A::Error;
    type Variant = Recording<'r, 'de, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, payload) = self.access.variant_seed(Recording::new(seed, self.name))?;
        Ok((name, Recording::new(payload, self.payload)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Recording<'_, 'de, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(Recording::new(seed, self.record))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(len, Recording::new(visitor, self.record))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(fields, Recording { inner: visitor, record: self.record, fields })
    }
}
