//! The names of GPUs, and which GPUs the parts of a library are for.

use std::collections::BTreeSet;

use foldhash::HashMap;
use kgraph_core::EnumCase;
use kgraph_core::text::{abridged, nearest};

use crate::{Gpu, Hardware, LibraryKind, Predicate, Processor, SolutionIndex, SolutionLibrary};

/// A target without its features: `gfx90a` for `gfx90a:sramecc+:xnack-`, as ROCm's tools print it.
pub(crate) fn architecture(target: &str) -> &str {
    target.split_once(':').map_or(target, |(architecture, _)| architecture)
}

pub(crate) fn is_same_gpu(left: &str, right: &str) -> bool {
    architecture(left).eq_ignore_ascii_case(architecture(right))
}

/// Refuses a GPU that kgraph does not know, unless it is among those that the files have `named`.
pub(crate) fn verify_gpu<'a>(
    gpu: &str,
    named: impl IntoIterator<Item = &'a str>,
) -> Result<(), String> {
    let known: Vec<_> = named.into_iter().chain(Processor::NAMES.iter().copied()).collect();
    if known.iter().any(|known| is_same_gpu(known, gpu)) {
        return Ok(());
    }
    let is_number = gpu.starts_with(|first: char| first.is_ascii_digit());
    let prefixed = format!("gfx{gpu}");
    let advice = match nearest(if is_number { &prefixed } else { gpu }, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "expected an architecture, such as `gfx942`".to_owned(),
    };
    Err(format!("unknown GPU `{}`; {advice}", abridged(gpu)))
}

impl Predicate<Hardware> {
    /// The architectures that this asks for.
    pub(crate) fn gpus(&self) -> BTreeSet<&str> {
        let mut gpus = BTreeSet::new();
        for hardware in self.affirmed_tests() {
            let Hardware::AMDGPU(gpu) = hardware else { continue };
            for test in gpu.affirmed_tests() {
                if let Gpu::Processor(name) | Gpu::TargetProcessor(name) = test {
                    gpus.insert(EnumCase::name(name));
                }
            }
        }
        gpus
    }
}

impl SolutionLibrary {
    /// For each solution, the architectures of the `Hardware` rows that lead to it.
    pub(crate) fn gpus_in_tree(&self) -> HashMap<SolutionIndex, BTreeSet<&str>> {
        let mut by_solution = HashMap::<_, BTreeSet<_>>::default();
        self.library.walk(|library, _, _| {
            let LibraryKind::Hardware { rows } = &library.kind else { return };
            for row in rows {
                let gpus = row.predicate.gpus();
                row.library.walk(|within, _, _| {
                    within.references(|_, _, index| {
                        by_solution.entry(index).or_default().extend(&gpus)
                    });
                });
            }
        });
        by_solution
    }
}
