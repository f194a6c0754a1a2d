//! YAML's tags, which the other formats and the fields of a type have no place for.

use kgraph_core::text::abridged;
use kgraph_core::{Path, Segment, TagExt, Value, ValueExt};

/// Which tags are left out where they cannot be kept. Any other is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DropTags {
    /// None.
    Never,
    /// Only LLVM's `!str` on a string, which says no more than quotes do.
    Redundant,
    /// All. The values that they tag are kept.
    Always,
}

impl DropTags {
    pub(crate) fn allows(self, tag: &str, value: &Value) -> bool {
        match self {
            Self::Never => false,
            Self::Redundant => tag == "str" && matches!(value, Value::String(_)),
            Self::Always => true,
        }
    }
}

pub(crate) fn refusal(why: &str, tag: &str) -> String {
    format!("{why}, so `!{}` would be lost; `DropTags::Always` leaves it out", abridged(tag))
}

/// The first tag of `read` that `written` has too few of, and its path.
pub(crate) fn first_lost<'v>(read: &'v Value, written: &Value) -> Option<(Path, &'v str)> {
    let read = tags_of(read);
    let written = tags_of(written);
    // Elements may be written in another order, so a tag that has only moved is not lost.
    let mut surplus = foldhash::HashMap::<&str, isize>::default();
    for (tags, step) in [(&read, 1), (&written, -1)] {
        for (_, tag) in tags {
            *surplus.entry(tag).or_default() += step;
        }
    }
    let kept: foldhash::HashSet<_> = written.iter().collect();
    read.iter().find(|found| surplus[found.1] > 0 && !kept.contains(found)).cloned()
}

/// All but LLVM's `!str`, whose meaning a string field keeps.
fn tags_of(document: &Value) -> Vec<(Path, &str)> {
    fn gather<'v>(value: &'v Value, path: &mut Path, tags: &mut Vec<(Path, &'v str)>) {
        let mut enter = |segment, member| {
            path.0.push(segment);
            gather(member, path, tags);
            path.0.pop();
        };
        match value {
            Value::Sequence(items) => {
                for (index, item) in items.iter().enumerate() {
                    enter(Segment::Index(index), item);
                }
            }
            Value::Mapping(map) => {
                for (key, member) in map.iter() {
                    enter(Segment::Key(key.key_text().into()), member);
                }
            }
            _ if let Some(tagged) = value.as_tagged() => {
                let tag = tagged.tag.name();
                if tag != "str" {
                    tags.push((path.clone(), tag));
                }
                gather(&tagged.value, path, tags);
            }
            _ => {}
        }
    }
    let mut tags = Vec::new();
    gather(document, &mut Path::default(), &mut tags);
    tags
}
