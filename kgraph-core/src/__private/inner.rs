//! A mapping within another: a flattened field, or a variant's payload.

use std::any::Any;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess};
use serde::ser::SerializeMap;

use super::key_action::KeyAction;
use super::outline::{Feature, Names, Outline};
use super::tag::{Leaf, Tag};
use super::write::{write_beside, write_tag};
use crate::description::Description;
use crate::{Mapping, ReadMapping, WriteMapping};

/// The functions for an inner mapping of type `T`.
///
/// If `T` is no mapping, calls resolve to [`NoMapping`] instead. The build then fails at
/// [`require_mapping`] alone, with one error rather than one for each use.
pub struct Inner<T>(PhantomData<T>);

pub const fn require_mapping<T: Mapping>() {}

/// `T`'s partial value, given whether it is a mapping.
pub type PartialOf<T, const MAPPING: bool> = <Inner<T> as HasPartial<MAPPING>>::Partial;

pub trait HasPartial<const MAPPING: bool> {
    type Partial;
}

impl<T: Mapping> HasPartial<true> for Inner<T> {
    type Partial = T::Partial;
}

impl<T> HasPartial<false> for Inner<T> {
    type Partial = ();
}

impl<T: Mapping> Inner<T> {
    pub const MAPPING: bool = true;
    pub const KEYS: Names = T::KEYS;
    pub const WITHOUT_ID: () = T::WITHOUT_ID;
    pub const OUTLINE: &'static Outline = T::OUTLINE;

    pub fn describe() -> Description {
        T::describe()
    }

    #[inline]
    pub fn start() -> T::Partial {
        T::start()
    }

    /// Starts on a variant's payload, given what is left of the tag under `key`.
    #[inline]
    pub fn select(key: &str, tail: Option<&str>, fallback: bool) -> Option<T::Partial> {
        let untagged = T::OUTLINE.tag.is_none();
        let nests = T::OUTLINE.tag == Some(key);
        match tail {
            Some(tail) if nests || untagged => T::select(tail, fallback),
            None if !nests => Some(T::start()),
            _ => None,
        }
    }

    pub fn key_action(partial: &mut T::Partial) -> KeyAction<'_> {
        T::key_action(partial)
    }

    /// The key action of a payload in an enum with `keep_unknown_keys`, whose tag is under `key`. An
    /// enum that shares the tag decides for its own variants.
    pub fn key_action_asking_to_keep<'a>(partial: &'a mut T::Partial, key: &str) -> KeyAction<'a> {
        let action = T::key_action(partial);
        if T::OUTLINE.nests(key) { action } else { action.asking_to_keep() }
    }

    /// Whether `T` has to leave a name to another type, since at most a former name of `T` equals it.
    #[inline]
    pub fn leaves_name(other_has_it: impl FnOnce() -> bool) -> bool {
        let has_former_names = const { T::OUTLINE.has(Feature::FormerNames) };
        has_former_names && other_has_it()
    }

    #[inline]
    pub fn read_entry<'de, C, A: MapAccess<'de>>(
        partial: &mut T::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error>
    where
        T: ReadMapping<'de, C>,
    {
        T::read_entry(partial, key, map, context)
    }

    #[inline]
    pub fn finish<'de, C, E: Error>(partial: T::Partial, context: &C) -> Result<T, E>
    where
        T: ReadMapping<'de, C>,
    {
        T::finish(partial, context)
    }

    pub fn read_version<'de, C, A: MapAccess<'de>>(
        version: u32,
        map: &mut A,
        context: &C,
    ) -> Result<T, A::Error>
    where
        T: ReadMapping<'de, C>,
    {
        T::read_version(version, map, context)
    }

    #[inline]
    pub fn entries<C, M: SerializeMap>(
        value: &T,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>
    where
        T: WriteMapping<C>,
    {
        value.entries(outer, map, context)
    }

    /// See [`write_beside`].
    #[inline]
    pub fn beside<C, M: SerializeMap>(
        value: &T,
        is_taken: impl Fn(&str) -> bool,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>
    where
        T: WriteMapping<C>,
    {
        write_beside(value, is_taken, map, context)
    }

    /// Writes the tag under `key`, and the payload beside it.
    #[inline]
    pub fn variant<C, M: SerializeMap>(
        payload: &T,
        key: &'static str,
        name: &str,
        outer: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error>
    where
        T: WriteMapping<C>,
    {
        // A payload with a tag under the same key writes the whole dotted tag.
        if T::OUTLINE.tag == Some(key) {
            return payload.entries(Some(&Tag { outer, name }), map, context);
        }
        let tail = if T::OUTLINE.tag.is_none() { payload.tail() } else { "" };
        write_tag(key, outer, name, tail, map)?;
        write_beside(payload, |other| other == key, map, context)
    }

    /// The leaf of a variant called `name`, in an enum whose tag is under `key`.
    #[inline]
    pub fn leaf<'a>(payload: &'a T, key: &str, name: &'a str) -> Leaf<'a>
    where
        T: 'static,
    {
        if T::OUTLINE.tag.is_none() {
            Leaf { name, tail: payload.tail(), ..payload.leaf() }
        } else if T::OUTLINE.tag == Some(key) {
            payload.leaf()
        } else {
            Leaf::new(name, payload)
        }
    }

    /// The payload of [`leaf`](Self::leaf), to change.
    pub fn leaf_mut<'a>(payload: &'a mut T, key: &str) -> Option<&'a mut dyn Any>
    where
        T: 'static,
    {
        match T::OUTLINE.tag {
            Some(tag) if tag != key => Some(payload),
            _ => payload.leaf_mut(),
        }
    }
}

/// Declares functions that only a build which has failed already could call.
macro_rules! never_called {
    ($(fn $name:ident[$($generics:tt)*]($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $name<$($generics)*>($(_: $argument),*) -> $output {
            unreachable!("a type without a mapping fails the build")
        }
    )*};
}

pub(super) use never_called;

pub trait NoMapping<T> {
    const MAPPING: bool = false;
    const SERIALIZE: bool = false;
    const DESERIALIZE: bool = false;
    const KEYS: Names = &[];
    const WITHOUT_ID: () = ();
    const OUTLINE: &'static Outline = &Outline::EMPTY;

    never_called! {
        fn describe[]() -> Description;
        fn start[P]() -> P;
        fn select[P](&str, Option<&str>, bool) -> Option<P>;
        fn key_action[P](&mut P) -> KeyAction<'_>;
        fn key_action_asking_to_keep['a, P](&'a mut P, &str) -> KeyAction<'a>;
        fn leaves_name[](impl FnOnce() -> bool) -> bool;
        fn beside[C, M: SerializeMap](&T, impl Fn(&str) -> bool, &mut M, &C) -> Result<(), M::Error>;
        fn read_entry['de, P, C, A: MapAccess<'de>](&mut P, &str, &mut A, &C) -> Result<bool, A::Error>;
        fn read_version['de, C, A: MapAccess<'de>](u32, &mut A, &C) -> Result<T, A::Error>;
        fn finish[C, E]((), &C) -> Result<T, E>;
        fn entries[C, M: SerializeMap](&T, Option<&Tag<'_>>, &mut M, &C) -> Result<(), M::Error>;
        fn variant[C, M: SerializeMap](&T, &str, &str, Option<&Tag<'_>>, &mut M, &C) -> Result<(), M::Error>;
        fn leaf['a](&'a T, &str, &'a str) -> Leaf<'a>;
        fn leaf_mut['a](&'a mut T, &str) -> Option<&'a mut dyn Any>;
    }
}

impl<T> NoMapping<T> for Inner<T> {}

/// Which of serde's traits a `T` has. Where it has none, the constants are those of [`NoMapping`].
pub struct Serde<T>(PhantomData<T>);

impl<T: serde::Serialize> Serde<T> {
    pub const SERIALIZE: bool = true;
}

impl<T: serde::Deserialize<'static>> Serde<T> {
    pub const DESERIALIZE: bool = true;
}

impl<T> NoMapping<T> for Serde<T> {}

/// Has `T`'s `WITHOUT_ID` if `RESERVED`, and else one that holds: naming a constant evaluates it.
pub struct IfReserved<T, const RESERVED: bool>(PhantomData<T>);

impl<T: Mapping> IfReserved<T, true> {
    pub const WITHOUT_ID: () = T::WITHOUT_ID;
}

impl<T, const RESERVED: bool> NoMapping<T> for IfReserved<T, RESERVED> {}
