//! Floats of 16 bits and fewer, written as their value.
//!
//! Reading rounds to the nearest code, and refuses a value that is beyond the type's range.
//! Formats without infinity and NaN get the strings `inf`, `-inf` and `nan`. A NaN other than the
//! usual one is `-nan`, or names its code as in `nan(0x7d)`, so that every code survives.
//!
//! ```
//! use kgraph_core::floats::{Fp8, SmallFloat};
//!
//! assert_eq!(Fp8::from_f32(0.3).to_f32(), 0.3125);
//! assert_eq!(Fp8::from_f32(1e9).code(), 0x7e); // saturates at 448
//! ```

use std::fmt;

use serde::{Deserializer, Serializer, de};

use crate::description::{Description, Link, Shape};
use crate::text::abridged;
use crate::{Describe, Read, Value, ValueExt, Write, signal};

/// What the small floats have in common. They are equal when their codes are.
pub trait SmallFloat: Copy {
    /// The float with these bits, if the type is that wide.
    fn from_code(code: u16) -> Option<Self>;

    /// The bits.
    fn code(self) -> u16;

    /// Converts as the type's own documentation says.
    fn from_f32(value: f32) -> Self;

    /// The exact value.
    fn to_f32(self) -> f32;

    /// The nearest float to a number, or to text in any of the forms that are written.
    fn from_value(value: &Value) -> Result<Self, String>;
}

/// The bits of an `f32` after its point.
const F32_MANTISSA: u32 = 23;

/// Which codes are not finite.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The highest exponent: infinity, then NaNs.
    Ieee,
    /// The highest magnitude is NaN.
    LastIsNan,
    /// The code of negative zero is NaN.
    NegativeZeroIsNan,
    None,
}

#[derive(Clone, Copy)]
struct Format {
    signed: bool,
    exponent: u32,
    mantissa: u32,
    bias: i32,
    specials: Specials,
}

impl Format {
    fn bits(self) -> u32 {
        u32::from(self.signed) + self.exponent + self.mantissa
    }

    /// The sign bit, just above the magnitude.
    fn sign(self) -> u16 {
        1 << (self.exponent + self.mantissa)
    }

    fn largest(self) -> u16 {
        match self.specials {
            Specials::Ieee => self.sign() - 1 - (1 << self.mantissa),
            Specials::LastIsNan => self.sign() - 2,
            Specials::NegativeZeroIsNan | Specials::None => self.sign() - 1,
        }
    }

    /// A format with no mantissa has no zero and no subnormals either.
    fn is_scale(self) -> bool {
        self.mantissa == 0
    }

    /// Whether a NaN's payload survives conversion, as far as it fits. It becomes a quiet NaN.
    fn keeps_payload(self) -> bool {
        self.bits() == 16
    }

    fn magnitude(self, code: u16) -> f64 {
        let exponent = i32::from(code >> self.mantissa);
        let fraction = code & ((1 << self.mantissa) - 1);
        let fraction = f64::from(fraction) / f64::from(1_u16 << self.mantissa);
        match exponent {
            0 if !self.is_scale() => fraction * 2_f64.powi(1 - self.bias),
            _ => (1.0 + fraction) * 2_f64.powi(exponent - self.bias),
        }
    }

    fn decode(self, code: u16) -> f32 {
        let magnitude = code & (self.sign() - 1);
        let value = match self.specials {
            Specials::NegativeZeroIsNan if code == self.sign() => return f32::NAN,
            Specials::Ieee if magnitude == self.largest() + 1 => f32::INFINITY,
            _ if magnitude > self.largest() && self.keeps_payload() => {
                let payload = u32::from(magnitude) << (F32_MANTISSA - self.mantissa);
                f32::from_bits(f32::NAN.to_bits() | payload)
            }
            _ if magnitude > self.largest() => f32::NAN,
            _ => self.magnitude(magnitude) as f32,
        };
        if code == magnitude { value } else { -value }
    }

    /// Rounds to nearest, ties to even. The result is past `largest` if the value is.
    fn round(self, magnitude: f64) -> u32 {
        let least = if self.is_scale() { -self.bias } else { 1 - self.bias };
        // The `f64`'s own exponent. Subnormals share the least one.
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(least);
        let steps =
            (magnitude / 2_f64.powi(exponent - self.mantissa as i32)).round_ties_even() as u32;
        // The steps include the hidden bit, so rounding up carries into the exponent by itself.
        let code = (((exponent - least) as u32) << self.mantissa).saturating_add(steps);
        code.saturating_sub(self.is_scale().into())
    }

    /// The code for a value whose magnitude, if it is finite, has been rounded to `rounded`.
    fn encode(self, value: f64, rounded: u32) -> u16 {
        let magnitude = match self.specials {
            _ if value.is_finite() => rounded.min(self.largest().into()) as u16,
            Specials::NegativeZeroIsNan => return self.sign(),
            Specials::Ieee if value.is_infinite() => self.largest() + 1,
            Specials::Ieee if self.bits() == 16 => self.largest() + 1 + (1 << (self.mantissa - 1)),
            _ => self.sign() - 1,
        };
        let unsigned_zero = magnitude == 0 && self.specials == Specials::NegativeZeroIsNan;
        let negative = self.signed && value.is_sign_negative() && !unsigned_zero;
        magnitude | if negative { self.sign() } else { 0 }
    }

    fn convert(self, value: f32) -> u16 {
        let wide = f64::from(value).copysign(sign_of(value));
        let magnitude = f64::from(value.abs());
        let rounded = self.round(magnitude);
        match self.specials {
            _ if self.is_scale() => (value.abs().to_bits() >> F32_MANTISSA) as u16,
            Specials::None if magnitude < self.magnitude(1) => self.encode(wide, 0),
            _ if value.is_nan() && self.keeps_payload() => {
                let payload = (value.to_bits() >> (F32_MANTISSA - self.mantissa)) as u16;
                self.encode(wide, 0) | payload & ((1 << self.mantissa) - 1)
            }
            Specials::Ieee if self.bits() == 16 && rounded > self.largest().into() => {
                self.encode(f64::INFINITY.copysign(wide), 0)
            }
            _ => self.encode(wide, rounded),
        }
    }

    fn parse(self, name: &str, value: &Value) -> Result<u16, String> {
        let refusal = |why| format!("`{}` is {why} {name}", abridged(&value.to_string()));
        let nan_code =
            value.as_str().and_then(|text| text.strip_prefix("nan(0x")?.strip_suffix(')'));
        if let Some(digits) = nan_code {
            let is_nan = |code| u32::from(code) >> self.bits() == 0 && self.decode(code).is_nan();
            return match u16::from_str_radix(digits, 16) {
                Ok(code) if is_nan(code) => Ok(code),
                _ => Err(refusal("not a NaN of")),
            };
        }
        let number = parse_float(value).ok_or_else(|| refusal("not a number, so it is no"))?;
        let rounded = self.round(number.abs());
        let code = self.encode(number, rounded);
        let decoded = self.decode(code);
        let fits = match number {
            _ if number.is_nan() => decoded.is_nan(),
            _ if number.is_infinite() => decoded.is_infinite(),
            _ if self.is_scale() && number <= 0.0 => false,
            _ => rounded <= self.largest().into() && (self.signed || number >= 0.0),
        };
        if fits { Ok(code) } else { Err(refusal("out of range for")) }
    }

    fn write<S: Serializer>(self, code: u16, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.decode(code);
        let usual = [f64::NAN, -f64::NAN].map(|nan| self.encode(nan, 0));
        if value.is_nan() && !usual.contains(&code) {
            return serializer.serialize_str(&format!("nan({code:#x})"));
        }
        write_f32(value, serializer)
    }
}

/// Widening a NaN need not keep its sign.
fn sign_of(value: f32) -> f64 {
    if value.is_sign_negative() { -1.0 } else { 1.0 }
}

/// A number, or text in Rust's, C's or YAML's spelling of one.
pub fn parse_float(value: &Value) -> Option<f64> {
    let Some(text) = value.as_str() else { return value.as_f64() };
    // YAML's `.inf` and `.nan` are Rust's `inf` and `nan`.
    let without_dot = text.replacen('.', "", 1);
    let special = || without_dot.parse().ok().filter(|number: &f64| !number.is_finite());
    let number: f64 = text.parse().ok().or_else(special)?;
    // Digits that overflow are not a spelling of infinity.
    let overflowed = !number.is_finite() && text.contains(|it: char| it.is_ascii_digit());
    if overflowed { None } else { Some(number) }
}

/// C's word for an infinity or a NaN.
pub fn non_finite_word(number: f64) -> Option<&'static str> {
    match (number.is_nan(), number.is_sign_negative()) {
        _ if number.is_finite() => None,
        (true, true) => Some("-nan"),
        (true, false) => Some("nan"),
        (false, true) => Some("-inf"),
        (false, false) => Some("inf"),
    }
}

/// Writes a float so that infinities and NaNs survive in every format; [`parse_float`] reads it.
pub fn write_f64<S: Serializer>(value: f64, serializer: S) -> Result<S::Ok, S::Error> {
    match non_finite_word(value) {
        None => serializer.serialize_f64(value),
        // YAML has no spelling of a NaN's sign.
        Some(word @ "-nan") => serializer.serialize_str(word),
        Some(word) => signal::write(signal::NON_FINITE, word, serializer),
    }
}

/// Like [`write_f64`], with the digits of an `f32`.
pub fn write_f32<S: Serializer>(value: f32, serializer: S) -> Result<S::Ok, S::Error> {
    if value.is_finite() {
        return serializer.serialize_f32(value);
    }
    write_f64(f64::from(value).copysign(sign_of(value)), serializer)
}

macro_rules! small_floats {
    ($($(#[$doc:meta])* $name:ident($code:ty) = $sign:literal / $exponent:literal / $mantissa:literal,
        $bias:literal, $specials:ident $(, $first:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $code);

        impl $name {
            const FORMAT: Format = Format {
                signed: $sign == 1,
                exponent: $exponent,
                mantissa: $mantissa,
                bias: $bias,
                specials: Specials::$specials,
            };
        }

        impl SmallFloat for $name {
            fn from_code(code: u16) -> Option<Self> {
                (u32::from(code) >> Self::FORMAT.bits() == 0).then_some(Self(code as $code))
            }

            fn code(self) -> u16 {
                self.0.into()
            }

            fn from_f32(value: f32) -> Self {
                Self(Self::FORMAT.convert(value$(.$first())?) as $code)
            }

            fn to_f32(self) -> f32 {
                Self::FORMAT.decode(self.code())
            }

            fn from_value(value: &Value) -> Result<Self, String> {
                Self::FORMAT.parse(stringify!($name), value).map(|code| Self(code as $code))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_f32().fmt(f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_f32().fmt(f)
            }
        }

        impl Describe for $name {
            const NUMBER: bool = true;

            fn describe() -> Description {
                Description::new(Shape::OneOf(const { &[f32::describe as Link, str::describe] }))
            }
        }

        impl<'de, C> Read<'de, C> for $name {
            fn read<D: Deserializer<'de>>(deserializer: D, _: &C) -> Result<Self, D::Error> {
                Self::from_value(&Value::verbatim(deserializer)?).map_err(de::Error::custom)
            }
        }

        impl<C> Write<C> for $name {
            fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
                Self::FORMAT.write(self.code(), serializer)
            }
        }

        crate::impls::serde_through_kgraph!([] $name);
    )*};
}

small_floats! {
    /// IEEE binary16. Conversion rounds to nearest even, and overflows to infinity.
    Half(u16) = 1 / 5 / 10, 15, Ieee;
    /// The upper half of an `f32`. Conversion rounds to nearest even, and overflows to infinity.
    BFloat16(u16) = 1 / 8 / 7, 127, Ieee;
    /// OCP E4M3, up to 448. Conversion rounds to nearest even and saturates; infinity becomes NaN.
    Fp8(u8) = 1 / 4 / 3, 7, LastIsNan;
    /// E4M3 without negative zero, up to 240. It converts as [`Fp8`] does.
    Fp8Fnuz(u8) = 1 / 4 / 3, 8, NegativeZeroIsNan;
    /// OCP E5M2, up to 57344. Conversion rounds to nearest even, and saturates finite values.
    Bf8(u8) = 1 / 5 / 2, 15, Ieee;
    /// E5M2 without infinity or negative zero, up to 57344. It converts as [`Fp8`] does.
    Bf8Fnuz(u8) = 1 / 5 / 2, 16, NegativeZeroIsNan;
    /// E2M3, up to 7.5. Conversion rounds to nearest even, takes what is below the least value to
    /// zero, and saturates, even infinity and NaN.
    Fp6(u8) = 1 / 2 / 3, 1, None;
    /// E3M2, up to 28. It converts as [`Fp6`] does.
    Bf6(u8) = 1 / 3 / 2, 3, None;
    /// E2M1, up to 6. It converts as [`Fp6`] does.
    Fp4(u8) = 1 / 2 / 1, 1, None;
    /// A power of two from 2^-127 to 2^127. Conversion keeps the exponent field of the `f32`.
    E8M0(u8) = 0 / 8 / 0, 127, LastIsNan;
    /// An unsigned scale, up to 114688. It converts the absolute value as [`Fp8`] does.
    E5M3(u8) = 0 / 5 / 3, 15, LastIsNan;
    /// A scale with the codes of [`Fp8`]. It converts the absolute value.
    E4M3(u8) = 1 / 4 / 3, 7, LastIsNan, abs;
}
