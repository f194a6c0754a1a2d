//! The keys and names of a mapping, in a form that constant evaluation can follow.

pub type Names = &'static [&'static str];

pub struct Outline {
    /// The keys that this type reads itself, aliases and tag included.
    pub keys: Names,
    /// An enum's tag key.
    pub tag: Option<&'static str>,
    /// An enum's own variant names, aliases included.
    pub names: Names,
    /// Those of `names` that hold a dot.
    pub dotted: Names,
    /// The names that version 0.2.0 gave a struct's keys, or an enum's variants, under `rename_all`.
    /// They are read unless something else has the name, so they clash with nothing.
    pub former: Names,
    /// Keys that an enum denies to its variants, and to those of enums that flatten it.
    pub reserved: Names,
    pub parts: &'static [Part],
    /// Whether this type itself is a map, which takes all keys that nothing else does.
    pub map: bool,
    /// Whether this type itself keeps keys that it does not know.
    pub open: bool,
    /// Whether this type has a `tail` field.
    pub tail: bool,
    /// The type's `version`.
    pub version: Option<u32>,
    /// The outline of the type that it upgrades from.
    pub previous: Option<&'static Outline>,
}

/// A variant's name and payload or, with no name, a flattened type.
pub struct Part {
    pub name: &'static str,
    pub outline: &'static Outline,
}

#[derive(Clone, Copy)]
pub(crate) enum Feature {
    UnknownKeys,
    Map,
    FormerNames,
}

impl Part {
    pub const fn flattened(outline: &'static Outline) -> Self {
        Self { name: "", outline }
    }
}

impl Outline {
    pub const EMPTY: Self = Self {
        keys: &[],
        tag: None,
        names: &[],
        dotted: &[],
        former: &[],
        reserved: &[],
        parts: &[],
        map: false,
        open: false,
        tail: false,
        version: None,
        previous: None,
    };

    pub const fn new(keys: Names, parts: &'static [Part]) -> Self {
        Self { keys, parts, ..Self::EMPTY }
    }

    /// Whether an enum with this tag key shares its tag with this type.
    pub(crate) const fn nests(&self, key: &str) -> bool {
        matches!(self.tag, Some(tag) if equal(tag, key))
    }

    /// Whether this type or a part of it has a feature.
    pub(crate) const fn has(&self, feature: Feature) -> bool {
        let mut found = match feature {
            Feature::UnknownKeys => self.open,
            Feature::Map => self.map,
            Feature::FormerNames => !self.former.is_empty(),
        };
        let mut part = 0;
        while !found && part < self.parts.len() {
            found = self.parts[part].outline.has(feature);
            part += 1;
        }
        found
    }

    /// Whether this type has a version, or is an `Option` of one that has.
    pub(super) const fn has_version(&self) -> bool {
        match (self.keys, self.parts) {
            ([], [only]) => self.version.is_some() || only.outline.has_version(),
            _ => self.version.is_some(),
        }
    }

    /// Whether `keys` lists all that this type reads.
    pub(super) const fn has_only_own_keys(&self) -> bool {
        self.parts.is_empty() && self.former.is_empty() && self.previous.is_none()
    }

    /// The former names of this type's own keys.
    pub(super) fn former_keys(&self) -> Names {
        if self.tag.is_some() { &[] } else { self.former }
    }

    /// Whether this type or a part of it has this key, or an alias of that name.
    pub fn has_key(&self, key: &str) -> bool {
        has(self, key, Of::Keys)
    }

    /// Like [`has_key`](Self::has_key), but a former name counts too.
    pub fn reads_key(&self, key: &str) -> bool {
        self.keys.contains(&key)
            || self.former_keys().contains(&key)
            || self.parts.iter().any(|part| part.outline.reads_key(key))
    }

    /// Whether this enum, or one that it flattens, has a variant of this name.
    pub fn has_name(&self, name: &str) -> bool {
        has(self, name, Of::Names)
    }

    /// Whether this enum has a variant for a tag, which may have several parts.
    pub(super) const fn reads_tag(&self, tag: &str) -> bool {
        contains(self.names, tag) || self.part_reads_tag(tag)
    }

    /// Whether a tag leads into a flattened enum, or on into the payload of a variant.
    pub(super) const fn part_reads_tag(&self, tag: &str) -> bool {
        let Some(key) = self.tag else { return false };
        let mut found = false;
        let mut index = 0;
        while !found && index < self.parts.len() {
            let Part { name, outline } = self.parts[index];
            if name.is_empty() {
                found = outline.reads_tag(tag);
            } else if let Some(tail) = tail_after(tag, name) {
                found = outline.tail || outline.nests(key) && outline.reads_tag(tail);
            }
            index += 1;
        }
        found
    }

    /// Whether this is the tag of this enum, or of one that this type flattens.
    pub(crate) fn has_tag_key(&self, key: &str) -> bool {
        match self.tag {
            Some(tag) => tag == key,
            None => self.flattened_parts().any(|inner| inner.has_tag_key(key)),
        }
    }

    fn flattened_parts(&self) -> impl Iterator<Item = &'static Self> {
        self.parts.iter().filter(|part| part.name.is_empty()).map(|part| part.outline)
    }

    /// The enum that this one's own variant `name` holds, if the two share a tag.
    pub(super) const fn nested(&self, name: &str) -> Option<&'static Self> {
        let Some(tag) = self.tag else { return None };
        let mut index = 0;
        while index < self.parts.len() {
            let part = &self.parts[index];
            if equal(part.name, name) && part.outline.nests(tag) {
                return Some(part.outline);
            }
            index += 1;
        }
        None
    }

    /// This enum and those that it flattens.
    pub(crate) fn flattened(&'static self) -> Vec<&'static Self> {
        std::iter::once(self).chain(self.flattened_parts().flat_map(Self::flattened)).collect()
    }
}

/// A sort of name that an outline has.
#[derive(Clone, Copy)]
pub(super) enum Of {
    Keys,
    Names,
    Reserved,
}

impl Of {
    pub(super) const fn own(self, outline: &Outline) -> Names {
        match self {
            Self::Keys => outline.keys,
            Self::Names => outline.names,
            Self::Reserved => outline.reserved,
        }
    }

    /// Keys come from every part; names and reservations only from flattened ones.
    pub(super) const fn follows(self, part: &str) -> bool {
        matches!(self, Self::Keys) || part.is_empty()
    }
}

/// Whether an outline, or a part of it, has this name.
pub(super) const fn has(outline: &Outline, name: &str, of: Of) -> bool {
    let mut found = contains(of.own(outline), name);
    let mut index = 0;
    while !found && index < outline.parts.len() {
        found =
            of.follows(outline.parts[index].name) && has(outline.parts[index].outline, name, of);
        index += 1;
    }
    found
}

/// `slice::contains` is not `const`.
pub const fn contains(names: Names, name: &str) -> bool {
    let mut index = 0;
    while index < names.len() && !equal(names[index], name) {
        index += 1;
    }
    index < names.len()
}

/// What follows a name and a dot in a tag that starts with them.
pub(crate) const fn tail_after<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    match tag.split_at_checked(name.len()) {
        Some((head, rest)) if matches!(rest.as_bytes(), [b'.', ..]) && equal(head, name) => {
            Some(rest.split_at(1).1)
        }
        _ => None,
    }
}

pub(crate) const fn equal(left: &str, right: &str) -> bool {
    let left = left.as_bytes();
    let right = right.as_bytes();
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
pub struct Joined<const N: usize> {
    names: [&'static str; N],
    len: usize,
}

impl<const N: usize> Joined<N> {
    #[track_caller]
    pub const fn new(lists: &[Names]) -> Self {
        let mut joined = Self { names: [""; N], len: 0 };
        let mut list = 0;
        while list < lists.len() {
            let mut index = 0;
            while index < lists[list].len() {
                assert!(joined.len < N, "a generic type can flatten at most 1024 keys or variants");
                joined.names[joined.len] = lists[list][index];
                joined.len += 1;
                index += 1;
            }
            list += 1;
        }
        joined
    }

    pub const fn names(&'static self) -> Names {
        let (names, _) = self.names.split_at(self.len);
        names
    }
}
