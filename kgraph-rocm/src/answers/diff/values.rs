//! Comparing untyped values.

use indexmap::IndexMap;
use kgraph_core::value::Mapping;
use kgraph_core::{Path, Segment, Value, from_value};

use super::ChangedField;
use super::sequence::unequal_stretches;
use crate::rocroller::expression::{is_expression, is_text_key};
use crate::rocroller::{Literal, RoundedFloats, readable};

/// A list of scalars that is no longer than this is shown whole, if anything in it differs.
const SHORT_LIST: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Comparison<'a> {
    Exact,
    /// `...Str` texts and the spelling of a literal do not count, nor do the digits that these
    /// floats of the old and the new document have lost. Expressions are shown whole, in infix form.
    RocRoller(&'a [RoundedFloats; 2]),
}

impl Comparison<'_> {
    pub(super) fn fields(self, old: &Value, new: &Value) -> Vec<ChangedField> {
        let mut walk = Walk { how: self, path: Path::default(), fields: Vec::new() };
        walk.pair(old, new);
        walk.fields
    }

    fn show(self, value: &Value) -> String {
        match self {
            Self::Exact => value.to_string(),
            Self::RocRoller(_) => readable(value),
        }
    }

    /// Whether a key of two mappings only repeats another, or only differs in spelling.
    fn says_nothing(self, key: &Value, old: &Value, new: &Value) -> bool {
        let Self::RocRoller(rounded) = self else { return false };
        is_text_key(old, key)
            || is_text_key(new, key)
            || key.as_str() == Some("value") && differ_in_spelling(old, new, rounded)
    }
}

struct Walk<'a> {
    how: Comparison<'a>,
    path: Path,
    fields: Vec<ChangedField>,
}

impl Walk<'_> {
    fn field(&self, old: Option<&Value>, new: Option<&Value>) -> ChangedField {
        ChangedField {
            path: self.path.to_full_string(),
            from: old.map(|old| self.how.show(old)),
            to: new.map(|new| self.how.show(new)),
            steps: self.path.clone(),
            old: old.cloned(),
            new: new.cloned(),
        }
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
        let how = self.how;
        match (old, new) {
            (Value::Mapping(olds), Value::Mapping(news)) => {
                self.entries(olds, news, &|key| how.says_nothing(key, old, new));
                if matches!(how, Comparison::RocRoller(_))
                    && self.path.0.len() == 1
                    && is_expression(old)
                    && is_expression(new)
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
                self.pair(&old.value, &new.value)
            }
            _ if old == new => {}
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

    fn entries(&mut self, olds: &Mapping, news: &Mapping, is_passed_over: &dyn Fn(&Value) -> bool) {
        let mut compare = |key: &Value, old, new| {
            if !is_passed_over(key) {
                self.member(Segment::from(&*key.key_text()), old, new);
            }
        };
        // Mostly both have the same keys in the same order.
        if olds.iter().map(|(key, _)| key).eq(news.iter().map(|(key, _)| key)) {
            for ((key, old), (_, new)) in olds.iter().zip(news.iter()) {
                compare(key, Some(old), Some(new));
            }
            return;
        }
        let mut entries = IndexMap::<&Value, [Option<&Value>; 2]>::new();
        for (side, map) in [olds, news].into_iter().enumerate() {
            for (key, value) in map.iter() {
                entries.entry(key).or_default()[side] = Some(value);
            }
        }
        for (key, [old, new]) in entries {
            compare(key, old, new);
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

/// Whether two mappings are one literal in two spellings: a Raw32's `7` and `{value: 7}`, or a
/// float whole and in six digits.
fn differ_in_spelling(old: &Value, new: &Value, [in_old, in_new]: &[RoundedFloats; 2]) -> bool {
    let literal = |mapping: &Value| {
        let keys = [("dataType", mapping.get("dataType")?), ("value", mapping.get("value")?)];
        let alone = Value::from_entries(keys.into_iter().map(|(key, value)| (key, value.clone())));
        from_value::<Literal>(alone).ok()
    };
    old["value"] != new["value"]
        && literal(old).zip(literal(new)).is_some_and(|(old, new)| {
            old == new
                || in_old.may_be_rounded_from(&old, &new)
                || in_new.may_be_rounded_from(&new, &old)
        })
}
