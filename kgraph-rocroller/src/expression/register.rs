//! A register that holds a literal (upstream: `Register::Value`).

use kgraph_core::Mapping;
use kgraph_core::spelled::Spelled;

use crate::literal::{Literal, Spelling};

/// A register. Only one that holds a literal can be written.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(rename_all = "camelCase")]
pub struct Register {
    /// The literal.
    #[kgraph(flow)]
    pub(crate) literal_value: Spelled<Literal, Spelling>,
}

impl From<Literal> for Register {
    fn from(value: Literal) -> Self {
        Self { literal_value: Spelled { value, spelling: Spelling::default() } }
    }
}

impl Register {
    /// The literal.
    pub fn literal(&self) -> &Literal {
        &self.literal_value.value
    }
}
