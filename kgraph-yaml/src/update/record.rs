//! Putting a serde value on a [`Tape`].

use std::fmt::Display;

use kgraph_core::quirks::is_in_hash_order;
use kgraph_core::signal;
use serde::ser::{self, Serialize};

use super::data::{Hint, Kind, Tape};
use crate::{Error, Options, Result, error};
use kgraph_core::tokens::Wrappers;

type Name = &'static str;

impl Tape {
    /// A tape with a value for each document.
    pub(super) fn record<T: Serialize>(
        documents: impl IntoIterator<Item = T>,
        options: Options,
    ) -> Result<Self> {
        let mut recorder = Recorder {
            tape: Self::with_capacity(4 << 10),
            depth: 0,
            max_depth: options.max_depth,
            wrappers: Wrappers::NONE,
            displayed_tag: None,
        };
        for document in documents {
            recorder.member(&document)?;
        }
        Ok(recorder.tape)
    }

    /// Makes the one-entry collection at `start` a tag or a variant. A node has one tag only, so a
    /// second becomes a key, as it does in writing.
    fn finish_tagged(&mut self, start: usize, kind: Kind) {
        self.close(start);
        self.set_kind(start, kind);
        if let Some((_, value)) = self.at(start).tagged()
            && value.tagged().is_some_and(|(name, _)| !name.starts_with(['!', '<']))
        {
            self.set_kind(self.len() - value.size(), Kind::Map);
        }
    }
}

struct Recorder {
    tape: Tape,
    depth: usize,
    max_depth: usize,
    wrappers: Wrappers,
    /// Where the last string starts that was formatted and begins with `!`. As the only key of a
    /// mapping, that is how both our `Value` and serde_yaml's write a tag.
    displayed_tag: Option<usize>,
}

impl Recorder {
    #[inline]
    fn member<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.wrappers = Wrappers::NONE;
        value.serialize(self)
    }

    #[inline]
    fn wrapped<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.wrappers = self.wrappers.one_more()?;
        value.serialize(self)
    }

    #[inline]
    fn open(&mut self, kind: Kind, variant: Option<Name>) -> Result<Collection<'_>> {
        // A tag takes no level in a text, so this allows one at each. Reading back has the limit.
        if self.depth / 2 > self.max_depth {
            return Err(error::too_deep(self.max_depth));
        }
        self.depth += 1;
        let variant = variant.map(|name| {
            let start = self.tape.open(Kind::Variant);
            self.tape.string(name);
            start
        });
        let start = self.tape.open(kind);
        Ok(Collection { recorder: self, start, variant, role: Role::Ordinary })
    }
}

macro_rules! integers {
    ($($method:ident($type:ty))*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Result<()> {
            match i64::try_from(i128::from(number)) {
                Ok(number) => self.tape.integer(number),
                Err(_) => self.tape.scalar(Kind::Verbatim, number.to_string().as_bytes()),
            }
            Ok(())
        }
    )*};
}

impl<'r> ser::Serializer for &'r mut Recorder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Collection<'r>;
    type SerializeTuple = Collection<'r>;
    type SerializeTupleStruct = Collection<'r>;
    type SerializeTupleVariant = Collection<'r>;
    type SerializeMap = Collection<'r>;
    type SerializeStruct = Collection<'r>;
    type SerializeStructVariant = Collection<'r>;

    integers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_i128(i128) serialize_u8(u8) serialize_u16(u16) serialize_u32(u32)
        serialize_u64(u64)
    }

    fn serialize_u128(self, number: u128) -> Result<()> {
        match i64::try_from(number) {
            Ok(number) => self.tape.integer(number),
            Err(_) => self.tape.scalar(Kind::Verbatim, number.to_string().as_bytes()),
        }
        Ok(())
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Result<()> {
        self.tape.scalar(Kind::Bool, &[value.into()]);
        Ok(())
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Result<()> {
        if number.is_finite() {
            self.tape.scalar(Kind::Single, &number.to_le_bytes());
        } else {
            self.tape.float(number.into());
        }
        Ok(())
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Result<()> {
        self.tape.float(number);
        Ok(())
    }

    fn serialize_char(self, character: char) -> Result<()> {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<()> {
        self.tape.string(text);
        Ok(())
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<()> {
        let text = value.to_string();
        if text.starts_with('!') {
            self.displayed_tag = Some(self.tape.len());
        }
        self.serialize_str(&text)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        self.tape.binary(bytes);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.wrapped(value)
    }

    #[inline]
    fn serialize_unit(self) -> Result<()> {
        self.tape.scalar(Kind::Null, &[]);
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<()> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<()> {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<()> {
        let start = self.tape.len();
        self.wrapped(value)?;
        match name {
            signal::FLOW => self.tape.set_hint(start, Hint::Flow),
            signal::BLOCK => self.tape.set_hint(start, Hint::Block),
            signal::VERSION => self.tape.set_hint(start, Hint::Version),
            signal::NON_FINITE if let Ok(number) = self.tape.at(start).text().parse() => {
                self.tape.truncate(start);
                self.tape.float(number);
            }
            _ => {}
        }
        Ok(())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<()> {
        let Collection { start, .. } = self.open(Kind::Variant, None)?;
        self.tape.string(variant);
        self.member(value)?;
        self.tape.finish_tagged(start, Kind::Variant);
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Collection<'r>> {
        self.open(Kind::List, None)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Collection<'r>> {
        self.open(Kind::List, None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Collection<'r>> {
        self.open(Kind::List, None)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Collection<'r>> {
        self.open(Kind::List, Some(name))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Collection<'r>> {
        let role = if length == Some(1) { Role::OneEntry } else { Role::Ordinary };
        Ok(Collection { role, ..self.open(Kind::Map, None)? })
    }

    #[inline]
    fn serialize_struct(self, name: Name, _: usize) -> Result<Collection<'r>> {
        let role = match name {
            signal::JSON_NUMBER | signal::JSON_TEXT => Role::Json,
            _ => Role::Ordinary,
        };
        Ok(Collection { role, ..self.open(Kind::Map, None)? })
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Collection<'r>> {
        self.open(Kind::Map, Some(name))
    }

    /// Two equal hash sets have different orders, so their items are sorted.
    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<()> {
        let list = self.open(Kind::List, None)?;
        let start = list.start;
        let mut count = 0_usize;
        for item in items {
            list.recorder.member(&item)?;
            count += 1;
        }
        list.finish()?;
        if count > 1 && is_in_hash_order::<I>() {
            self.tape.sort(start);
        }
        Ok(())
    }

    #[inline]
    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<()> {
        let entries = entries.into_iter();
        let (count, most) = entries.size_hint();
        let mut map = self.serialize_map(most.filter(|&most| most == count))?;
        let start = map.start;
        for (key, value) in entries {
            ser::SerializeMap::serialize_entry(&mut map, &key, &value)?;
        }
        map.finish()?;
        if count > 1 && is_in_hash_order::<I>() {
            self.tape.sort(start);
        }
        Ok(())
    }
}

/// A list or a mapping that is being recorded.
struct Collection<'r> {
    recorder: &'r mut Recorder,
    start: usize,
    /// The start of the variant that it is the content of.
    variant: Option<usize>,
    role: Role,
}

enum Role {
    Ordinary,
    /// A mapping that may represent a tag.
    OneEntry,
    /// One that does.
    Tag,
    /// serde_json's struct around the text of a number, or of any value.
    Json,
}

impl Collection<'_> {
    #[inline]
    fn finish(self) -> Result<()> {
        self.recorder.depth -= 1;
        self.recorder.tape.close(self.start);
        if let Some(variant) = self.variant {
            self.recorder.tape.close(variant);
        }
        match self.role {
            Role::Ordinary | Role::OneEntry => {}
            Role::Tag => self.recorder.tape.finish_tagged(self.start, Kind::Tagged),
            Role::Json => return self.finish_json(),
        }
        Ok(())
    }

    #[cold]
    fn finish_json(self) -> Result<()> {
        let tape = &mut self.recorder.tape;
        let Some((_, value)) = tape.at(self.start).entries().next() else { return Ok(()) };
        let value: kgraph_core::Value = crate::from_str(value.text())?;
        tape.truncate(self.start);
        self.recorder.member(&value)
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Collection<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.recorder.member(item)
            }

            #[inline]
            fn end(self) -> Result<()> {
                self.finish()
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
}

impl ser::SerializeMap for Collection<'_> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let start = self.recorder.tape.len();
        self.recorder.member(key)?;
        if matches!(self.role, Role::OneEntry) && self.recorder.displayed_tag.take() == Some(start)
        {
            let tape = &mut self.recorder.tape;
            let name = tape.at(start).text()[1..].to_owned();
            tape.truncate(start);
            tape.string(&name);
            self.role = Role::Tag;
        }
        Ok(())
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.recorder.member(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.finish()
    }
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Collection<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Result<()> {
                self.recorder.tape.string(key);
                self.recorder.member(value)
            }

            #[inline]
            fn end(self) -> Result<()> {
                self.finish()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
