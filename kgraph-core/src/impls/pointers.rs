//! `Option`, references and smart pointers: all are transparent on the wire.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};

use crate::__private::{KeyAction, Leaf, Outline, Tag};
use crate::context::{Member, Visit};
use crate::description::{Description, Link, Shape};
use crate::search::searches;
use crate::{Describe, Mapping, NamedVariant, Read, ReadMapping, Sequence, Write, WriteMapping};

impl<T: Describe> Describe for Option<T> {
    const NUMBER: bool = T::NUMBER;
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        Description::new(Shape::OneOf(const { &[T::describe as Link, <()>::describe] }))
    }

    fn if_absent() -> Option<Self> {
        Some(None)
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }

    searches!(
        |option, search| if let Some(value) = option {
            value.search(search);
        },
        if let Some(value) = option {
            value.search_mut(search);
        }
    );
}

impl<'de, C, T: Read<'de, C>> Read<'de, C> for Option<T> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        deserializer.deserialize_option(Visit::<Self, C>::new(context))
    }
}

impl<'de, C, T: Read<'de, C>> Visitor<'de> for Visit<'_, Option<T>, C> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Option<T>, D::Error> {
        T::read(inner, self.context).map(Some)
    }
}

impl<C, T: Write<C>> Write<C> for Option<T> {
    #[inline]
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        match self {
            Some(value) => serializer.serialize_some(&Member(value, context)),
            None => serializer.serialize_none(),
        }
    }
}

/// `$exclusive` gives the value to change, if this pointer alone has it.
macro_rules! borrowing {
    ($($pointer:ty $(: $bound:ident)? => $exclusive:expr;)*) => {$(
        impl<T: Describe + ?Sized $(+ $bound)?> Describe for $pointer {
            const NUMBER: bool = T::NUMBER;

            fn describe() -> Description {
                T::describe()
            }

            searches!(|pointer, search| T::search(pointer, search), {
                let exclusive: fn(&mut Self) -> Option<&mut T> = $exclusive;
                match exclusive(pointer) {
                    Some(value) => value.search_mut(search),
                    None => search.frozen::<T>(pointer),
                }
            });
        }

        impl<T: Sequence + ?Sized $(+ $bound)?> Sequence for $pointer {}

        impl<C, T: Write<C> + ?Sized $(+ $bound)?> Write<C> for $pointer {
            #[inline]
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                T::write(self, serializer, context)
            }
        }
    )*};
}

borrowing! {
    &T => |_| None;
    Cow<'_, T>: ToOwned => |_| None;
    Box<T> => |boxed| Some(boxed);
    Rc<T> => Rc::get_mut;
    Arc<T> => Arc::get_mut;
}

macro_rules! owning {
    ($($pointer:ident => $exclusive:expr;)*) => {$(
        impl<'de, C, T: Read<'de, C>> Read<'de, C> for $pointer<T> {
            #[inline]
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                T::read(deserializer, context).map($pointer::new)
            }
        }

        impl<'de, C, T: Read<'de, C>> Read<'de, C> for $pointer<[T]> {
            #[inline]
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                Vec::read(deserializer, context).map($pointer::from)
            }
        }

        impl<'de, C> Read<'de, C> for $pointer<str> {
            #[inline]
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                String::read(deserializer, context).map($pointer::from)
            }
        }

        impl<T: Mapping> Mapping for $pointer<T> {
            const NAME: &'static str = T::NAME;
            const KEYS: &'static [&'static str] = T::KEYS;
            const OUTLINE: &'static Outline = T::OUTLINE;
            const WITHOUT_ID: () = T::WITHOUT_ID;
            type Partial = T::Partial;

            #[inline]
            fn start() -> T::Partial {
                T::start()
            }

            fn select(tail: &str, fallback: bool) -> Option<T::Partial> {
                T::select(tail, fallback)
            }

            fn key_action(partial: &mut T::Partial) -> KeyAction<'_> {
                T::key_action(partial)
            }

            fn tail(&self) -> &str {
                T::tail(self)
            }

            fn leaf(&self) -> Leaf<'_>
            where
                Self: 'static,
            {
                T::leaf(self)
            }

            fn leaf_mut(&mut self) -> Option<&mut dyn Any>
            where
                Self: 'static,
            {
                let exclusive: fn(&mut Self) -> Option<&mut T> = $exclusive;
                exclusive(self)?.leaf_mut()
            }
        }

        impl<T: NamedVariant> NamedVariant for $pointer<T> {
            const TAG: &'static str = T::TAG;
            const NAMES: &'static [&'static str] = T::NAMES;

            fn name(&self) -> &str {
                T::name(self)
            }
        }

        impl<'de, C, T: ReadMapping<'de, C>> ReadMapping<'de, C> for $pointer<T> {
            #[inline]
            fn read_entry<A: MapAccess<'de>>(
                partial: &mut T::Partial,
                key: &str,
                map: &mut A,
                context: &C,
            ) -> Result<bool, A::Error> {
                T::read_entry(partial, key, map, context)
            }

            #[inline]
            fn finish<E: Error>(partial: T::Partial, context: &C) -> Result<Self, E> {
                T::finish(partial, context).map($pointer::new)
            }

            fn read_version<A: MapAccess<'de>>(
                version: u32,
                map: &mut A,
                context: &C,
            ) -> Result<Self, A::Error> {
                T::read_version(version, map, context).map($pointer::new)
            }
        }

        impl<C, T: WriteMapping<C>> WriteMapping<C> for $pointer<T> {
            #[inline]
            fn entries<M: SerializeMap>(
                &self,
                outer: Option<&Tag<'_>>,
                map: &mut M,
                context: &C,
            ) -> Result<(), M::Error> {
                T::entries(self, outer, map, context)
            }
        }
    )*};
}

owning! {
    Box => |boxed| Some(boxed);
    Rc => Rc::get_mut;
    Arc => Arc::get_mut;
}

/// Read as owned, as serde does, so that `Cow<'static, str>` works. `&str` borrows.
impl<'de, C> Read<'de, C> for Cow<'_, str> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        String::read(deserializer, context).map(Cow::Owned)
    }
}

impl<'de, C, T: Read<'de, C> + Clone> Read<'de, C> for Cow<'_, T> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        T::read(deserializer, context).map(Cow::Owned)
    }
}

impl<'de, C, T: Read<'de, C> + Clone> Read<'de, C> for Cow<'_, [T]> {
    #[inline]
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        Vec::read(deserializer, context).map(Cow::Owned)
    }
}
