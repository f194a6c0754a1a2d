//! Mappings for the standard library's types.

mod adapted;
mod documents;
mod findings;
mod flattened;
#[cfg(feature = "half")]
mod half_floats;
mod maps;
mod pointers;
mod scalars;
mod sequences;
mod std_scalars;
#[cfg(feature = "derive")]
mod std_structs;
mod std_wrappers;

pub(crate) use adapted::Adapted;
#[cfg(feature = "derive")]
pub(crate) use maps::MapKey;
pub(crate) use sequences::{refuse_surplus, write_list};

/// Implements serde's traits by way of ours, without a context.
macro_rules! serde_through_kgraph {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> serde::Serialize for $type
        where
            Self: $crate::Write,
        {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$crate::WithContext(self, &()), serializer)
            }
        }

        impl<'de, $($generics)*> serde::Deserialize<'de> for $type
        where
            Self: $crate::Read<'de>,
        {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::Read::read(deserializer, &())
            }
        }
    };
}

/// Implements our traits by way of serde's.
macro_rules! kgraph_through_serde {
    ($($type:ty: $shape:expr, number = $number:literal;)*) => {$(
        $crate::impls::kgraph_through_serde!($type: $shape, number = $number, read = serde::Deserialize::deserialize);
    )*};
    ($type:ty: $shape:expr, number = $number:literal, read = $read:path) => {
        $crate::impls::kgraph_through_serde!($type: $shape, number = $number, read = $read, search = nothing);
    };
    ($type:ty: $shape:expr, number = $number:literal, read = $read:path, search = $search:ident) => {
        impl $crate::Describe for $type {
            const NUMBER: bool = $number;

            fn describe() -> $crate::description::Description {
                $crate::description::Description::new($shape)
            }

            $crate::search::searches!($search);
        }

        impl<'de, C> $crate::Read<'de, C> for $type {
            #[inline]
            fn read<D: serde::Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
                $read(deserializer)
            }
        }

        impl<C> $crate::Write<C> for $type {
            #[inline]
            fn write<S: serde::Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(self, serializer)
            }
        }
    };
}

pub(crate) use {kgraph_through_serde, serde_through_kgraph};
