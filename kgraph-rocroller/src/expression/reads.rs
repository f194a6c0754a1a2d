//! The coordinates that expressions read, also within kinds and keys that kgraph does not know.

use kgraph_core::graph::{AnyVariant, Id};
use kgraph_core::search::{Found, Hidden};
use kgraph_core::{Scalars, UnknownKeys, Value, ValueExt};
use serde::Deserialize;

use super::text_key::is_expression;
use super::tree::{Expr, ExprKind};

/// What some expressions read.
#[derive(Default)]
pub(crate) struct Reads {
    /// The `tag` of each DataFlowTag, from left to right, with any repeats.
    pub(crate) tags: Vec<i32>,
    /// An unknown kind that holds a number of its own, which may be a coordinate's id.
    pub(crate) opaque_kind: Option<String>,
    /// A field that may hold an expression, and cannot be searched.
    pub(crate) hidden: Option<Hidden>,
}

impl Reads {
    /// Those of all expressions in an element, given the keys that its graph keeps for it.
    pub(crate) fn within(element: AnyVariant<'_>, unknown: Option<&UnknownKeys>) -> Self {
        let mut reads = Self::default();
        let searched = element.each_with_untyped(|found, _| match found {
            Found::Typed(expression) => reads.add_expression(expression),
            Found::Untyped(value) => _ = reads.add_value(value),
        });
        reads.hidden = searched.err();
        if let Some(keys) = unknown {
            reads.add_keys(keys);
        }
        reads
    }

    pub(crate) fn coordinates(&self) -> impl Iterator<Item = Id> {
        self.tags.iter().filter_map(|&tag| u32::try_from(tag).ok()).map(Id)
    }

    fn add_expression(&mut self, expression: &Expr) {
        let mut waiting = vec![expression];
        while let Some(expression) = waiting.pop() {
            let Some(node) = expression.node() else { continue };
            match &node.kind.value {
                ExprKind::DataFlowTag(value) => self.tags.push(value.tag),
                ExprKind::Unknown(kind) => {
                    if self.add_keys(kind.keys()) {
                        self.opaque_kind.get_or_insert_with(|| kind.name().to_owned());
                    }
                }
                kind => waiting.extend(kind.operands().into_iter().rev()),
            }
            self.add_keys(&node.unknown);
        }
    }

    /// Says whether the keys hold a number outside any expression.
    fn add_keys(&mut self, keys: &UnknownKeys) -> bool {
        self.add_values(keys.iter().map(|(_, value)| value))
    }

    fn add_values<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> bool {
        let mut has_number = false;
        for value in values {
            has_number |= self.add_value(value);
        }
        has_number
    }

    fn add_value(&mut self, value: &Value) -> bool {
        let value = value.untagged();
        if is_expression(value)
            && let Ok(expression) = Scalars::Textual.read(value)
        {
            self.add_expression(&expression);
            return false;
        }
        match value {
            Value::Sequence(items) => self.add_values(items.iter()),
            Value::Mapping(map) => self.add_values(map.iter().map(|(_, value)| value)),
            scalar => u32::deserialize(scalar).is_ok(),
        }
    }
}
