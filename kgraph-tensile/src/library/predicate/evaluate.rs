//! When logic, and the tests of the hardware and of a task, hold.

use itertools::Itertools;
use kgraph_core::{NamedVariant, Value};

use super::{Gpu, Hardware, Logic, Predicate, Task};
use crate::gemm::{Flavor, Gemm, product};
use crate::library::size_mapping::SizeMapping;
use crate::library::trial::{Reasons, Test, Trial, Verdict, as_value, name_and_value};
use crate::names::Processor;

#[expect(private_bounds, reason = "the families of tests are a closed set")]
impl<P: Test> Predicate<P> {
    /// Whether it holds of a problem and its GPU. A test that has no known rule is guessed at.
    pub fn holds(&self, gemm: &Gemm) -> bool {
        self.verdict(gemm, None).holds()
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
        let guesses_before = trial.reasons.as_ref().map_or(0, |reasons| reasons.guesses.len());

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
        if !verdict.is_assumed() {
            reasons.guesses.truncate(guesses_before);
        }
        if verdict.holds() {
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
            Self::Unknown(_) => trial.assume(true),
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
            // A query names no chip, so it gets the rows that are for any.
            Self::PciChipId(_) | Self::PciChipID(_) => trial.assume(false),
            Self::Unknown(_) => trial.assume(true),
        }
    }

    fn rules_out(&self, gemm: &Gemm) -> bool {
        matches!(self, Self::Processor(wanted) if *wanted != gemm.gpu)
    }

    fn in_words(&self) -> Option<String> {
        match self {
            Self::Processor(gpu) => Some(gpu.to_string()),
            Self::CUCount(count) => Some(format!("{count} compute units")),
            _ => name_and_value(&as_value(self)),
        }
    }
}

impl Test for Task {
    fn evaluate(&self, trial: &mut Trial) -> Verdict {
        let gemm = trial.gemm;
        match (self, trial.mapping, gemm.flavor) {
            (Self::WorkspaceCheck, Some(mapping), Flavor::Classic) => {
                match classic_workspace(gemm, mapping) {
                    Some(needed) => trial.workspace(needed),
                    None => trial.assume(false),
                }
            }
            // TensileLite's rule as a task is not known. This is its older one, for a problem.
            (Self::WorkspaceCheck, Some(mapping), Flavor::Lite) => {
                let split = gemm.options.split_k.unwrap_or(mapping.global_split_u.max(0) as u64);
                let needed = product([gemm.outputs(), mapping.workspace_size_per_elem_c, split]);
                let holds = split <= 1 || trial.workspace(needed).holds();
                trial.assume(holds)
            }
            _ => trial.assume(true),
        }
    }
}

/// The bytes that a kernel needs, unless its tile is empty.
fn classic_workspace(gemm: &Gemm, mapping: &SizeMapping) -> Option<u64> {
    let per_element = mapping.workspace_size_per_elem_c;
    if mapping.stream_k() <= 0 || mapping.stream_k_atomic() != 0 {
        return Some(product([gemm.outputs(), per_element]));
    }
    let [rows, columns, _] = mapping.macro_tile.into_padded();
    if rows == 0 || columns == 0 {
        return None;
    }
    let split = mapping.global_split_u as u64;
    let tiles = product([gemm.m.div_ceil(rows), gemm.n.div_ceil(columns), split, gemm.batch]);
    let partial_tiles = product([rows, columns, per_element, gemm.cus]);
    // Compute units that share a tile signal to each other, through a word each.
    let flags = if tiles.is_multiple_of(gemm.cus) { 0 } else { product([4, gemm.cus]) };
    Some(partial_tiles.wrapping_add(flags))
}
