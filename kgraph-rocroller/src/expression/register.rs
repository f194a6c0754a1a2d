//! A register that holds a literal (upstream: `Register::Value`).

use educe::Educe;
use kgraph_core::Mapping;
use kgraph_core::spelled::Spelled;

use crate::literal::{Literal, RoundedFloats, Spelling};

/// A register. Only one that holds a literal can be written.
#[derive(Debug, Clone, Mapping, Educe)]
#[educe(PartialEq)]
#[kgraph(from = Keys, into = Keys)]
#[non_exhaustive]
pub struct Register {
    /// The literal.
    #[kgraph(rename = "literalValue")]
    pub literal_value: Literal,
    #[kgraph(skip)]
    #[educe(PartialEq(ignore))]
    spelling: Spelling,
}

impl From<Literal> for Register {
    fn from(literal_value: Literal) -> Self {
        Self { literal_value, spelling: Spelling::default() }
    }
}

impl Register {
    pub(crate) fn note_rounding(&self, floats: &mut RoundedFloats) {
        floats.add(&self.literal_value, self.spelling);
    }
}

/// How a [`Register`] is written.
#[derive(Mapping)]
#[kgraph(rename = "Register", rename_all = "camelCase")]
struct Keys {
    /// The literal.
    #[kgraph(flow)]
    literal_value: Spelled<Literal, Spelling>,
}

impl From<Keys> for Register {
    fn from(Keys { literal_value }: Keys) -> Self {
        Self { literal_value: literal_value.value, spelling: literal_value.spelling }
    }
}

impl From<Register> for Keys {
    fn from(Register { literal_value: value, spelling }: Register) -> Self {
        Self { literal_value: Spelled { value, spelling } }
    }
}
