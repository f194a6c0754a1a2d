//! A value with its position in the text that it was read from.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use serde::de::{Deserializer, Visitor};
use serde::ser::Serializer;

use crate::context::Visit;
use crate::description::Description;
use crate::search::searches;
use crate::{Describe, Location, Read, Sequence, Write, signal};

/// A value, and where it starts in the text that it was read from.
///
/// It is written, described, compared and hashed as the value alone. Only kgraph-yaml's reader
/// gives a position.
///
/// ```
/// use kgraph_core::{Mapping, Spanned};
///
/// #[derive(Mapping)]
/// struct Call {
///     callee: Spanned<String>,
/// }
///
/// let call: Call = kgraph_yaml::from_str("# A comment\ncallee: main")?;
/// let at = call.callee.location().unwrap();
/// assert_eq!((call.callee.as_str(), at.line(), at.column()), ("main", 2, 9));
/// # Ok::<(), kgraph_yaml::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Spanned<T> {
    value: T,
    location: Option<Location>,
}

impl<T> Spanned<T> {
    /// A value with no position.
    pub const fn new(value: T) -> Self {
        Self { value, location: None }
    }

    /// Where the value starts, if it was read from a format that says.
    pub fn location(&self) -> Option<Location> {
        self.location
    }

    /// The value alone.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// Another value at the same position, as an upgrade or a lowering makes one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Spanned<U> {
        Spanned { value: convert(self.value), location: self.location }
    }
}

impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Spanned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: PartialOrd> PartialOrd for Spanned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord> Ord for Spanned<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Hash> Hash for Spanned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: Describe> Describe for Spanned<T> {
    const NUMBER: bool = T::NUMBER;
    const OPTIONAL: bool = T::OPTIONAL;

    fn describe() -> Description {
        T::describe()
    }

    fn if_absent() -> Option<Self> {
        T::if_absent().map(Self::new)
    }

    fn is_absent(&self) -> bool {
        self.value.is_absent()
    }

    searches!(|spanned, search| spanned.value.search(search), spanned.value.search_mut(search));
}

impl<T: Sequence> Sequence for Spanned<T> {}

impl<'de, C, T: Read<'de, C>> Read<'de, C> for Spanned<T> {
    fn read<D: Deserializer<'de>>(deserializer: D, context: &C) -> Result<Self, D::Error> {
        // An answer that no one took must not pass for this value's.
        signal::take_location();
        signal::read(signal::LOCATION, Visit::<Self, C>::new(context), deserializer)
    }
}

impl<'de, C, T: Read<'de, C>> Visitor<'de> for Visit<'_, Spanned<T>, C> {
    type Value = Spanned<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Spanned<T>, D::Error> {
        let location = signal::take_location();
        Ok(Spanned { value: T::read(inner, self.context)?, location })
    }
}

impl<C, T: Write<C>> Write<C> for Spanned<T> {
    fn write<S: Serializer>(&self, serializer: S, context: &C) -> Result<S::Ok, S::Error> {
        self.value.write(serializer, context)
    }
}

crate::impls::serde_through_kgraph!([T] Spanned<T>);
