//! Reading a tag, and choosing the variant that it names.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::outline::{Names, Outline};
use super::read::{Vacancy, expected};
use crate::{UnknownKeys, UnknownVariant};

/// The generated enum of a tagged enum's partly read variants.
pub trait Variants: Sized {
    /// The look-ahead signal, followed by the tag's key.
    const REQUEST: &'static str;

    fn outline() -> &'static Outline;

    fn select(tag: &str, fallback: bool) -> Option<Self>;
}

/// A partly read tagged enum.
pub struct Choice<V> {
    /// Whether the tag's own entry has gone by. Looking ahead chooses the variant before that.
    passed: bool,
    pub variant: Option<V>,
}

impl<V: Variants> Choice<V> {
    #[inline]
    pub fn new(variant: Option<V>) -> Self {
        Self { passed: false, variant }
    }

    #[inline]
    pub fn selected(tag: &str, fallback: bool) -> Option<Self> {
        V::select(tag, fallback).map(|variant| Self::new(Some(variant)))
    }

    #[inline]
    pub fn read_tag<'de, A: MapAccess<'de>>(
        &mut self,
        key: &'static str,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        if std::mem::replace(&mut self.passed, true) {
            return Err(Error::duplicate_field(key));
        }
        match self.variant {
            None => map.next_value_seed(Choose(self))?,
            Some(_) => drop(map.next_value::<IgnoredAny>()?),
        }
        Ok(true)
    }

    #[inline]
    pub fn vacancy<'a>(&'a mut self, of: impl FnOnce(&'a mut V) -> Vacancy<'a>) -> Vacancy<'a> {
        match self {
            Self { variant: Some(variant), .. } => of(variant),
            awaiting => Vacancy::Tag(awaiting),
        }
    }

    #[inline]
    pub fn finish<E: Error>(self, key: &'static str) -> Result<V, E> {
        self.variant.ok_or_else(|| E::missing_field(key))
    }
}

/// An enum that waits for its tag.
pub trait Awaiting {
    fn request(&self) -> &'static str;

    fn outline(&self) -> &'static Outline;

    fn choose(&mut self, tag: &str) -> bool;
}

impl<V: Variants> Awaiting for Choice<V> {
    fn request(&self) -> &'static str {
        V::REQUEST
    }

    fn outline(&self) -> &'static Outline {
        V::outline()
    }

    fn choose(&mut self, tag: &str) -> bool {
        self.variant = V::select(tag, false);
        if self.variant.is_none() {
            self.variant = V::select(tag, true);
        }
        self.variant.is_some()
    }
}

pub(super) struct Choose<'a>(pub(super) &'a mut dyn Awaiting);

impl<'de> DeserializeSeed<'de> for Choose<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Choose<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name")
    }

    #[inline]
    fn visit_str<E: Error>(self, tag: &str) -> Result<(), E> {
        if self.0.choose(tag) {
            return Ok(());
        }
        let (name, names) = unknown_part(self.0.outline().flattened(), tag);
        Err(E::unknown_variant(name, names))
    }
}

/// The part of a dotted tag that none of these enums knows, and what could stand there.
#[cold]
fn unknown_part<'a>(enums: Vec<&'static Outline>, tag: &'a str) -> (&'a str, Names) {
    let (name, tail) = cut(tag);
    // Several enums may have variants under one prefix.
    let nested = enums.iter().filter_map(|outline| outline.nested(name));
    let nested: Vec<_> = nested.flat_map(Outline::flattened).collect();
    if !name.is_empty() && !nested.is_empty() {
        return unknown_part(nested, tail.unwrap_or_default());
    }
    let names: Vec<_> = enums.iter().map(|outline| outline.names).collect();
    (tag, expected(tag, &names))
}

/// Cuts a tag at its first dot.
#[inline]
pub fn cut(tag: &str) -> (&str, Option<&str>) {
    let has_dot = |word: &[u8; 8]| {
        let zeroed = u64::from_ne_bytes(*word) ^ u64::from_ne_bytes([b'.'; 8]);
        zeroed.wrapping_sub(u64::from_ne_bytes([1; 8])) & !zeroed & u64::from_ne_bytes([0x80; 8])
            != 0
    };
    // Most tags have no dot, which shows eight bytes at a time.
    let bytes = tag.as_bytes();
    if bytes.last_chunk().is_some_and(|last| !has_dot(last))
        && !bytes.as_chunks().0.iter().any(has_dot)
    {
        return (tag, None);
    }
    match bytes.iter().position(|&byte| byte == b'.') {
        Some(dot) => (&tag[..dot], Some(&tag[dot + 1..])),
        None => (tag, None),
    }
}

pub fn unknown_variant(tag: &str, fallback: bool) -> Option<UnknownVariant> {
    (fallback && !tag.is_empty())
        .then(|| UnknownVariant { name: tag.into(), keys: UnknownKeys::default() })
}

pub fn unknown_vacancy(variant: &mut UnknownVariant) -> Vacancy<'_> {
    Vacancy::Keys(&mut variant.keys)
}
