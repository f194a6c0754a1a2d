//! An `Option` as a flattened field.

use serde::de::{Error, MapAccess};
use serde::ser::SerializeMap;

use crate::__private::{KeyAction, Outline, Part, Tag, guards};
use crate::{Mapping, ReadMapping, WriteMapping};

/// A flattened `Option`, as far as it has been read. It is `None` if none of its keys comes.
#[allow(missing_debug_implementations, reason = "only generated code meets this type")]
pub struct PartialOption<P> {
    inner: P,
    has_a_key: bool,
    /// Whether looking ahead has shown that the mapping lacks the inner enum's tag.
    lacks_tag: bool,
}

impl<T: Mapping> Mapping for Option<T> {
    const NAME: &'static str = T::NAME;
    const KEYS: &'static [&'static str] = T::KEYS;
    const OUTLINE: &'static Outline =
        &Outline::new(&[], &[Part::flattened(guards::without_tail(T::OUTLINE))]);
    const WITHOUT_ID: () = T::WITHOUT_ID;
    type Partial = PartialOption<T::Partial>;

    fn start() -> Self::Partial {
        PartialOption { inner: T::start(), has_a_key: false, lacks_tag: false }
    }

    fn key_action(partial: &mut Self::Partial) -> KeyAction<'_> {
        match T::key_action(&mut partial.inner) {
            action if partial.has_a_key => action,
            KeyAction::FindTag(_) if partial.lacks_tag => KeyAction::refuse(T::KEYS),
            KeyAction::FindTag(pending) => {
                KeyAction::FindOptionalTag(pending, &mut partial.lacks_tag)
            }
            action => action,
        }
    }
}

impl<'de, C, T: ReadMapping<'de, C>> ReadMapping<'de, C> for Option<T> {
    fn read_entry<A: MapAccess<'de>>(
        partial: &mut Self::Partial,
        key: &str,
        map: &mut A,
        context: &C,
    ) -> Result<bool, A::Error> {
        let is_taken = T::read_entry(&mut partial.inner, key, map, context)?;
        partial.has_a_key |= is_taken;
        Ok(is_taken)
    }

    fn finish<E: Error>(mut partial: Self::Partial, context: &C) -> Result<Self, E> {
        if !partial.has_a_key && !T::key_action(&mut partial.inner).has_kept_a_key() {
            return Ok(None);
        }
        T::finish(partial.inner, context).map(Some)
    }
}

impl<C, T: WriteMapping<C>> WriteMapping<C> for Option<T> {
    fn entries<M: SerializeMap>(
        &self,
        _: Option<&Tag<'_>>,
        map: &mut M,
        context: &C,
    ) -> Result<(), M::Error> {
        match self {
            Some(inner) => inner.entries(None, map, context),
            None => Ok(()),
        }
    }
}
