//! Visiting the collections of a value.

use super::Value;
use crate::{Path, Segment};

impl Value {
    /// Calls `visit` with this value and each collection within it, and a way to get its path.
    pub fn each_collection(&self, mut visit: impl FnMut(&Self, &dyn Fn() -> Path)) {
        walk(self, &mut Vec::new(), &mut visit);
    }
}

/// `trail` has the index and any key of each member on the way to `value`.
fn walk<'v>(
    value: &'v Value,
    trail: &mut Vec<(usize, Option<&'v Value>)>,
    visit: &mut dyn FnMut(&Value, &dyn Fn() -> Path),
) {
    let segment = |&(index, key): &(usize, Option<&Value>)| {
        key.map_or(Segment::Index(index), |key| Segment::from(&*key.key_text()))
    };
    let value = value.untagged();
    visit(value, &|| Path(trail.iter().map(segment).collect()));
    let items = value.items().iter().map(|item| (None, item));
    let members = items.chain(value.entries().map(|(key, value)| (Some(key), value)));
    for (index, (key, member)) in members.enumerate() {
        if matches!(member.untagged(), Value::Sequence(_) | Value::Mapping(_)) {
            trail.push((index, key));
            walk(member, trail, visit);
            trail.pop();
        }
    }
}
