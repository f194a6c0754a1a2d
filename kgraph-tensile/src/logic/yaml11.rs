//! Words that are strings in YAML 1.2, but that Tensile's reader of YAML 1.1 takes for booleans
//! and numbers, such as `no`, `010` and `1_000`. Only people write them.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;
use kgraph_core::Value;
use kgraph_yaml::Options;
use kgraph_yaml::events::{Event, ScalarStyle};

use super::file::LogicFile;
use super::optional::Optional;
use super::parameters::yaml11_meaning;

impl LogicFile {
    /// The file with each such word in its kernels and its speeds replaced by its meaning.
    pub(super) fn as_tensile_reads(&self) -> Cow<'_, Self> {
        let solutions = self.solutions.iter().map(|solution| &solution.parameters);
        let values = solutions.chain(self.default_solution.get()).flat_map(|it| it.values.iter());
        if !values.chain(self.rows().iter().map(|row| &row.choice.speed)).any(has_such_word) {
            return Cow::Borrowed(self);
        }
        let quoted = self.original.as_deref().map(quoted_words).unwrap_or_default();
        let mut file = self.clone();
        let contents = &mut file.contents;
        let mut all: Vec<_> = contents.solutions.iter_mut().map(|it| &mut it.parameters).collect();
        if let Optional::Given(defaults) = &mut contents.default_solution {
            all.push(defaults);
        }
        for value in all.into_iter().flat_map(|it| Arc::make_mut(&mut it.values)) {
            replace_words(value, &quoted);
        }
        if let Optional::Given(rows) = &mut contents.table {
            for row in rows {
                replace_words(&mut row.choice.speed, &quoted);
            }
        }
        Cow::Owned(file)
    }
}

fn has_such_word(value: &Value) -> bool {
    match value {
        Value::String(word) => yaml11_meaning(word).is_some(),
        Value::Sequence(items) => items.iter().any(has_such_word),
        Value::Mapping(entries) => entries.values().any(has_such_word),
        _ => false,
    }
}

fn replace_words(value: &mut Value, quoted: &HashSet<String>) {
    match value {
        Value::String(word) if !quoted.contains(word) => {
            if let Some(meant) = yaml11_meaning(word) {
                *value = meant;
            }
        }
        Value::Sequence(items) => items.iter_mut().for_each(|it| replace_words(it, quoted)),
        Value::Mapping(entries) => entries.values_mut().for_each(|it| replace_words(it, quoted)),
        _ => {}
    }
}

/// The scalars of a text that its quotes or tags make strings for every reader.
fn quoted_words(text: &str) -> HashSet<String> {
    let mut quoted = HashSet::default();
    let visit = |event: Event<'_>| {
        if let Event::Scalar { properties, style, text } = event
            && (style != ScalarStyle::Plain || properties.tag.is_some())
        {
            quoted.insert(text.to_owned());
        }
    };
    // The text has been loaded, so it has no syntax error.
    Options::new().events(text, visit).ok();
    quoted
}
