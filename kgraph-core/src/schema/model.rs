//! What a schema says that a type reads, in a form that can be compared.

use std::collections::HashSet;
use std::ops::{Index, IndexMut};

use super::bounds::Bounds;
use crate::{Number, Value};

/// Refers to a type, so that types can be recursive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(usize);

/// The types of any number of schemas.
#[derive(Default)]
pub(super) struct Types(Vec<Type>);

/// One schema.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) id: Id,
    /// Whether it has defaults and aliases, and tells an `f32`, a `char`, a set, a non-zero integer,
    /// parsed text and an untagged enum from their wider kinds. Those of kgraph 0.2 do not.
    pub(super) is_detailed: bool,
}

pub(super) struct Type {
    pub(super) kind: Kind,
    pub(super) range: Bounds,
    pub(super) length: Bounds,
}

pub(super) enum Kind {
    Any,
    /// No value fits.
    Never,
    Null,
    Bool,
    Integer {
        refuses_zero: bool,
    },
    Float {
        is_f32: bool,
    },
    Text {
        is_parsed: bool,
    },
    /// An enum that is written as a name, perhaps with content; or the tag of one variant.
    Names {
        variants: Vec<Variant>,
        ignore_case: bool,
    },
    /// An enum that is written as an integer.
    Numbered(Vec<Numbered>),
    List {
        item: Id,
        is_set: bool,
    },
    Tuple(Vec<Id>),
    /// A struct, a map, or a form for each variant and version.
    Mapping(Vec<Form>),
    /// Any of these. A reference to a definition is a choice of one.
    Choice {
        alternatives: Vec<Id>,
        is_untagged: bool,
    },
    /// The value of a `Nullable`'s key `is-null`.
    NullFlag(bool),
    /// The value of the key `version`.
    Version,
}

/// One spelling of a variant.
pub(super) struct Variant {
    pub(super) spelling: String,
    /// The spelling that is written.
    pub(super) name: String,
    pub(super) content: Option<Id>,
    /// Whether a dot and any text may follow.
    pub(super) has_tail: bool,
}

pub(super) struct Numbered {
    pub(super) number: Number,
    pub(super) name: String,
}

/// One set of keys that a mapping may have.
pub(super) struct Form {
    pub(super) fields: Vec<Field>,
    /// The map that takes all other keys.
    pub(super) others: Option<Entries>,
}

#[derive(Clone, Copy)]
pub(super) struct Entries {
    pub(super) key: Id,
    pub(super) value: Id,
}

pub(super) struct Field {
    pub(super) key: String,
    pub(super) aliases: Vec<String>,
    pub(super) value: Id,
    pub(super) is_required: bool,
    /// Whether its value selects the form.
    pub(super) is_tag: bool,
    pub(super) default: Option<Value>,
}

/// The types that a choice comes down to, in order. None is a choice itself.
pub(super) struct Alternatives {
    pub(super) ids: Vec<Id>,
    /// Whether the first that fits is taken.
    pub(super) is_untagged: bool,
}

impl Types {
    pub(super) fn add(&mut self, new: Type) -> Id {
        self.0.push(new);
        Id(self.0.len() - 1)
    }

    pub(super) fn alternatives(&self, id: Id) -> Alternatives {
        let mut found = Alternatives { ids: Vec::new(), is_untagged: false };
        let mut seen = HashSet::new();
        let mut stack = vec![id];
        while let Some(id) = stack.pop() {
            if !seen.insert(id) {
                continue;
            }
            if let Kind::Choice { alternatives, is_untagged } = &self[id].kind {
                stack.extend(alternatives.iter().rev());
                found.is_untagged |= is_untagged;
            } else {
                found.ids.push(id);
            }
        }
        found
    }
}

impl Index<Id> for Types {
    type Output = Type;

    fn index(&self, id: Id) -> &Type {
        &self.0[id.0]
    }
}

impl IndexMut<Id> for Types {
    fn index_mut(&mut self, id: Id) -> &mut Type {
        &mut self.0[id.0]
    }
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        Self { kind, range: Bounds::default(), length: Bounds::default() }
    }
}

impl Type {
    /// What a message calls it.
    pub(super) fn noun(&self) -> &'static str {
        match &self.kind {
            Kind::Any | Kind::Choice { .. } => "any value",
            Kind::Never => "nothing",
            Kind::Null => "null",
            Kind::Bool | Kind::NullFlag(_) => "a boolean",
            Kind::Integer { .. } => "an integer",
            Kind::Float { .. } => "a float",
            Kind::Text { .. } => "a string",
            Kind::Names { .. } => "a variant's name",
            Kind::Numbered(_) => "a variant's number",
            Kind::List { .. } | Kind::Tuple(_) => "a list",
            Kind::Mapping(forms) if forms.iter().all(Form::is_map) => "a map",
            Kind::Mapping(_) => "a mapping",
            Kind::Version => "a version",
        }
    }

    /// The variant that this text names, if the type is an enum of names.
    pub(super) fn variant(&self, text: &str) -> Option<&Variant> {
        let Kind::Names { variants, ignore_case } = &self.kind else { return None };
        let is_loosely = |variant: &&Variant| {
            let rest = text.strip_prefix(&variant.spelling);
            variant.has_tail && rest.is_some_and(|rest| rest.starts_with('.'))
                || *ignore_case && variant.spelling.eq_ignore_ascii_case(text)
        };
        let exact = variants.iter().find(|variant| variant.spelling == text);
        exact.or_else(|| variants.iter().find(is_loosely))
    }

    /// The type of a list's item at this index.
    pub(super) fn item(&self, index: usize) -> Option<Id> {
        match &self.kind {
            Kind::List { item, .. } => Some(*item),
            Kind::Tuple(items) => items.get(index).copied(),
            _ => None,
        }
    }
}

impl Form {
    /// The field that reads this key.
    pub(super) fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.spellings().any(|spelling| spelling == key))
    }

    pub(super) fn tags(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_tag)
    }

    pub(super) fn is_map(&self) -> bool {
        self.fields.is_empty() && self.others.is_some()
    }
}

impl Field {
    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.key).chain(&self.aliases).map(String::as_str)
    }
}
