//! An adapter that suits not its field, but what the field's `Option`s and `Vec`s hold.
//!
//! Calls on [`With`] resolve to [`Within`] only if the adapter does not suit the field itself.

use std::marker::PhantomData;

use serde::de::MapAccess;
use serde::ser::SerializeMap;

use super::field::With;
use super::write::Style;
use crate::Value;
use crate::adapters::Adapter;
use crate::description::Description;

/// An adapter that can reach into a `T`. The compiler infers the `Way`, which keeps the impls apart.
pub trait Reaches<T, C, Way> {
    type Whole: Adapter<T, C>;
}

pub struct Here;
pub struct InOption<Way>(PhantomData<Way>);
pub struct InVec<Way>(PhantomData<Way>);

impl<A: Adapter<T, C>, T, C> Reaches<T, C, Here> for A {
    type Whole = A;
}

impl<A: Reaches<T, C, Way>, T, C, Way> Reaches<Option<T>, C, InOption<Way>> for A {
    type Whole = Option<A::Whole>;
}

impl<A: Reaches<T, C, Way>, T, C, Way> Reaches<Vec<T>, C, InVec<Way>> for A {
    type Whole = Vec<A::Whole>;
}

pub trait Within<A: Reaches<T, C, Way>, T, C, Way> {
    const OPTIONAL: bool = With::<A::Whole, T, C>::OPTIONAL;

    fn describe() -> Description {
        With::<A::Whole, T, C>::describe()
    }

    fn to_value(value: &T, context: &C) -> Option<Value> {
        With::<A::Whole, T, C>::to_value(value, context)
    }

    fn is_required() -> bool {
        With::<A::Whole, T, C>::is_required()
    }

    fn is_absent(value: &T) -> bool {
        With::<A::Whole, T, C>::is_absent(value)
    }

    fn read<'de, M: MapAccess<'de>>(
        slot: &mut Option<T>,
        key: &'static str,
        map: &mut M,
        context: &C,
    ) -> Result<bool, M::Error> {
        With::<A::Whole, T, C>::read(slot, key, map, context)
    }

    fn is_missing(slot: &Option<T>) -> bool {
        With::<A::Whole, T, C>::is_missing(slot)
    }

    fn take(slot: Option<T>) -> T {
        With::<A::Whole, T, C>::take(slot)
    }

    fn write<M: SerializeMap>(
        value: &T,
        key: &'static str,
        style: impl Style,
        omit: bool,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        With::<A::Whole, T, C>::write(value, key, style, omit, map, context)
    }
}

impl<A: Reaches<T, C, Way>, T, C, Way> Within<A, T, C, Way> for With<A, T, C> {}
