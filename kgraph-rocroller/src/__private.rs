//! Support for generated code. Not part of the public API.

use std::any::Any;

use kgraph_core::{EnumCase, Finding, NamedVariant};

pub use crate::command;
use crate::graph::Site;
use crate::graph::coordinates::{DataFlow, Dimension};
use crate::graph::mapper::{ComputeIndexArgument, NaryArgument};
pub use crate::graph::semantics::{Connections, Declared};
pub use crate::graph::{Effect, Semantics};

pub fn always(_: &dyn Any) -> bool {
    true
}

pub fn condition<T: 'static>(operation: &dyn Any, holds: fn(&T) -> bool) -> bool {
    operation.downcast_ref().is_some_and(holds)
}

pub fn verify<T: 'static>(
    operation: &dyn Any,
    site: &Site<'_>,
    verify: fn(&T, &Site<'_>) -> Vec<Finding>,
) -> Vec<Finding> {
    operation.downcast_ref().map(|operation| verify(operation, site)).unwrap_or_default()
}

pub fn text<T: 'static>(
    operation: &dyn Any,
    site: &Site<'_>,
    text: fn(&T, &Site<'_>) -> String,
) -> String {
    operation.downcast_ref().map(|operation| text(operation, site)).unwrap_or_default()
}

pub const fn is_role(name: &str) -> bool {
    is_operand(name) || is_kind(name) || is_among(name, ComputeIndexArgument::NAMES)
}

pub const fn is_operand(name: &str) -> bool {
    is_among(name, NaryArgument::NAMES)
}

pub const fn is_kind(name: &str) -> bool {
    is_among(name, Dimension::NAMES) || is_among(name, DataFlow::NAMES)
}

const fn is_among(name: &str, names: &[&str]) -> bool {
    match names {
        [] => false,
        [first, rest @ ..] => is_same(name.as_bytes(), first.as_bytes()) || is_among(name, rest),
    }
}

/// `==` is not `const`.
const fn is_same(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([], []) => true,
        ([a, one @ ..], [b, other @ ..]) => *a == *b && is_same(one, other),
        _ => false,
    }
}
