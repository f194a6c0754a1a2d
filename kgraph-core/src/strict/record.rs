//! A deserializer that passes everything on to another, and keeps a copy of what was read.
//!
//! Reading a `Value` first and the type out of that would be shorter, but would lose YAML's
//! spelling of scalars, borrowed strings and the positions of errors.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use crate::description::VERSION_KEY;
use crate::rules::UNKNOWN_KEY;
use crate::text::unknown_name;
use crate::value::json_number;
use crate::{Finding, Path, Segment, Value, signal};

type Names = &'static [&'static str];

/// What is known of one value after it has been read, or as far as it was.
pub(super) struct Record {
    /// The copy.
    pub(super) value: Value,
    /// The keys that structs of serde's skipped, which no description could show.
    pub(super) dropped: Vec<Finding>,
    /// Whether the type skipped this value.
    ignored: bool,
    /// Whether this is not an entry's value, but a `version` that was found by looking ahead.
    is_version_ahead: bool,
    copies: Copies,
}

/// How much of what is read is copied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copies {
    All,
    /// Only each key until the next, to name one that is dropped.
    Keys,
}

/// The copy of a value that is never read. An empty list cannot pass for an unknown name.
const UNREAD: Value = Value::Sequence(Vec::new());

impl Record {
    pub(super) fn new(copies: Copies) -> Self {
        Self { value: UNREAD, dropped: Vec::new(), ignored: false, is_version_ahead: false, copies }
    }
}

/// A deserializer, a seed, a visitor or the access to a variant, which fills in a record.
pub(super) struct Recording<'r, T> {
    inner: T,
    record: &'r mut Record,
    /// The keys of the struct that is being read, if it has listed them.
    fields: Names,
}

impl<'r, T> Recording<'r, T> {
    pub(super) fn new(inner: T, record: &'r mut Record) -> Self {
        Self { inner, record, fields: &[] }
    }
}

macro_rules! pass_on_requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* Recording::new(visitor, self.record))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Recording<'_, D> {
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
        if self.record.copies == Copies::Keys {
            return self.inner.deserialize_ignored_any(visitor);
        }
        self.record.value = Value::deserialize(self.inner)?;
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Recording<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Recording::new(deserializer, self.record))
    }
}

macro_rules! copy_scalars {
    ($($($method:ident($type:ty))+ => |$scalar:ident| $copy:expr;)*) => {$($(
        fn $method<E: Error>(self, $scalar: $type) -> Result<V::Value, E> {
            if self.record.copies == Copies::All {
                self.record.value = $copy;
            }
            self.inner.$method($scalar)
        }
    )+)*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Recording<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        signal::expecting_like(f, &self.inner)
    }

    copy_scalars! {
        visit_bool(bool) visit_f32(f32) visit_f64(f64)
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128)
            => |scalar| scalar.into();
        visit_char(char) visit_str(&str) visit_borrowed_str(&'de str) visit_string(String)
            => |text| text.to_string().into();
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8]) => |bytes| Value::from_bytes(bytes);
        visit_byte_buf(Vec<u8>) => |bytes| Value::from_bytes(&bytes);
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.record.value = Value::Null;
        self.inner.visit_unit()
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.record.value = Value::Null;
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
        let mut items = Items { access, list: self.record, read: 0, copies: Vec::new() };
        let list = self.inner.visit_seq(&mut items);
        self.record.value = Value::Sequence(items.copies);
        list
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let mut entries =
            Entries { access, map: self.record, fields: self.fields, copies: Vec::new() };
        let map = self.inner.visit_map(&mut entries);
        let copy = json_number::or_map::<A::Error>(entries.copies.into_iter().collect());
        self.record.value = copy.unwrap_or(UNREAD);
        map
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let mut name = Record::new(Copies::All);
        let variant = self.inner.visit_enum(Enum { access, name: &mut name, payload: self.record });
        let payload = std::mem::take(&mut self.record.value);
        self.record.value = payload.with_tag(name.value.to_string());
        variant
    }
}

/// Adds the dropped keys of the member at `step` to those of its collection.
fn pass_up(collection: &mut Record, dropped: Vec<Finding>, step: impl Into<Segment>) {
    if !dropped.is_empty() {
        let path = Path::new(step);
        collection.dropped.extend(dropped.into_iter().map(|finding| finding.under(&path)));
    }
}

struct Items<'r, A> {
    access: A,
    list: &'r mut Record,
    read: usize,
    copies: Vec<Value>,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let mut record = Record::new(self.list.copies);
        let item = self.access.next_element_seed(Recording::new(seed, &mut record));
        if !matches!(item, Ok(None)) {
            pass_up(self.list, record.dropped, self.read);
            self.read += 1;
            if self.list.copies == Copies::All {
                self.copies.push(record.value);
            }
        }
        item
    }

    fn size_hint(&self) -> Option<usize> {
        self.access.size_hint()
    }
}

struct Entries<'r, A> {
    access: A,
    fields: Names,
    map: &'r mut Record,
    copies: Vec<(Value, Value)>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if self.map.copies == Copies::Keys {
            self.copies.clear();
        }
        let mut record = Record::new(Copies::All);
        let key = self.access.next_key_seed(Recording::new(seed, &mut record))?;
        if key.is_some() {
            self.copies.push((record.value, UNREAD));
        }
        Ok(key)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let mut record = Record::new(self.map.copies);
        let value = self.access.next_value_seed(Recording::new(seed, &mut record));
        if record.is_version_ahead {
            // Reading may fail before it comes to that key, without which the copy is of version 1.
            self.copies.insert(0, (VERSION_KEY.into(), record.value));
        } else if let Some((key, copy)) = self.copies.last_mut() {
            let key = key.key_text();
            if record.ignored && !self.fields.is_empty() && !self.fields.contains(&&*key) {
                let message = unknown_name("key", &key, self.fields);
                record.dropped.push(UNKNOWN_KEY.at(Path::default(), message));
            }
            pass_up(self.map, record.dropped, &*key);
            // This replaces the answer to a look ahead, which is asked for as a value too.
            *copy = record.value;
        }
        value
    }
}

struct Enum<'r, A> {
    access: A,
    name: &'r mut Record,
    payload: &'r mut Record,
}

impl<'r, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Enum<'r, A> {
    type Error = A::Error;
    type Variant = Recording<'r, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, payload) = self.access.variant_seed(Recording::new(seed, self.name))?;
        Ok((name, Recording::new(payload, self.payload)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Recording<'_, A> {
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
