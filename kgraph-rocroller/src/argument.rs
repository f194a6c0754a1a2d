//! An argument of a command, which an expression may hold too.

use std::fmt;

use kgraph_core::{Mapping, UnknownKeys};

use crate::data_type::VarType;
use crate::names::DataDirection;

/// A value that the caller passes at run time. It is displayed as in rocRoller's listing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Mapping)]
#[kgraph(flow, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Argument {
    /// Its size in bytes.
    pub size: i32,
    /// Its offset in the runtime bytes.
    pub offset: i32,
    /// Its name.
    pub name: String,
    /// Its type.
    pub variable_type: VarType,
    /// What the kernel does with it.
    pub direction: DataDirection,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, offset, name, variable_type, direction, .. } = self;
        write!(f, "{name}: {variable_type}(offset: {offset}, size: {size}, {direction})")
    }
}
