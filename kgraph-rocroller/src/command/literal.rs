//! The operation that is a constant.

use kgraph_core::Mapping;
use kgraph_core::spelled::Spelled;

use super::flow::{DataFlow, Tag};
use crate::literal::{self, Spelling};

/// A constant.
#[derive(Debug, Clone, PartialEq, DataFlow, Mapping)]
#[kgraph(rename = "LiteralOperation")]
pub struct Literal {
    /// Its tag.
    #[command(tag, output)]
    pub tag: Tag,
    /// Its value.
    #[kgraph(flow)]
    pub(super) value: Spelled<literal::Literal, Spelling>,
}

impl Literal {
    /// A constant with this value.
    pub fn new(value: impl Into<literal::Literal>) -> Self {
        let value = Spelled { value: value.into(), spelling: Spelling::default() };
        Self { tag: Tag::NONE, value }
    }

    /// Its value.
    pub fn value(&self) -> &literal::Literal {
        &self.value.value
    }
}
