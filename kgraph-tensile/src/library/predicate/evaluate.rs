//! When logic, and the tests of the hardware, hold.

use itertools::Itertools;
use kgraph_core::{NamedVariant, Value, ValueExt};

use super::{Gpu, Hardware, Logic, Predicate};
use crate::gemm::Gemm;
use crate::library::trial::{Reasons, Test, Trial, Verdict, as_value, name_and_value};
use crate::names::Processor;

#[expect(private_bounds, reason = "the families of tests are a closed set")]
impl<P: Test> Predicate<P> {
    /// Whether it holds of a problem and its GPU, or may by a test that has no known rule.
    pub fn holds(&self, gemm: &Gemm) -> bool {
        self.verdict(gemm, None) != Verdict::Fails
    }

    /// Of a predicate that holds, whether it does so only for a chip that the GPU falls back to.
    pub(crate) fn needs_fallback(&self, gemm: &Gemm) -> bool {
        let mut trial = Trial::new(gemm, None);
        trial.takes_fallback = false;
        gemm.chip.is_some() && self.evaluate(&mut trial) == Verdict::Fails
    }

    pub(crate) fn verdict(&self, gemm: &Gemm, reasons: Option<&mut Reasons>) -> Verdict {
        self.evaluate(&mut Trial::new(gemm, reasons))
    }

    pub(crate) fn reasons(&self, gemm: &Gemm) -> Reasons {
        let mut reasons = Reasons::default();
        self.verdict(gemm, Some(&mut reasons));
        reasons
    }

    #[inline]
    pub(crate) fn evaluate(&self, trial: &mut Trial) -> Verdict {
        match &self.logic {
            Logic::TruePred => Verdict::Holds,
            Logic::Test(test) => {
                let verdict = test.evaluate(trial);
                trial.record(test);
                verdict
            }
            _ => self.combine(trial),
        }
    }

    fn combine(&self, trial: &mut Trial) -> Verdict {
        let wants_reasons = trial.reasons.is_some();
        let failures_before = trial.reasons.as_ref().map_or(0, |reasons| reasons.failures.len());
        let unknown_before = trial.reasons.as_ref().map_or(0, |reasons| reasons.unknown.len());

        let verdict = match &self.logic {
            Logic::And(parts) => {
                let mut verdict = Verdict::Holds;
                for part in parts {
                    verdict = verdict.min(part.evaluate(trial));
                    if verdict == Verdict::Fails && !wants_reasons {
                        break;
                    }
                }
                verdict
            }
            Logic::Not(part) => part.evaluate(trial).opposite(),
            // `FalsePred` is an `Or` of nothing.
            _ => {
                let verdicts = self.children().iter().map(|part| part.evaluate(trial));
                verdicts.max().unwrap_or(Verdict::Fails)
            }
        };

        let Some(reasons) = &mut trial.reasons else { return verdict };
        // What did not decide the verdict is no reason for it.
        if verdict != Verdict::Unknown {
            reasons.unknown.truncate(unknown_before);
        }
        if verdict != Verdict::Fails {
            reasons.failures.truncate(failures_before);
        } else if reasons.failures.len() == failures_before {
            match &self.logic {
                Logic::Not(part) => {
                    trial.require(false, format_args!("{} holds, and must not", part.in_words()))
                }
                _ => trial.require(false, format_args!("this never holds")),
            };
            trial.record(&Value::from_entries([("type", self.logic.name())]));
        }
        verdict
    }

    /// Whether it is for another GPU, other types or other transposes.
    pub(crate) fn rules_out(&self, gemm: &Gemm) -> bool {
        match &self.logic {
            Logic::And(parts) => parts.iter().any(|part| part.rules_out(gemm)),
            Logic::Or(parts) => parts.iter().all(|part| part.rules_out(gemm)),
            Logic::Test(test) => test.rules_out(gemm),
            _ => false,
        }
    }

    /// The predicate in a line. Of an `And`, it leaves out the options that have to be off.
    pub(crate) fn in_words(&self) -> String {
        match &self.logic {
            Logic::TruePred => "always".into(),
            Logic::FalsePred => "never".into(),
            Logic::And(parts) => {
                let notable = |part: &Self| match &part.logic {
                    Logic::Test(test) => test.in_words(),
                    _ => Some(part.in_words()),
                };
                let words = parts.iter().filter_map(notable).join(", ");
                if words.is_empty() { "no options".into() } else { words }
            }
            Logic::Or(parts) => parts.iter().map(Self::in_words).join(" or "),
            Logic::Not(part) => format!("not ({})", part.in_words()),
            Logic::Test(test) => test.in_words().unwrap_or_else(|| {
                let test = as_value(test);
                format!("{} {}", test["type"], test["value"])
            }),
        }
    }
}

impl Test for Hardware {
    fn evaluate(&self, trial: &mut Trial) -> Verdict {
        match self {
            Self::AMDGPU(predicate) => predicate.evaluate(trial),
            Self::Unknown(_) => trial.unknown(),
        }
    }

    fn rules_out(&self, gemm: &Gemm) -> bool {
        matches!(self, Self::AMDGPU(predicate) if predicate.rules_out(gemm))
    }

    fn in_words(&self) -> Option<String> {
        match self {
            Self::AMDGPU(predicate) => Some(predicate.in_words()),
            Self::Unknown(test) => Some(test.name().to_owned()),
        }
    }
}

impl Test for Gpu {
    fn evaluate(&self, trial: &mut Trial) -> Verdict {
        let Gemm { gpu, cus, options, .. } = trial.gemm;
        match self {
            Self::Processor(wanted) => trial.equal("the GPU", gpu, wanted),
            Self::TargetProcessor(target) => {
                let is_generic = *target == Processor::Gfx900 && *gpu != Processor::Gfx803;
                let runs = gpu == target || is_generic;
                trial.require(runs, format_args!("{gpu} does not run code for {target}"))
            }
            Self::CUCount(wanted) => trial.require(
                u64::try_from(*wanted) == Ok(*cus),
                format_args!("the GPU has {cus} compute units, not {wanted}"),
            ),
            Self::IsAPU(wanted) => trial.equal("apu", i32::from(options.apu), *wanted),
            Self::PciChipId(wanted) | Self::PciChipID(wanted) => chip(trial, *wanted),
            Self::Unknown(_) => trial.unknown(),
        }
    }

    fn rules_out(&self, gemm: &Gemm) -> bool {
        matches!(self, Self::Processor(wanted) if *wanted != gemm.gpu)
    }

    fn in_words(&self) -> Option<String> {
        match self {
            Self::Processor(gpu) => Some(gpu.to_string()),
            Self::CUCount(count) => Some(format!("{count} compute units")),
            Self::PciChipId(chip) | Self::PciChipID(chip) => Some(format!("chip {chip:04x}")),
            _ => name_and_value(&as_value(self)),
        }
    }
}

fn chip(trial: &mut Trial, wanted: i32) -> Verdict {
    let (Processor::Gfx950, Some(chip)) = (&trial.gemm.gpu, trial.gemm.chip) else {
        return trial.require(false, format_args!("only on gfx950 are chips told apart"));
    };
    let holds = match chip.falls_back_to(wanted) {
        _ if i32::from(chip.0) == wanted => true,
        _ if !trial.takes_fallback => false,
        Some(falls_back) => falls_back,
        None => return trial.unknown(),
    };
    trial.require(holds, format_args!("the chip is {chip}, not {wanted:04x}"))
}
