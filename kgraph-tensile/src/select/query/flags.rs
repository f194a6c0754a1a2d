//! What the flags of `rocblas-bench` and `hipblaslt-bench` do to a query.

use kgraph_core::text::abridged;

use super::fields::Query;
use super::record::{Key, Record, fault};
use super::spelling::Spelled;
use crate::gemm::{Metric, Scaling};
use crate::names::{ActivationType, DataType};
use crate::select::error::Error;

impl Record {
    /// Sets all that the record says. What it leaves out stays as it is in `query`.
    pub(super) fn apply(mut self, mut query: Query) -> Result<Query, Error> {
        // rocBLAS's tuner has one type for each pair of matrices.
        if let Some(input) = self.parse::<DataType>("input_type")? {
            query.a = Some(input.clone());
            query.b = Some(input);
        }
        if let Some(output) = self.parse::<DataType>("output_type")? {
            query.c = Some(output.clone());
            query.d = Some(output);
        }
        self.split_complex_scalars();
        let is_field = |name: &&'static str, _: &mut String| Key::Named(name).field() == Some(name);
        for (name, text) in self.texts.extract_if(.., is_field) {
            query.set(name, &text)?;
        }
        self.common_flags(&mut query)?;
        self.rocblas_flags(&mut query)?;
        self.hipblaslt_flags(&mut query)?;
        Ok(query)
    }

    /// rocBLAS's profile log writes `(1,0)`.
    fn split_complex_scalars(&mut self) {
        for (real, imaginary) in [("alpha", "alphai"), ("beta", "betai")] {
            let pair = self.texts.get(real).and_then(|text| {
                let (first, second) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
                Some([(real, first.to_owned()), (imaginary, second.to_owned())])
            });
            self.texts.extend(pair.into_iter().flatten());
        }
    }

    fn common_flags(&mut self, query: &mut Query) -> Result<(), Error> {
        for (name, scalar) in [("alphai", &mut query.alpha), ("betai", &mut query.beta)] {
            // All that counts is that a complex scalar is none of 0, 1 and -1.
            if self.parse::<f64>(name)?.is_some_and(|imaginary| imaginary != 0.0) {
                *scalar = Some(2.0);
            }
        }
        if self.is_on("outofplace")? {
            query.c_equals_d = Some(false);
        }
        Ok(())
    }

    fn rocblas_flags(&mut self, query: &mut Query) -> Result<(), Error> {
        let GemmFlags(bits) = self.parse("flags")?.unwrap_or(GemmFlags(0));
        if bits & GemmFlags::PACK_INT8X4 != 0 && query.a == Some(DataType::Int8) {
            return Err(fault(
                "flags",
                "Int8 is packed; ask for the type Int8x4, with a quarter of K",
            ));
        }
        if bits & GemmFlags::CU_EFFICIENCY != 0 {
            query.metric = Some(Metric::CUEfficiency);
        }
        for (bit, field) in [
            (GemmFlags::FP16_ALT, &mut query.fp16_alt),
            (GemmFlags::FP16_ALT_ROUND, &mut query.fp16_alt_round),
            (GemmFlags::STOCHASTIC_ROUNDING, &mut query.stochastic_rounding),
        ] {
            if bits & bit != 0 {
                *field = Some(true);
            }
        }
        // A command marks only the mode that is not its release's default.
        if let Some(are_allowed) = self.parse::<bool>("atomics_allowed")? {
            query.deterministic = Some(!are_allowed);
        }
        if let Some(are_forbidden) = self.parse("atomics_not_allowed")? {
            query.deterministic = Some(are_forbidden);
        }
        match self.take("atomics_mode").map(|mode| mode.to_ascii_lowercase()).as_deref() {
            None => {}
            Some("atomics_allowed" | "1") => query.deterministic = Some(false),
            Some("atomics_not_allowed" | "0") => query.deterministic = Some(true),
            Some(other) => {
                return Err(fault("atomics_mode", &format!("unknown mode `{}`", abridged(other))));
            }
        }
        let is_float =
            query.a.as_ref().or(query.r#type.as_ref()).is_none_or(|a| *a == DataType::Float);
        if self.parse::<u64>("math_mode")? == Some(1) && is_float {
            query.f32_math = Some(DataType::XFloat32);
        }
        Ok(())
    }

    fn hipblaslt_flags(&mut self, query: &mut Query) -> Result<(), Error> {
        // A type that is not given is spelled `default`, or `invalid` in a log.
        self.texts.retain(|_, text| !matches!(text.as_str(), "default" | "invalid"));
        let input_a = self.parse("compute_input_typeA")?;
        let input_b = self.parse("compute_input_typeB")?;
        if let (Some(a), Some(b)) = (&input_a, &input_b) {
            query.compute_input = Some(DataType::multiplied_as(a, b));
        }
        // These two are logged whether or not there is such a matrix.
        if query.bias_vector == Some(true) && self.has("bias_type") {
            query.bias = self.parse("bias_type")?;
        }
        if query.use_e == Some(true) && self.has("aux_type") {
            query.e = self.parse("aux_type")?;
        }
        if let Some(activation) = self.parse("activation_type")? {
            query.activation = Some(match (activation, query.gradient) {
                (ActivationType::Gelu, Some(true)) => ActivationType::Dgelu,
                (ActivationType::Relu, Some(true)) => ActivationType::Drelu,
                // hipBLASLt's Swish has no parameter, and its kernels call that Silu.
                (ActivationType::Swish, _) => ActivationType::Silu,
                (activation, _) => activation,
            });
        }
        for (name, block, scale) in [
            ("scaleA", &mut query.mx_block_a, &mut query.mx_scale_a),
            ("scaleB", &mut query.mx_block_b, &mut query.mx_scale_b),
        ] {
            match self.parse(name)? {
                None | Some(ScaleMode::Off) => {}
                Some(ScaleMode::Whole(scaling)) => query.scale_ab = Some(scaling),
                Some(ScaleMode::Blocks(size, data_type)) => {
                    *block = Some(size);
                    *scale = Some(data_type);
                }
            }
        }
        if self.is_on("scaleC")? | self.is_on("scaleD")? {
            query.scale_cd = Some(true);
        }
        if self.is_on("scaleAlpha_vector")? {
            query.scale_alpha_vec = Some(1);
        }
        if self.is_on("batch_mode")? {
            query.strided_batched = Some(false);
        }
        match self.take("requested_solution").as_deref() {
            None => {}
            // This asks for all, of which the program takes so many.
            Some("-1") => query.top = Some(65536),
            Some(count) => query.set("top", count)?,
        }
        Ok(())
    }
}

/// How hipBLASLt scales A or B.
enum ScaleMode {
    Off,
    Whole(Scaling),
    /// So many elements share a scale of this type.
    Blocks(u64, DataType),
}

impl Spelled for ScaleMode {
    /// Over the years, the flag has been a switch, a letter and a number.
    fn parse(text: &str) -> Result<Self, String> {
        Ok(match text.to_ascii_lowercase().trim_end_matches(".0") {
            "0" | "false" | "none" => Self::Off,
            "1" | "true" | "s" | "scalar" => Self::Whole(Scaling::Scalar),
            "2" | "v" | "vector" => Self::Whole(Scaling::Vector),
            "3" | "1001" => Self::Blocks(32, DataType::E8),
            "4" => Self::Blocks(16, DataType::E8),
            "5" => Self::Blocks(32, DataType::Float8),
            "6" => Self::Blocks(16, DataType::Float8),
            "7" => Self::Blocks(32, DataType::E5M3),
            "8" => Self::Blocks(16, DataType::E5M3),
            _ => return Err(format!("unknown mode `{}`", abridged(text))),
        })
    }
}

/// The bits of `rocblas_gemm_flags`. A command has their number, and a profile log the name of one.
struct GemmFlags(u64);

impl GemmFlags {
    const PACK_INT8X4: u64 = 0x1;
    const CU_EFFICIENCY: u64 = 0x2;
    const FP16_ALT: u64 = 0x4;
    const CHECK_SOLUTION_INDEX: u64 = 0x8;
    const FP16_ALT_ROUND: u64 = 0x10;
    const STOCHASTIC_ROUNDING: u64 = 0x20;
}

impl Spelled for GemmFlags {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(Self(match text.to_ascii_lowercase().as_str() {
            "none" => 0,
            "pack_int" => Self::PACK_INT8X4,
            "use_cu_efficiency" => Self::CU_EFFICIENCY,
            "fp16_alt_impl" => Self::FP16_ALT,
            "check_solution_index" => Self::CHECK_SOLUTION_INDEX,
            "fp16_alt_impl_round" => Self::FP16_ALT_ROUND,
            "stochastic_rounding" => Self::STOCHASTIC_ROUNDING,
            _ => u64::parse(text)?,
        }))
    }
}
