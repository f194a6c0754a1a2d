//! A literal, and its text.

use std::fmt;

use itertools::Itertools;
use kgraph_core::adapters::BoolOrInteger;
use kgraph_core::floats::{
    BFloat16, Bf6, Bf8, Bf8Fnuz, E4M3, E5M3, E8M0, Fp4, Fp6, Fp8, Fp8Fnuz, Half, SmallFloat,
    non_finite_word,
};
use kgraph_core::{EnumCase, Mapping, NamedVariant, UnknownVariant, Value, ValueExt, to_value};

use super::adapters::{Bits, EitherMode, Ieee, Narrow, ScaleByte};
use crate::data_type::{DataType, PointerType, VarType};

/// A value and its type: `{dataType: Float, value: 2.0}`.
///
/// Literals are equal if they are written alike, so a NaN equals itself. They are displayed as in
/// rocRoller's expression text. The expression, register or operation that holds a literal keeps the
/// spelling that was read.
#[derive(Debug, Clone, NamedVariant)]
#[kgraph(flow, tag = "dataType", content = "value")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are upstream's data types")]
pub enum Literal {
    Int32(i32),
    Int64(i64),
    UInt32(u32),
    UInt64(u64),
    Bool(#[kgraph(with = BoolOrInteger)] bool),
    Float(#[kgraph(with = Ieee)] f32),
    Double(#[kgraph(with = Ieee)] f64),
    Half(Half),
    BFloat16(BFloat16),
    /// Files do not say whether FP8 is OCP or FNUZ, so this is a value of either.
    FP8(#[kgraph(with = EitherMode<Fp8Fnuz, Fp8>)] f32),
    /// A value of either mode, like `FP8`.
    BF8(#[kgraph(with = EitherMode<Bf8Fnuz, Bf8>)] f32),
    FP6(#[kgraph(with = Narrow)] Fp6),
    BF6(#[kgraph(with = Narrow)] Bf6),
    FP4(#[kgraph(with = Narrow)] Fp4),
    E8M0(#[kgraph(with = ScaleByte)] E8M0),
    E5M3(#[kgraph(with = ScaleByte)] E5M3),
    E4M3(#[kgraph(with = ScaleByte)] E4M3),
    Raw32(#[kgraph(with = Bits)] u32),
    Buffer(BufferDescriptor),
    /// Twelve words, in a layout that no file has shown, and so kept as read.
    TDM(Value),
    /// A type that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// The four words of a buffer resource descriptor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Mapping)]
#[expect(missing_docs, reason = "the words have only numbers")]
pub struct BufferDescriptor {
    pub desc0: u32,
    pub desc1: u32,
    pub desc2: u32,
    pub desc3: u32,
}

impl Literal {
    /// The literal's type.
    pub(crate) fn var_type(&self) -> VarType {
        match self {
            Self::Buffer(_) => VarType::new(DataType::None, PointerType::Buffer),
            Self::TDM(_) => VarType::new(DataType::None, PointerType::TDM),
            _ => DataType::from_name(self.name()).unwrap_or(DataType::Unset).into(),
        }
    }

    /// The value, if it is an integer or a boolean.
    pub(crate) fn as_integer(&self) -> Option<i128> {
        match *self {
            Self::Int32(number) => Some(number.into()),
            Self::Int64(number) => Some(number.into()),
            Self::UInt32(number) | Self::Raw32(number) => Some(number.into()),
            Self::UInt64(number) => Some(number.into()),
            Self::Bool(value) => Some(value.into()),
            _ => None,
        }
    }

    /// The value, if it is a float of any width.
    pub(crate) fn as_float(&self) -> Option<f64> {
        let single = match *self {
            Self::Double(number) => return Some(number),
            Self::Float(number) | Self::FP8(number) | Self::BF8(number) => number,
            Self::Half(number) => number.to_f32(),
            Self::BFloat16(number) => number.to_f32(),
            Self::FP6(number) => number.to_f32(),
            Self::BF6(number) => number.to_f32(),
            Self::FP4(number) => number.to_f32(),
            Self::E8M0(number) => number.to_f32(),
            Self::E5M3(number) => number.to_f32(),
            Self::E4M3(number) => number.to_f32(),
            _ => return None,
        };
        Some(f64::from(single).copysign(if single.is_sign_negative() { -1.0 } else { 1.0 }))
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        to_value(self).ok() == to_value(other).ok()
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let byte = |code: u16| char::from(code as u8);
        match (self, self.as_integer(), self.as_float()) {
            (Self::E8M0(scale), ..) => byte(scale.code()).fmt(f),
            (Self::E5M3(scale), ..) => byte(scale.code()).fmt(f),
            (Self::E4M3(scale), ..) => byte(scale.code()).fmt(f),
            (_, Some(number), _) => number.fmt(f),
            (_, _, Some(number)) => f.write_str(&six_digits(number)),
            (Self::Buffer(BufferDescriptor { desc0, desc1, desc2, desc3 }), ..) => {
                write!(
                    f,
                    "Buffer(desc0={desc0:#x}, desc1={desc1:#x}, desc2={desc2:#x}, desc3={desc3:#x})"
                )
            }
            (Self::TDM(words), ..) => {
                let named = words.entries().map(|(_, word)| word);
                writeln!(f, "TDM({})", words.items().iter().chain(named).join(", "))
            }
            _ => f.write_str(self.name()),
        }
    }
}

/// C's `%#g`.
pub(super) fn six_digits(number: f64) -> String {
    let scientific = format!("{number:.5e}");
    let Some((digits, Ok(exponent))) =
        scientific.split_once('e').map(|(digits, e)| (digits, e.parse::<i32>()))
    else {
        return non_finite_word(number).unwrap_or_default().into();
    };
    match exponent {
        5 => format!("{number:.0}."),
        -4..5 => format!("{number:.*}", (5 - exponent) as usize),
        _ => format!("{digits}e{exponent:+03}"),
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Literal {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(Int32(i32), Int64(i64), UInt32(u32), UInt64(u64), Bool(bool), Float(f32), Double(f64));
