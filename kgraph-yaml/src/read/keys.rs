//! Reading and naming keys, and telling when one repeats another.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use serde::de::{Deserializer, IntoDeserializer, Visitor};

use super::Reader;
use super::scalar::{self, Want};
use crate::parse::{Body, Collection, Cursor, Mark, Parser, Span, Text};
use crate::resolve::{Meaning, resolve};
use crate::{Error, Result};

/// Up to this many keys, comparing with each earlier one is quicker than a set.
const FEW_KEYS: usize = 32;

/// A key's text, and what it means when asked for as `want`. A collection goes by its source.
pub(super) fn read_key(parser: &mut Parser<'_>, key: Mark, want: Want) -> (String, Meaning) {
    parser.detour(key.cursor, |parser| {
        let Ok(node) = parser.resolved(key.place) else { return (String::new(), Meaning::Text) };
        let (text, meaning) = match node.body {
            Body::Scalar(text, _) => {
                let text = parser.str(text);
                (text.to_owned(), scalar::meaning(&node, text, want).unwrap_or(Meaning::Text))
            }
            Body::Collection(collection) => {
                let start = parser.cursor().at - usize::from(collection.is_bracketed());
                let end = parser
                    .skip_members(collection.detached())
                    .map_or(start, |()| parser.cursor().at);
                (parser.source()[start..end].trim().to_owned(), Meaning::Wide)
            }
            Body::Alias(_) => (String::new(), Meaning::Text),
        };
        match node.tag.as_deref().and_then(crate::tag::local) {
            Some(tag) => (format!("!{tag} {text}"), Meaning::Wide),
            None => (text, meaning),
        }
    })
}

/// The text by which a path names a key.
pub(crate) fn key_name(parser: &mut Parser<'_>, key: Mark) -> String {
    read_key(parser, key, Want::Text).0
}

/// The same for two keys if they are one key, and almost never otherwise.
#[inline]
fn fingerprint(text: &str, meaning: Meaning) -> u64 {
    let hasher = FixedState::default();
    match meaning {
        Meaning::Text => hasher.hash_one(text),
        Meaning::Wide => !hasher.hash_one(text),
        Meaning::Null => 0,
        Meaning::Bool(value) => 1 + u64::from(value),
        Meaning::Unsigned(number) => hasher.hash_one((1_u8, number)),
        Meaning::Negative(number) => hasher.hash_one((2_u8, number)),
        Meaning::Float(number) => hasher.hash_one((3_u8, number.to_bits())),
    }
}

/// The offset of an earlier key of the mapping that has the text or the value of `key`.
pub(super) fn earlier_twin(
    parser: &mut Parser<'_>,
    (start, mut map): (Cursor, Collection),
    key: Mark,
) -> Option<usize> {
    let (text, meaning) = read_key(parser, key, Want::Typed);
    let by_value = !matches!(meaning, Meaning::Text | Meaning::Wide);
    parser.detour(start, |parser| {
        loop {
            let place = parser.next_key(&mut map).ok()??;
            let other = Some(parser.mark(place)).filter(|other| other.cursor.at < key.cursor.at)?;
            let found = read_key(parser, other, Want::Typed);
            if found.0 == text || by_value && found.1 == meaning {
                return Some(other.cursor.at);
            }
            parser.skip(place).ok()?;
            let value = parser.value_place(other).ok()?;
            parser.skip(value).ok()?;
        }
    })
}

/// The fingerprints of a mapping's keys so far. They are on the reader's stack until one has to be
/// looked for among many, which ascending numbers never do.
pub(super) struct Seen {
    from: usize,
    largest: Option<u64>,
    many: Option<HashSet<u64>>,
}

impl Seen {
    #[inline]
    pub(super) fn new(stack: &[u64]) -> Self {
        Self { from: stack.len(), largest: None, many: None }
    }

    /// Notes the key that has just been read, and says whether it is surely new.
    pub(super) fn insert_key(&mut self, reader: &mut Reader<'_>, key: Mark) -> bool {
        let (parser, want) = (&mut reader.parser, reader.last_want);
        let (print, meaning) =
            match parser.word(key.cursor.at).filter(|word| word.end == parser.cursor().at) {
                Some(word) => {
                    let text = parser.str(Text::Source(word));
                    let meaning = if want == Want::Text { Meaning::Text } else { resolve(text) };
                    (fingerprint(text, meaning), meaning)
                }
                None => {
                    let (text, meaning) = read_key(parser, key, want);
                    (fingerprint(&text, meaning), meaning)
                }
            };
        if let Meaning::Unsigned(number) = meaning
            && self.many.is_none()
            && Some(number) > self.largest
        {
            self.largest = Some(number);
            reader.keys.push(print);
            return true;
        }
        self.insert(reader, print)
    }

    /// Likewise for a key that is a string.
    pub(super) fn insert_word(&mut self, reader: &mut Reader<'_>, word: Span) -> bool {
        self.insert(reader, fingerprint(reader.parser.str(Text::Source(word)), Meaning::Text))
    }

    #[inline]
    fn insert(&mut self, reader: &mut Reader<'_>, print: u64) -> bool {
        let few = &reader.keys[self.from..];
        if few.len() >= FEW_KEYS {
            return self.many.get_or_insert_with(|| few.iter().copied().collect()).insert(print);
        }
        let new = !few.contains(&print);
        reader.keys.push(print);
        new
    }

    #[inline]
    pub(super) fn forget(&self, stack: &mut Vec<u64>) {
        stack.truncate(self.from);
    }
}

/// A key that has been passed, and is a string.
pub(super) struct Word<'p, 'de>(pub(super) &'p Parser<'de>, pub(super) Span);

impl<'de> Deserializer<'de> for Word<'_, 'de> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        scalar::visit_text(self.0, Text::Source(self.1), visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.0.str(Text::Source(self.1)).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
