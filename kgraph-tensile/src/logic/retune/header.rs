//! Comparing the parts of two files that are neither problem type, solutions nor table.

use foldhash::HashMap;
use kgraph_core::{Value, to_value};

use super::side::Side;
use super::{Difference, side};
use crate::logic::file::{Layout, LogicFile};
use crate::logic::optional::Optional;
use crate::logic::references::replace_references;

pub(super) fn differences(
    before: &LogicFile,
    old: &Side<'_>,
    after: &LogicFile,
    new: &Side<'_>,
) -> Vec<Difference> {
    /// The parts that say something, by name.
    fn stated(parts: &[(String, Value)]) -> HashMap<&str, &Value> {
        // Of parts that have one name, the first counts.
        let entries = parts.iter().rev().map(|(name, value)| (name.as_str(), value));
        let mut stated: HashMap<_, _> = entries.collect();
        stated.retain(|_, value| !value.is_null());
        stated
    }

    let mut differences =
        side::differences(stated(&parts(before, old)), stated(&parts(after, new)));
    // What was compared has fingerprints in it. People want to see what the files have.
    for difference in &mut differences {
        for (file, value) in [(before, &mut difference.before), (after, &mut difference.after)] {
            if let Some((_, model)) = file.models().find(|(key, _)| *key == difference.name) {
                *value = Some(model.clone());
            }
        }
    }
    differences
}

/// The parts and their names, with unknown keys last. A default counts as stated.
fn parts(file: &LogicFile, side: &Side<'_>) -> Vec<(String, Value)> {
    let or_null = |part: &Optional<Value>| part.get().cloned().unwrap_or_default();
    // A list turns such a switch on by its name, and a mapping by `true`.
    let switch = |name: &'static str, part| match or_null(part) {
        Value::Bool(true) if file.layout == Layout::Mapping => (name, name.into()),
        Value::Bool(false) => (name, Value::Null),
        other => (name, other),
    };
    let known = [
        ("MinimumRequiredVersion", file.minimum_required_version.as_str().into()),
        ("ScheduleName", file.schedule_name.as_str().into()),
        ("ArchitectureName", file.architecture_name.as_str().into()),
        ("CUCount", to_value(file.cu_count.get()).unwrap_or_default()),
        ("IsAPU", or_null(&file.is_apu)),
        ("DeviceNames", or_null(&file.device_names)),
        ("IndexOrder", to_value(file.index_order.get()).unwrap_or_default()),
        ("PerfMetric", file.perf_metric().into()),
        ("LibraryType", file.library_type().to_string().into()),
        switch("Fp16AltImpl", &file.fp16_alt_impl),
        switch("Fp16AltImplRound", &file.fp16_alt_impl_round),
    ];
    let mut parts = Vec::from(known.map(|(name, value)| (name.to_owned(), value)));
    for (key, model) in file.models() {
        parts.push((key.into(), resolved(side, key, model)));
    }
    if let Some(matching) = &file.matching {
        parts.extend(matching.other_parts(file));
    }
    let surplus = &file.surplus;
    if !surplus.items.is_empty() {
        parts.push(("further items".into(), surplus.items.clone().into()));
    }
    let unknown =
        [&file.unknown, &surplus.beside_version].into_iter().chain(&surplus.beside_architecture);
    for (key, value) in unknown.flat_map(|keys| keys.iter()) {
        parts.push((key.to_string(), value.clone()));
    }
    parts
}

/// Replaces each position by the kernel's fingerprint, which renumbering does not change.
fn resolved(side: &Side<'_>, key: &str, model: &Value) -> Value {
    let mut part = model.clone();
    replace_references(key, &mut part, |position| side.kernel_at(position).0.into());
    // The order of the candidates for a tile says nothing.
    if let Some(Value::Sequence(candidates)) = part.get_mut("TileSelectionIndices") {
        candidates.sort_by_key(Value::as_u64);
    }
    part
}
