//! Putting the untyped data of a text on a [`Tape`].

use std::fmt;

use kgraph_core::{Value, signal};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::data::{Kind, Tape};
use crate::read::DeserializerExt;
use crate::{Options, Result};

impl Tape {
    /// A tape with the one document of a text.
    pub(super) fn load(text: &str, options: Options) -> Result<Self> {
        let document = reader(text, options.repeated_keys(false));
        Self::transcribe(text, [document])
            .or_else(|_| Self::record([options.from_str::<Value>(text)?], options))
    }

    /// A tape with each document of a text.
    pub(super) fn load_all(text: &str, options: Options) -> Result<Self> {
        Self::transcribe(text, reader(text, options.repeated_keys(false))).or_else(|_| {
            let documents = reader(text, options).documents::<Value>();
            Self::record(documents.collect::<Result<Vec<_>>>()?, options)
        })
    }

    /// Few texts have a tag, a huge integer or a repeated key. The rest need no `Value`.
    fn transcribe<'t>(
        text: &str,
        documents: impl IntoIterator<Item = crate::Deserializer<'t>>,
    ) -> Result<Self> {
        let mut tape = Self::with_room_for(text);
        for document in documents {
            Transcriber(&mut tape).deserialize(document)?;
        }
        Ok(tape)
    }
}

fn reader(text: &str, options: Options) -> crate::Deserializer<'_> {
    crate::Deserializer::from_str(text).with_options(options)
}

/// Appends what a `Value` of the node would, or fails.
struct Transcriber<'t>(&'t mut Tape);

impl<'de> DeserializeSeed<'de> for Transcriber<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Transcriber<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Without this signal, the reader would drop some tags in silence.
        signal::expecting_any_tag(f, "a value with no tag")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.0.scalar(Kind::Null, &[]);
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.0.scalar(Kind::Bool, &[value.into()]);
        Ok(())
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.0.integer(number);
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_i64(number.try_into().map_err(E::custom)?)
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.0.float(number);
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.string(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let start = self.0.open(Kind::List);
        while list.next_element_seed(Transcriber(self.0))?.is_some() {}
        self.0.close(start);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let start = self.0.open(Kind::Map);
        while map.next_key_seed(Transcriber(self.0))?.is_some() {
            map.next_value_seed(Transcriber(self.0))?;
        }
        self.0.close(start);
        Ok(())
    }
}
