//! The names by which people and other programs know the data types.

use kgraph_core::EnumCase;
use kgraph_core::text::{abridged, nearest};

use crate::names::{DataType, from_name_in_any_case};

/// The names that the bench programs and the frameworks have for a type, less any `c_` and `_r`.
const TYPE_NAMES: &[(DataType, &[&str])] = &[
    (DataType::Half, &["f16", "h", "fp16", "float16"]),
    (DataType::BFloat16, &["bf16"]),
    (DataType::Float, &["f32", "s", "fp32", "float32", "single"]),
    (DataType::Double, &["f64", "d", "fp64", "float64"]),
    (DataType::ComplexFloat, &["f32_c", "c", "complex64", "c10::complex<float>"]),
    (DataType::ComplexDouble, &["f64_c", "z", "complex128", "c10::complex<double>"]),
    (DataType::XFloat32, &["xf32", "x", "tf32"]),
    (DataType::Int8, &["i8"]),
    (DataType::Int8x4, &["i8x4"]),
    (DataType::Int32, &["i32", "i"]),
    (DataType::Float8, &["f8", "fp8", "e4m3", "float8_e4m3fn"]),
    (DataType::BFloat8, &["bf8", "float8_e5m2"]),
    (DataType::Float8Fnuz, &["f8_fnuz", "fp8_fnuz", "float8_e4m3fnuz"]),
    (DataType::BFloat8Fnuz, &["bf8_fnuz", "float8_e5m2fnuz"]),
    (DataType::Float8BFloat8, &["f8bf8"]),
    (DataType::BFloat8Float8, &["bf8f8"]),
    (DataType::Float8BFloat8Fnuz, &["f8bf8_fnuz"]),
    (DataType::BFloat8Float8Fnuz, &["bf8f8_fnuz"]),
    (DataType::E8, &["e8m0", "ue8m0", "float8_e8m0fnu"]),
    (DataType::Float6, &["f6", "fp6"]),
    (DataType::BFloat6, &["bf6"]),
    (DataType::Float4, &["f4", "fp4", "float4_e2m1fn_x2"]),
];

impl DataType {
    /// The type with this name, such as `Half`, `f16` or `bf16_r`, in any letter case.
    pub fn from_any_name(name: &str) -> Result<Self, String> {
        let lower = name.to_ascii_lowercase();
        let short = short_name(&lower);
        if let Some((data_type, _)) = TYPE_NAMES.iter().find(|(_, names)| names.contains(&short)) {
            return Ok(data_type.clone());
        }
        from_name_in_any_case(short).ok_or_else(|| {
            let short_names = TYPE_NAMES.iter().map(|(_, names)| names[0]);
            let names: Vec<_> = short_names.chain(Self::NAMES.iter().copied()).collect();
            match nearest(short, names) {
                Some(near) => format!("unknown type `{}`; did you mean `{near}`?", abridged(name)),
                None => format!(
                    "expected a type, such as f16, bf16_r or Float, found `{}`",
                    abridged(name)
                ),
            }
        })
    }
}

/// A type's name without the affixes that mark it as hipBLASLt's, as PyTorch's or as real.
pub(crate) fn short_name(lower: &str) -> &str {
    let name = lower.strip_prefix("c_").or(lower.strip_prefix("torch.")).unwrap_or(lower);
    name.strip_suffix("_r").unwrap_or(name)
}
