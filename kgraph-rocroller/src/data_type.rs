//! The types of values (upstream: `DataTypes.hpp`).

use std::fmt;

use kgraph_core::{EnumCase, Mapping, names};

use crate::macros::constructors;

names! {
    /// The type of a value, or of what a pointer points to.
    #[kgraph(ignore_case)]
    DataType {
        Float, Double, ComplexFloat, ComplexDouble,
        #[kgraph(alias = "fp16")] Half, Halfx2,
        #[kgraph(alias = "bf16")] BFloat16, BFloat16x2,
        FP8, FP8x4, BF8, BF8x4, FP4, FP4x8, FP6, FP6x16, BF6, BF6x16,
        Int8x4, Int8, Int16, Int32, Int64, Raw32, UInt8x4, UInt8, UInt16, UInt32, UInt64,
        Bool, Bool32, Bool64, E8M0, E8M0x4, E5M3, E5M3x4, E4M3, E4M3x4,
        #[default] None,
        #[kgraph(rename = "Invalid")] Unset,
    }

    /// Whether a variable is a value or a pointer, and to which memory.
    PointerType {
        #[default] Value, PointerLocal, PointerGlobal, Buffer, TDM,
        #[kgraph(rename = "Invalid")] Unset,
    }
}

/// The type of a variable. It is displayed as rocRoller does: `Value: Float`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Mapping)]
#[kgraph(flow, rename_all = "camelCase")]
#[non_exhaustive]
pub struct VarType {
    /// The type of the value, or of what it points to.
    pub data_type: DataType,
    /// Whether it is a pointer.
    pub pointer_type: PointerType,
}

constructors!(VarType(data_type: DataType, pointer_type: PointerType););

impl From<DataType> for VarType {
    fn from(data_type: DataType) -> Self {
        Self::new(data_type, PointerType::Value)
    }
}

impl fmt::Display for VarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.pointer_type, self.data_type)
    }
}

impl VarType {
    pub(super) fn is_pointer(&self) -> bool {
        self.pointer_type != PointerType::Value
    }

    /// The abbreviation that ends an expression's text.
    pub(super) fn suffix(&self) -> &str {
        match &self.pointer_type {
            PointerType::Value => {
                self.data_type.facts().map_or(self.data_type.name(), |facts| facts.suffix)
            }
            PointerType::PointerLocal => "PL",
            PointerType::PointerGlobal => "PG",
            PointerType::Buffer => "PB",
            other => other.name(),
        }
    }

    /// The size and alignment of an argument of this type, in bytes.
    pub(super) fn layout(&self) -> Option<(i32, i32)> {
        let size = self.data_type.facts().filter(|facts| facts.bits > 0)?.bits.div_ceil(8) as i32;
        Some(match (&self.pointer_type, &self.data_type) {
            (PointerType::PointerGlobal, _) => (8, 8),
            (PointerType::PointerLocal, _) => (4, 8),
            (PointerType::Buffer, _) => (16, 8),
            (PointerType::Value, DataType::Int8x4 | DataType::UInt8x4) => (size, 1),
            (PointerType::Value, DataType::E8M0x4 | DataType::E5M3x4 | DataType::E4M3x4) => {
                (size, 1)
            }
            (PointerType::Value, DataType::ComplexFloat | DataType::ComplexDouble) => {
                (size, size / 2)
            }
            (PointerType::Value, DataType::FP6x16 | DataType::BF6x16) => (size, 4),
            (PointerType::Value, _) => (size, size),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Integral,
    Complex,
    Other,
}

/// What promotion and layout need to know of a data type.
pub(super) struct Facts {
    pub(super) suffix: &'static str,
    pub(super) bits: u32,
    pub(super) class: Class,
    pub(super) signed: bool,
    /// The type of one element.
    pub(super) element: DataType,
    /// How many elements are packed.
    pub(super) count: u32,
}

impl DataType {
    pub(super) fn facts(&self) -> Option<Facts> {
        use Class::{Complex, Integral, Other};
        let one = |suffix, bits, class, signed| Facts {
            suffix,
            bits,
            class,
            signed,
            element: self.clone(),
            count: 1,
        };
        let packed = |facts, element, count| Facts { element, count, ..facts };
        Some(match self {
            Self::Float => one("S", 32, Other, true),
            Self::Double => one("D", 64, Other, true),
            Self::ComplexFloat => one("C", 64, Complex, true),
            Self::ComplexDouble => one("Z", 128, Complex, true),
            Self::Half => one("H", 16, Other, true),
            Self::BFloat16 => one("B", 16, Other, true),
            Self::FP8 => one("FP8", 8, Other, true),
            Self::BF8 => one("BF8", 8, Other, true),
            Self::FP6 => one("FP6", 6, Other, true),
            Self::BF6 => one("BF6", 6, Other, true),
            Self::FP4 => one("FP4", 4, Other, true),
            Self::Int8 => one("I8", 8, Integral, true),
            Self::Int16 => one("I16", 16, Integral, true),
            Self::Int32 => one("I", 32, Integral, true),
            Self::Int64 => one("I64", 64, Integral, true),
            Self::UInt8 => one("U8", 8, Integral, false),
            Self::UInt16 => one("U16", 16, Integral, false),
            Self::UInt32 => one("U32", 32, Integral, false),
            Self::UInt64 => one("U64", 64, Integral, false),
            Self::Raw32 => one("R", 32, Integral, false),
            Self::E8M0 => one("E8M0", 8, Integral, false),
            Self::E5M3 => one("E5M3", 8, Integral, false),
            Self::E4M3 => one("E4M3", 8, Integral, false),
            Self::Bool => one("BL", 1, Integral, false),
            Self::Bool32 => one("BL32", 32, Other, false),
            Self::Bool64 => one("BL64", 64, Other, false),
            Self::Halfx2 => packed(one("2xH", 32, Other, true), Self::Half, 2),
            Self::BFloat16x2 => packed(one("2xB", 32, Other, true), Self::BFloat16, 2),
            Self::FP8x4 => packed(one("4xFP8", 32, Other, true), Self::FP8, 4),
            Self::BF8x4 => packed(one("4xBF8", 32, Other, true), Self::BF8, 4),
            Self::FP6x16 => packed(one("16xFP6", 96, Other, false), Self::FP6, 16),
            Self::BF6x16 => packed(one("16xBF6", 96, Other, false), Self::BF6, 16),
            Self::FP4x8 => packed(one("8xFP4", 32, Other, false), Self::FP4, 8),
            Self::Int8x4 => packed(one("4xi8", 32, Integral, true), Self::Int8, 4),
            Self::UInt8x4 => packed(one("4xU8", 32, Integral, false), Self::UInt8, 4),
            Self::E8M0x4 => packed(one("4xE8M0", 32, Other, false), Self::E8M0, 4),
            Self::E5M3x4 => packed(one("4xE5M3", 32, Other, false), Self::E5M3, 4),
            Self::E4M3x4 => packed(one("4xE4M3", 32, Other, false), Self::E4M3, 4),
            Self::None => one("NA", 0, Other, false),
            Self::Unset | Self::Unknown(_) => return None,
        })
    }
}
