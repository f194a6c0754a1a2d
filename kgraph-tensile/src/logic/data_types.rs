//! The codes by which logic files name data types (upstream: `DataType.py`).

use kgraph_core::Value;

use super::generation::Generation;
use crate::names::DataType::*;
use crate::names::{DataType, from_name_in_any_case};

/// The codes from 0, which all generations share.
static SHARED: [DataType; 9] =
    [Float, Double, ComplexFloat, ComplexDouble, Half, Int8x4, Int32, BFloat16, Int8];

/// The codes from 9.
static CLASSIC: [DataType; 5] = [XFloat32, Float8, BFloat8, Float8BFloat8, BFloat8Float8];
static LITE_2024: [DataType; 6] = [Int64, XFloat32, Float8, BFloat8, Float8BFloat8, BFloat8Float8];
static LITE_2026: [DataType; 6] =
    [Int64, XFloat32, Float8Fnuz, BFloat8Fnuz, Float8BFloat8Fnuz, BFloat8Float8Fnuz];

/// The codes from 15. Files that state version 4 came to use them too.
static LITE_LATER: [DataType; 9] =
    [Float8, BFloat8, Float8BFloat8, BFloat8Float8, Float6, BFloat6, Float4, E8, E5M3];

/// Upstream writes codes, but also reads these words.
static WORDS: [(&str, DataType); 22] = [
    ("s", Float),
    ("single", Float),
    ("d", Double),
    ("c", ComplexFloat),
    ("complexSingle", ComplexFloat),
    ("z", ComplexDouble),
    ("h", Half),
    ("4xi8", Int8x4),
    ("i", Int32),
    ("b", BFloat16),
    ("i8", Int8),
    ("i64", Int64),
    ("x", XFloat32),
    ("f8", Float8),
    ("b8", BFloat8),
    ("f8b8", Float8BFloat8),
    ("b8f8", BFloat8Float8),
    ("f8n", Float8Fnuz),
    ("b8n", BFloat8Fnuz),
    ("f8b8n", Float8BFloat8Fnuz),
    ("b8f8n", BFloat8Float8Fnuz),
    ("f4", Float4),
];

impl Generation {
    /// The data type that has this code in this generation.
    pub fn data_type(self, code: usize) -> Option<DataType> {
        let (own, later): (&[DataType], &[DataType]) = match self {
            Self::Classic => (&CLASSIC, &[]),
            Self::TensileLite2024 => (&LITE_2024, &LITE_LATER),
            Self::TensileLite2026 => (&LITE_2026, &LITE_LATER),
        };
        SHARED.iter().chain(own).chain(later).nth(code).cloned()
    }

    /// The data type that a value of the problem type names: by a code, even in quotes, or a word.
    pub(super) fn data_type_of(self, value: &Value) -> Option<DataType> {
        let Some(word) = value.as_str() else {
            return self.data_type(value.as_u64()?.try_into().ok()?);
        };
        if let Ok(code) = word.parse() {
            return self.data_type(code);
        }
        if let Some((_, data_type)) = WORDS.iter().find(|(it, _)| it.eq_ignore_ascii_case(word)) {
            return Some(data_type.clone());
        }
        from_name_in_any_case(word)
    }
}

/// Whether this key of a problem type holds a code, or a list of codes.
pub(super) fn holds_codes(key: &str) -> bool {
    key.contains("DataType") || key == "F32XdlMathOp"
}

/// The types of A and of B that a name represents. They differ if it is a double name.
pub(crate) fn split_data_type(data_type: DataType) -> (DataType, DataType) {
    match data_type {
        Float8BFloat8 => (Float8, BFloat8),
        BFloat8Float8 => (BFloat8, Float8),
        Float8BFloat8Fnuz => (Float8Fnuz, BFloat8Fnuz),
        BFloat8Float8Fnuz => (BFloat8Fnuz, Float8Fnuz),
        other => (other.clone(), other),
    }
}
