//! The floats that rocRoller's LLVM back end may have rounded to six digits.

use foldhash::HashMap;

use super::spelling::Spelling;
use super::value::{Literal, six_digits};

/// Which of a document's float literals are spelled as that back end spells them.
#[derive(Default)]
pub(crate) struct RoundedFloats {
    /// For the bits of each value, whether all literals with that value are spelled so.
    by_value: HashMap<u64, bool>,
}

impl RoundedFloats {
    pub(crate) fn add(&mut self, literal: &Literal, spelling: Spelling) {
        if let Some(value) = literal.as_float() {
            *self.by_value.entry(value.to_bits()).or_insert(true) &=
                matches!(spelling, Spelling::SixDigits);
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

/// Whether a text is what C's `%g` gives for a number: six digits, less any zeros at their end.
pub(super) fn is_six_digit_form(text: &str, number: f64) -> bool {
    let padded = six_digits(number);
    let (digits, exponent) = padded.split_at(padded.find('e').unwrap_or(padded.len()));
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    text.strip_prefix(digits) == Some(exponent)
}
