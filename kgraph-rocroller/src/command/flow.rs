//! Tags, and which of them an operation reads and defines.

use std::collections::BTreeSet;
use std::fmt;

use kgraph_core::description::Description;
use kgraph_core::{Describe, Number, NumberExt, UnknownVariant};
pub use kgraph_derive::DataFlow;
use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::Serializer;

/// Names an operation, and its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tag(pub i32);

impl Tag {
    /// Not assigned, or not known. It is the default.
    pub const NONE: Self = Self(-1);

    pub(super) fn next(self) -> Option<Self> {
        self.0.checked_add(1).map(Self)
    }
}

impl Default for Tag {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Describe for Tag {
    const NUMBER: bool = true;

    fn describe() -> Description {
        Description::named::<Self>(
            "Tag",
            "Names an operation, and its result.",
            i32::describe().shape,
        )
    }
}

/// LLVM writes a tag as a string, and so it stays in JSON that other tools make from its YAML.
impl<'de, C> kgraph_core::Read<'de, C> for Tag {
    fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
        let number = Number::deserialize(deserializer)?;
        let tag = number.as_i128().and_then(|tag| tag.try_into().ok());
        tag.map(Self).ok_or_else(|| Error::custom(format!("expected a tag (i32), found {number}")))
    }
}

impl<C> kgraph_core::Write<C> for Tag {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.0)
    }
}

/// A field that holds any number of tags.
pub trait Tags {
    /// Calls `visit` with each tag.
    fn each(&self, visit: &mut dyn FnMut(Tag));
}

impl Tags for Tag {
    fn each(&self, visit: &mut dyn FnMut(Tag)) {
        visit(*self);
    }
}

/// Where a tag is optional, [`Tag::NONE`] counts as none.
impl<T: Tags> Tags for Option<T> {
    fn each(&self, visit: &mut dyn FnMut(Tag)) {
        let Some(tags) = self else { return };
        tags.each(&mut |tag| {
            if tag != Tag::NONE {
                visit(tag);
            }
        });
    }
}

impl<T: Tags> Tags for Vec<T> {
    fn each(&self, visit: &mut dyn FnMut(Tag)) {
        for tags in self {
            tags.each(visit);
        }
    }
}

/// What an operation has to do with a tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// rocRoller lists it among the inputs, rightly or not.
    Input,
    /// rocRoller lists it among the outputs, rightly or not.
    Output,
    /// The operation needs it.
    Reads,
    /// The operation gives it its meaning.
    Defines,
}

impl Use {
    #[doc(hidden)]
    pub fn visit_steps<T: DataFlow>(steps: &[T], visit: &mut dyn FnMut(Self, Tag)) {
        for step in steps {
            step.uses(&mut |usage, tag| {
                if matches!(usage, Self::Reads | Self::Defines) {
                    visit(usage, tag);
                }
            });
        }
    }
}

/// An operation's tag, and the tags that it uses. [Derive](derive@DataFlow) it.
pub trait DataFlow {
    /// The operation's own tag, if its type has one.
    fn tag(&self) -> Option<Tag> {
        None
    }

    /// The operation's own tag, to assign.
    fn tag_mut(&mut self) -> Option<&mut Tag> {
        None
    }

    /// Calls `visit` with each use of a tag, in the order in which they happen.
    fn uses(&self, visit: &mut dyn FnMut(Use, Tag));

    /// The tags that are used in one way, without [`Tag::NONE`]. `Input` and `Output` are
    /// rocRoller's sets as they are; `Reads` and `Defines` are the true data flow.
    fn tags(&self, wanted: Use) -> BTreeSet<Tag> {
        let mut tags = BTreeSet::new();
        self.uses(&mut |usage, tag| {
            if usage == wanted && tag != Tag::NONE {
                tags.insert(tag);
            }
        });
        tags
    }
}

/// An unknown operation is taken to define its `tag` or `dest`.
impl DataFlow for UnknownVariant {
    fn tag(&self) -> Option<Tag> {
        let tag = self.keys().get("tag").or(self.keys().get("dest"))?;
        tag.to_string().parse().ok().map(Tag)
    }

    fn uses(&self, visit: &mut dyn FnMut(Use, Tag)) {
        self.tag().each(&mut |tag| visit(Use::Defines, tag));
    }
}
