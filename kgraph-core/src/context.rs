//! Carrying a caller's context through serde, which has none.

use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer};
use serde::ser::{Serialize, Serializer};

use crate::{Read, Write, signal};

/// Reads a `T` in a context: `Seed::<T, _>::new(&context).deserialize(deserializer)`.
#[derive(Debug)]
pub struct Seed<'c, T, C> {
    context: &'c C,
    output: PhantomData<fn() -> T>,
}

impl<'c, T, C> Seed<'c, T, C> {
    /// A seed that hands `context` to every hook within a `T`.
    pub fn new(context: &'c C) -> Self {
        Self { context, output: PhantomData }
    }
}

impl<'de, T: Read<'de, C>, C> DeserializeSeed<'de> for Seed<'_, T, C> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::read(deserializer, self.context)
    }
}

/// A visitor that reads a `T` in a context. Each container implements `Visitor` for its own `T`.
pub(crate) struct Visit<'c, T, C> {
    pub(crate) context: &'c C,
    output: PhantomData<T>,
}

impl<'c, T, C> Visit<'c, T, C> {
    pub(crate) fn new(context: &'c C) -> Self {
        Self { context, output: PhantomData }
    }
}

/// A value and the context to write it in, for any serde serializer.
#[derive(Debug)]
pub struct WithContext<'a, T: ?Sized, C>(pub &'a T, pub &'a C);

impl<T: Write<C> + ?Sized, C> Serialize for WithContext<'_, T, C> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(value, context) = *self;
        signal::write(signal::OWN_STYLE, &Member(value, context), serializer)
    }
}

/// Like [`WithContext`], for a part of a value that has sent the signal already.
pub(crate) struct Member<'a, T: ?Sized, C>(pub(crate) &'a T, pub(crate) &'a C);

impl<T: Write<C> + ?Sized, C> Serialize for Member<'_, T, C> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(value, context) = *self;
        value.write(serializer, context)
    }
}
