//! The floats that rocRoller's LLVM back end may have rounded to six digits.

use foldhash::HashMap;
use kgraph_core::spelled::Spelled;

use super::spelling::{HoldsLiteral, Spelling};
use super::value::{Literal, six_digits};

/// Which of a document's float literals are spelled as that back end spells them.
#[derive(Default)]
pub(crate) struct RoundedFloats {
    /// For the bits of each value, whether all literals with that value are spelled so.
    by_value: HashMap<u64, bool>,
}

impl RoundedFloats {
    pub(crate) fn add(&mut self, spelled: &Spelled<impl HoldsLiteral, Spelling>) {
        if let Some(value) = spelled.value.held().and_then(Literal::as_float) {
            *self.by_value.entry(value.to_bits()).or_insert(true) &=
                matches!(spelled.spelling, Spelling::SixDigits);
        }
    }

    /// Whether `written`, a literal of this document, may be all that is left of `exact`.
    pub(crate) fn may_be_rounded_from(&self, written: &Literal, exact: &Literal) -> bool {
        written.as_float().zip(exact.as_float()).is_some_and(|(written, exact)| {
            self.by_value.get(&written.to_bits()) == Some(&true)
                && six_digits(written) == six_digits(exact)
        })
    }
}
