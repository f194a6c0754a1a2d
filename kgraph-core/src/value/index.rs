//! Reaching a member of a value by its key or its place.

use std::ops;

use super::{Mapping, Value};
use sealed::{Sealed, Subscript};

/// What names a member of a [`Value`] or a [`Mapping`]: a string or any other value as a key, or a
/// `usize`, which is a place in a list and a key in a mapping.
pub trait Index: Sealed {}

impl<T: Sealed> Index for T {}

mod sealed {
    use super::Value;

    pub trait Sealed {
        fn subscript(&self) -> Subscript<'_>;
    }

    #[derive(Debug, Clone, Copy)]
    pub enum Subscript<'a> {
        Place(usize),
        Text(&'a str),
        Key(&'a Value),
    }
}

impl Subscript<'_> {
    #[inline]
    pub(super) fn matches(self, key: &Value) -> bool {
        match self {
            Self::Place(place) => key.as_number() == Some(place.into()),
            Self::Text(text) => key.as_str() == Some(text),
            Self::Key(wanted) => key == wanted,
        }
    }

    fn to_key(self) -> Value {
        match self {
            Self::Place(place) => place.into(),
            Self::Text(text) => text.into(),
            Self::Key(key) => key.clone(),
        }
    }
}

impl Sealed for usize {
    fn subscript(&self) -> Subscript<'_> {
        Subscript::Place(*self)
    }
}

impl Sealed for String {
    fn subscript(&self) -> Subscript<'_> {
        Subscript::Text(self)
    }
}

impl<T: AsRef<str> + ?Sized> Sealed for &T {
    fn subscript(&self) -> Subscript<'_> {
        Subscript::Text((**self).as_ref())
    }
}

macro_rules! values_as_keys {
    ($($type:ty),*) => {$(
        impl Sealed for $type {
            fn subscript(&self) -> Subscript<'_> {
                Subscript::Key(self)
            }
        }
    )*};
}

values_as_keys!(Value, &Value, &&Value);

impl Value {
    /// The member with this key or at this place, if there is one. Tags are passed over.
    #[inline]
    pub fn get(&self, index: impl Index) -> Option<&Self> {
        match (self.untagged(), index.subscript()) {
            (Self::List(items), Subscript::Place(place)) => items.get(place),
            (Self::Map(map), _) => Mapping::get(map, index),
            _ => None,
        }
    }

    /// Like [`get`](Self::get), to change the member.
    pub fn get_mut(&mut self, index: impl Index) -> Option<&mut Self> {
        match (self.untagged_mut(), index.subscript()) {
            (Self::List(items), Subscript::Place(place)) => items.get_mut(place),
            (Self::Map(map), _) => Mapping::get_mut(map, index),
            _ => None,
        }
    }

    #[track_caller]
    fn get_or_insert(&mut self, subscript: Subscript<'_>) -> &mut Self {
        if self.is_null() && !matches!(subscript, Subscript::Place(_)) {
            *self = Mapping::new().into();
        }
        match (self.untagged_mut(), subscript) {
            (Self::List(items), Subscript::Place(place)) => &mut items[place],
            (Self::Map(map), _) => map.entry(subscript.to_key()).or_insert(Self::Null),
            _ => panic!("this value cannot have a member `{}`", subscript.to_key()),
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
/// At a place past the end of a list, and on a value that can have no such member.
/// [`get_mut`](Value::get_mut) gives `None` there.
impl<I: Index> ops::IndexMut<I> for Value {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut Self {
        self.get_or_insert(index.subscript())
    }
}
