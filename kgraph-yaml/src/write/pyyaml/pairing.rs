//! Finding, for each item of a list, the item of an older list that it came from.

use std::collections::VecDeque;

use foldhash::HashMap;
use kgraph_core::Value;

/// Among how many old items the origin of a changed one is sought.
const WINDOW: usize = 8;

/// For each new item, the index of an old one. No index is given twice.
pub(super) fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    // Items that have stayed go first, lest an equal one elsewhere take their lines.
    let mut free = HashMap::<&Value, VecDeque<usize>>::default();
    for (index, item) in old.iter().enumerate() {
        if new.get(index) == Some(item) {
            origins[index] = Some(index);
            is_taken[index] = true;
        } else {
            free.entry(item).or_default().push_back(index);
        }
    }
    for (item, origin) in new.iter().zip(&mut origins) {
        if origin.is_none()
            && let Some(index) = free.get_mut(item).and_then(VecDeque::pop_front)
        {
            *origin = Some(index);
            is_taken[index] = true;
        }
    }
    // A changed item comes from the most similar of those after its neighbour's origin.
    let mut next = 0;
    for (item, origin) in new.iter().zip(&mut origins) {
        if origin.is_none() {
            let near = (next..old.len()).take(WINDOW).filter(|&index| !is_taken[index]);
            *origin =
                near.min_by_key(|&index| std::cmp::Reverse(shared_members(&old[index], item)));
        }
        if let Some(index) = *origin {
            is_taken[index] = true;
            next = index + 1;
        }
    }
    origins
}

/// How many members two collections have in the same positions.
fn shared_members(old: &Value, new: &Value) -> usize {
    match (old, new) {
        (Value::Sequence(old), Value::Sequence(new)) => {
            old.iter().zip(new).filter(|(a, b)| a == b).count()
        }
        (Value::Mapping(old), Value::Mapping(new)) => {
            old.iter().zip(new.iter()).filter(|(a, b)| a == b).count()
        }
        _ => 0,
    }
}
