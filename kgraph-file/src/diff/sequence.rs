//! Matching the items of two lists.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use kgraph_core::{Value, ValueExt};

/// Items of the old list, and those that replace them in the new one.
pub(super) struct Stretch {
    pub(super) old: Range<usize>,
    pub(super) new: Range<usize>,
}

impl Stretch {
    /// How many changes it makes, when its items are compared in turn.
    pub(super) fn len(&self) -> usize {
        self.old.len().max(self.new.len())
    }
}

/// What is left of two lists once their equal items are matched, so that an insertion or a move
/// does not change all that follows it.
pub(super) fn unequal_stretches(olds: &[Value], news: &[Value]) -> Vec<Stretch> {
    if olds.len() != news.len() {
        return by_content(olds, news);
    }
    let unequal = (0..olds.len()).filter(|&index| !olds[index].is_identical(&news[index]));
    let by_index: Vec<_> =
        unequal.map(|index| Stretch { old: index..index + 1, new: index..index + 1 }).collect();
    // A move takes two changes, so it cannot explain two or fewer any better.
    if by_index.len() <= 2 {
        return by_index;
    }
    let by_content = by_content(olds, news);
    let changes: usize = by_content.iter().map(Stretch::len).sum();
    if changes < by_index.len() { by_content } else { by_index }
}

/// A value that equals only an identical one, so that a zero's sign is not overlooked.
#[derive(Hash, Eq)]
struct Item<'a>(&'a Value);

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_identical(other.0)
    }
}

fn by_content(olds: &[Value], news: &[Value]) -> Vec<Stretch> {
    let mut input = InternedInput {
        before: Vec::new(),
        after: Vec::new(),
        interner: Interner::new(olds.len()),
    };
    input.update_before(olds.iter().map(Item));
    input.update_after(news.iter().map(Item));
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| Stretch { old: wide(hunk.before), new: wide(hunk.after) }).collect()
}
