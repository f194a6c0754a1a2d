//! What a type looks like on the wire, as data.
//!
//! ```
//! use kgraph_core::description::Shape;
//! use kgraph_core::{Describe, Mapping};
//!
//! /// Waits.
//! #[derive(Mapping)]
//! struct Wait {
//!     /// How long.
//!     cycles: u32,
//! }
//!
//! let wait = Wait::describe();
//! let Shape::Struct(fields) = wait.shape else { unreachable!() };
//! assert_eq!((wait.doc, fields[0].key, fields[0].doc), ("Waits.", "cycles", "How long."));
//! ```

use std::fmt;

use crate::{Number, Value};

/// Leads to another description. It is a function so that types can be recursive.
pub type Link = fn() -> Description;

/// The description of one type.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Description {
    /// The type's name; empty for numbers, lists and the like.
    pub name: &'static str,
    /// The type's Rust path, which tells instances of a generic type apart.
    pub rust_type: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The form on the wire.
    pub shape: Shape,
    /// Lists the faults of a value that its shape does not show, and of which its reader would
    /// only give the first.
    pub(crate) faults: Option<fn(&crate::Value) -> Vec<crate::Finding>>,
}

impl Description {
    /// Describes a type that needs no name.
    pub const fn new(shape: Shape) -> Self {
        Self { name: "", rust_type: "", doc: "", shape, faults: None }
    }

    /// Describes `T` under a name.
    pub fn named<T: ?Sized>(name: &'static str, doc: &'static str, shape: Shape) -> Self {
        Self { name, rust_type: std::any::type_name::<T>(), doc, ..Self::new(shape) }
    }

    /// Each version that the type reads, from the newest down, with the keys beside the version.
    pub(crate) fn versions(self) -> Vec<(u32, Self)> {
        let Shape::Versioned { version, current, previous } = self.shape else {
            return vec![(1, self)];
        };
        let mut versions = vec![(version, Self { shape: current().shape, ..self })];
        if let Some(previous) = previous {
            versions.extend(previous().versions());
        }
        versions
    }
}

/// The kinds of form.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Shape {
    /// Anything.
    Any,
    /// Null.
    Null,
    /// `true` or `false`.
    Bool,
    /// An integer from the first bound to the second, inclusive.
    Integer(i128, u128),
    /// Likewise, but not zero.
    NonZero(i128, u128),
    /// An integer or a float.
    Number,
    /// A number that does not overflow an `f32`.
    Float32,
    /// A string.
    Text,
    /// A string of one character.
    Char,
    /// A string that the type parses, and so may refuse.
    Parsed,
    /// Any one of these.
    OneOf(&'static [Link]),
    /// A list of like items.
    List {
        /// The items' type.
        item: Link,
        /// The least length.
        min: usize,
        /// The greatest length.
        max: Option<usize>,
    },
    /// A list in which no item repeats.
    Set(Link),
    /// A list with one type for each index.
    Tuple(&'static [Link]),
    /// A map from the first type to the second.
    Map(Link, Link),
    /// One of some names.
    Cases {
        /// The known names.
        cases: &'static [Case],
        /// Whether other names are kept.
        open: bool,
        /// Whether names are read without regard to ASCII case.
        ignore_case: bool,
    },
    /// A mapping with these fields.
    Struct(&'static [Field]),
    /// A mapping in which a tag names the variant.
    Variants {
        /// The tag's key.
        tag: &'static str,
        /// The variants.
        variants: &'static [Variant],
    },
    /// A mapping, or `{is-null: true}`.
    Nullable(Link),
    /// The first of these that fits throughout. Scalars keep their types: `1` is no string here.
    Untagged(&'static [Link]),
    /// An enum in serde's default form. A variant without content is its name. Any other is a
    /// mapping from its name to its content or, in YAML, its content under the tag `!Name`.
    External(&'static [ExternalVariant]),
    /// One of some integers, each of which represents a case.
    IntegerCases(&'static [IntegerCase]),
    /// A mapping in which the integer key [`VERSION_KEY`] says which type the other keys are
    /// those of. A mapping without that key is of version 1.
    Versioned {
        /// The version that is written, and the highest that is read.
        version: u32,
        /// The other keys at that version: a `Struct` or `Variants` that has no name of its own.
        current: Link,
        /// The type that is read at any lower version. Unless it is `Versioned` too, it is a
        /// mapping of version 1. Without one, a lower version is an error.
        previous: Option<Link>,
    },
}

/// The key that holds the version of a [`Shape::Versioned`].
pub const VERSION_KEY: &str = "version";

impl Shape {
    /// The shape that this one is a special case of, such as `Text` for `Char`, or else itself.
    #[must_use]
    pub fn general(self) -> Self {
        match self {
            Self::NonZero(min, max) => Self::Integer(min, max),
            Self::Float32 => Self::Number,
            Self::Char | Self::Parsed => Self::Text,
            Self::Set(item) => Self::List { item, min: 0, max: None },
            other => other,
        }
    }

    /// Whether this is written as keys and values.
    pub(crate) fn is_mapping(self) -> bool {
        use Shape::{Map, Nullable, Struct, Variants, Versioned};
        matches!(self, Map(..) | Struct(_) | Variants { .. } | Nullable(_) | Versioned { .. })
    }

    /// Whether this is known to have no members.
    pub(crate) fn is_scalar(self) -> bool {
        use Shape::{Bool, Cases, Integer, IntegerCases, Null, Number, Text};
        matches!(
            self.general(),
            Null | Bool | Integer(..) | Number | Text | Cases { .. } | IntegerCases(_)
        )
    }
}

/// A name and what goes with it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Case {
    /// The name that is written.
    pub name: &'static str,
    /// Other names that are read.
    pub aliases: &'static [&'static str],
    /// The doc comment.
    pub doc: &'static str,
    /// The advice, which may be empty, if the case is deprecated under all its spellings.
    pub deprecated: Option<&'static str>,
    /// The aliases that are deprecated by themselves.
    pub deprecated_aliases: &'static [DeprecatedAlias],
}

/// An alias that is still read, with a warning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeprecatedAlias {
    /// The alias, which is among the `aliases` too.
    pub alias: &'static str,
    /// The advice, which may be empty.
    pub note: &'static str,
}

fn note_for(aliases: &[DeprecatedAlias], spelling: &str) -> Option<&'static str> {
    let deprecated = aliases.iter().find(|deprecated| deprecated.alias == spelling)?;
    Some(deprecated.note)
}

/// A case of an enum that is written as an integer.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct IntegerCase {
    /// The case. Its name is neither written nor read.
    pub case: Case,
    /// The integer that is written.
    pub number: i128,
}

/// A variant of an externally tagged enum.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ExternalVariant {
    /// Its name.
    pub case: Case,
    /// What it holds: nothing, its one field, a `Tuple` of its fields, or a `Struct` of them.
    pub content: Option<Link>,
}

impl Case {
    /// The advice, which may be empty, if the case is deprecated under this spelling.
    pub fn deprecation(&self, spelling: &str) -> Option<&'static str> {
        self.deprecated.or_else(|| note_for(self.deprecated_aliases, spelling))
    }

    /// The name, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

/// A field of a struct or of a variant.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Field {
    /// The key; empty if the role has none.
    pub key: &'static str,
    /// Other keys that are read.
    pub aliases: &'static [&'static str],
    /// The doc comment.
    pub doc: &'static str,
    /// How the field appears.
    pub role: Role,
    /// The field's type.
    pub value: Link,
    /// The advice, which may be empty, if the field is deprecated under all its spellings.
    pub deprecated: Option<&'static str>,
    /// The aliases that are deprecated by themselves.
    pub deprecated_aliases: &'static [DeprecatedAlias],
    /// The limits on the value's length, unless the value is null.
    pub length: Option<Length>,
    range: Option<fn() -> Range>,
    default: Option<fn() -> Option<Value>>,
    /// An adapter's word on whether the key is required, which no constant can give.
    required: Option<fn() -> bool>,
}

/// The inclusive limits on a number.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Range {
    /// The least number.
    pub min: Option<Number>,
    /// The greatest number.
    pub max: Option<Number>,
}

/// The inclusive limits on the items of a list, the entries of a map or the characters of a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Length {
    /// The least length.
    pub min: usize,
    /// The greatest length.
    pub max: Option<usize>,
}

/// As a message has it: `a number from 1 to 64`.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) => write!(f, "a number from {min} to {max}"),
            (Some(min), None) => write!(f, "a number of at least {min}"),
            (None, Some(max)) => write!(f, "a number of at most {max}"),
            (None, None) => f.write_str("a number"),
        }
    }
}

impl Length {
    /// Whether a length is within the limits.
    pub fn contains(self, length: usize) -> bool {
        length >= self.min && self.max.is_none_or(|max| length <= max)
    }
}

/// As a message has it: `a length of at least 1`.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, None) => write!(f, "a length of at least {min}"),
            (min, Some(max)) if min == max => write!(f, "a length of {max}"),
            (0, Some(max)) => write!(f, "a length of at most {max}"),
            (min, Some(max)) => write!(f, "a length from {min} to {max}"),
        }
    }
}

impl Field {
    /// The limits on the value, beyond those of its type, unless the value is null.
    pub fn range(&self) -> Option<Range> {
        self.range.map(|range| range())
    }

    /// What the field holds when its key is absent, as that would be written.
    ///
    /// It is `None` if the field has no `default`, be it required or a plain `Option`, and if the
    /// default cannot be written without a context or a type parameter.
    pub fn default(&self) -> Option<Value> {
        self.default.and_then(|default| default())
    }

    /// The advice, which may be empty, if the field is deprecated under this spelling.
    pub fn deprecation(&self, spelling: &str) -> Option<&'static str> {
        self.deprecated.or_else(|| note_for(self.deprecated_aliases, spelling))
    }

    /// Whether the key, or an alias, must be there. Unlike [`role`](Self::role) this asks the
    /// field's adapter: with `Serde`, the role is `Optional` whatever the type.
    pub fn is_required(&self) -> bool {
        match self.required {
            Some(required) => required(),
            None => self.role == Role::Required,
        }
    }

    /// The key, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.key).chain(self.aliases.iter().copied())
    }
}

/// How a field appears in its mapping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Its key must be there.
    Required,
    /// Its key may be absent.
    Optional,
    /// Its key is worked out from another field.
    Computed,
    /// Its keys join those of the mapping.
    Flatten,
    /// It keeps the keys that no other field takes.
    Unknown,
    /// Likewise, but only beside a variant that [asks for that](Variant::keeps_unknown_keys).
    UnknownOnRequest,
    /// It is the tail of the tag.
    Tail,
}

/// A variant of a tagged enum.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Variant {
    /// Its name; empty if it is flattened or unknown.
    pub case: Case,
    /// What is beside the tag.
    pub payload: Payload,
    /// Whether a graph keeps the keys that it does not know, instead of refusing them.
    pub keeps_unknown_keys: bool,
}

/// What a variant holds.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Payload {
    /// Fields of its own, or none.
    Fields(&'static [Field]),
    /// Another mapping.
    Mapping(Link),
    /// Another mapping, from which the tag's tail is computed.
    WithTail(Link),
    /// The variants of another enum.
    Flatten(Link),
    /// Any variant that is not known.
    Unknown,
}

/// The variants, with each flattened enum replaced by its own.
pub(crate) fn flattened(variants: &'static [Variant]) -> Vec<&'static Variant> {
    let mut all = Vec::new();
    for variant in variants {
        match variant.payload {
            Payload::Flatten(link) => {
                if let Shape::Variants { variants, .. } = link().shape {
                    all.extend(flattened(variants));
                }
            }
            _ => all.push(variant),
        }
    }
    all
}

/// Whether this is a struct that takes the tail of a tag as data.
pub(crate) fn takes_tail(shape: Shape) -> bool {
    matches!(shape, Shape::Struct(fields) if fields.iter().any(|field| field.role == Role::Tail))
}

/// Constructors for generated code.
#[doc(hidden)]
pub(crate) mod new {
    use super::{
        Case, DeprecatedAlias, ExternalVariant, Field, IntegerCase, Length, Link, Payload, Range,
        Role, Value, Variant,
    };

    type Text = &'static str;

    pub const fn case(name: Text, aliases: &'static [Text], doc: Text) -> Case {
        Case { name, aliases, doc, deprecated: None, deprecated_aliases: &[] }
    }

    pub const fn field(
        key: Text,
        aliases: &'static [Text],
        doc: Text,
        optional: bool,
        value: Link,
    ) -> Field {
        let role = if optional { Role::Optional } else { Role::Required };
        Field { aliases, ..special(key, doc, role, Some(value)) }
    }

    pub const fn deprecated_alias(alias: Text, note: Text) -> DeprecatedAlias {
        DeprecatedAlias { alias, note }
    }

    pub const fn deprecated_case(
        case: Case,
        deprecated: Option<Text>,
        deprecated_aliases: &'static [DeprecatedAlias],
    ) -> Case {
        Case { deprecated, deprecated_aliases, ..case }
    }

    pub const fn deprecated_field(
        field: Field,
        deprecated: Option<Text>,
        deprecated_aliases: &'static [DeprecatedAlias],
    ) -> Field {
        Field { deprecated, deprecated_aliases, ..field }
    }

    pub const fn with_default(field: Field, default: fn() -> Option<Value>) -> Field {
        Field { default: Some(default), ..field }
    }

    pub const fn with_range(field: Field, range: fn() -> Range) -> Field {
        Field { range: Some(range), ..field }
    }

    pub const fn with_length(field: Field, length: Length) -> Field {
        Field { length: Some(length), ..field }
    }

    pub const fn length_limits(min: Option<usize>, max: Option<usize>) -> Length {
        let min = if let Some(min) = min { min } else { 0 };
        Length { min, max }
    }

    pub const fn integer_case(case: Case, number: i128) -> IntegerCase {
        IntegerCase { case, number }
    }

    pub const fn external_variant(case: Case, content: Option<Link>) -> ExternalVariant {
        ExternalVariant { case, content }
    }

    pub const fn adapted(field: Field, required: fn() -> bool) -> Field {
        Field { required: Some(required), ..field }
    }

    pub const fn special(key: Text, doc: Text, role: Role, value: Option<Link>) -> Field {
        let value = if let Some(value) = value {
            value
        } else {
            <crate::Value as crate::Describe>::describe
        };
        Field {
            key,
            aliases: &[],
            doc,
            role,
            value,
            deprecated: None,
            deprecated_aliases: &[],
            length: None,
            range: None,
            default: None,
            required: None,
        }
    }

    pub const fn variant(case: Case, payload: Payload, keeps_unknown_keys: bool) -> Variant {
        Variant { case, payload, keeps_unknown_keys }
    }
}
