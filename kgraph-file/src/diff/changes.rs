//! Gathering the changes of a diff.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::{EitherOrBoth, Itertools};
use kgraph_core::{Error, Path, Value, ValueExt};

use super::change::{Action, Change, ChangedField, Diff, KindCount};
use super::order::Reordering;
use super::values::{Exact, Meaning, fields};

/// A thing that is matched with its like in the other document.
#[derive(Debug, Default)]
pub struct Item {
    /// The id, tag or index by which it is matched.
    pub id: Option<i64>,
    /// The kind of an element of a graph.
    pub kind: Option<String>,
    /// It, in a few words.
    pub subject: String,
    /// What it holds, in a few words.
    pub detail: String,
    /// Where it is in its document.
    pub path: Path,
    /// What is compared.
    pub value: Value,
    /// An edge's inputs and outputs. They are no part of what is compared by value.
    pub ends: Option<Value>,
}

impl Item {
    /// Its whole value, and a change to it that has no values yet.
    fn into_change(self, section: &str, action: Action) -> (Change, Value) {
        let Self { id, kind, subject, detail, path, mut value, ends } = self;
        if let (Value::Mapping(map), Some(ends)) = (&mut value, ends) {
            map.insert("ends".into(), ends);
        }
        (Change { id, kind, detail, ..Change::new(section, action, subject, path) }, value)
    }
}

impl Change {
    /// This change, from one value to another. Without one of them, the thing is added or removed.
    #[must_use]
    pub fn with_values(mut self, old: Option<Value>, new: Option<Value>) -> Self {
        match (&old, &new) {
            (Some(old), Some(new)) => self.fields = fields(&Exact, old, new),
            (Some(_), None) => self.action = Action::Removed,
            (None, _) => self.action = Action::Added,
        }
        Self { old, new, ..self }
    }
}

/// The changes that have been found so far.
#[derive(Debug, Default)]
pub struct Changes {
    by_section: IndexMap<String, Vec<Change>>,
    /// Where the part that is being compared is in its document.
    pub root: Path,
    pub(super) order: Option<Reordering>,
}

impl Changes {
    /// Sorts and counts them.
    pub fn into_diff(self) -> Diff {
        let mut summary = IndexMap::<_, IndexMap<_, _>>::new();
        let mut kinds = Vec::new();
        let mut changes = Vec::new();
        for (section, mut own) in self.by_section {
            own.sort_by_key(|change| change.action);
            let mut by_kind = BTreeMap::<_, usize>::new();
            for Change { action, kind, .. } in &own {
                *summary.entry(section.clone()).or_default().entry(*action).or_default() += 1;
                if let (Action::Added | Action::Removed, Some(kind)) = (action, kind) {
                    *by_kind.entry((*action, kind)).or_default() += 1;
                }
            }
            for ((action, kind), count) in by_kind {
                kinds.push(KindCount {
                    section: section.clone(),
                    action,
                    kind: kind.clone(),
                    count,
                });
            }
            changes.extend(own);
        }
        Diff { equal: changes.is_empty(), summary, kinds, order: self.order, changes }
    }

    /// Adds a change, whose path starts at [`root`](Self::root).
    pub fn record(&mut self, mut change: Change) {
        change.path = self.root.concat(&change.path);
        self.by_section.entry(change.section.clone()).or_default().push(change);
    }

    /// Matches things by their keys, and those that share a key in their order. A thing becomes an
    /// item only when its turn comes, so that the values of all are never held at once.
    pub fn keyed<K: Ord, T>(
        &mut self,
        section: &str,
        meaning: &dyn Meaning,
        mut sides: [Vec<(K, T)>; 2],
        item: impl Fn(T) -> Result<Item, Error>,
    ) -> Result<(), Error> {
        for side in &mut sides {
            side.sort_by(|(left, _), (right, _)| left.cmp(right));
        }
        let [olds, news] = sides;
        for pair in olds.into_iter().merge_join_by(news, |(old, _), (new, _)| old.cmp(new)) {
            match pair {
                EitherOrBoth::Left((_, old)) => {
                    let (change, old) = item(old)?.into_change(section, Action::Removed);
                    self.record(Change { old: Some(old), ..change });
                }
                EitherOrBoth::Right((_, new)) => {
                    let (change, new) = item(new)?.into_change(section, Action::Added);
                    self.record(Change { new: Some(new), ..change });
                }
                EitherOrBoth::Both((_, old), (_, new)) => {
                    let old = item(old)?;
                    let new = item(new)?;
                    let fields = fields(meaning, &old.value, &new.value);
                    if !fields.is_empty() {
                        self.record_pair(section, Action::Changed, old, new, fields);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds each difference between two values as a change of its own.
    pub fn values(&mut self, section: &str, meaning: &dyn Meaning, old: &Value, new: &Value) {
        for field in fields(meaning, old, new) {
            let subject = if field.path.is_empty() { "(root)".into() } else { field.path.clone() };
            let mut change = Change::new(section, Action::Changed, subject, field.steps.clone());
            change.old = field.old.clone();
            change.new = field.new.clone();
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

    pub(super) fn count(&self) -> usize {
        self.by_section.values().map(Vec::len).sum()
    }

    /// Adds how an item differs that both documents have.
    pub(super) fn record_pair(
        &mut self,
        section: &str,
        action: Action,
        old: Item,
        new: Item,
        fields: Vec<ChangedField>,
    ) {
        let (_, old) = old.into_change(section, action);
        let (change, new) = new.into_change(section, action);
        let detail = String::new();
        self.record(Change { old: Some(old), new: Some(new), detail, fields, ..change });
    }
}

impl Diff {
    /// Compares two streams of untyped documents. The items of lists are matched by content.
    pub(crate) fn between_streams(old: Vec<Value>, new: Vec<Value>) -> Self {
        let mut changes = Changes::default();
        match (&old[..], &new[..]) {
            ([old], [new]) => changes.values("document", &Exact, old, new),
            _ => changes.values("documents", &Exact, &old.into(), &new.into()),
        }
        changes.into_diff()
    }
}

/// A mapping of one key.
pub fn under(key: &str, value: impl Into<Value>) -> Value {
    Value::from_entries([(key, value.into())])
}
