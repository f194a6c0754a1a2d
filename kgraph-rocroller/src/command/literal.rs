//! The operation that is a constant.

use educe::Educe;
use kgraph_core::Mapping;
use kgraph_core::spelled::Spelled;

use super::flow::{DataFlow, Tag};
use crate::literal::{RoundedFloats, Spelling};

/// A constant.
#[derive(Debug, Clone, DataFlow, Mapping, Educe)]
#[educe(PartialEq)]
#[kgraph(rename = "LiteralOperation", from = Keys, into = Keys)]
#[non_exhaustive]
pub struct Literal {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// Its value.
    pub value: crate::literal::Literal,
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    spelling: Spelling,
}

impl Literal {
    /// A constant with this value.
    pub fn new(value: impl Into<crate::literal::Literal>) -> Self {
        Self { tag: Tag::NONE, value: value.into(), spelling: Spelling::default() }
    }

    pub(crate) fn note_rounding(&self, floats: &mut RoundedFloats) {
        floats.add(&self.value, self.spelling);
    }
}

/// How a [`Literal`] is written.
#[derive(Mapping)]
#[kgraph(rename = "LiteralOperation")]
struct Keys {
    /// Its tag.
    tag: Tag,
    /// Its value.
    #[kgraph(flow)]
    value: Spelled<crate::literal::Literal, Spelling>,
}

impl From<Keys> for Literal {
    fn from(Keys { tag, value }: Keys) -> Self {
        Self { tag, value: value.value, spelling: value.spelling }
    }
}

impl From<Literal> for Keys {
    fn from(Literal { tag, value, spelling }: Literal) -> Self {
        Self { tag, value: Spelled { value, spelling } }
    }
}
