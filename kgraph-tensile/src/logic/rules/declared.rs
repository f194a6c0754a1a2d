//! The types that upstream declares for parameters and for the keys of a problem type.

use std::sync::LazyLock;

use foldhash::HashMap;
use kgraph_core::text::abridged;
use kgraph_core::{Path, Value};

use super::checker::Checker;
use super::entries::{PARAMETER_TYPE, STRING_FOR_BOOLEAN};
use crate::logic::generation::Generation;
use crate::logic::parameters::yaml11_meaning;

/// The switches of classic Tensile.
const CLASSIC_BOOLEANS: &str = "\
    AllowNoFreeDims AssertAlphaValue AssertBetaValue AssertCEqualsD AtomicAddC Batched \
    BufferLoad BufferStore CheckTensorDimAsserts ClusterLocalRead ComplexConjugateA \
    ComplexConjugateB DelayRemainingArguments DirectToLdsA DirectToLdsB DirectToVgprA \
    DirectToVgprB DisableAtomicFail DisableVgprOverlapping ExpandPointerSwap Fp16AltImpl \
    Fp16AltImplRound Fp32toFp8SWClip Fp8NoPackUpConversion GlobalRead2A GlobalRead2B \
    GlobalReadCoalesceGroupA GlobalReadCoalesceGroupB GlobalReadCoalesceVectorA \
    GlobalReadCoalesceVectorB GlobalSplitUAtomicAdd \
    GlobalSplitUSummationAssignmentRoundRobin GlobalSplitUWorkGroupMappingRoundRobin \
    GroupLoadStore HighPrecisionAccumulate LdcEqualsLdd LocalRead2A LocalRead2B LocalWrite2A \
    LocalWrite2B LoopDoWhile LoopTail MIArchVgpr NoReject OptPreLoopVmcnt PackFreeDims \
    PersistentKernelAlongBatch ReplacementKernel SilentHighPrecisionAccumulate SourceSwap \
    StochasticRounding StoreCInUnroll StoreCInUnrollExact StoreCInUnrollPostLoop \
    StorePriorityOpt StridedBatched SuppressNoLoadLoop TileAwareSelection TransposeA \
    TransposeB UnrollMajorLDSA UnrollMajorLDSB UnrollMemFence Use64bShadowLimit UseBeta \
    UseInitialStridesAB UseInitialStridesCD VgprForLocalReadPacking";

/// The switches of TensileLite in 2024.
const LITE_BOOLEANS: &str = "\
    Activation ActivationAlt ActivationFuncCall ActivationFused ActivationNoGuard \
    AllowNoFreeDims Batched BufferLoad BufferStore ComplexConjugateA ComplexConjugateB \
    ConvertAfterDS DirectToLds DirectToVgprA DirectToVgprB DirectToVgprSparseMetadata \
    ExpandPointerSwap ForceDisableShadowInit GlobalSplitUCoalesced \
    GlobalSplitUWorkGroupMappingRoundRobin Gradient GroupLoadStore GroupedGemm \
    HighPrecisionAccumulate MIArchVgpr NoReject OutputAmaxD PreloadKernArgs \
    SilentHighPrecisionAccumulate SourceSwap StochasticRounding StorePriorityOpt \
    StridedBatched SupportUserArgs SuppressNoLoadLoop TileAwareSelection TransposeA \
    TransposeB Use64bShadowLimit UseBeta UseE UseInitialStridesAB UseInitialStridesCD \
    UseScaleCD WorkGroupReduction";

/// The switches whose type TensileLite checks in 2026.
const CHECKED_BOOLEANS: &str = "\
    ActivationAlt ActivationFuncCall BufferLoad BufferStore ConvertAfterDS DirectToVgprA \
    DirectToVgprB DirectToVgprSparseMetadata ExpandPointerSwap ForceDisableShadowInit \
    GroupLoadStore LDSTrInst MIArchVgpr NoReject PreloadKernArgs SourceSwap StorePriorityOpt \
    SuppressNoLoadLoop TailloopInNll TransposeA TransposeB Use64bShadowLimit \
    Use64bShadowLimitMX UseSubtileImpl WaveSplitK";

/// The integers whose type it checks.
const CHECKED_INTEGERS: &str = "\
    ClusterLocalRead DirectToLds DirectToLdsMetadata GlobalSplitU PrefetchGlobalRead \
    PrefetchLocalRead StaggerUStride SwapGlobalReadOrder TransposeLDS TransposeLDSMetadata \
    UseCustomMainLoopSchedule UsePLRPack";

#[derive(Clone, Copy, PartialEq)]
enum Declared {
    Boolean,
    Integer,
    Float,
    Number,
}

type Table = HashMap<&'static str, Declared>;

fn table(lists: &[(&'static str, Declared)]) -> Table {
    let mut table = Table::default();
    for &(names, declared) in lists {
        table.extend(names.split_whitespace().map(|name| (name, declared)));
    }
    table
}

static CLASSIC: LazyLock<Table> = LazyLock::new(|| table(&[(CLASSIC_BOOLEANS, Declared::Boolean)]));
static LITE: LazyLock<Table> = LazyLock::new(|| table(&[(LITE_BOOLEANS, Declared::Boolean)]));
static CHECKED: LazyLock<Table> = LazyLock::new(|| {
    table(&[
        (CHECKED_BOOLEANS, Declared::Boolean),
        (CHECKED_INTEGERS, Declared::Integer),
        ("GlobalReadPerMfma", Declared::Float),
        ("LocalWritePerMfma", Declared::Number),
    ])
});

/// What to say of a value that is a number in quotes, or a list with one.
pub(super) fn quoted_number(name: &str, value: &Value) -> Option<String> {
    let items = value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).find(|text| text.parse::<i64>().is_ok())?;
    // These are text, even if it is all digits.
    if matches!(name, "CodeObjectVersion" | "SolutionUID") || name.contains("Name") {
        return None;
    }
    Some(format!("`{}` has a number in quotes, which Tensile takes for text", abridged(name)))
}

impl Checker<'_> {
    pub(super) fn declared_type(&mut self, name: &str, value: &Value, path: impl Fn() -> Path) {
        match value {
            Value::String(text) => self.string_for_boolean(name, text, path),
            // Before 2026 nearly every file mixes these types, and upstream does not mind.
            _ if self.generation != Generation::TensileLite2026 => {}
            Value::Bool(_) => self.checked_type(name, Declared::Boolean, path),
            Value::Number(number) if number.is_f64() => {
                self.checked_type(name, Declared::Float, path)
            }
            Value::Number(_) => self.checked_type(name, Declared::Integer, path),
            _ => {}
        }
    }

    fn string_for_boolean(&mut self, name: &str, text: &str, path: impl Fn() -> Path) {
        let declared = match self.generation {
            Generation::Classic => CLASSIC.get(name),
            Generation::TensileLite2024 => LITE.get(name),
            Generation::TensileLite2026 => CHECKED.get(name).or_else(|| LITE.get(name)),
        };
        if declared == Some(&Declared::Boolean) && yaml11_meaning(text).is_none() {
            self.report.warn_per_parameter(&STRING_FOR_BOOLEAN, name, || {
                let text = abridged(text);
                let taken = if text.is_empty() { "false" } else { "true" };
                (
                    path(),
                    format!("`{name}` is the string `{text}`, which upstream takes for {taken}"),
                )
            });
        }
    }

    fn checked_type(&mut self, name: &str, found: Declared, path: impl Fn() -> Path) {
        let Some(&declared) = CHECKED.get(name) else { return };
        if declared == found || declared == Declared::Number && found != Declared::Boolean {
            return;
        }
        self.report.warn_per_parameter(&PARAMETER_TYPE, name, || {
            (path(), format!("`{name}` should be {}, not {}", declared.words(), found.words()))
        });
    }
}

impl Declared {
    fn words(self) -> &'static str {
        match self {
            Self::Boolean => "a boolean",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::Number => "a number",
        }
    }
}
