//! Reading and writing one field.

use std::fmt::Display;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess};
use serde::ser::{Serialize, SerializeMap, SerializeTupleVariant, Serializer};

use super::external::{VariantName, too_few};
use super::inner::never_called;
use super::limits::{Limit, Limited};
use super::write::Style;
use crate::adapters::Adapter;
use crate::context::Member;
use crate::description::Description;
use crate::impls::Adapted;
use crate::search::{Search, SearchMut, Step};
use crate::{Describe, Read, Seed, Value, Write, to_value};

const NOT_MISSING: &str = "a missing key has been refused";

#[inline]
pub(crate) fn read_field<'de, S: DeserializeSeed<'de>, A: MapAccess<'de>>(
    slot: &mut Option<S::Value>,
    key: &'static str,
    map: &mut A,
    seed: S,
) -> Result<bool, A::Error> {
    if slot.is_some() {
        return Err(Error::duplicate_field(key));
    }
    *slot = Some(map.next_value_seed(seed)?);
    Ok(true)
}

/// The functions for a field of type `T`.
///
/// If `T` has no mapping, calls resolve to [`Unmapped`] instead. The build then fails in the
/// description alone, with one error rather than one for each use.
pub struct Own<T: ?Sized>(PhantomData<T>);

impl<T: Describe> Own<T> {
    pub const OPTIONAL: bool = T::OPTIONAL;

    pub fn is_absent(value: &T) -> bool {
        value.is_absent()
    }

    #[inline]
    pub fn read<'de, C, A: MapAccess<'de>>(
        slot: &mut Option<T>,
        key: &'static str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error>
    where
        T: Read<'de, C>,
    {
        read_field(slot, key, map, Seed::new(context))
    }

    #[inline]
    pub fn read_limited<'de, C, A: MapAccess<'de>>(
        slot: &mut Option<T>,
        key: &'static str,
        map: &mut A,
        context: &C,
        limit: impl Limit<T>,
    ) -> Result<bool, A::Error>
    where
        T: Read<'de, C>,
    {
        read_field(slot, key, map, Limited { seed: Seed::new(context), limit })
    }

    #[inline]
    pub fn is_missing(slot: &Option<T>) -> bool {
        slot.is_none() && T::if_absent().is_none()
    }

    #[inline]
    pub fn take(slot: Option<T>) -> T {
        slot.or_else(T::if_absent).expect(NOT_MISSING)
    }

    /// With `omit`, an absent value is left out.
    #[inline]
    pub fn write<C, M: SerializeMap>(
        value: &T,
        key: &'static str,
        style: impl Style,
        omit: bool,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>
    where
        T: Write<C>,
    {
        if omit && value.is_absent() {
            return Ok(());
        }
        map.serialize_entry(key, &style.apply(Member(value, context)))
    }

    #[inline]
    pub fn search<'a>(search: &mut Search<'_, 'a>, step: Step, value: &'a T)
    where
        T: 'static,
    {
        search.member(step, value);
    }

    #[inline]
    pub fn search_mut(search: &mut SearchMut<'_>, step: Step, value: &mut T)
    where
        T: 'static,
    {
        search.member(step, value);
    }
}

/// The same for a field of an externally tagged variant, which has no key.
impl<T: Describe> Own<T> {
    pub fn read_newtype_variant<'de, C, A: VariantAccess<'de>>(
        access: A,
        context: &C,
    ) -> Result<T, A::Error>
    where
        T: Read<'de, C>,
    {
        access.newtype_variant_seed(Seed::new(context))
    }

    /// Reads the field at `position` of a tuple variant that has `len`.
    pub fn read_item<'de, C, A: SeqAccess<'de>>(
        items: &mut A,
        position: usize,
        len: usize,
        context: &C,
    ) -> Result<T, A::Error>
    where
        T: Read<'de, C>,
    {
        items.next_element_seed(Seed::new(context))?.ok_or_else(|| too_few(position, len))
    }

    pub fn write_newtype_variant<C, S: Serializer>(
        value: &T,
        variant: VariantName,
        serializer: S,
        context: &C,
    ) -> Result<S::Ok, S::Error>
    where
        T: Write<C>,
    {
        let VariantName { of_enum, index, name } = variant;
        serializer.serialize_newtype_variant(of_enum, index, name, &Member(value, context))
    }

    pub fn write_item<C, S: SerializeTupleVariant>(
        value: &T,
        items: &mut S,
        context: &C,
    ) -> Result<(), S::Error>
    where
        T: Write<C>,
    {
        items.serialize_field(&Member(value, context))
    }
}

impl<T: Write> Own<T> {
    pub fn to_value(value: &T) -> Option<Value> {
        to_value(Member(value, &())).ok()
    }
}

pub trait Unmapped<T> {
    const OPTIONAL: bool = false;

    /// This also serves a type that cannot be written without a context.
    fn to_value(_: &T) -> Option<Value> {
        None
    }

    fn is_absent(_: &T) -> bool {
        false
    }

    /// A field with an adapter needs no mapping of its own, and then a search cannot enter it.
    fn search(search: &mut Search<'_, '_>, step: Step, _: &T) {
        search.within(step, Search::opaque::<T>);
    }

    fn search_mut(search: &mut SearchMut<'_>, step: Step, _: &mut T) {
        search.within(step, SearchMut::opaque::<T>);
    }

    fn is_missing(_: &Option<T>) -> bool {
        false
    }

    never_called! {
        fn read['de, C, A: MapAccess<'de>](&mut Option<T>, &str, &mut A, &C) -> Result<bool, A::Error>;
        fn read_limited['de, C, A: MapAccess<'de>](&mut Option<T>, &str, &mut A, &C, impl Limit<T>) -> Result<bool, A::Error>;
        fn read_newtype_variant['de, C, A: VariantAccess<'de>](A, &C) -> Result<T, A::Error>;
        fn read_item['de, C, A: SeqAccess<'de>](&mut A, usize, usize, &C) -> Result<T, A::Error>;
        fn take[](Option<T>) -> T;
        fn write[C, M: SerializeMap](&T, &str, impl Style, bool, &mut M, &C) -> Result<(), M::Error>;
        fn write_newtype_variant[C, S: Serializer](&T, VariantName, S, &C) -> Result<S::Ok, S::Error>;
        fn write_item[C, S: SerializeTupleVariant](&T, &mut S, &C) -> Result<(), S::Error>;
    }
}

impl<T> Unmapped<T> for Own<T> {}

/// The functions of [`Own`], for a field with the adapter `A` in the context `C`.
pub struct With<A, T, C>(PhantomData<(A, T, C)>);

impl<A: Adapter<T, C>, T, C> With<A, T, C> {
    pub const OPTIONAL: bool = A::OPTIONAL;

    pub fn describe() -> Description {
        A::describe()
    }

    pub fn to_value(value: &T, context: &C) -> Option<Value> {
        to_value(Member(&Adapted::<&T, A, T, C>::new(value), context)).ok()
    }

    pub fn is_required() -> bool {
        A::if_absent().is_none()
    }

    pub fn is_absent(value: &T) -> bool {
        A::is_absent(value)
    }

    #[inline]
    pub fn read<'de, M: MapAccess<'de>>(
        slot: &mut Option<T>,
        key: &'static str,
        map: &mut M,
        context: &C,
    ) -> Result<bool, M::Error> {
        if slot.is_some() {
            return Err(Error::duplicate_field(key));
        }
        *slot = Some(map.next_value_seed(Seed::<Adapted<T, A, T, C>, C>::new(context))?.held);
        Ok(true)
    }

    pub fn is_missing(slot: &Option<T>) -> bool {
        slot.is_none() && Self::is_required()
    }

    pub fn take(slot: Option<T>) -> T {
        slot.or_else(A::if_absent).expect(NOT_MISSING)
    }

    pub fn write<M: SerializeMap>(
        value: &T,
        key: &'static str,
        style: impl Style,
        omit: bool,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        if omit && A::is_absent(value) {
            return Ok(());
        }
        let value = Adapted::<&T, A, T, C>::new(value);
        map.serialize_entry(key, &style.apply(Member(&value, context)))
    }
}

/// Skips the value of a computed key.
pub fn skip_computed<'de, A: MapAccess<'de>>(
    slot: &mut Option<IgnoredAny>,
    key: &'static str,
    map: &mut A,
) -> Result<bool, A::Error> {
    read_field(slot, key, map, PhantomData)
}

/// Writes a computed key, whose type only the compiler knows.
pub fn write_computed<T: Write<C>, C, M: SerializeMap>(
    compute: impl Fn() -> T,
    key: &'static str,
    map: &mut M,
    context: &C,
) -> Result<(), M::Error> {
    /// Counting a mapping's entries does not compute this.
    struct Lazy<'c, F, C> {
        compute: F,
        context: &'c C,
    }

    impl<F: Fn() -> T, T: Write<C>, C> Serialize for Lazy<'_, F, C> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (self.compute)().write(serializer, self.context)
        }
    }

    if T::OPTIONAL {
        return Own::write(&compute(), key, (), true, map, context);
    }
    map.serialize_entry(key, &Lazy { compute, context })
}

/// Checks a key with a `when` condition.
pub fn check_when<E: Error>(present: bool, wanted: bool, key: &'static str) -> Result<(), E> {
    match (present, wanted) {
        (false, true) => Err(E::missing_field(key)),
        (true, false) => Err(E::custom(format!("the key `{key}` does not go with the other keys"))),
        _ => Ok(()),
    }
}

pub fn validated<E: Error>(verdict: Result<(), impl Display>) -> Result<(), E> {
    verdict.map_err(E::custom)
}

/// Represents a field whose attributes failed the build.
pub fn faulty<T>() -> T {
    unreachable!("a faulty attribute fails the build")
}
