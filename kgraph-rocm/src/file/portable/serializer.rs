//! The serializer that shows each value to an [`Adaptation`], and hands it on.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use kgraph_core::{Segment, Value, signal, to_value};
use serde::ser::{self, Error, Serialize, Serializer};

use super::{Adaptation, Count, Target, step_of};

pub(super) struct Adapted<'a, T: ?Sized> {
    pub(super) value: &'a T,
    pub(super) adaptation: &'a Adaptation,
}

impl<T: Serialize + ?Sized> Serialize for Adapted<'_, T> {
    fn serialize<S: Serializer>(&self, format: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(Adapter { format, adaptation: self.adaptation })
    }
}

/// A newtype's name and content, as they were given.
struct Newtype<'a, T: ?Sized>(&'static str, &'a T);

impl<T: Serialize + ?Sized> Serialize for Newtype<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(self.0, self.1)
    }
}

struct Adapter<'a, S> {
    format: S,
    adaptation: &'a Adaptation,
}

impl<'a, S: Serializer> Adapter<'a, S> {
    fn open<C>(
        self,
        variant: Option<&'static str>,
        count: Count,
        open: impl FnOnce(S) -> Result<C, S::Error>,
    ) -> Result<Members<'a, C>, S::Error> {
        let Self { format, adaptation } = self;
        adaptation.descend(levels(variant)).map_err(Error::custom)?;
        let collection = open(format)?;
        Ok(Members { collection, adaptation, variant, count, written: 0, keys: Vec::new() })
    }
}

/// A variant's members stand within a mapping of its name.
fn levels(variant: Option<&str>) -> usize {
    if variant.is_some() { 2 } else { 1 }
}

macro_rules! unchanged {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method(self $(, $name: $type)*) -> Result<S::Ok, S::Error> {
            self.format.$method($($name),*)
        }
    )*};
}

impl<'a, S: Serializer> Serializer for Adapter<'a, S> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeSeq = Members<'a, S::SerializeSeq>;
    type SerializeTuple = Members<'a, S::SerializeTuple>;
    type SerializeTupleStruct = Members<'a, S::SerializeTupleStruct>;
    type SerializeTupleVariant = Members<'a, S::SerializeTupleVariant>;
    type SerializeMap = Members<'a, S::SerializeMap>;
    type SerializeStruct = Members<'a, S::SerializeStruct>;
    type SerializeStructVariant = Members<'a, S::SerializeStructVariant>;

    unchanged! {
        serialize_bool(value: bool) serialize_char(value: char) serialize_str(value: &str)
        serialize_i8(value: i8) serialize_i16(value: i16) serialize_i32(value: i32)
        serialize_i64(value: i64) serialize_i128(value: i128)
        serialize_u8(value: u8) serialize_u16(value: u16) serialize_u32(value: u32)
        serialize_u64(value: u64) serialize_u128(value: u128)
        serialize_none() serialize_unit() serialize_unit_struct(name: &'static str)
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str)
    }

    fn is_human_readable(&self) -> bool {
        self.format.is_human_readable()
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.format.collect_str(value)
    }

    fn serialize_f32(self, number: f32) -> Result<S::Ok, S::Error> {
        self.adaptation.check_float(number.into()).map_err(Error::custom)?;
        self.format.serialize_f32(number)
    }

    fn serialize_f64(self, number: f64) -> Result<S::Ok, S::Error> {
        self.adaptation.check_float(number).map_err(Error::custom)?;
        self.format.serialize_f64(number)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<S::Ok, S::Error> {
        match self.adaptation.target {
            Target::Json => self.format.serialize_str(&BASE64_STANDARD.encode(bytes)),
            Target::MessagePack => self.format.serialize_bytes(bytes),
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.format.serialize_some(&self.adaptation.of(value))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        if name != signal::TAGGED {
            return self.format.serialize_newtype_struct(name, &self.adaptation.of(value));
        }
        let mut untagged = to_value(&Newtype(name, value)).map_err(Error::custom)?;
        self.adaptation.leave_out_tags(&mut untagged);
        untagged.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let Self { format, adaptation } = self;
        adaptation.descend(1).map_err(Error::custom)?;
        format
            .serialize_newtype_variant(name, index, variant, &adaptation.of(value))
            .inspect(|_| adaptation.ascend(1))
            .inspect_err(|_| adaptation.failed_under(variant.into()))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self::SerializeSeq, S::Error> {
        let (length, count) = self.adaptation.length(length);
        self.open(None, count, |format| format.serialize_seq(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self::SerializeMap, S::Error> {
        let (length, count) = self.adaptation.length(length);
        self.open(None, count, |format| format.serialize_map(length))
    }

    fn serialize_tuple(self, length: usize) -> Result<Self::SerializeTuple, S::Error> {
        self.open(None, Count::Ignore, |format| format.serialize_tuple(length))
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        length: usize,
    ) -> Result<Self::SerializeTupleStruct, S::Error> {
        self.open(None, Count::Ignore, |format| format.serialize_tuple_struct(name, length))
    }

    fn serialize_struct(
        self,
        name: &'static str,
        length: usize,
    ) -> Result<Self::SerializeStruct, S::Error> {
        self.open(None, Count::Ignore, |format| format.serialize_struct(name, length))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Self::SerializeTupleVariant, S::Error> {
        self.open(Some(variant), Count::Ignore, |format| {
            format.serialize_tuple_variant(name, index, variant, length)
        })
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Self::SerializeStructVariant, S::Error> {
        self.open(Some(variant), Count::Ignore, |format| {
            format.serialize_struct_variant(name, index, variant, length)
        })
    }
}

/// An open collection.
struct Members<'a, C> {
    collection: C,
    adaptation: &'a Adaptation,
    variant: Option<&'static str>,
    count: Count,
    written: usize,
    /// A mapping's keys so far.
    keys: Vec<Value>,
}

impl<C> Members<'_, C> {
    fn failed_under(&self, step: Segment) {
        self.adaptation.failed_under(step);
        if let Some(variant) = self.variant {
            self.adaptation.failed_under(variant.into());
        }
    }

    fn close<E: Error>(self) -> Result<C, E> {
        self.adaptation.check_keys_differ(&self.keys).map_err(E::custom)?;
        self.adaptation.counted(self.count, self.written).map_err(E::custom)?;
        self.adaptation.ascend(levels(self.variant));
        Ok(self.collection)
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident)*) => {$(
        impl<C: ser::$trait> ser::$trait for Members<'_, C> {
            type Ok = C::Ok;
            type Error = C::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), C::Error> {
                let written = self.collection.$method(&self.adaptation.of(item));
                written.inspect_err(|_| self.failed_under(self.written.into()))?;
                self.written += 1;
                Ok(())
            }

            fn end(self) -> Result<C::Ok, C::Error> {
                self.close()?.end()
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element
    SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field
    SerializeTupleVariant::serialize_field
}

macro_rules! structs {
    ($($trait:ident)*) => {$(
        impl<C: ser::$trait> ser::$trait for Members<'_, C> {
            type Ok = C::Ok;
            type Error = C::Error;

            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                key: &'static str,
                value: &T,
            ) -> Result<(), C::Error> {
                let written = self.collection.serialize_field(key, &self.adaptation.of(value));
                written.inspect_err(|_| self.failed_under(key.into()))
            }

            fn end(self) -> Result<C::Ok, C::Error> {
                self.close()?.end()
            }
        }
    )*};
}

structs!(SerializeStruct SerializeStructVariant);

impl<C: ser::SerializeMap> ser::SerializeMap for Members<'_, C> {
    type Ok = C::Ok;
    type Error = C::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), C::Error> {
        let seen = to_value(key).map_err(Error::custom)?;
        let written = match self.adaptation.check_key(&seen) {
            Ok(()) => self.collection.serialize_key(key),
            Err(why) => Err(Error::custom(why)),
        };
        written.inspect_err(|_| self.failed_under(step_of(&seen)))?;
        self.keys.push(seen);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), C::Error> {
        self.written += 1;
        self.collection.serialize_value(&self.adaptation.of(value)).inspect_err(|_| {
            if let Some(key) = self.keys.last() {
                self.failed_under(step_of(key));
            }
        })
    }

    fn end(self) -> Result<C::Ok, C::Error> {
        self.close()?.end()
    }
}
