//! A value that a file may leave out or give as null, and gets back the same way.

use std::marker::PhantomData;

use kgraph_core::adapters::Adapter;
use kgraph_core::description::Description;
use kgraph_core::search::{Search, SearchMut};
use kgraph_core::{Describe, Read, Write};
use serde::{Deserializer, Serializer};

/// Like `Option`, but it keeps an absent key apart from a null one, so that both are written back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Optional<T> {
    /// The key or item is not there.
    #[default]
    Absent,
    /// It is null.
    Null,
    /// It has a value.
    Given(T),
}

impl<T> Optional<T> {
    /// The value, if one is given.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Given(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Optional<U> {
        match self {
            Self::Absent => Optional::Absent,
            Self::Null => Optional::Null,
            Self::Given(value) => Optional::Given(convert(value)),
        }
    }

    /// The value, to change. If none is given, it becomes the default.
    pub(crate) fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        match self {
            Self::Given(value) => value,
            Self::Absent | Self::Null => {
                *self = Self::Given(T::default());
                self.get_or_insert_default()
            }
        }
    }
}

/// `None` becomes null.
impl<T> From<Option<T>> for Optional<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Given)
    }
}

impl<T: Describe> Describe for Optional<T> {
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        Option::<T>::describe()
    }

    fn if_absent() -> Option<Self> {
        Some(Self::Absent)
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    fn search<'a>(&'a self, search: &mut Search<'_, 'a>)
    where
        Self: 'static,
    {
        if let Self::Given(value) = self {
            value.search(search);
        }
    }

    fn search_mut(&mut self, search: &mut SearchMut<'_>)
    where
        Self: 'static,
    {
        if let Self::Given(value) = self {
            value.search_mut(search);
        }
    }
}

impl<'de, C, T: Read<'de, C>> Read<'de, C> for Optional<T> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        <Option<T> as Read<'de, C>>::read(deserializer, context).map(Self::from)
    }
}

impl<C, T: Write<C>> Write<C> for Optional<T> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        self.get().write(serializer, context)
    }
}

/// Reads a given value with the adapter `A`, and writes it as it is.
pub(super) struct ReadWith<A>(PhantomData<A>);

impl<T: Describe + Write, A: Adapter<T>> Adapter<Optional<T>> for ReadWith<A> {
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        Optional::<T>::describe()
    }

    fn if_absent() -> Option<Optional<T>> {
        Some(Optional::Absent)
    }

    fn is_absent(value: &Optional<T>) -> bool {
        value.is_absent()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, _: &()) -> Result<Optional<T>, D::Error> {
        <Option<A> as Adapter<Option<T>>>::read(deserializer, &()).map(Optional::from)
    }

    fn write<S: Serializer>(value: &Optional<T>, serializer: S, _: &()) -> Result<S::Ok, S::Error> {
        value.write(serializer, &())
    }
}
