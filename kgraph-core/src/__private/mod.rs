//! Support for generated code. Not part of the public API.

mod choice;
mod convert;
mod default;
mod external;
mod field;
mod fill;
mod flattened;
pub mod guards;
mod inner;
mod key;
mod key_action;
mod limits;
mod outline;
mod read;
mod scalar;
mod tag;
mod untagged;
mod version;
mod within;
mod write;

pub use core::any::Any;
pub use core::clone::Clone;
pub use core::convert::{From, Into, TryFrom};
pub use core::default::Default;
pub use core::fmt::Display;
pub use core::marker::{Copy, PhantomData};
pub use core::mem::size_of;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, i128, str, u32, usize};
pub use core::result::Result::{self, Err, Ok};

pub use std::string::String;

pub use choice::*;
pub use convert::*;
pub use default::*;
pub use external::*;
pub use field::*;
pub use inner::*;
pub use key_action::*;
pub use limits::*;
pub use outline::*;
pub use read::*;
pub use scalar::*;
pub use serde::de::{
    Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
};
pub use serde::ser::{Serialize, SerializeMap, Serializer};
pub use tag::*;
pub use untagged::*;
pub use version::*;
pub use within::*;
pub use write::*;

pub use crate::description::new::*;
pub use crate::description::{Description, Link, Payload, Role, Shape};
pub use crate::oddities::note as note_oddity;
pub use crate::search::state::{Search, SearchMut, Step};
pub use crate::signal::{BLOCK, BLOCK_ITEMS_IN_FLOW, FLOW, STRICT_STRINGS};
pub use crate::value::Error as ValueError;
pub use crate::{
    DefaultDocument, Describe, EnumCase, Mapping, NamedVariant, Read, ReadMapping, Sequence,
    UnknownCase, UnknownKeys, UnknownVariant, WithContext, Write, WriteMapping,
    adapters::{Adapter, Text},
};
