//! Documents that ask to be written as PyYAML would write them.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;

use kgraph_core::{Value, to_value};
use kgraph_yaml::pyyaml::{Flow, Style};
use serde::ser::{Error as _, Impossible, Serialize, Serializer};

use crate::{Error, Limits};

type Name = &'static str;

/// The newtype in which a document answers a [`Probe`], with its original text if it has one.
const ANSWER: Name = "$kgraph::pyyaml-style";

/// YAML as PyYAML writes it, which keeps the lines that a document was loaded from.
///
/// A document asks for it in its `Serialize`, so the wish is seen through any pointer: if
/// [`is_asked`](Self::is_asked), it gives its [`answer`](Self::answer).
#[derive(Debug)]
pub struct PyYamlStyle<'t> {
    /// The text that the document was loaded from.
    pub original: Option<Cow<'t, str>>,
}

impl PyYamlStyle<'_> {
    pub(crate) const STYLE: Style = Style::new().flow(Flow::Innermost).sort_keys(false);

    /// A document's YAML in this style.
    pub fn to_yaml<T: Serialize + ?Sized>(
        &self,
        document: &T,
        limits: Limits,
    ) -> Result<String, kgraph_yaml::Error> {
        let style = Self::STYLE.max_depth(limits.max_depth);
        match &self.original {
            Some(original) => style.rewrite_within(limits.max_alias_growth, document, original),
            None => style.to_string(document),
        }
    }

    pub(super) fn write<T: Serialize + ?Sized>(
        &self,
        writer: &mut dyn Write,
        document: &T,
        limits: Limits,
    ) -> Result<(), Error> {
        let text = self.to_yaml(document, limits).map_err(Error::from_yaml_writer)?;
        Ok(writer.write_all(text.as_bytes())?)
    }

    /// Whether a serializer only asks for the style. Serde has no call by which a value could ask that.
    pub fn is_asked<S>() -> bool {
        typeid::of::<S>() == typeid::of::<Probe>()
    }

    /// What a document writes to a serializer that only asks.
    pub fn answer<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(ANSWER, &self.original)
    }

    pub(crate) fn asked_by<T: Serialize + ?Sized>(document: &T) -> Option<Self> {
        match document.serialize(Probe).ok()? {
            Value::String(original) => Some(Self { original: Some(original.into()) }),
            _ => Some(Self { original: None }),
        }
    }
}

/// Passes through options and newtypes to an [`ANSWER`], and stops at anything else.
struct Probe;

macro_rules! stop_at {
    ($($method:ident($($argument:ty),*) $(-> $collection:ident)?;)*) => {$(
        $(type $collection = Impossible<Value, fmt::Error>;)?

        fn $method(self, $(_: $argument),*) -> Result<stop_at!(@output $($collection)?), fmt::Error> {
            Err(fmt::Error)
        }
    )*};
    (@output) => { Value };
    (@output $collection:ident) => { Self::$collection };
}

impl Serializer for Probe {
    type Ok = Value;
    type Error = fmt::Error;

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<Value, fmt::Error> {
        if name == ANSWER {
            to_value(value).map_err(fmt::Error::custom)
        } else {
            value.serialize(self)
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, fmt::Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        _: &T,
    ) -> Result<Value, fmt::Error> {
        Err(fmt::Error)
    }

    stop_at! {
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64);
        serialize_f32(f32); serialize_f64(f64); serialize_none(); serialize_unit();
        serialize_unit_struct(Name); serialize_unit_variant(Name, u32, Name);
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(Name, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct(Name, usize) -> SerializeStruct;
        serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant;
    }
}
