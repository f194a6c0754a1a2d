//! Reaching a member of a value by its key or its index.

use std::ops;

use super::index::{Index, Subscript};
use super::{Mapping, Value, ValueExt};

impl Value {
    /// The member with this key or at this index, if there is one. Tags are skipped.
    #[inline]
    pub fn get<I: Index>(&self, index: I) -> Option<&Self> {
        match (self.untagged(), index.subscript()) {
            (Self::Sequence(items), Subscript::Index(index)) => items.get(index),
            (Self::Mapping(map), _) => map.get(index),
            _ => None,
        }
    }

    /// Like [`get`](Self::get), to change the member.
    pub fn get_mut<I: Index>(&mut self, index: I) -> Option<&mut Self> {
        match (self.untagged_mut(), index.subscript()) {
            (Self::Sequence(items), Subscript::Index(index)) => items.get_mut(index),
            (Self::Mapping(map), _) => map.get_mut(index),
            _ => None,
        }
    }
}

/// Gives `Null` where there is nothing.
impl<I: Index> ops::Index<I> for Value {
    type Output = Self;

    fn index(&self, index: I) -> &Self {
        static NULL: Value = Value::Null;
        self.get(index).unwrap_or(&NULL)
    }
}

/// Adds a key that is not there, and makes a mapping of null to do so.
///
/// # Panics
///
/// At an index past the end of a list, and on a value that can have no such member.
/// [`get_mut`](Value::get_mut) gives `None` there.
impl<I: Index> ops::IndexMut<I> for Value {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut Self {
        let subscript = index.subscript();
        if matches!(self, Self::Null) && !matches!(subscript, Subscript::Index(_)) {
            *self = Mapping::new().into();
        }
        match (self.untagged_mut(), subscript) {
            (Self::Sequence(items), Subscript::Index(index)) => &mut items[index],
            (Self::Mapping(map), _) => map.entry(subscript.to_key()).or_insert(Self::Null),
            _ => panic!("this value cannot have a member `{}`", subscript.to_key()),
        }
    }
}
