//! Asking a type's reader about one part of a value.
//!
//! Only the whole type's reader is at hand. So it is given a value that has nothing but the way to
//! the part. It will miss the rest, but by then it has read the part, and an error's path tells
//! which of the two it is about.

use serde::de::DeserializeOwned;

use crate::{Describe, Error, Finding, Path, Scalars, Segment, Value, ValueExt, oddities};

/// A step from a collection to a member, with what the reader needs to see beside that.
pub(super) enum Hop<'v> {
    /// `tags` are the entries that choose the mapping's variant.
    Entry { key: &'v Value, tags: Vec<(&'v Value, &'v Value)> },
    /// `earlier` are the items before it, if its index decides its type.
    Item { earlier: &'v [Value] },
    /// To the content of the externally tagged variant of this name, which adds nothing to a path.
    Variant(&'static str),
}

/// What the reader made of a part.
pub(super) struct Reading {
    /// Its error. The path starts at the part.
    pub(super) refusal: Option<Finding>,
    /// Whether what it read may hold something to warn of.
    pub(super) is_odd: bool,
}

pub(super) struct Probe<'v> {
    /// To read a deprecated key or name is no oddity, so a type that has one is always odd.
    has_deprecations: bool,
    read: fn(&Value, Scalars) -> Result<(), Error>,
    scalars: Scalars,
    /// From the root to the part.
    pub(super) way: Vec<Hop<'v>>,
}

impl Probe<'_> {
    pub(super) fn new<T: Describe + DeserializeOwned>(scalars: Scalars) -> Self {
        let read = |value: &Value, scalars: Scalars| scalars.read::<T>(value).map(drop);
        Self { has_deprecations: oddities::has_deprecations::<T>(), read, scalars, way: Vec::new() }
    }

    /// Has the reader read the part at the end of the way.
    pub(super) fn read(&self, part: &Value) -> Reading {
        let (refusal, is_odd) = oddities::watch(|| self.refusal(part));
        Reading { refusal, is_odd: is_odd || self.has_deprecations }
    }

    fn refusal(&self, part: &Value) -> Option<Finding> {
        let read = if self.way.is_empty() {
            (self.read)(part, self.scalars)
        } else {
            (self.read)(&self.way.iter().rfold(part.clone(), Hop::around), self.scalars)
        };
        let mut finding = Finding::from(&read.err()?);
        let way: Vec<_> = self.way.iter().filter_map(Hop::segment).collect();
        finding.path = Path(finding.path.0.strip_prefix(&way[..])?.to_vec());
        Some(finding)
    }
}

impl Hop<'_> {
    /// The collection that has a member at this step.
    fn around(member: Value, hop: &Self) -> Value {
        match hop {
            Self::Entry { key, tags } => {
                let tags = tags.iter().map(|&(key, tag)| (key.clone(), tag.clone()));
                Value::Mapping(tags.chain([((*key).clone(), member)]).collect())
            }
            Self::Item { earlier } => earlier.iter().cloned().chain([member]).collect(),
            Self::Variant(name) => {
                Value::Mapping([(Value::from(*name), member)].into_iter().collect())
            }
        }
    }

    fn segment(&self) -> Option<Segment> {
        match self {
            Self::Entry { key, .. } => Some(Segment::Key(key.key_text().into_owned())),
            Self::Item { earlier } => Some(Segment::Index(earlier.len())),
            Self::Variant(_) => None,
        }
    }
}
