//! The numbers of a `Value`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::de::{Error, Unexpected, Visitor};
use serde::ser::{Serialize, Serializer};

use super::resolve::{self, Integer, Meaning, resolve};
use crate::signal;

/// An integer of up to 128 bits, or a float, which is written back as the same kind of number.
///
/// Numbers compare as in serde_yaml. An integer is less than every float, whatever their sizes,
/// and NaN equals NaN. For `<` NaN has no order among the floats, while `cmp` puts it last.
#[derive(Clone, Copy)]
pub struct Number(Repr);

/// Each integer has one representation, the narrowest. Wide ones are kept as two words, whose
/// alignment does not swell `Value`. A tag of a whole word lets numbers be copied word by word.
#[derive(Clone, Copy)]
#[repr(u64)]
enum Repr {
    Unsigned(u64),
    Negative(i64),
    WideUnsigned([u64; 2]),
    WideNegative([u64; 2]),
    Single(f32),
    Double(f64),
}

fn split(number: u128) -> [u64; 2] {
    [number as u64, (number >> 64) as u64]
}

fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl Number {
    #[inline]
    pub(crate) fn visit<'de, V: Visitor<'de>, E: Error>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Repr::Unsigned(number) => visitor.visit_u64(number),
            Repr::Negative(number) => visitor.visit_i64(number),
            Repr::WideUnsigned(words) => visitor.visit_u128(join(words)),
            Repr::WideNegative(words) => visitor.visit_i128(join(words).cast_signed()),
            Repr::Single(number) => visitor.visit_f32(number),
            Repr::Double(number) => visitor.visit_f64(number),
        }
    }

    /// The number, as serde's errors show it.
    pub(crate) fn unexpected(self) -> Unexpected<'static> {
        match self.0 {
            Repr::Unsigned(number) => Unexpected::Unsigned(number),
            Repr::Negative(number) => Unexpected::Signed(number),
            Repr::WideUnsigned(_) | Repr::WideNegative(_) => Unexpected::Other("a wide integer"),
            Repr::Single(_) | Repr::Double(_) => Unexpected::Float(self.to_f64()),
        }
    }

    fn identity(self) -> Identity {
        if let Some(number) = self.as_u128() {
            Identity::Unsigned(number)
        } else if let Some(number) = self.as_i128() {
            Identity::Negative(number)
        } else if self.to_f64().is_nan() {
            Identity::Nan
        } else {
            let float = self.to_f64();
            let size = float.abs().to_bits().cast_signed();
            Identity::Float(if float < 0.0 { -size } else { size })
        }
    }

    /// The integer, if this is one that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_i128()?.try_into().ok()
    }

    /// The integer, if this is one that fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_u128()?.try_into().ok()
    }

    /// The nearest `f64`, which there always is.
    pub fn as_f64(&self) -> Option<f64> {
        Some(self.to_f64())
    }

    /// Whether this is an integer that fits an `i64`.
    pub fn is_i64(&self) -> bool {
        self.as_i64().is_some()
    }

    /// Whether this is an integer that fits a `u64`.
    pub fn is_u64(&self) -> bool {
        self.as_u64().is_some()
    }

    /// Whether this is a float, even a whole one.
    pub fn is_f64(&self) -> bool {
        matches!(self.0, Repr::Single(_) | Repr::Double(_))
    }

    /// Whether this is NaN.
    pub fn is_nan(&self) -> bool {
        self.to_f64().is_nan()
    }

    /// Whether this is an infinity.
    pub fn is_infinite(&self) -> bool {
        self.to_f64().is_infinite()
    }

    /// Whether this is neither NaN nor an infinity.
    pub fn is_finite(&self) -> bool {
        self.to_f64().is_finite()
    }
}

/// More methods for [`Number`] than serde_yaml has.
pub trait NumberExt: Copy {
    /// The number that `text` is, if its meaning is one.
    #[doc(hidden)]
    fn from_meaning(meaning: Meaning, text: &str) -> Option<Self>;

    /// A float that is written with the few digits of an `f32`. `From<f32>` makes it an `f64`.
    fn single(number: f32) -> Self;

    /// Like `parse`, which takes YAML's spellings, but with Rust's too, such as `010` and `inf`.
    #[doc(hidden)]
    fn parse_any_spelling(text: &str) -> Option<Self>;

    /// The order by size, with NaN last. An integer is before the float of its size, and `-0.0`
    /// before both zeros.
    fn cmp_by_size(self, other: Self) -> Ordering;

    /// The integer, if this is one that is not negative.
    fn as_u128(self) -> Option<u128>;

    /// The integer, if this is one that fits.
    fn as_i128(self) -> Option<i128>;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

impl NumberExt for Number {
    fn from_meaning(meaning: Meaning, text: &str) -> Option<Self> {
        match meaning {
            Meaning::Unsigned(number) => Some(number.into()),
            Meaning::Negative(number) => Some(number.into()),
            Meaning::Float(number) => Some(number.into()),
            Meaning::Wide => resolve::integer(text).map(|Integer { negative, size }| {
                if negative { size.cast_signed().wrapping_neg().into() } else { size.into() }
            }),
            _ => None,
        }
    }

    fn single(number: f32) -> Self {
        Self(Repr::Single(number))
    }

    fn parse_any_spelling(text: &str) -> Option<Self> {
        let integer = text.parse::<i128>().ok().map(Self::from);
        integer.or_else(|| text.parse().ok()).or_else(|| text.parse::<f64>().ok().map(Self::from))
    }

    fn cmp_by_size(self, other: Self) -> Ordering {
        let size = |number: Self| if number.is_nan() { f64::NAN.abs() } else { number.to_f64() };
        size(self).total_cmp(&size(other)).then_with(|| self.cmp(&other))
    }

    fn as_u128(self) -> Option<u128> {
        match self.0 {
            Repr::Unsigned(number) => Some(number.into()),
            Repr::WideUnsigned(words) => Some(join(words)),
            _ => None,
        }
    }

    fn as_i128(self) -> Option<i128> {
        match self.0 {
            Repr::Negative(number) => Some(number.into()),
            Repr::WideNegative(words) => Some(join(words).cast_signed()),
            _ => self.as_u128()?.try_into().ok(),
        }
    }

    fn to_f64(self) -> f64 {
        match self.0 {
            Repr::Unsigned(number) => number as f64,
            Repr::Negative(number) => number as f64,
            Repr::WideUnsigned(words) => join(words) as f64,
            Repr::WideNegative(words) => join(words).cast_signed() as f64,
            Repr::Single(number) => number.into(),
            Repr::Double(number) => number,
        }
    }
}

/// What two numbers have in common if they are equal, in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Identity {
    Negative(i128),
    Unsigned(u128),
    /// The bits of its size, which ascend as floats do, with its sign.
    Float(i64),
    Nan,
}

impl From<u128> for Number {
    #[inline]
    fn from(number: u128) -> Self {
        match u64::try_from(number) {
            Ok(narrow) => Self(Repr::Unsigned(narrow)),
            Err(_) => Self(Repr::WideUnsigned(split(number))),
        }
    }
}

impl From<i128> for Number {
    #[inline]
    fn from(number: i128) -> Self {
        if number >= 0 {
            return Self::from(number.cast_unsigned());
        }
        match i64::try_from(number) {
            Ok(narrow) => Self(Repr::Negative(narrow)),
            Err(_) => Self(Repr::WideNegative(split(number.cast_unsigned()))),
        }
    }
}

macro_rules! conversions {
    ($($($type:ty),* => $convert:expr;)*) => {$($(
        impl From<$type> for Number {
            #[inline]
            fn from(number: $type) -> Self {
                $convert(number as _)
            }
        }
    )*)*};
}

conversions! {
    u8, u16, u32, u64, usize => |number| Self(Repr::Unsigned(number));
    i8, i16, i32, i64, isize => |number: i128| Self::from(number);
    f32, f64 => |number| Self(Repr::Double(number));
}

/// Takes YAML's spellings, such as `0x10` and `.inf`.
impl FromStr for Number {
    type Err = super::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = match resolve(text) {
            Meaning::Huge => resolve::float(text).map(Self::from),
            meaning => Self::from_meaning(meaning, text),
        };
        number.ok_or_else(|| Error::custom("failed to parse YAML number"))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

#[expect(clippy::non_canonical_partial_ord_impl, reason = "NaN has no order in serde_yaml")]
impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let has_no_order = self.is_f64() && other.is_f64() && self.is_nan() != other.is_nan();
        if has_no_order { None } else { Some(self.cmp(other)) }
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = zmij::Buffer::new();
        let float = match self.0 {
            Repr::Unsigned(number) => return write!(f, "{number}"),
            Repr::Negative(number) => return write!(f, "{number}"),
            Repr::WideUnsigned(words) => return write!(f, "{}", join(words)),
            Repr::WideNegative(words) => return write!(f, "{}", join(words).cast_signed()),
            _ if self.is_nan() => ".nan",
            _ if self.to_f64() == f64::INFINITY => ".inf",
            _ if self.to_f64() == f64::NEG_INFINITY => "-.inf",
            Repr::Single(number) => buffer.format_finite(number),
            Repr::Double(number) => buffer.format_finite(number),
        };
        // As in serde_yaml, an exponent has no `+`.
        float.split('+').try_for_each(|part| f.write_str(part))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Number({self})")
    }
}

impl Serialize for Number {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Repr::Unsigned(number) => serializer.serialize_u64(number),
            Repr::Negative(number) => serializer.serialize_i64(number),
            // MessagePack would write it as bytes, which no reader takes for a number.
            Repr::WideUnsigned(_) | Repr::WideNegative(_) if !serializer.is_human_readable() => {
                Err(serde::ser::Error::custom(format!(
                    "{self} is too large for this format's integers"
                )))
            }
            Repr::WideUnsigned(words) => serializer.serialize_u128(join(words)),
            Repr::WideNegative(words) => serializer.serialize_i128(join(words).cast_signed()),
            Repr::Single(number) => signal::write(signal::OWN_STYLE, &number, serializer),
            Repr::Double(number) => serializer.serialize_f64(number),
        }
    }
}

/// The integer zero.
impl Default for Number {
    fn default() -> Self {
        Self(Repr::Unsigned(0))
    }
}
