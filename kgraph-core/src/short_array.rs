//! An array that remembers how many members it was given.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::ser::Serializer;

use crate::context::Visit;
use crate::description::{Description, Shape};
use crate::impls::{refuse_surplus, write_list};
use crate::search::searches;
use crate::{Describe, Read, Seed, Sequence, Write};

/// Up to `N` members, held inline and written back at the length that was read.
///
/// It is in flow style when `N` is below 10, and dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortArray<T, const N: usize> {
    /// Those from `len` on are defaults, so the derived traits may look at them.
    members: [T; N],
    len: usize,
}

impl<T: Default, const N: usize> ShortArray<T, N> {
    /// Holds these members, unless there are more than `N`.
    pub fn new(members: impl IntoIterator<Item = T>) -> Option<Self> {
        let mut array = Self::default();
        for member in members {
            *array.members.get_mut(array.len)? = member;
            array.len += 1;
        }
        Some(array)
    }

    /// The members, followed by defaults.
    pub fn into_padded(self) -> [T; N] {
        self.members
    }
}

impl<T: Default, const N: usize> Default for ShortArray<T, N> {
    fn default() -> Self {
        Self { members: std::array::from_fn(|_| T::default()), len: 0 }
    }
}

impl<T, const N: usize> From<[T; N]> for ShortArray<T, N> {
    fn from(members: [T; N]) -> Self {
        Self { members, len: N }
    }
}

impl<T, const N: usize> Deref for ShortArray<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.members[..self.len]
    }
}

impl<T, const N: usize> DerefMut for ShortArray<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.members[..self.len]
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for ShortArray<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Describe, const N: usize> Describe for ShortArray<T, N> {
    fn describe() -> Description {
        Description::new(Shape::List { item: T::describe, min: 0, max: Some(N) })
    }

    searches!(|array, search| search.items(array.iter()), search.items(array.iter_mut()));
}

impl<T: Describe, const N: usize> Sequence for ShortArray<T, N> {}

impl<'de, C, T: Read<'de, C> + Default, const N: usize> Read<'de, C> for ShortArray<T, N> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Visit::<Self, C>::new(context))
    }
}

impl<'de, C, T: Read<'de, C> + Default, const N: usize> Visitor<'de>
    for Visit<'_, ShortArray<T, N>, C>
{
    type Value = ShortArray<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {N} members")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut array = ShortArray::default();
        for slot in &mut array.members {
            let Some(member) = seq.next_element_seed(Seed::new(self.context))? else {
                return Ok(array);
            };
            *slot = member;
            array.len += 1;
        }
        refuse_surplus(&mut seq, N)?;
        Ok(array)
    }
}

impl<C, T: Write<C>, const N: usize> Write<C> for ShortArray<T, N> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        write_list(self.iter(), N < 10, serializer, context)
    }
}

crate::impls::serde_through_kgraph!([T, const N: usize] ShortArray<T, N>);
