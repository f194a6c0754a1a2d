//! `range` and `length` on a field.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::num::{NonZero, Saturating, Wrapping};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde::de::{DeserializeSeed, Deserializer, Error, Unexpected};

use crate::description::{Length, Range};
use crate::{Number, ShortArray, Spanned, ValueExt, to_value};

/// A type that is written as a number of type `N`, or as null.
#[diagnostic::on_unimplemented(
    message = "`range` needs a number, and `{Self}` is none",
    label = "this is not a number",
    note = "limit a string, a list or a map with `length`, and check anything else with `validate`"
)]
pub trait HasNumber<N> {
    fn number(&self) -> Option<N>;
}

/// A type that is written as a string, a list or a map, or as null.
#[diagnostic::on_unimplemented(
    message = "`length` needs a string, a list or a map whose length can vary, and `{Self}` is none",
    label = "this has no length to limit",
    note = "limit a number with `range`, and check anything else with `validate`"
)]
pub trait HasLength {
    fn length(&self) -> Option<usize>;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl HasNumber<$type> for $type {
            fn number(&self) -> Option<$type> {
                Some(*self)
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        numbers!($type);

        impl HasNumber<$type> for NonZero<$type> {
            fn number(&self) -> Option<$type> {
                Some(self.get())
            }
        }
    )*};
}

numbers!(f32 f64);
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<T: HasNumber<N>, N> HasNumber<N> for Option<T> {
    fn number(&self) -> Option<N> {
        self.as_ref()?.number()
    }
}

impl<T: HasNumber<N>, N> HasNumber<N> for Wrapping<T> {
    fn number(&self) -> Option<N> {
        self.0.number()
    }
}

impl<T: HasNumber<N>, N> HasNumber<N> for Saturating<T> {
    fn number(&self) -> Option<N> {
        self.0.number()
    }
}

impl<T: HasNumber<N>, N> HasNumber<N> for Spanned<T> {
    fn number(&self) -> Option<N> {
        T::number(self)
    }
}

macro_rules! collections {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> HasLength for $type {
            fn length(&self) -> Option<usize> {
                Some(self.len())
            }
        }
    )*};
}

collections! {
    [T] [T];
    [T] Vec<T>;
    [T] VecDeque<T>;
    [T] LinkedList<T>;
    [T] BTreeSet<T>;
    [T, H] HashSet<T, H>;
    [T, H] IndexSet<T, H>;
    [K, V] BTreeMap<K, V>;
    [K, V, H] HashMap<K, V, H>;
    [K, V, H] IndexMap<K, V, H>;
    [T, const N: usize] ShortArray<T, N>;
}

/// Characters are counted and not bytes, as in JSON Schema.
impl HasLength for str {
    fn length(&self) -> Option<usize> {
        Some(self.chars().count())
    }
}

impl HasLength for Path {
    fn length(&self) -> Option<usize> {
        self.to_string_lossy().length()
    }
}

impl<T: HasLength> HasLength for Option<T> {
    fn length(&self) -> Option<usize> {
        self.as_ref()?.length()
    }
}

macro_rules! pointers {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> HasLength for $type {
            fn length(&self) -> Option<usize> {
                (**self).length()
            }
        }
    )*};
}

pointers! {
    [] String;
    [] PathBuf;
    [T: HasLength] Spanned<T>;
    [T: HasLength + ?Sized] &T;
    [T: HasLength + ?Sized] Box<T>;
    [T: HasLength + ?Sized] Rc<T>;
    [T: HasLength + ?Sized] Arc<T>;
    [T: HasLength + ToOwned + ?Sized] Cow<'_, T>;
}

/// What a field's value must keep to.
pub trait Limit<T> {
    fn check<E: Error>(&self, value: &T) -> Result<(), E>;
}

/// The `range` of a field of type `T`, whose limits are of type `N`.
///
/// Only [`range`] has a bound on `T`, so that a field that is no number causes one error.
pub struct RangeOf<T, N> {
    pub min: Option<N>,
    pub max: Option<N>,
    number: fn(&T) -> Option<N>,
}

pub const fn range<T: HasNumber<N>, N>(min: Option<N>, max: Option<N>) -> RangeOf<T, N> {
    RangeOf { min, max, number: T::number }
}

impl<T, N: Copy + Serialize> RangeOf<T, N> {
    pub fn describe(&self) -> Range {
        Range { min: self.min.and_then(exact), max: self.max.and_then(exact) }
    }
}

impl<T, N: Copy + Serialize + PartialOrd> Limit<T> for RangeOf<T, N> {
    #[inline]
    fn check<E: Error>(&self, value: &T) -> Result<(), E> {
        let Some(number) = (self.number)(value) else { return Ok(()) };
        // NaN passes neither test.
        if self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max) {
            return Ok(());
        }
        Err(out_of_range(exact(number).unwrap_or_default(), self.describe()))
    }
}

/// `into` would give an `f32` the many digits of an `f64`.
fn exact(number: impl Serialize) -> Option<Number> {
    to_value(number).ok()?.as_number()
}

#[cold]
fn out_of_range<E: Error>(number: Number, range: Range) -> E {
    E::invalid_value(Unexpected::Other(&number.to_string()), &range.to_string().as_str())
}

/// The `length` of a field of type `T`.
pub struct LengthOf<T> {
    pub limits: Length,
    length: fn(&T) -> Option<usize>,
}

pub const fn length<T: HasLength>(limits: Length) -> LengthOf<T> {
    LengthOf { limits, length: T::length }
}

impl<T> Limit<T> for LengthOf<T> {
    #[inline]
    fn check<E: Error>(&self, value: &T) -> Result<(), E> {
        match (self.length)(value) {
            Some(length) if !self.limits.contains(length) => {
                Err(E::invalid_length(length, &self.limits.to_string().as_str()))
            }
            _ => Ok(()),
        }
    }
}

/// Checks a value while the format is still at it, so that an error gets its position.
pub(super) struct Limited<S, L> {
    pub(super) seed: S,
    pub(super) limit: L,
}

impl<'de, S: DeserializeSeed<'de>, L: Limit<S::Value>> DeserializeSeed<'de> for Limited<S, L> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        let value = self.seed.deserialize(deserializer)?;
        self.limit.check(&value)?;
        Ok(value)
    }
}
