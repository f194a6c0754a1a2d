//! What the kernels have, listed or not. A typing error in a query shows against that, and would
//! otherwise pass for a filter that nothing fits.

use std::collections::{BTreeMap, BTreeSet};

use kgraph_core::text::{abridged, nearest, unknown_name};
use kgraph_core::{EnumCase, Value};

use super::cell::{cell_text, number};
use super::condition::Condition;
use super::query::KernelQuery;
use super::sources::Entry;
use crate::gpus;
use crate::names::DataType;

/// Shorter words are near each other by chance, as `relu` is to `gelu`.
const SHORTEST_MISSPELT_WORD: usize = 5;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Vocabulary {
    /// Of columns and parameters.
    names: BTreeSet<String>,
    gpus: BTreeSet<String>,
    /// The distinct values under each name that a condition tests, but for null.
    values: BTreeMap<String, BTreeSet<Value>>,
}

impl Vocabulary {
    pub(super) fn add(&mut self, query: &KernelQuery, entry: &Entry<'_>) {
        // One kernel's names are enough to suggest from, and asking all would be slow.
        if self.names.is_empty() {
            self.names.extend(entry.names().map(str::to_owned));
        }
        for name in query.names() {
            if !self.names.contains(name) && entry.get(name).is_some() {
                self.names.insert(name.into());
            }
        }
        self.gpus.extend(entry.gpus.iter().map(|&gpu| gpu.to_owned()));
        for Condition { name, .. } in &query.conditions {
            if let Some(value) = entry.get(name).filter(|value| !value.is_null()) {
                self.values.entry(name.clone()).or_default().insert(value);
            }
        }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.names.extend(other.names);
        self.gpus.extend(other.gpus);
        for (name, values) in other.values {
            self.values.entry(name).or_default().extend(values);
        }
    }

    /// Says what in a query cannot have been meant.
    pub(super) fn verify(&self, query: &KernelQuery) -> Result<(), String> {
        query.gpus.iter().try_for_each(|gpu| self.verify_gpu(gpu))?;
        if self.names.is_empty() {
            return Ok(());
        }
        if let Some(name) = query.names().find(|&name| !self.names.contains(name)) {
            let known: Vec<_> = self.names.iter().map(String::as_str).collect();
            return Err(unknown_name("column or parameter", name, &known));
        }
        query.conditions.iter().try_for_each(|condition| self.verify_condition(condition))
    }

    fn verify_gpu(&self, gpu: &str) -> Result<(), String> {
        gpus::verify_gpu(gpu, self.gpus.iter().map(String::as_str).chain(["fallback"]))
    }

    fn verify_condition(&self, condition: &Condition) -> Result<(), String> {
        let Condition { name, text, value, .. } = condition;
        let Some(values) = self.values.get(name) else { return Ok(()) };
        let Some(example) = values.first() else { return Ok(()) };
        if value.is_null() || values.iter().any(|found| condition.equals(found)) {
            return Ok(());
        }
        if name == "gpu" && !condition.is_by_size() {
            return self.verify_gpu(text);
        }
        if !values.iter().any(|found| is_comparable(condition, found)) {
            return Err(format!(
                "`{}` has values such as `{}`, which cannot be compared with `{}`",
                abridged(name),
                abridged(&cell_text(name, example)),
                abridged(text)
            ));
        }
        let Some(word) = value.as_str().filter(|word| may_be_misspelt(name, word)) else {
            return Ok(());
        };
        match nearest(word, values.iter().filter_map(Value::as_str)) {
            Some(near) => Err(format!(
                "no kernel has the {} `{}`; did you mean `{}`?",
                abridged(name),
                abridged(word),
                abridged(near)
            )),
            None => Ok(()),
        }
    }
}

/// Whether a kernel with a value of this form could fit the condition.
fn is_comparable(condition: &Condition, found: &Value) -> bool {
    match (found, &condition.value) {
        _ if condition.is_by_size() => number(found).is_some(),
        // These are compared by their text, whose form has been verified.
        _ if condition.name == "prefetch"
            || condition.name == "tile" && condition.text.contains('?') =>
        {
            true
        }
        // Some parameters are a word in one kernel and a number in another.
        (Value::String(_), _) => true,
        (Value::Sequence(_), Value::Sequence(_)) | (Value::Mapping(_), Value::Mapping(_)) => true,
        (found, wanted) => number(found).is_some() && number(wanted).is_some(),
    }
}

/// Names of kernels and files are near each other by design, and so are those of data types.
fn may_be_misspelt(name: &str, word: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_identifier = name == "file" || name.contains("name") || name.ends_with("uid");
    !is_identifier && word.len() >= SHORTEST_MISSPELT_WORD && !DataType::NAMES.contains(&word)
}
