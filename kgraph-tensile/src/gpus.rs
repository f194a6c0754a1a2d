//! The names of GPUs.

use kgraph_core::EnumCase;
use kgraph_core::text::{abridged, nearest};

use crate::names::Processor;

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
