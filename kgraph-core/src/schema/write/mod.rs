//! Writing the JSON Schema of a description.

mod enums;
mod json;
mod mappings;
mod names;
mod patterns;
mod scalars;

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::bounds::Bounds;
use super::keywords::{
    CURRENT_REVISION, DEFINITIONS, DRAFT, LIST_LENGTH, MAP_LENGTH, QUOTED, RANGE, REVISION,
    TEXT_LENGTH,
};
use crate::Value;
use crate::description::{Description, Field, Link, Shape};
use crate::value::Mapping;
use json::{any_of, bounded, documented, object, types};

pub(super) fn schema(description: Description) -> Value {
    let mut builder = Builder::default();
    let mut schema = builder.schema(description);
    // Only now is it known whether two types would share a name. If so, all starts again.
    let types = builder.definitions.iter().map(|(key, entry)| (key.rust_type, entry.name));
    let names = names::assign(types);
    if names != builder.names {
        builder = Builder { names, ..Builder::default() };
        schema = builder.schema(description);
    }

    let mut root = object([("$schema", DRAFT.into()), (REVISION, CURRENT_REVISION.into())]);
    root.extend(schema);
    let mut definitions = Mapping::new();
    for (key, definition) in std::mem::take(&mut builder.definitions) {
        definitions.insert(builder.name(key).into(), definition.schema.into());
    }
    for (name, schema) in builder.quoted {
        definitions.insert(name.into(), schema.into());
    }
    root.insert("$defs".into(), definitions.into());
    root.into()
}

/// The schema that no value fits.
fn nothing() -> Mapping {
    object([("not", Mapping::new().into())])
}

fn reference(name: &str) -> Mapping {
    object([("$ref", format!("{DEFINITIONS}{name}").into())])
}

/// What a field asks of its value, beyond its type.
#[derive(Clone, Copy, Default, PartialEq)]
struct Limits {
    range: Bounds,
    length: Bounds,
}

impl Limits {
    fn from_field(field: &Field) -> Self {
        let range = field.range().map(|range| Bounds { min: range.min, max: range.max });
        let length = field.length.map(|length| Bounds::from_length(length.min, length.max));
        Self { range: range.unwrap_or_default(), length: length.unwrap_or_default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DefinitionKey {
    /// Two types may have one name.
    rust_type: &'static str,
    /// As in [`Builder::typed`].
    typed: bool,
}

/// An entry of `$defs`.
struct Definition {
    /// The name in the type's description.
    name: &'static str,
    schema: Mapping,
}

#[derive(Default)]
struct Builder {
    /// The name in `$defs` of each Rust type.
    names: HashMap<&'static str, String>,
    definitions: IndexMap<DefinitionKey, Definition>,
    /// The patterns of numbers in quotes, which are too long to repeat.
    quoted: BTreeMap<String, Mapping>,
    /// Whether this is within an untagged enum, where `'8'` is no number, `8` is no string, and
    /// null is no collection.
    typed: bool,
}

impl Builder {
    fn name(&self, key: DefinitionKey) -> String {
        let name = self.names.get(key.rust_type).map_or("", String::as_str);
        if key.typed { format!("{name}-typed") } else { name.into() }
    }

    fn schema(&mut self, description: Description) -> Mapping {
        let Description { name, rust_type, doc, shape, .. } = description;
        if name.is_empty() {
            return self.shape(shape, Limits::default());
        }
        // An untagged enum is the same wherever it is.
        let typed = self.typed && !matches!(shape, Shape::Untagged(_));
        let key = DefinitionKey { rust_type, typed };
        if !self.definitions.contains_key(&key) {
            self.names.entry(rust_type).or_insert_with(|| names::short(rust_type, name));
            // Entered before it is built, for types that refer to themselves.
            self.definitions.insert(key, Definition { name, schema: Mapping::new() });
            self.definitions[&key].schema = documented(self.shape(shape, Limits::default()), doc);
        }
        reference(&self.name(key))
    }

    /// A type with limits is written in place, since its definition serves other fields too.
    fn limited(&mut self, description: Description, limits: Limits) -> Mapping {
        if limits == Limits::default() {
            return self.schema(description);
        }
        self.shape(description.shape, limits)
    }

    fn each(&mut self, links: &[Link]) -> Vec<Mapping> {
        links.iter().map(|link| self.schema(link())).collect()
    }

    fn with_typed<R>(&mut self, typed: bool, build: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.typed, typed);
        let result = build(self);
        self.typed = outer;
        result
    }

    /// The keys of a map, which are text to a validator whatever their type.
    fn key(&mut self, key: Link) -> Mapping {
        self.with_typed(false, |this| this.schema(key()))
    }

    /// Refers to the rule for a number in quotes.
    fn quoted(&mut self, name: &str, build: impl FnOnce() -> Mapping) -> Mapping {
        let name = format!("{QUOTED}{name}");
        let reference = reference(&name);
        self.quoted.entry(name).or_insert_with(build);
        reference
    }

    fn shape(&mut self, shape: Shape, limits: Limits) -> Mapping {
        let Limits { range, length } = limits;
        match shape {
            Shape::Any => {
                let mut schema = bounded(Mapping::new(), RANGE, range);
                for keywords in [TEXT_LENGTH, LIST_LENGTH, MAP_LENGTH] {
                    schema = bounded(schema, keywords, length);
                }
                schema
            }
            Shape::Null => object([types(&["null"])]),
            Shape::Bool => self.boolean(),
            Shape::Integer(min, max) => self.integer(min, max, range, true),
            Shape::NonZero(min, max) => self.integer(min, max, range, false),
            Shape::Number => self.float64(range),
            Shape::Float32 => self.float32(range),
            Shape::Text => self.text(length),
            Shape::Char => self.character(),
            Shape::Parsed => self.parsed(range, length),
            Shape::OneOf(links) => any_of(links.iter().map(|link| self.limited(link(), limits))),
            Shape::List { item, min, max } => {
                self.list(item, Bounds::from_length(min, max).intersection(length))
            }
            Shape::Set(item) => {
                let mut list = self.list(item, length);
                list.insert("uniqueItems".into(), true.into());
                list
            }
            Shape::Tuple(links) => {
                let tuple = object([types(&["array"]), ("prefixItems", self.each(links).into())]);
                bounded(tuple, LIST_LENGTH, Bounds::new(links.len(), links.len()))
            }
            Shape::Map(key, value) => {
                let map = object([
                    self.collection("object", length),
                    ("propertyNames", self.key(key).into()),
                    ("additionalProperties", self.schema(value()).into()),
                ]);
                bounded(map, MAP_LENGTH, length)
            }
            Shape::Cases { cases, ignore_case, .. } => self.cases(cases, ignore_case),
            Shape::Untagged(variants) => self.untagged(variants),
            Shape::External(variants) => self.external(variants),
            Shape::IntegerCases(cases) => self.integer_cases(cases),
            Shape::Struct(_)
            | Shape::Variants { .. }
            | Shape::Nullable(_)
            | Shape::Versioned { .. } => self.mapping(shape),
        }
    }

    fn list(&mut self, item: Link, length: Bounds) -> Mapping {
        let list =
            object([self.collection("array", length), ("items", self.schema(item()).into())]);
        bounded(list, LIST_LENGTH, length)
    }

    /// The entry `type` of a list or a map. Null represents an empty one.
    fn collection(&self, kind: &str, length: Bounds) -> (&'static str, Value) {
        if length.holds(0) && !self.typed { types(&[kind, "null"]) } else { types(&[kind]) }
    }
}
