//! Keeping a literal's spelling, since each of rocRoller's back ends refuses some of the other's.

use kgraph_core::floats::{Bf8Fnuz, Fp8Fnuz, SmallFloat, non_finite_word};
use kgraph_core::spelled::Verbatim;
use kgraph_core::{Value, signal, spelled};
use serde::{Serialize, Serializer};

use super::value::{Literal, six_digits};

/// How a literal's value is written. One that does not suit the value counts as the usual one.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Spelling {
    /// As a [`Literal`] writes itself.
    #[default]
    Usual,
    /// `inf`, `-inf`, `nan` or `-nan`. LLVM refuses `.inf`, and yaml-cpp `inf`.
    CWord,
    /// A list of a small float's code, which is all that yaml-cpp reads.
    Code,
    /// A Raw32 as a bare integer, which is all that LLVM reads.
    Bare,
    /// A float as C's `%g` gives it, so that it may have been rounded. It is written as usual.
    SixDigits,
}

/// What holds the literal that a [`Spelling`] is of.
pub(crate) trait HoldsLiteral {
    fn held(&self) -> Option<&Literal>;
}

impl HoldsLiteral for Literal {
    fn held(&self) -> Option<&Literal> {
        Some(self)
    }
}

impl<T: HoldsLiteral> spelled::Spelling<T> for Spelling {
    const KEY: &'static str = "value";

    fn from_read(mapping: &T, read: &Verbatim) -> Self {
        let is_word =
            |text: &str| text.trim_start_matches(['+', '-']).starts_with(char::is_alphabetic);
        match (mapping.held(), &read.value) {
            (_, Value::Mapping(_)) => Self::Usual,
            (_, Value::Sequence(_)) => Self::Code,
            (Some(Literal::Raw32(_)), _) => Self::Bare,
            // JSON has `inf` in quotes, whichever back end the literal came from.
            (_, Value::String(text)) if read.is_plain && is_word(text) && !text.contains('(') => {
                Self::CWord
            }
            (Some(literal), Value::String(text))
                if literal.as_float().is_some_and(|number| is_six_digit_form(text, number)) =>
            {
                Self::SixDigits
            }
            _ => Self::Usual,
        }
    }

    #[inline]
    fn respell(&self, mapping: &T) -> Option<impl Serialize> {
        match self {
            Self::Usual | Self::SixDigits => None,
            Self::CWord => non_finite_word(mapping.held()?.as_float()?).map(Respelled::CWord),
            Self::Code => code(mapping.held()?).map(Respelled::Code),
            Self::Bare => match mapping.held()? {
                Literal::Raw32(bits) => Some(Respelled::Bare(*bits)),
                _ => None,
            },
        }
    }
}

/// The code that reads back as this literal, if there is one.
fn code(literal: &Literal) -> Option<u16> {
    fn exact<T: SmallFloat>(value: f32) -> Option<u16> {
        let nearest = T::from_f32(value);
        (nearest.to_f32().to_bits() == value.to_bits()).then(|| nearest.code())
    }

    match *literal {
        Literal::FP8(value) => exact::<Fp8Fnuz>(value),
        Literal::BF8(value) => exact::<Bf8Fnuz>(value),
        Literal::FP6(value) => Some(value.code()),
        Literal::BF6(value) => Some(value.code()),
        Literal::FP4(value) => Some(value.code()),
        Literal::E8M0(value) => Some(value.code()),
        Literal::E5M3(value) => Some(value.code()),
        Literal::E4M3(value) => Some(value.code()),
        _ => None,
    }
}

enum Respelled {
    CWord(&'static str),
    Code(u16),
    Bare(u32),
}

impl Serialize for Respelled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::CWord(word) => signal::write(signal::C_NON_FINITE, word, serializer),
            Self::Code(code) => serializer.collect_seq([code]),
            Self::Bare(bits) => serializer.serialize_u32(bits),
        }
    }
}

/// Whether a text is what C's `%g` gives for a number: six digits, less any zeros at their end.
fn is_six_digit_form(text: &str, number: f64) -> bool {
    let padded = six_digits(number);
    let (digits, exponent) = padded.split_at(padded.find('e').unwrap_or(padded.len()));
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    text.strip_prefix(digits) == Some(exponent)
}
