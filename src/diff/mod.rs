//! What differs in meaning between two documents.

mod documents;
mod graphs;
mod sequence;
mod values;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use kgraph_core::{EnumCase, Mapping, Value};
use values::Comparison;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "lowercase")]
pub(crate) enum Action {
    Added,
    Removed,
    Changed,
    /// An edge has other ends.
    Rewired,
}

/// What happened to one element, connection, operation or solution, or at one path.
#[derive(Mapping)]
#[kgraph(write_only)]
pub(crate) struct Change {
    pub(crate) section: &'static str,
    pub(crate) action: Action,
    /// The id, tag or index by which it was matched.
    pub(crate) id: Option<i64>,
    pub(crate) subject: String,
    /// What an added or removed thing holds.
    pub(crate) detail: String,
    pub(crate) fields: Vec<Field>,
}

/// A value that differs. It is `None` on the side that lacks it.
#[derive(Mapping)]
#[kgraph(write_only)]
pub(crate) struct Field {
    pub(crate) path: String,
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
}

/// A thing that is matched with its like in the other document.
struct Item {
    id: Option<i64>,
    subject: String,
    detail: String,
    value: Value,
}

#[derive(Default)]
pub(crate) struct Changes(IndexMap<&'static str, Vec<Change>>);

impl Changes {
    /// By section, and within each by action.
    pub(crate) fn into_list(mut self) -> Vec<Change> {
        self.0.values_mut().for_each(|section| section.sort_by_key(|change| change.action));
        self.0.into_values().flatten().collect()
    }

    fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    fn push(&mut self, section: &'static str, action: Action, item: &Item, fields: Vec<Field>) {
        let detail = if fields.is_empty() { item.detail.clone() } else { String::new() };
        let change =
            Change { section, action, id: item.id, subject: item.subject.clone(), detail, fields };
        self.0.entry(section).or_default().push(change);
    }

    /// Matches things by their keys, and those that share a key in their order.
    fn keyed<K: Ord, T>(
        &mut self,
        section: &'static str,
        how: Comparison,
        sides: [Vec<(K, T)>; 2],
        item: impl Fn(&K, T) -> Item,
    ) {
        let mut by_key = BTreeMap::<K, [Vec<T>; 2]>::new();
        for (side, things) in sides.into_iter().enumerate() {
            things
                .into_iter()
                .for_each(|(key, thing)| by_key.entry(key).or_default()[side].push(thing));
        }
        for (key, sides) in by_key {
            let [mut olds, mut news] =
                sides.map(|things| things.into_iter().map(|thing| item(&key, thing)));
            loop {
                match (olds.next(), news.next()) {
                    (None, None) => break,
                    (Some(old), None) => self.push(section, Action::Removed, &old, Vec::new()),
                    (None, Some(new)) => self.push(section, Action::Added, &new, Vec::new()),
                    (Some(old), Some(new)) => {
                        let fields = how.fields(&old.value, &new.value);
                        if !fields.is_empty() {
                            self.push(section, Action::Changed, &new, fields);
                        }
                    }
                }
            }
        }
    }

    /// Records each difference between two values as a change of its own.
    fn values(&mut self, section: &'static str, how: Comparison, old: &Value, new: &Value) {
        for Field { path, from, to } in how.fields(old, new) {
            let (action, detail, fields) = match (from, to) {
                (None, Some(value)) => (Action::Added, value, Vec::new()),
                (Some(value), None) => (Action::Removed, value, Vec::new()),
                (from, to) => {
                    (Action::Changed, String::new(), vec![Field { path: String::new(), from, to }])
                }
            };
            let subject = if path.is_empty() { "(root)".into() } else { path };
            self.0.entry(section).or_default().push(Change {
                section,
                action,
                id: None,
                subject,
                detail,
                fields,
            });
        }
    }
}

/// The value that a loaded document, or a part of one, writes.
fn value_of(part: &impl serde::Serialize) -> Value {
    kgraph_core::to_value(part).unwrap_or_else(|why| why.to_string().into())
}
