//! Support for generated code. Not part of the public API.

use std::any::Any;

use kgraph_core::__private::contains;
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
    is_operand(name) || is_kind(name) || contains(ComputeIndexArgument::NAMES, name)
}

pub const fn is_operand(name: &str) -> bool {
    contains(NaryArgument::NAMES, name)
}

pub const fn is_kind(name: &str) -> bool {
    contains(Dimension::NAMES, name) || contains(DataFlow::NAMES, name)
}
