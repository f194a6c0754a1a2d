//! The standard library's newtypes, which are transparent on the wire, and `PhantomData`.

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::{Saturating, Wrapping};

use serde::{Deserialize, Deserializer, Serializer};

use crate::description::{Description, Shape};
use crate::search::searches;
use crate::{Describe, Read, Write};

macro_rules! newtypes {
    ($($wrapper:ident)*) => {$(
        impl<T: Describe> Describe for $wrapper<T> {
            const NUMBER: bool = T::NUMBER;

            fn describe() -> Description {
                T::describe()
            }

            searches!(|wrapper, search| wrapper.0.search(search), wrapper.0.search_mut(search));
        }

        impl<'de, C, T: Read<'de, C>> Read<'de, C> for $wrapper<T> {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                T::read(deserializer, context).map($wrapper)
            }
        }

        impl<C, T: Write<C>> Write<C> for $wrapper<T> {
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                self.0.write(serializer, context)
            }
        }
    )*};
}

newtypes!(Reverse Saturating Wrapping);

/// It holds nothing, so its key is left out. Where it has no key, it is null.
impl<T: ?Sized> Describe for PhantomData<T> {
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        Description::new(Shape::Null)
    }

    fn if_absent() -> Option<Self> {
        Some(Self)
    }

    fn is_absent(&self) -> bool {
        true
    }
}

impl<'de, C, T: ?Sized> Read<'de, C> for PhantomData<T> {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

impl<C, T: ?Sized> Write<C> for PhantomData<T> {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}
