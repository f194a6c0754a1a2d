//! Comparing untyped values.

use kgraph_core::value::Mapping;
use kgraph_core::{Path, Segment, Value, ValueExt};

use super::change::ChangedField;
use super::sequence::unequal_stretches;

/// A list of scalars that is no longer than this is shown whole, if anything in it differs.
const SHORT_LIST: usize = 16;

/// What the values of a kind of file mean: which differences count, and how to show them.
pub trait Meaning {
    /// A value in a few words.
    fn show(&self, value: &Value) -> String {
        value.to_string()
    }

    /// What an element of a graph holds, in a few words for each key.
    fn details(&self, element: &Value) -> Vec<String> {
        let keys = element.entries().skip(1);
        keys.map(|(key, value)| format!("{}={}", key.key_text(), self.show(value))).collect()
    }

    /// Whether a key of two mappings only repeats another, or only differs in spelling.
    fn ignores(&self, _key: &Value, _old: &Value, _new: &Value) -> bool {
        false
    }

    /// Whether a mapping under a top-level key is shown whole, if anything in it differs.
    fn is_shown_whole(&self, _mapping: &Value) -> bool {
        false
    }
}

/// Every difference counts.
#[derive(Debug, Clone, Copy)]
pub struct Exact;

impl Meaning for Exact {}

pub(super) fn fields(meaning: &dyn Meaning, old: &Value, new: &Value) -> Vec<ChangedField> {
    let mut walk = Walk { meaning, path: Path::default(), fields: Vec::new() };
    walk.pair(old, new);
    walk.fields
}

struct Walk<'a> {
    meaning: &'a dyn Meaning,
    path: Path,
    fields: Vec<ChangedField>,
}

impl Walk<'_> {
    fn field(&self, old: Option<&Value>, new: Option<&Value>) -> ChangedField {
        ChangedField::new(self.path.clone(), old, new, |value| self.meaning.show(value))
    }

    fn member(&mut self, step: Segment, old: Option<&Value>, new: Option<&Value>) {
        self.path.0.push(step);
        match old.zip(new) {
            Some((old, new)) => self.pair(old, new),
            None => self.fields.push(self.field(old, new)),
        }
        self.path.0.pop();
    }

    fn pair(&mut self, old: &Value, new: &Value) {
        let first = self.fields.len();
        let meaning = self.meaning;
        match (old, new) {
            (Value::Mapping(olds), Value::Mapping(news)) => {
                self.entries(olds, news, &|key| meaning.ignores(key, old, new));
                if self.path.0.len() == 1
                    && meaning.is_shown_whole(old)
                    && meaning.is_shown_whole(new)
                {
                    self.summarize(first, old, new);
                }
            }
            (Value::Sequence(olds), Value::Sequence(news)) => {
                self.items(olds, news);
                if is_short_and_flat(olds) && is_short_and_flat(news) {
                    self.summarize(first, old, new);
                }
            }
            _ if let (Some(old), Some(new)) = (old.as_tagged(), new.as_tagged())
                && old.tag == new.tag =>
            {
                self.pair(&old.value, &new.value);
            }
            _ if old.is_identical(new) => {}
            _ => self.scalars(old, new),
        }
    }

    fn scalars(&mut self, old: &Value, new: &Value) {
        let mut field = self.field(Some(old), Some(new));
        // `1` and `"1"` look alike without the quotes.
        if field.from == field.to {
            let quoted = |value: &Value| value.as_str().map(|text| format!("{text:?}"));
            field.from = quoted(old).or(field.from);
            field.to = quoted(new).or(field.to);
        }
        self.fields.push(field);
    }

    /// Replaces any differences from `first` on with the whole values, if those show them.
    fn summarize(&mut self, first: usize, old: &Value, new: &Value) {
        if self.fields.len() == first {
            return;
        }
        let whole = self.field(Some(old), Some(new));
        if whole.from != whole.to {
            self.fields.truncate(first);
            self.fields.push(whole);
        }
    }

    fn entries(&mut self, olds: &Mapping, news: &Mapping, is_ignored: &dyn Fn(&Value) -> bool) {
        let mut compare = |key: &Value, old, new| {
            if !is_ignored(key) {
                self.member(Segment::from(&*key.key_text()), old, new);
            }
        };
        // Mostly both have the same keys in the same order, and then none has to be looked up.
        let alike = olds.keys().zip(news.keys()).take_while(|(old, new)| old == new).count();
        for ((key, old), new) in olds.iter().zip(news.values()).take(alike) {
            compare(key, Some(old), Some(new));
        }
        for (key, old) in olds.iter().skip(alike) {
            compare(key, Some(old), news.get(key));
        }
        for (key, new) in news.iter().skip(alike).filter(|(key, _)| !olds.contains_key(*key)) {
            compare(key, None, Some(new));
        }
    }

    fn items(&mut self, olds: &[Value], news: &[Value]) {
        for stretch in unequal_stretches(olds, news) {
            let removed = &olds[stretch.old.clone()];
            let added = &news[stretch.new.clone()];
            for offset in 0..stretch.len() {
                let start =
                    if offset < added.len() { stretch.new.start } else { stretch.old.start };
                self.member((start + offset).into(), removed.get(offset), added.get(offset));
            }
        }
    }
}

fn is_short_and_flat(items: &[Value]) -> bool {
    items.len() <= SHORT_LIST
        && !items.iter().any(|item| matches!(item, Value::Sequence(_) | Value::Mapping(_)))
}
