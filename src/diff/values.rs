//! Comparing untyped values.

use std::collections::HashMap;

use indexmap::IndexMap;
use kgraph_core::{Number, Path, Segment, Value};
use kgraph_rocm::rocroller::readable;

use super::Field;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Exact,
    /// Floats may have LLVM's six digits, `...Str` texts do not count, and expressions are shown
    /// whole, in infix form.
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
        self.fields.push(Field { path: self.path.to_string(), from, to });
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
                    key.as_str()
                        .and_then(|key| key.strip_suffix("Str"))
                        .is_some_and(|of| new.get(of).or(old.get(of)).is_some())
                };
                for (key, (old, new)) in
                    entries.into_iter().filter(|(key, _)| !(lenient && is_text(key)))
                {
                    self.member(Segment::from(&*key.key_text()), old, new);
                }
                // Below an element's own keys, a mapping with a tag is an expression.
                let is_expression =
                    |value: &Value| value.get("type").or(value.get("is-null")).is_some();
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

    /// Lists of one length are compared place by place. Otherwise equal items are matched first,
    /// so that an insertion does not change all that follows it.
    fn items(&mut self, olds: &[Value], news: &[Value]) {
        let mut pairs = Vec::new();
        if olds.len() != news.len() {
            let mut places = HashMap::<_, Vec<_>>::new();
            news.iter()
                .enumerate()
                .for_each(|(place, item)| places.entry(item).or_default().push(place));
            let mut next = 0;
            for (place, item) in olds.iter().enumerate() {
                let later = places
                    .get(item)
                    .and_then(|places| places.get(places.partition_point(|&place| place < next)));
                if let Some(&twin) = later {
                    pairs.push((place, twin));
                    next = twin + 1;
                }
            }
        }
        let mut from = (0, 0);
        for (old_end, new_end) in pairs.into_iter().chain([(olds.len(), news.len())]) {
            let (olds, news) = (&olds[from.0..old_end], &news[from.1..new_end]);
            for offset in 0..olds.len().max(news.len()) {
                let place = offset + if offset < news.len() { from.1 } else { from.0 };
                self.member(place.into(), olds.get(offset), news.get(offset));
            }
            from = (old_end + 1, new_end + 1);
        }
    }
}

/// Whether one float is what LLVM would write for the other.
fn same_to_six_digits(a: Number, b: Number) -> bool {
    let rounded = |number: Number| format!("{:.5e}", number.to_f64()).parse::<f64>().ok();
    let written = |number: Number| number.to_string().parse::<f64>().ok();
    a.is_float() && b.is_float() && (rounded(a) == written(b) || rounded(b) == written(a))
}
