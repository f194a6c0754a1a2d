//! Reading a stored schema back.
//!
//! Only the patterns that kgraph writes, or once wrote, are known. Anything else is an error, since
//! to skip it would be to miss a break.

mod enums;
mod mappings;
mod node;

use std::collections::HashMap;
use std::fmt;

use super::bounds::Bounds;
use super::keywords::{
    ALIASES, CURRENT_REVISION, DEFINITIONS, DRAFT, ENUM, EXTERNAL, FLOAT, GREATEST_F32, INTEGER,
    LIST_LENGTH, MAP_LENGTH, PARSED, QUOTED, RANGE, REVISION, TEXT_LENGTH, UNTAGGED, VERSION,
};
use super::model::{Id, Kind, Root, Type, Types};
use crate::text::abridged;
use crate::{NumberExt, Value, ValueExt};
use node::Node;

/// A value is not a schema that [`json_schema`](super::json_schema) made.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SchemaError {
    /// Where in the value, such as `/$defs/Stage/type`; empty for its root.
    pub pointer: String,
    /// What is wrong there.
    pub reason: String,
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not a schema that kgraph wrote: {}", self.reason)?;
        if !self.pointer.is_empty() {
            write!(f, " at `{}`", self.pointer)?;
        }
        Ok(())
    }
}

impl std::error::Error for SchemaError {}

/// The keywords that do not limit values.
const ANNOTATIONS: &[&str] = &[
    "$schema",
    "$defs",
    "$id",
    "$comment",
    REVISION,
    "title",
    "description",
    "default",
    "deprecated",
    "deprecationMessage",
];

/// The other keywords that kgraph writes, apart from those of bounds.
const KEYWORDS: &[&str] = &[
    "$ref",
    "type",
    "const",
    "enum",
    "pattern",
    "format",
    "not",
    "anyOf",
    "allOf",
    "items",
    "prefixItems",
    "uniqueItems",
    "properties",
    "required",
    "propertyNames",
    "additionalProperties",
    ALIASES,
    ENUM,
    PARSED,
    VERSION,
];

/// Adds the types of a schema to `types`.
pub(super) fn schema(value: &Value, types: &mut Types) -> Result<Root, SchemaError> {
    let root = Node::new(value);
    let draft = root.require("$schema")?;
    if draft.text()? != DRAFT {
        return Err(draft.error(format!("expected `{DRAFT}`")));
    }
    root.require("$defs")?;
    if let Some(revision) = root.get(REVISION)
        && revision.value.as_u64() != Some(CURRENT_REVISION)
    {
        return Err(revision.error("it may be from a later release, to judge by the number"));
    }

    let mut definitions = root.entries("$defs")?;
    // These only repeat, for strings, the range of the numbers that refer to them.
    definitions.retain(|(name, _)| !name.starts_with(QUOTED));
    let ids = definitions.iter().map(|(name, _)| (*name, types.add(Kind::Never.into()))).collect();
    let mut reader = Reader { types, ids };
    for (name, node) in &definitions {
        let id = reader.ids[name];
        reader.types[id] = reader.read(node)?;
    }
    for (name, node) in &definitions {
        if reader.types.alternatives(reader.ids[name]).ids.is_empty() {
            return Err(node.error("a definition refers only to itself"));
        }
    }
    Ok(Root { id: reader.add(&root)?, is_detailed: root.has(REVISION) })
}

struct Reader<'t, 'v> {
    types: &'t mut Types,
    /// The type of each entry of `$defs`.
    ids: HashMap<&'v str, Id>,
}

impl Reader<'_, '_> {
    fn add(&mut self, node: &Node<'_>) -> Result<Id, SchemaError> {
        let read = self.read(node)?;
        Ok(self.types.add(read))
    }

    fn add_each(&mut self, nodes: &[Node<'_>]) -> Result<Vec<Id>, SchemaError> {
        nodes.iter().map(|node| self.add(node)).collect()
    }

    fn read(&mut self, node: &Node<'_>) -> Result<Type, SchemaError> {
        if node.value.as_bool() == Some(true) {
            return Ok(Kind::Any.into());
        }
        check_keywords(node)?;
        if node.has("type") {
            self.typed(node)
        } else if node.has("anyOf") {
            self.choice(node)
        } else if node.has("enum") || node.has("const") {
            enums::names(node, node, false)
        } else if let Some(reference) = node.get("$ref") {
            let name = reference.text()?.strip_prefix(DEFINITIONS);
            let id = name.and_then(|name| self.ids.get(name));
            let id = id.ok_or_else(|| reference.error("there is no such definition"))?;
            Ok(Kind::Choice { alternatives: vec![*id], is_untagged: false }.into())
        } else if node.get("not").is_some_and(|not| not.value.entries().len() == 0) {
            Ok(Kind::Never.into())
        } else if KEYWORDS.iter().any(|keyword| node.has(keyword)) {
            Err(node.error("`type` is missing"))
        } else {
            let length = node.bounds(LIST_LENGTH)?;
            Ok(Type { kind: Kind::Any, range: node.bounds(RANGE)?, length })
        }
    }

    /// A schema with a `type`. Of several, the first is what is written, and the rest are lenience.
    fn typed(&mut self, node: &Node<'_>) -> Result<Type, SchemaError> {
        match node.require("type")?.value.as_str() {
            Some("object") => return self.mapping(node),
            Some("string") => return enums::tag_with_tail(node),
            Some(_) => return Err(node.error("`type` is not a list")),
            None => {}
        }
        let range = node.bounds(RANGE)?;
        let number = |kind, range| Type { kind, range, length: Bounds::default() };
        Ok(match node.texts("type")?[..] {
            ["null"] => Kind::Null.into(),
            ["boolean", "integer", "string"] => Kind::NullFlag(false).into(),
            ["boolean"] | ["boolean", "string"] => Kind::Bool.into(),
            ["integer"] | ["integer", "string"] => {
                node.require("minimum")?;
                node.require("maximum")?;
                if node.flag(VERSION)? {
                    number(Kind::Version, range)
                } else {
                    number(Kind::Integer { refuses_zero: node.has("not") }, range)
                }
            }
            ["number"] | ["number", "string"] => {
                let is_f32 = node.value["format"].as_str() == Some(FLOAT);
                // The limits of an `f32` go without saying.
                let is_own = |bound: &crate::Number| !is_f32 || bound.to_f64().abs() < GREATEST_F32;
                let range = Bounds { min: range.min.filter(is_own), max: range.max.filter(is_own) };
                number(Kind::Float { is_f32 }, range)
            }
            ["string", ..] => {
                let is_parsed = node.flag(PARSED)?;
                // The range of a `char` is only that of a digit without quotes.
                let range = if is_parsed { range } else { Bounds::default() };
                Type { kind: Kind::Text { is_parsed }, range, length: node.bounds(TEXT_LENGTH)? }
            }
            ["array"] | ["array", "null"] => {
                let kind = if node.has("prefixItems") {
                    Kind::Tuple(self.add_each(&node.items("prefixItems")?)?)
                } else {
                    let item = self.add(&node.require("items")?)?;
                    Kind::List { item, is_set: node.flag("uniqueItems")? }
                };
                Type { length: node.bounds(LIST_LENGTH)?, ..kind.into() }
            }
            ["object"] | ["object", "null"] => self.mapping(node)?,
            _ => return Err(node.error("no type is written with this `type`")),
        })
    }

    /// A schema with an `anyOf`.
    fn choice(&mut self, node: &Node<'_>) -> Result<Type, SchemaError> {
        let choices = node.items("anyOf")?;
        let mark = node.get(ENUM).map(|mark| mark.text()).transpose()?;
        match (mark, &choices[..]) {
            (_, []) => Err(node.error("`anyOf` is empty")),
            (Some(EXTERNAL), [mapping, units @ ..]) => self.external(node, mapping, units),
            (Some(INTEGER), _) => enums::numbered(&choices),
            (None, _) if node.has("not") => Ok(Kind::NullFlag(true).into()),
            (None, [first, ..]) if first.has("if") => self.guarded_forms(&choices),
            (None, [exact, loose])
                if exact.has("enum") && loose.has("pattern") && !takes_quotes(loose) =>
            {
                enums::names(node, exact, true)
            }
            (None | Some(UNTAGGED), _) => {
                let alternatives = self.add_each(&choices)?;
                Ok(Kind::Choice { alternatives, is_untagged: mark.is_some() }.into())
            }
            (Some(_), _) => Err(node.error(format!("`{ENUM}` has an unknown value"))),
        }
    }
}

/// Whether this is the schema of a boolean or a number, whose pattern is for one in quotes.
fn takes_quotes(node: &Node<'_>) -> bool {
    node.value["type"].items().len() > 1
}

fn check_keywords(node: &Node<'_>) -> Result<(), SchemaError> {
    let schema = node.value.as_mapping().ok_or_else(|| node.error("expected a mapping"))?;
    let known = [ANNOTATIONS, KEYWORDS, &RANGE, &TEXT_LENGTH, &LIST_LENGTH, &MAP_LENGTH];
    for keyword in schema.keys().map(Value::key_text) {
        if !known.iter().any(|keywords| keywords.contains(&&*keyword)) {
            return Err(node.error(format!("unknown keyword `{}`", abridged(&keyword))));
        }
    }
    Ok(())
}
