//! Comparing untyped values.

use indexmap::IndexMap;
use kgraph_core::{Number, Path, Segment, Value, from_value};
use kgraph_rocm::rocroller::{Literal, readable};

use super::Field;
use super::sequence::unequal_stretches;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Exact,
    /// Floats may have LLVM's six digits, `...Str` texts and the spelling of a literal do not
    /// count, and expressions are shown whole, in infix form.
    RocRoller,
}

impl Comparison {
    pub(super) fn fields(self, old: &Value, new: &Value) -> Vec<Field> {
        let mut walk = Walk { how: self, path: Path::default(), fields: Vec::new() };
        walk.pair(old, new);
        walk.fields
    }

    fn show(self, value: &Value) -> String {
        if self == Self::RocRoller { readable(value) } else { value.to_string() }
    }
}

struct Walk {
    how: Comparison,
    path: Path,
    fields: Vec<Field>,
}

impl Walk {
    fn record(&mut self, from: Option<String>, to: Option<String>) {
        self.fields.push(Field { path: self.path.to_full_string(), from, to });
    }

    fn member(&mut self, step: Segment, old: Option<&Value>, new: Option<&Value>) {
        self.path.0.push(step);
        match old.zip(new) {
            Some((old, new)) => self.pair(old, new),
            None => {
                self.record(old.map(|old| self.how.show(old)), new.map(|new| self.how.show(new)))
            }
        }
        self.path.0.pop();
    }

    fn pair(&mut self, old: &Value, new: &Value) {
        let (before, lenient) = (self.fields.len(), self.how == Comparison::RocRoller);
        let is_flat = |items: &[Value]| {
            !items.iter().any(|item| matches!(item, Value::List(_) | Value::Map(_)))
        };
        match (old, new) {
            (Value::Map(olds), Value::Map(news)) => {
                let mut entries: IndexMap<_, _> =
                    olds.iter().map(|(key, value)| (key, (Some(value), None))).collect();
                news.iter()
                    .for_each(|(key, value)| entries.entry(key).or_default().1 = Some(value));
                let is_text = |key: &Value| {
                    let of = key.as_str().and_then(|key| key.strip_suffix("Str"));
                    of.is_some_and(|of| is_expression(&old[of]) || is_expression(&new[of]))
                };
                if lenient && differ_in_spelling(old, new) {
                    entries.shift_remove(&Value::from("value"));
                }
                for (key, (old, new)) in
                    entries.into_iter().filter(|(key, _)| !(lenient && is_text(key)))
                {
                    self.member(Segment::from(&*key.key_text()), old, new);
                }
                if lenient
                    && self.fields.len() > before
                    && self.path.0.len() == 1
                    && is_expression(old)
                    && is_expression(new)
                {
                    self.summarize(before, old, new);
                }
            }
            (Value::List(olds), Value::List(news)) => {
                self.items(olds, news);
                if self.fields.len() > before
                    && olds.len().max(news.len()) <= 16
                    && is_flat(olds)
                    && is_flat(news)
                {
                    self.summarize(before, old, new);
                }
            }
            (Value::Tagged(old), Value::Tagged(new)) if old.0 == new.0 => self.pair(&old.1, &new.1),
            (Value::Number(old), Value::Number(new))
                if lenient && same_to_six_digits(*old, *new) => {}
            _ if old == new => {}
            _ => {
                let quoted = |value: &Value| {
                    value.as_str().map_or(self.how.show(value), |text| format!("{text:?}"))
                };
                let (from, to) = (self.how.show(old), self.how.show(new));
                if from == to {
                    self.record(Some(quoted(old)), Some(quoted(new)))
                } else {
                    self.record(Some(from), Some(to))
                }
            }
        }
    }

    /// Replaces the differences from `first` on with the whole values, if those show them.
    fn summarize(&mut self, first: usize, old: &Value, new: &Value) {
        let (from, to) = (self.how.show(old), self.how.show(new));
        if from != to {
            self.fields.truncate(first);
            self.record(Some(from), Some(to));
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

/// Below an element's own keys, a mapping with a tag is an expression.
fn is_expression(value: &Value) -> bool {
    value.get("type").or(value.get("is-null")).is_some()
}

/// Whether two mappings are one literal in two spellings, such as a Raw32's `7` and `{value: 7}`.
fn differ_in_spelling(old: &Value, new: &Value) -> bool {
    let literal = |mapping: &Value| {
        let keys = [("dataType", mapping.get("dataType")?), ("value", mapping.get("value")?)];
        let alone = Value::Map(keys.into_iter().map(|(key, value)| (key, value.clone())).collect());
        from_value::<Literal>(&alone).ok()
    };
    old.get("dataType").is_some()
        && old["value"] != new["value"]
        && literal(old).is_some_and(|old| Some(old) == literal(new))
}

/// Whether one float is what LLVM would write for the other. Zeros have signs.
fn same_to_six_digits(a: Number, b: Number) -> bool {
    let bits = |text: String| text.parse().ok().map(f64::to_bits);
    let rounds_to = |exact: Number, written: Number| {
        let rounded = bits(format!("{:.5e}", exact.to_f64()));
        rounded.is_some() && rounded == bits(written.to_string())
    };
    a.is_float() && b.is_float() && (rounds_to(a, b) || rounds_to(b, a))
}
