//! Gathering the changes of a diff.

use std::cmp::Ordering;

use indexmap::IndexMap;
use kgraph_core::value::Error;
use kgraph_core::{Path, Value};

use super::stages::{Reordering, kind_counts};
use super::values::Comparison;
use super::{Action, Area, Change, ChangedField, Diff};

/// A thing that is matched with its like in the other document.
pub(super) struct Item {
    pub(super) id: Option<i64>,
    pub(super) kind: Option<String>,
    pub(super) subject: String,
    pub(super) detail: String,
    pub(super) path: Path,
    pub(super) value: Value,
    /// An edge's inputs and outputs. They are no part of what is compared by value.
    pub(super) ends: Option<Value>,
}

impl Item {
    fn take_value(&mut self) -> Value {
        let mut value = std::mem::take(&mut self.value);
        if let (Value::Mapping(map), Some(ends)) = (&mut value, self.ends.take()) {
            map.insert("ends".into(), ends);
        }
        value
    }
}

#[derive(Default)]
pub(super) struct Changes {
    by_area: IndexMap<Area, Vec<Change>>,
    /// Where the part that is being compared stands in its document.
    pub(super) root: Path,
    pub(super) order: Option<Reordering>,
}

impl Changes {
    pub(super) fn into_diff(self) -> Diff {
        let mut summary = IndexMap::<_, IndexMap<_, _>>::new();
        let mut changes = Vec::new();
        for (area, mut own) in self.by_area {
            own.sort_by_key(|change| change.action);
            for change in &own {
                *summary.entry(area).or_default().entry(change.action).or_default() += 1;
            }
            changes.extend(own);
        }
        Diff {
            equal: changes.is_empty(),
            summary,
            kinds: kind_counts(&changes),
            order: self.order,
            changes,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.by_area.values().map(Vec::len).sum()
    }

    pub(super) fn record(&mut self, mut change: Change) {
        change.path.0.splice(..0, self.root.0.iter().cloned());
        self.by_area.entry(change.area).or_default().push(change);
    }

    /// Records that only one document has an item.
    fn one_sided(&mut self, area: Area, action: Action, mut item: Item) {
        let value = item.take_value();
        let Item { id, kind, subject, detail, path, .. } = item;
        let (old, new) =
            if action == Action::Removed { (Some(value), None) } else { (None, Some(value)) };
        self.record(Change {
            area,
            action,
            id,
            kind,
            subject,
            detail,
            path,
            old,
            new,
            fields: Vec::new(),
        });
    }

    /// Records that both documents have an item, and how it differs.
    pub(super) fn two_sided(
        &mut self,
        area: Area,
        action: Action,
        mut old: Item,
        mut new: Item,
        fields: Vec<ChangedField>,
    ) {
        self.record(Change {
            area,
            action,
            old: Some(old.take_value()),
            new: Some(new.take_value()),
            id: new.id,
            kind: new.kind,
            subject: new.subject,
            detail: String::new(),
            path: new.path,
            fields,
        });
    }

    /// Matches things by their keys, and those that share a key in their order. A thing becomes an
    /// item only when its turn comes, so that the values of all are never held at once.
    pub(super) fn keyed<K: Ord, T>(
        &mut self,
        area: Area,
        how: Comparison<'_>,
        sides: [Vec<(K, T)>; 2],
        item: impl Fn(T) -> Result<Item, Error>,
    ) -> Result<(), Error> {
        let [mut olds, mut news] = sides.map(|mut side| {
            side.sort_by(|(left, _), (right, _)| left.cmp(right));
            side.into_iter().peekable()
        });
        loop {
            let order = match (olds.peek(), news.peek()) {
                (Some((old, _)), Some((new, _))) => old.cmp(new),
                // One side has ended, so the other's turn has come.
                _ => Ordering::Equal,
            };
            let old = olds.next_if(|_| order.is_le()).map(|(_, thing)| item(thing)).transpose()?;
            let new = news.next_if(|_| order.is_ge()).map(|(_, thing)| item(thing)).transpose()?;
            if !self.pair(area, how, old, new) {
                return Ok(());
            }
        }
    }

    /// Compares two items, and says whether there was any.
    fn pair(
        &mut self,
        area: Area,
        how: Comparison<'_>,
        old: Option<Item>,
        new: Option<Item>,
    ) -> bool {
        match (old, new) {
            (None, None) => return false,
            (Some(old), None) => self.one_sided(area, Action::Removed, old),
            (None, Some(new)) => self.one_sided(area, Action::Added, new),
            (Some(old), Some(new)) => {
                let fields = how.fields(&old.value, &new.value);
                if !fields.is_empty() {
                    self.two_sided(area, Action::Changed, old, new, fields);
                }
            }
        }
        true
    }

    /// Records each difference between two values as a change of its own.
    pub(super) fn values(&mut self, area: Area, how: Comparison<'_>, old: &Value, new: &Value) {
        for field in how.fields(old, new) {
            let mut change = Change {
                area,
                action: Action::Changed,
                id: None,
                kind: None,
                subject: if field.path.is_empty() { "(root)".into() } else { field.path.clone() },
                detail: String::new(),
                path: field.steps.clone(),
                old: field.old.clone(),
                new: field.new.clone(),
                fields: Vec::new(),
            };
            match (&field.from, &field.to) {
                (None, Some(text)) => {
                    change.action = Action::Added;
                    change.detail = text.clone();
                }
                (Some(text), None) => {
                    change.action = Action::Removed;
                    change.detail = text.clone();
                }
                _ => change.fields.push(ChangedField {
                    path: String::new(),
                    steps: Path::default(),
                    ..field
                }),
            }
            self.record(change);
        }
    }
}

impl Change {
    /// A change to something that has no id and no kind, as yet without its values.
    pub(super) fn new(area: Area, action: Action, subject: String, path: Path) -> Self {
        Self {
            area,
            action,
            id: None,
            kind: None,
            subject,
            detail: String::new(),
            path,
            old: None,
            new: None,
            fields: Vec::new(),
        }
    }
}

/// A mapping of one key.
pub(super) fn under(key: &str, value: impl Into<Value>) -> Value {
    Value::from_entries([(key, value.into())])
}
