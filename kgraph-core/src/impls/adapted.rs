//! An adapter within an `Option` or a `Vec`: `with = Option<Text>`.

use std::marker::PhantomData;

use serde::{Deserializer, Serializer};

use super::write_list;
use crate::adapters::Adapter;
use crate::description::{Description, Shape};
use crate::{Describe, Read, Write};

/// A `T`, or for writing a reference `H` to one, whose mapping is that of the adapter `A`. With it
/// the containers' own impls do the work.
pub(crate) struct Adapted<H, A, T, C> {
    pub(crate) held: H,
    adapter: PhantomData<fn(A, T, C)>,
}

type Owned<A, T, C> = Adapted<T, A, T, C>;

impl<H, A, T, C> Adapted<H, A, T, C> {
    pub(crate) fn new(held: H) -> Self {
        Self { held, adapter: PhantomData }
    }
}

impl<H, A: Adapter<T, C>, T, C> Describe for Adapted<H, A, T, C> {
    fn describe() -> Description {
        A::describe()
    }
}

impl<'de, A: Adapter<T, C>, T, C> Read<'de, C> for Owned<A, T, C> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        A::read(deserializer, context).map(Self::new)
    }
}

impl<A: Adapter<T, C>, T, C> Write<C> for Adapted<&T, A, T, C> {
    #[inline]
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        A::write(self.held, serializer, context)
    }
}

impl<A: Adapter<T, C>, T, C> Adapter<Option<T>, C> for Option<A> {
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        <Option<Owned<A, T, C>> as Describe>::describe()
    }

    fn if_absent() -> Option<Option<T>> {
        Some(None)
    }

    fn is_absent(value: &Option<T>) -> bool {
        value.is_none()
    }

    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        context: &C,
    ) -> Result<Option<T>, D::Error> {
        let read: Option<Owned<A, T, C>> = Read::read(deserializer, context)?;
        Ok(read.map(|adapted| adapted.held))
    }

    fn write<S: Serializer>(
        value: &Option<T>,
        serializer: S,
        context: &C,
    ) -> Result<S::Ok, S::Error> {
        Write::write(&value.as_ref().map(Adapted::<&T, A, T, C>::new), serializer, context)
    }
}

impl<A: Adapter<T, C>, T, C> Adapter<Vec<T>, C> for Vec<A> {
    fn describe() -> Description {
        <Vec<Owned<A, T, C>> as Describe>::describe()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Vec<T>, D::Error> {
        let read: Vec<Owned<A, T, C>> = Read::read(deserializer, context)?;
        Ok(read.into_iter().map(|adapted| adapted.held).collect())
    }

    fn write<S: Serializer>(items: &Vec<T>, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        let items: Vec<Adapted<&T, A, T, C>> = items.iter().map(Adapted::new).collect();
        let of_numbers =
            matches!(A::describe().shape.general(), Shape::Integer(..) | Shape::Number);
        write_list(items.iter(), of_numbers, serializer, context)
    }
}
