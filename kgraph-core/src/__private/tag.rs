//! Dotted tags, such as `Transform.Tile`, and choosing the variant that one names.

use std::any::Any;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};
use serde::ser::{Serialize, Serializer};

use super::outline::{Names, Outline, tail_after};
use crate::text::{abridged, nearest};

/// A dotted tag: its last part, and those before.
pub struct Tag<'a> {
    pub(super) outer: Option<&'a Tag<'a>>,
    pub(super) name: &'a str,
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(outer) = self.outer {
            outer.fmt(f)?;
            f.write_str(".")?;
        }
        f.write_str(self.name)
    }
}

impl Serialize for Tag<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.outer {
            None => serializer.serialize_str(self.name),
            Some(_) => serializer.collect_str(self),
        }
    }
}

/// The innermost variant of a dotted tag.
pub struct Leaf<'a> {
    pub name: &'a str,
    pub tail: &'a str,
    pub payload: &'a dyn Any,
    /// What the payload's attributes say that it does, as a type of the crate that gives them meaning.
    pub semantics: Option<&'static dyn Any>,
}

impl<'a> Leaf<'a> {
    #[inline]
    pub fn new(name: &'a str, payload: &'a dyn Any) -> Self {
        Self { name, tail: "", payload, semantics: None }
    }

    pub(crate) fn kind(&self) -> String {
        match self.tail {
            "" => self.name.to_owned(),
            tail => format!("{}.{tail}", self.name),
        }
    }
}

/// An enum that waits for its tag.
pub trait PendingTag {
    fn request(&self) -> &'static str;

    fn outline(&self) -> &'static Outline;

    fn choose(&mut self, tag: &str) -> bool;
}

/// Reads a tag, and has the enum choose its variant.
pub(super) struct Choose<'a>(pub(super) &'a mut dyn PendingTag);

impl<'de> DeserializeSeed<'de> for Choose<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Choose<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name")
    }

    #[inline]
    fn visit_str<E: Error>(self, tag: &str) -> Result<(), E> {
        if self.0.choose(tag) {
            return Ok(());
        }
        Err(unknown_tag(self.0.outline().flattened(), tag))
    }
}

/// The variant of one of these enums that holds an enum in which the whole tag is a name.
#[cold]
fn holder_of(enums: &[&'static Outline], tag: &str) -> Option<&'static str> {
    for outline in enums {
        let holds_tag = |name: &str| outline.nested(name).is_some_and(|inner| inner.reads_tag(tag));
        if let Some(name) = outline.names.iter().find(|name| holds_tag(name)) {
            return Some(name);
        }
    }
    None
}

/// The message for a tag that lacks its first part, as all do if the enum's author forgot `flatten`.
pub(crate) fn needs_prefix(tag: &str, holder: &str) -> String {
    let tag = abridged(tag);
    format!(
        "unknown name `{tag}`; did you mean `{holder}.{tag}`, or does the variant `{holder}` lack \
         `#[kgraph(flatten)]`?"
    )
}

/// The error for the part of a dotted tag that none of these enums knows.
#[cold]
fn unknown_tag<E: Error>(enums: Vec<&'static Outline>, tag: &str) -> E {
    let (name, tail) = cut_after(tag, enums.iter().flat_map(|outline| outline.dotted).copied());
    // Several enums may have variants under one prefix.
    let nested = enums.iter().filter_map(|outline| outline.nested(name));
    let nested: Vec<_> = nested.flat_map(Outline::flattened).collect();
    if !name.is_empty() && !nested.is_empty() {
        return unknown_tag(nested, tail.unwrap_or_default());
    }
    if let Some(holder) = holder_of(&enums, tag) {
        return E::custom(needs_prefix(tag, holder));
    }
    let names: Vec<_> = enums.iter().map(|outline| outline.names).collect();
    E::unknown_variant(tag, expected(tag, &names))
}

/// The nearest name or, failing that, the longest list: serde's errors take one static list.
pub(super) fn expected(word: &str, lists: &[Names]) -> Names {
    let near = nearest(word, lists.iter().flat_map(|list| list.iter().copied()));
    let mut all = lists.iter().flat_map(|list| list.iter());
    match all.find(|name| Some(**name) == near) {
        Some(name) => std::slice::from_ref(name),
        None => lists.iter().copied().max_by_key(|list| list.len()).unwrap_or_default(),
    }
}

/// Like [`cut`], for an enum with these names that hold a dot themselves. The longest wins.
pub fn cut_after<'a, 'n>(
    tag: &'a str,
    dotted: impl IntoIterator<Item = &'n str>,
) -> (&'a str, Option<&'a str>) {
    let starts_tag = |name: &&str| tag == *name || tail_after(tag, name).is_some();
    match dotted.into_iter().filter(starts_tag).max_by_key(|name| name.len()) {
        Some(name) => (&tag[..name.len()], tail_after(tag, name)),
        None => cut(tag),
    }
}

/// Cuts a tag at its first dot.
#[inline]
pub fn cut(tag: &str) -> (&str, Option<&str>) {
    let has_dot = |word: &[u8; 8]| {
        let zeroed = u64::from_ne_bytes(*word) ^ u64::from_ne_bytes([b'.'; 8]);
        zeroed.wrapping_sub(u64::from_ne_bytes([1; 8])) & !zeroed & u64::from_ne_bytes([0x80; 8])
            != 0
    };
    // Most tags have no dot, which shows eight bytes at a time.
    let bytes = tag.as_bytes();
    if bytes.last_chunk().is_some_and(|last| !has_dot(last))
        && !bytes.as_chunks().0.iter().any(has_dot)
    {
        return (tag, None);
    }
    match bytes.iter().position(|&byte| byte == b'.') {
        Some(dot) => (&tag[..dot], Some(&tag[dot + 1..])),
        None => (tag, None),
    }
}
