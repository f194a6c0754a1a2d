//! The values of a query, as people, spreadsheets and the bench programs spell them.

use kgraph_core::adapters::Adapter;
use kgraph_core::description::Description;
use kgraph_core::text::{abridged, unknown_name};
use kgraph_core::{Describe, EnumCase, Value, Write};
use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::Serializer;

use crate::gemm::{BiasSource, Metric, Scaling, Transpose, Transposes};
use crate::gpus::{self, Chip};
use crate::library::SolutionIndex;
use crate::names::{
    ActivationType, ArithmeticUnit, DataType, KernelLanguage, Processor, from_name_in_any_case,
};
use crate::release::Release;
use crate::type_names::short_name;

pub(super) trait Spelled: Sized {
    const IS_FLAG: bool = false;

    /// Reads text that is trimmed, and not empty.
    fn parse(text: &str) -> Result<Self, String>;
}

/// The value of a text, or none if it is blank.
pub(super) fn parse<T: Spelled>(text: &str) -> Result<Option<T>, String> {
    match text.trim() {
        "" => Ok(None),
        text => T::parse(text).map(Some),
    }
}

/// A scalar as text. Null is blank.
pub(super) fn text_of(value: &Value) -> Result<String, String> {
    match value {
        Value::Null => Ok(String::new()),
        Value::Bool(_) | Value::Number(_) | Value::String(_) => Ok(value.to_string()),
        _ => Err(format!("expected one value, found `{}`", abridged(&value.to_string()))),
    }
}

/// Reads a field from any scalar, by way of its text.
pub(super) enum AsTyped {}

impl<T: Spelled + Write> Adapter<Option<T>> for AsTyped {
    const OPTIONAL: bool = true;

    fn describe() -> Description {
        Option::<T>::describe()
    }

    fn if_absent() -> Option<Option<T>> {
        Some(None)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D, (): &()) -> Result<Option<T>, D::Error> {
        let text = text_of(&Value::deserialize(deserializer)?).map_err(Error::custom)?;
        parse(&text).map_err(Error::custom)
    }

    fn write<S: Serializer>(value: &Option<T>, serializer: S, (): &()) -> Result<S::Ok, S::Error> {
        value.write(serializer, &())
    }
}

fn expected(what: &str, text: &str) -> String {
    format!("expected {what}, found `{}`", abridged(text))
}

impl Spelled for u64 {
    fn parse(text: &str) -> Result<Self, String> {
        let units = [("kib", 1 << 10), ("mib", 1 << 20), ("gib", 1 << 30), ("", 1)];
        let lower = text.to_ascii_lowercase();
        let (number, unit) = units
            .into_iter()
            .find_map(|(suffix, unit)| Some((lower.strip_suffix(suffix)?.trim_end(), unit)))
            .unwrap_or_default();
        let digits =
            digits(number).ok_or_else(|| expected("a whole number, such as 4096", text))?;
        let count = digits.parse::<Self>().ok().and_then(|count| count.checked_mul(unit));
        count.ok_or_else(|| format!("`{}` overflows 64 bits", abridged(text)))
    }
}

/// The digits of a whole number, which may have them in groups (`4,096`) or end in `.0`.
fn digits(number: &str) -> Option<String> {
    let number = number.strip_prefix('+').unwrap_or(number);
    let whole = match number.rsplit_once(['.', ',']) {
        // With three zeros, they may as well be the last group of a number of thousands.
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => number,
    };
    let groups: Vec<_> = whole.split([',', '_', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped_well = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    (is_grouped_well && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

impl Spelled for f64 {
    fn parse(text: &str) -> Result<Self, String> {
        let number = text.replace(',', ".").replace('\u{2212}', "-").parse::<Self>().ok();
        number.filter(|number| number.is_finite()).ok_or_else(|| expected("a number", text))
    }
}

impl Spelled for bool {
    const IS_FLAG: bool = true;

    fn parse(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(expected("true or false", text)),
        }
    }
}

impl Spelled for SolutionIndex {
    fn parse(text: &str) -> Result<Self, String> {
        let index = text.strip_prefix('#').unwrap_or(text).parse();
        index.map(Self).map_err(|_| expected("the index of a solution", text))
    }
}

macro_rules! spelled_by_from_str {
    ($($type:ty),*) => {$(
        impl Spelled for $type {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|why| format!("{why}, found `{}`", abridged(text)))
            }
        }
    )*};
}

spelled_by_from_str!(Chip, Release, Transposes);

impl Spelled for Processor {
    /// One that kgraph does not know is taken too, since a library may name it.
    fn parse(text: &str) -> Result<Self, String> {
        let name = gpus::architecture(text).to_ascii_lowercase();
        let number = name.strip_prefix("gfx").unwrap_or_default();
        if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(expected("an architecture, such as gfx942", text));
        }
        Ok(Self::from_name(&name).unwrap_or_else(|| Self::Unknown(name.as_str().into())))
    }
}

impl Spelled for DataType {
    fn parse(text: &str) -> Result<Self, String> {
        Self::from_any_name(text)
    }
}

/// The type in which floats are multiplied, if a compute type is one of hipBLASLt's fast modes:
/// `f32_bf16_r`, or `c_f32_fast_bf16_r`.
pub(super) fn fast_mode(text: &str) -> Option<DataType> {
    let lower = text.trim().to_ascii_lowercase();
    let input = short_name(&lower).strip_prefix("f32_")?.trim_start_matches("fast_");
    // `f32_c` is complex.
    DataType::parse(input).ok().filter(|_| input != "c")
}

impl Spelled for BiasSource {
    fn parse(text: &str) -> Result<Self, String> {
        Self::from_name(&text.to_ascii_uppercase()).ok_or_else(|| expected("A, B or D", text))
    }
}

macro_rules! spelled_by_name {
    ($($type:ty),*) => {$(
        impl Spelled for $type {
            fn parse(text: &str) -> Result<Self, String> {
                from_name_in_any_case(text).ok_or_else(|| unknown_name("name", text, Self::NAMES))
            }
        }
    )*};
}

spelled_by_name!(ActivationType, ArithmeticUnit, KernelLanguage, Metric, Scaling, Transpose);
