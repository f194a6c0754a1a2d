//! Reading enums and tags.

use super::node::Node;
use super::{Reader, SchemaError};
use crate::Number;
use crate::schema::bounds::Bounds;
use crate::schema::keywords::{ALIASES, ANY_TAIL};
use crate::schema::model::{Kind, Numbered, Type, Variant};

/// A variant with no content. `owner` is the schema that has the aliases.
fn variant(owner: &Node<'_>, spelling: &str) -> Result<Variant, SchemaError> {
    let name = match owner.get(ALIASES).and_then(|aliases| aliases.get(spelling)) {
        Some(name) => name.text()?,
        None => spelling,
    };
    Ok(Variant { spelling: spelling.into(), name: name.into(), content: None, has_tail: false })
}

fn from_variants(variants: Vec<Variant>, ignore_case: bool) -> Type {
    let lengths = variants.iter().map(|variant| Number::from(variant.spelling.chars().count()));
    let mut length = Bounds::around(lengths);
    if variants.iter().any(|variant| variant.has_tail) {
        length.max = None;
    }
    Type { length, ..Kind::Names { variants, ignore_case }.into() }
}

/// The names in the `enum` or the `const` of `list`.
pub(super) fn names(
    owner: &Node<'_>,
    list: &Node<'_>,
    ignore_case: bool,
) -> Result<Type, SchemaError> {
    let mut variants = Vec::new();
    for item in list.items("enum")?.iter().chain(&list.get("const")) {
        // A name such as `True` is followed by what it is to YAML.
        if item.value.is_string() || variants.is_empty() {
            variants.push(variant(owner, item.text()?)?);
        }
    }
    Ok(from_variants(variants, ignore_case))
}

pub(super) fn tag_with_tail(node: &Node<'_>) -> Result<Type, SchemaError> {
    let pattern = node.get("pattern").map(|pattern| pattern.text()).transpose()?;
    let literal = pattern.and_then(|pattern| pattern.strip_prefix('^')?.strip_suffix(ANY_TAIL));
    let literal = literal.ok_or_else(|| node.error("`type` is not a list"))?;

    let mut spelling = String::new();
    let mut characters = literal.chars();
    while let Some(character) = characters.next() {
        spelling.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    Ok(from_variants(vec![Variant { has_tail: true, ..variant(node, &spelling)? }], false))
}

pub(super) fn numbered(choices: &[Node<'_>]) -> Result<Type, SchemaError> {
    let mut cases = Vec::new();
    // The other choices are for the numbers in quotes, and for an enum with no cases.
    for choice in choices.iter().filter(|choice| !choice.has("pattern") && !choice.has("not")) {
        let number = choice.require("const")?.number()?;
        cases.push(Numbered { number, name: choice.require("title")?.text()?.into() });
    }
    let range = Bounds::around(cases.iter().map(|case| case.number));
    Ok(Type { range, ..Kind::Numbered(cases).into() })
}

impl Reader<'_, '_> {
    /// `mapping` has every variant, and `units` those that may be a name alone.
    pub(super) fn external(
        &mut self,
        owner: &Node<'_>,
        mapping: &Node<'_>,
        units: &[Node<'_>],
    ) -> Result<Type, SchemaError> {
        let units = units.first().map(|units| units.items("enum")).transpose()?.unwrap_or_default();
        mapping.require("properties")?;
        let mut variants = Vec::new();
        for (spelling, content) in mapping.entries("properties")? {
            let is_unit = units.iter().any(|unit| unit.value.as_str() == Some(spelling));
            let content = if is_unit { None } else { Some(self.add(&content)?) };
            variants.push(Variant { content, ..variant(owner, spelling)? });
        }
        Ok(from_variants(variants, false))
    }
}
