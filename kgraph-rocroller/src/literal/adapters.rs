//! The spellings that rocRoller's two back ends give to literal values.

use std::marker::PhantomData;

use kgraph_core::adapters::Adapter;
use kgraph_core::floats::{SmallFloat, parse_float, write_f32, write_f64};
use kgraph_core::text::abridged;
use kgraph_core::{NumberExt, Value, ValueExt};
use serde::de::{Deserializer, Error};
use serde::ser::Serializer;

fn not_a<E: Error>(what: &str, value: &Value) -> E {
    E::custom(format!("expected {what}, found `{}`", abridged(&value.to_string())))
}

/// A float in C's or YAML's spelling. `-0` and `-nan` keep their signs.
pub(super) enum Ieee {}

impl Adapter<f64> for Ieee {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<f64, D::Error> {
        let value = Value::verbatim(deserializer)?;
        parse_float(&value).ok_or_else(|| not_a("a float", &value))
    }

    fn write<S: Serializer>(value: &f64, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        write_f64(*value, serializer)
    }
}

impl Adapter<f32> for Ieee {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<f32, D::Error> {
        let value = Value::verbatim(deserializer)?;
        let narrow = |double: f64| {
            let single = value.as_str().and_then(|text| text.parse().ok()).unwrap_or(double as f32);
            let signed = single.copysign(if double.is_sign_negative() { -1.0 } else { 1.0 });
            (single.is_finite() == double.is_finite()).then_some(signed)
        };
        parse_float(&value).and_then(narrow).ok_or_else(|| not_a("a 32-bit float", &value))
    }

    fn write<S: Serializer>(value: &f32, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        write_f32(*value, serializer)
    }
}

/// A value, or a list of one code, which is all that yaml-cpp's reader takes.
fn value_or_code<T: SmallFloat>(value: &Value) -> Result<T, String> {
    let Some(list) = value.as_sequence() else { return T::from_value(value) };
    let code = if let [code] = &list[..] { code.as_u64() } else { None };
    code.and_then(|code| T::from_code(code.try_into().ok()?))
        .ok_or_else(|| format!("`{}` is not a list of one code", abridged(&value.to_string())))
}

/// A float of fewer than 8 bits.
pub(super) enum Narrow {}

impl<T: SmallFloat> Adapter<T> for Narrow {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<T, D::Error> {
        value_or_code(&Value::verbatim(deserializer)?).map_err(Error::custom)
    }

    fn write<S: Serializer>(value: &T, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        write_f32(value.to_f32(), serializer)
    }
}

/// The nearest value of two 8-bit formats. A list holds a code, which is taken in the first.
pub(super) struct EitherMode<A, B>(PhantomData<(A, B)>);

impl<A: SmallFloat, B: SmallFloat> Adapter<f32> for EitherMode<A, B> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<f32, D::Error> {
        let value = Value::verbatim(deserializer)?;
        let first = value_or_code(&value).map(A::to_f32);
        let second = B::from_value(&value).map(B::to_f32);
        let Some(wanted) = parse_float(&value) else { return first.map_err(Error::custom) };
        let distance = |found: f32| (f64::from(found) - wanted).abs();
        match (first, second) {
            // Only the second has a negative zero, infinities, and a NaN of each sign.
            (Ok(first), Ok(second)) if distance(first) < distance(second) => Ok(first),
            (first, second) => second.or(first).map_err(Error::custom),
        }
    }

    fn write<S: Serializer>(value: &f32, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        write_f32(*value, serializer)
    }
}

/// A scale, which yaml-cpp writes as one raw byte of code and LLVM as its value.
pub(super) enum ScaleByte {}

impl<T: SmallFloat> Adapter<T> for ScaleByte {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<T, D::Error> {
        let value = Value::verbatim(deserializer)?;
        let code = match value.as_str().map(str::as_bytes) {
            // A digit that is a value of this type is taken for LLVM's.
            Some(&[digit @ b'0'..=b'9']) => {
                let number = f32::from(digit - b'0');
                (T::from_f32(number).to_f32() != number).then_some(digit)
            }
            Some(&[byte]) => Some(byte),
            // A byte from 0x80 is not text, and has been lost. `check` warns of it.
            _ if value.as_str() == Some("\u{fffd}") => Some(u8::MAX),
            _ => None,
        };
        code.and_then(|code| T::from_code(code.into()))
            .map_or_else(|| value_or_code(&value).map_err(Error::custom), Ok)
    }

    fn write<S: Serializer>(value: &T, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        write_f32(value.to_f32(), serializer)
    }
}

/// 32 bits: `{value: n}`, an integer, or the float through which LLVM writes them.
pub(super) enum Bits {}

impl Adapter<u32> for Bits {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<u32, D::Error> {
        let outer = Value::verbatim(deserializer)?;
        let value = match outer.get("value") {
            Some(inner) if outer.as_mapping().is_some_and(|map| map.len() == 1) => inner,
            _ => &outer,
        };
        // Verbatim text is in any of YAML's notations for a number.
        let number = value
            .as_number()
            .or_else(|| kgraph_yaml::from_str::<Value>(value.as_str()?).ok()?.as_number());
        let bits = number.and_then(|number| match number.as_u128() {
            Some(exact) => exact.try_into().ok(),
            None if number.is_f64() && number.to_f64() >= 0.0 => {
                // A check warns that the low bits are lost.
                kgraph_core::oddities::note();
                Some(number.to_f64().round() as u32)
            }
            None => None,
        });
        bits.ok_or_else(|| not_a("32 bits as an integer", &outer))
    }

    fn write<S: Serializer>(value: &u32, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("value", value)])
    }
}
