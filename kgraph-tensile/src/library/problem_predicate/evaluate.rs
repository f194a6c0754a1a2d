//! When each test of a problem holds. Messages call a setting what a query calls it.

use std::fmt::Display;

use itertools::Itertools;
use kgraph_core::{EnumCase, NumberExt};

use super::Problem;
use super::limits::{
    chiplets, enough_to_split, load_offsets, offset, synchronizer, workgroups, workspace,
};
use crate::gemm::{Gemm, Matrix, Metric, Scaling, Size, Transposes, product, types_in_words};
use crate::library::trial::{Relation, Test, Trial, Verdict, as_value, name_and_value};
use crate::names::{ActivationType, ArithmeticUnit, DataType, KernelLanguage, ScalarValue};

impl Test for Problem {
    fn evaluate(&self, trial: &mut Trial) -> Verdict {
        use Relation::{AtLeast, Equal, Greater, Less, Multiple};
        let gemm = trial.gemm;
        let options = &gemm.options;
        match self {
            // Sizes and strides.
            Self::Free0SizeMultiple { index, value } | Self::FreeSizeAMultiple { index, value } => {
                trial.compare(gemm.axis(Gemm::M, *index), Multiple, *value)
            }
            Self::Free1SizeMultiple { index, value } | Self::FreeSizeBMultiple { index, value } => {
                trial.compare(gemm.axis(Gemm::N, *index), Multiple, *value)
            }
            Self::BatchSizeMultiple { index, value } => {
                trial.compare(gemm.axis(Gemm::BATCH, *index), Multiple, *value)
            }
            Self::BatchSizeEqual { index, value } => {
                trial.compare(gemm.axis(Gemm::BATCH, *index), Equal, *value)
            }
            Self::BoundSizeMultiple { index: 0 | -1, value } => {
                trial.compare(gemm.size(Gemm::K), Multiple, *value)
            }
            Self::BoundSizeMultiple { .. } => trial.unknown(),
            Self::SizeEqual { index, value } => trial.compare(gemm.size(*index), Equal, *value),
            Self::SizeGreaterThan { index, value } => {
                trial.compare(gemm.size(*index), Greater, *value)
            }
            Self::SizeLessThan { index, value } => trial.compare(gemm.size(*index), Less, *value),
            Self::SizeMultiple { index, value } => {
                trial.compare(gemm.size(*index), Multiple, *value)
            }
            Self::SizeInRange { index, value } => {
                let size = gemm.size(*index);
                let from_below = trial.compare(size, AtLeast, value.min());
                from_below.min(trial.compare(size, Less, value.max()))
            }
            Self::MaxProblemSizeGreaterThan(value) => {
                let largest = Size { name: "max(M, N, K)", value: gemm.m.max(gemm.n).max(gemm.k) };
                trial.compare(Some(largest), Greater, *value)
            }
            Self::LeadingFree0SizesGreaterOrEqual(value) => {
                trial.compare(gemm.size(Gemm::M), AtLeast, *value)
            }
            Self::LeadingFree1SizesGreaterOrEqual(value) => {
                trial.compare(gemm.size(Gemm::N), AtLeast, *value)
            }
            Self::StrideAEqual { index, value } => {
                trial.compare(gemm.stride(Matrix::A, *index), Equal, *value)
            }
            Self::StrideBEqual { index, value } => {
                trial.compare(gemm.stride(Matrix::B, *index), Equal, *value)
            }
            Self::StrideCEqual { index, value } => {
                trial.compare(gemm.stride(Matrix::C, *index), Equal, *value)
            }
            Self::StrideDEqual { index, value } => {
                trial.compare(gemm.stride(Matrix::D, *index), Equal, *value)
            }
            Self::LDCEqualsLDD => same_stride(trial, 1),
            Self::CDStridesEqual => same_stride(trial, 1).min(same_stride(trial, 2)),
            Self::AIGreaterThanEqual(least) => {
                let intensity = gemm.arithmetic_intensity();
                let otherwise = format_args!("{intensity:.2} operations a byte are under {least}");
                trial.require(intensity >= least.to_f64(), otherwise)
            }
            Self::AILessThanEqual(most) => {
                let intensity = gemm.arithmetic_intensity();
                let otherwise = format_args!("{intensity:.2} operations a byte are over {most}");
                trial.require(intensity <= most.to_f64(), otherwise)
            }

            // The limits of a kernel.
            Self::BufferLoadOffsetLimitCheck(limits) => load_offsets(trial, limits),
            Self::BufferLoadOffsetLimitCheckBeta(_) if gemm.beta == 0.0 => Verdict::Holds,
            Self::BufferLoadOffsetLimitCheckBeta(columns) => {
                offset(trial, "ldc", gemm.ldc, product([gemm.ldc, gemm.c.bytes(), *columns]))
            }
            Self::BufferStoreOffsetLimitCheck(columns) => {
                offset(trial, "ldd", gemm.ldd, product([gemm.ldd, gemm.d.bytes(), *columns]))
            }
            Self::GlobalSplitUCheckMinK(least) => enough_to_split(trial, least),
            Self::WorkspaceCheck { value, .. } => workspace(trial, value),
            Self::WorkgroupNumberCheck { value, .. } => workgroups(trial, value),
            Self::SynchronizerSizeCheck { value, .. } => synchronizer(trial, value),
            Self::WorkgroupMappingXCCCheck(value) => chiplets(trial, value),

            // What is multiplied.
            Self::OperationIdentifierEqual(wanted) => {
                if gemm.trans.operation_identifier() == wanted {
                    return Verdict::Holds;
                }
                let wanted = std::fmt::from_fn(|f| f.write_str(&Transposes::in_words(wanted)));
                trial.require(false, format_args!("trans is {}, not {wanted}", gemm.trans))
            }
            Self::TypesEqual(wanted) => types(trial, wanted),
            Self::HighPrecisionAccumulate(wanted) => trial.equal("hpa", gemm.hpa, *wanted),
            Self::F32XdlMathOp(wanted) => trial.equal("f32_math", &options.f32_math, wanted),
            Self::AlphaValue(wanted) => scalar(trial, "alpha", gemm.alpha, wanted),
            Self::BetaValue(wanted) => scalar(trial, "beta", gemm.beta, wanted),
            Self::BetaZero => trial.equal("beta", gemm.beta, 0.0),
            Self::BetaOne => trial.equal("beta", gemm.beta, 1.0),
            Self::CEqualsD => trial.equal("c_equals_d", options.c_equals_d, true),
            Self::StridedBatched(wanted) => {
                trial.equal("strided_batched", gemm.strided_batched, *wanted)
            }
            Self::Sparse(wanted) => trial.equal("sparse", options.sparse, *wanted as u64),
            Self::GroupedGemm(wanted) => trial.equal("grouped", options.grouped, *wanted),
            Self::SupportDeviceUserArguments(true) => Verdict::Holds,
            Self::SupportDeviceUserArguments(false) => {
                trial.equal("grouped", options.grouped, false)
            }

            // How the caller wants it done.
            Self::DeterministicMode(wanted) => {
                trial.equal("deterministic", options.deterministic, *wanted)
            }
            Self::StochasticRounding(wanted) => {
                trial.equal("stochastic_rounding", options.stochastic_rounding, *wanted)
            }
            Self::Fp16AltImpl => trial.equal("fp16_alt", options.fp16_alt, true),
            Self::Fp16AltImplRound => trial.equal("fp16_alt_round", options.fp16_alt_round, true),
            Self::KernelLanguageCompatible(offered) => match &options.kernel_language {
                KernelLanguage::Any => Verdict::Holds,
                asked => trial.equal("kernel_language", asked, offered),
            },
            Self::ArithmeticUnitCompatible(offered) => match &options.arithmetic_unit {
                ArithmeticUnit::Any => Verdict::Holds,
                asked => trial.equal("arithmetic_unit", asked, offered),
            },
            Self::CUEfficiency if options.metric == Metric::Auto => is_small(trial),
            Self::CUEfficiency => metric(trial, Metric::CUEfficiency),
            Self::Experimental => metric(trial, Metric::Experimental),
            Self::ExperimentalGrid => metric(trial, Metric::ExperimentalGrid),
            Self::ExperimentalDTree => metric(trial, Metric::ExperimentalDTree),
            Self::ExperimentalMLP | Self::ExperimentalStreamK => {
                trial.require(false, format_args!("TENSILE_SOLUTION_SELECTION_METHOD is not set"))
            }
            Self::EqualityMatching
            | Self::RangeMatching
            | Self::FreeSizeMatching
            | Self::PredictionMatching
            | Self::GridBasedMatching
            | Self::PersistentKernelCheck => Verdict::Holds,

            // What is done to the result. A kernel that can do a thing also does without it.
            Self::UseBias(mode) => supports(trial, "bias", options.bias.is_some(), *mode != 0),
            Self::UseScaleCD(offered) => supports(trial, "scale_cd", options.scale_cd, *offered),
            Self::UseScaleAB(offered) => {
                let asked = options.scale_ab;
                supports(trial, "scale_ab", asked != Scaling::None, asked.name() == offered)
            }
            Self::UseScaleAlphaVec(axes) => {
                let asked = options.scale_alpha_vec;
                supports(trial, "scale_alpha_vec", asked != 0, asked & *axes as u64 != 0)
            }
            Self::BiasDataTypeWhiteList(list) => match &options.bias {
                Some(bias) => listed(trial, "bias", bias, list),
                None => Verdict::Holds,
            },
            Self::BiasSrcWhiteList(list) => bias_source(trial, list),
            Self::Activation(_)
            | Self::ActivationEnumWhiteList(_)
            | Self::ActivationComputeType(_)
                if options.activation == ActivationType::None =>
            {
                Verdict::Holds
            }
            // hipBLASLt asks for a kernel that has all its activations, whichever it needs.
            Self::Activation(offered) => {
                let has_all = matches!(offered, ActivationType::All | ActivationType::HipblasltAll);
                supports(trial, "activation", true, has_all)
            }
            Self::ActivationEnumWhiteList(list) => {
                listed(trial, "activation", &options.activation, list)
            }
            Self::ActivationComputeType(wanted) => trial.equal("compute", &gemm.compute, wanted),
            Self::ActivationNoGuard(wanted) => {
                trial.equal("activation_no_guard", options.activation_no_guard, *wanted)
            }
            Self::UseGradient(wanted) => trial.equal("gradient", options.gradient, *wanted),
            Self::UseE(wanted) => trial.equal("use_e", options.use_e, *wanted),
            Self::AmaxDCheck(true) if options.split_k > Some(1) => {
                trial.require(false, format_args!("amax_d does not go with split_k"))
            }
            Self::AmaxDCheck(wanted) => trial.equal("amax_d", options.amax_d, *wanted),
            Self::DataTypeE(_) if !options.use_e => Verdict::Holds,
            Self::DataTypeE(wanted) => {
                trial.equal("e", options.e.as_ref().unwrap_or(&gemm.d), wanted)
            }

            // How A and B are stored.
            Self::SwizzleTensorA(wanted) => trial.equal("swizzle_a", options.swizzle_a, *wanted),
            Self::SwizzleTensorB(wanted) => trial.equal("swizzle_b", options.swizzle_b, *wanted),
            Self::MXBlockA(wanted) => trial.equal("mx_block_a", options.mx_block_a, *wanted as u64),
            Self::MXBlockB(wanted) => trial.equal("mx_block_b", options.mx_block_b, *wanted as u64),
            Self::DataTypeMXSA(wanted) => scales(trial, "mx_scale_a", &options.mx_scale_a, wanted),
            Self::DataTypeMXSB(wanted) => scales(trial, "mx_scale_b", &options.mx_scale_b, wanted),

            // No query asks for these two, so a kernel that lacks them will do.
            Self::UseGateResidual(false) | Self::FusedGemmA2A(false) => Verdict::Holds,
            Self::UseGateResidual(true)
            | Self::FusedGemmA2A(true)
            | Self::FusedA2ATileDivisible(_)
            | Self::GateResidualDataTypeWhiteList(_)
            | Self::Unknown(_) => trial.unknown(),
        }
    }

    fn rules_out(&self, gemm: &Gemm) -> bool {
        matches!(self, Self::TypesEqual(_) | Self::OperationIdentifierEqual(_))
            && self.evaluate(&mut Trial::new(gemm, None)) == Verdict::Fails
    }

    fn in_words(&self) -> Option<String> {
        match self {
            Self::TypesEqual(types) => Some(types_in_words(types)),
            Self::OperationIdentifierEqual(identifier) => Some(Transposes::in_words(identifier)),
            // Nearly every row has these.
            Self::F32XdlMathOp(DataType::Float)
            | Self::StridedBatched(true)
            | Self::ActivationComputeType(_)
            | Self::DataTypeE(_)
            | Self::SupportDeviceUserArguments(_) => None,
            _ => name_and_value(&as_value(self)),
        }
    }
}

fn same_stride(trial: &mut Trial, index: u64) -> Verdict {
    match (trial.gemm.stride(Matrix::C, index), trial.gemm.stride(Matrix::D, index)) {
        (Some(c), Some(d)) => trial.require(c.value == d.value, format_args!("{c}, but {d}")),
        _ => trial.unknown(),
    }
}

fn types(trial: &mut Trial, wanted: &[DataType]) -> Verdict {
    let Gemm { a, b, c, d, compute_input, .. } = trial.gemm;
    let [wanted_a, wanted_b, wanted_c, wanted_d, compute_inputs @ ..] = wanted else {
        return trial.unknown();
    };
    if [a, b, c, d] != [wanted_a, wanted_b, wanted_c, wanted_d] {
        let otherwise = format_args!(
            "the types are {a}, {b}, {c}, {d}, not {wanted_a}, {wanted_b}, {wanted_c}, {wanted_d}"
        );
        return trial.require(false, otherwise);
    }
    match compute_inputs {
        [] => Verdict::Holds,
        [wanted] => trial.equal("compute_input", compute_input, wanted),
        // In 2026, A and B each have one.
        [input_a, input_b] => {
            trial.equal("compute_input", compute_input, &DataType::multiplied_as(input_a, input_b))
        }
        _ => trial.unknown(),
    }
}

fn scalar(trial: &mut Trial, name: &str, actual: f64, wanted: &ScalarValue) -> Verdict {
    match wanted {
        ScalarValue::Any => Verdict::Holds,
        ScalarValue::One => trial.equal(name, actual, 1.0),
        ScalarValue::MinusOne => trial.equal(name, actual, -1.0),
        ScalarValue::Unknown(_) => trial.unknown(),
    }
}

fn scales(trial: &mut Trial, name: &str, asked: &Option<DataType>, wanted: &DataType) -> Verdict {
    trial.equal(name, asked.as_ref().unwrap_or(&DataType::E8), wanted)
}

fn metric(trial: &mut Trial, wanted: Metric) -> Verdict {
    let asked = trial.gemm.options.metric;
    trial.equal("metric", asked.name(), wanted.name())
}

/// Whether the metric `Auto` means `CUEfficiency`.
fn is_small(trial: &mut Trial) -> Verdict {
    const LIMIT: f64 = 6.75e9;
    let packed = if trial.gemm.a == DataType::Int8x4 { 4.0 } else { 1.0 };
    let operations = trial.gemm.operations() * packed;
    trial.require(operations < LIMIT, format_args!("{operations} operations are not under {LIMIT}"))
}

fn supports(trial: &mut Trial, name: &str, is_asked: bool, is_offered: bool) -> Verdict {
    trial.require(!is_asked || is_offered, format_args!("it does not support this {name}"))
}

fn listed<T: PartialEq + Display>(trial: &mut Trial, name: &str, asked: &T, list: &[T]) -> Verdict {
    let members = list.iter().format(", ");
    trial.require(list.contains(asked), format_args!("{name} {asked} is not among [{members}]"))
}

fn bias_source(trial: &mut Trial, list: &[i32]) -> Verdict {
    let options = &trial.gemm.options;
    if options.bias.is_none() {
        return Verdict::Holds;
    }
    // A bias lies along M, which is axis 1, and a vector of alphas has to lie along it.
    if options.scale_alpha_vec > 1 {
        return trial.require(false, format_args!("scale_alpha_vec is not along the bias"));
    }
    listed(trial, "bias_source", &(options.bias_source as i32), list)
}
