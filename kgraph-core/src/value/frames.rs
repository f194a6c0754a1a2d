//! The values that are open while a `Value` is read, and their members.

use std::borrow::Cow;
use std::collections::HashMap;

use super::spelling::{self, Scalars};
use super::{Value, ValueExt};
use crate::Segment;

/// A value to read.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) value: &'a Value,
    pub(super) scalars: Scalars,
    pub(super) role: Role<'a>,
}

/// What a value is to its collection.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Alone,
    /// A key that repeats another if it is read as another type, as `1` does beside `'1'`.
    AmbiguousKey,
    /// The value of an entry, with the entries after it, in which a tag can be looked up.
    ValueBefore(&'a [(Value, Value)]),
}

impl<'a> Node<'a> {
    pub(super) fn alone(value: &'a Value, scalars: Scalars) -> Self {
        Self { value, scalars, role: Role::Alone }
    }
}

/// A value that is open.
pub(super) enum Frame<'a> {
    /// The content of a newtype, or the whole value.
    One(Node<'a>),
    Items(&'a [Value], Scalars),
    Entries {
        entries: &'a [(Value, Value)],
        scalars: Scalars,
        /// The indices of the keys that have [`Role::AmbiguousKey`], ascending.
        ambiguous: Vec<usize>,
    },
    /// A variant's name or a tag, and its payload.
    Named(Cow<'a, str>, Node<'a>),
}

impl<'a> Frame<'a> {
    /// For a struct, which notices repeated keys itself.
    pub(super) fn for_struct(entries: &'a [(Value, Value)], scalars: Scalars) -> Self {
        Self::Entries { entries, scalars, ambiguous: Vec::new() }
    }

    /// For a map, which would drop one of two keys that it reads as the same.
    pub(super) fn for_map(entries: &'a [(Value, Value)], scalars: Scalars) -> Self {
        Self::Entries { entries, scalars, ambiguous: ambiguous(entries) }
    }

    /// A member that is a value, as all but a name are.
    pub(super) fn node(&self, member: usize) -> Option<Node<'a>> {
        match self {
            Self::One(node) => Some(*node),
            Self::Items(items, scalars) => Some(Node::alone(items.get(member)?, *scalars)),
            Self::Entries { entries, scalars, ambiguous } => {
                let index = member / 2;
                let ((key, value), later) = entries.get(index..)?.split_first()?;
                if member % 2 == 1 {
                    return Some(Node { value, scalars: *scalars, role: Role::ValueBefore(later) });
                }
                let role = if ambiguous.binary_search(&index).is_ok() {
                    Role::AmbiguousKey
                } else {
                    Role::Alone
                };
                // Keys are text in JSON, so in any format one may be a quoted number.
                Some(Node { value: key, scalars: Scalars::Textual, role })
            }
            Self::Named(_, payload) => (member == 1).then_some(*payload),
        }
    }

    /// The step of a path that leads to a member.
    pub(super) fn step(&self, member: usize) -> Option<Segment> {
        match self {
            Self::One(_) => None,
            Self::Items(..) => Some(member.into()),
            Self::Entries { entries, .. } => {
                let (key, _) = entries.get(member / 2)?;
                Some(Segment::Key(key.key_text().into_owned()))
            }
            Self::Named(name, _) => Some(Segment::Key(name.to_string())),
        }
    }
}

/// The indices of the keys that mean the same as another, once quotes are disregarded.
fn ambiguous(entries: &[(Value, Value)]) -> Vec<usize> {
    let unquoted = |key: &Value| match key {
        Value::String(text) => spelling::meaning(text),
        _ => None,
    };
    let mut ambiguous = Vec::new();
    if entries.iter().all(|(key, _)| unquoted(key).is_none()) {
        return ambiguous;
    }
    let mut indices = HashMap::new();
    for (index, (key, _)) in entries.iter().enumerate() {
        if let Some(earlier) = indices.insert(unquoted(key).unwrap_or_else(|| key.clone()), index) {
            ambiguous.extend([earlier, index]);
        }
    }
    ambiguous.sort_unstable();
    ambiguous
}
