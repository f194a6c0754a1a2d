//! The standard library's other scalars: non-zero integers, paths and network addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserializer, Serialize, Serializer};

use super::kgraph_through_serde;
use crate::adapters::{Adapter, Text};
use crate::description::{Description, Shape};
use crate::{Describe, Read, Write};

macro_rules! non_zero {
    ($($type:ty)*) => {
        kgraph_through_serde! {$(
            NonZero<$type>: Shape::NonZero(<NonZero<$type>>::MIN.get() as i128, <$type>::MAX as u128), number = true;
        )*}
    };
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Describe for Path {
    fn describe() -> Description {
        Description::new(Shape::Text)
    }
}

impl<C> Write<C> for Path {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }
}

macro_rules! owned_paths {
    ($($pointer:ident)*) => {$(
        impl<'de, C> Read<'de, C> for $pointer<Path> {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                PathBuf::read(deserializer, context).map(Self::from)
            }
        }
    )*};
}

owned_paths!(Box Rc Arc);

// Serde packs these into numbers in a binary format. As text they survive a change of format.
macro_rules! addresses {
    ($($type:ty)*) => {$(
        impl Describe for $type {
            fn describe() -> Description {
                Description::new(Shape::Parsed)
            }
        }

        impl<'de, C> Read<'de, C> for $type {
            fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
                <Text as Adapter<Self, C>>::read(deserializer, context)
            }
        }

        impl<C> Write<C> for $type {
            fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
                Text::write(self, serializer, context)
            }
        }
    )*};
}

addresses!(IpAddr Ipv4Addr Ipv6Addr SocketAddr SocketAddrV4 SocketAddrV6);
