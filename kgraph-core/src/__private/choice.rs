//! A tagged enum, as far as it has been read.

use serde::de::{Error, IgnoredAny, MapAccess};

use super::key_action::KeyAction;
use super::outline::Outline;
use super::tag::{Choose, PendingTag};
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
    pub fn key_action<'a>(
        &'a mut self,
        of_variant: impl FnOnce(&'a mut V) -> KeyAction<'a>,
    ) -> KeyAction<'a> {
        match self {
            Self { variant: Some(variant), .. } => of_variant(variant),
            pending => KeyAction::FindTag(pending),
        }
    }

    #[inline]
    pub fn finish<E: Error>(self, key: &'static str) -> Result<V, E> {
        self.variant.ok_or_else(|| E::missing_field(key))
    }
}

impl<V: Variants> PendingTag for Choice<V> {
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

pub fn unknown_variant(tag: &str, fallback: bool) -> Option<UnknownVariant> {
    (fallback && !tag.is_empty())
        .then(|| UnknownVariant { name: tag.into(), keys: UnknownKeys::default() })
}

pub fn unknown_key_action(variant: &mut UnknownVariant) -> KeyAction<'_> {
    KeyAction::Keep(&mut variant.keys)
}
