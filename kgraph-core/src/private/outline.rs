//! The keys and names of a mapping, in a form that constant evaluation can follow.

pub type Names = &'static [&'static str];

pub struct Outline {
    /// The keys that this type reads itself, aliases and tag included.
    pub keys: Names,
    /// An enum's tag key.
    pub tag: Option<&'static str>,
    /// An enum's own variant names, aliases included.
    pub names: Names,
    /// Keys that an enum denies to its variants, and to those of enums that flatten it.
    pub reserved: Names,
    pub parts: &'static [Part],
    /// Whether this type itself has an `unknown` field or variant.
    pub open: bool,
    /// Whether this type has a `tail` field.
    pub tail: bool,
}

/// A variant's name and payload or, with no name, a flattened type.
pub struct Part(pub &'static str, pub &'static Outline);

impl Outline {
    pub const EMPTY: Self = Self {
        keys: &[],
        tag: None,
        names: &[],
        reserved: &[],
        parts: &[],
        open: false,
        tail: false,
    };

    pub const fn new(keys: Names, parts: &'static [Part]) -> Self {
        Self { keys, parts, ..Self::EMPTY }
    }

    /// Whether an enum with this tag key shares its tag with this type.
    pub const fn nests(&self, key: &str) -> bool {
        matches!(self.tag, Some(tag) if equal(tag, key))
    }

    pub const fn has_tag(&self) -> bool {
        let mut found = self.tag.is_some();
        let mut part = 0;
        while !found && part < self.parts.len() {
            found = self.parts[part].1.has_tag();
            part += 1;
        }
        found
    }

    /// Whether this type or a part of it keeps unknown keys.
    pub const fn keeps_unknown(&self) -> bool {
        let mut found = self.open;
        let mut part = 0;
        while !found && part < self.parts.len() {
            found = self.parts[part].1.keeps_unknown();
            part += 1;
        }
        found
    }

    /// This enum and those that it flattens.
    pub(crate) fn flattened(&'static self) -> Vec<&'static Self> {
        let inner = self.parts.iter().filter(|part| part.0.is_empty());
        std::iter::once(self).chain(inner.flat_map(|part| part.1.flattened())).collect()
    }
}

pub const fn equal(left: &str, right: &str) -> bool {
    let (left, right) = (left.as_bytes(), right.as_bytes());
    if left.len() != right.len() {
        return false;
    }
    let mut index = 0;
    while index < left.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len()
}

/// Lists of names, joined at compile time. `N` may be more than is needed, since a length cannot
/// depend on a type parameter.
pub struct Joined<const N: usize>([&'static str; N], usize);

impl<const N: usize> Joined<N> {
    #[track_caller]
    pub const fn new(lists: &[Names]) -> Self {
        let mut joined = Self([""; N], 0);
        let mut list = 0;
        while list < lists.len() {
            let mut index = 0;
            while index < lists[list].len() {
                assert!(joined.1 < N, "a generic type can flatten at most 1024 keys or variants");
                joined.0[joined.1] = lists[list][index];
                joined.1 += 1;
                index += 1;
            }
            list += 1;
        }
        joined
    }

    pub const fn names(&'static self) -> Names {
        self.0.split_at(self.1).0
    }
}
