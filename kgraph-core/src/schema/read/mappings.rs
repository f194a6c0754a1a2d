//! Reading structs, maps and tagged enums.

use super::node::Node;
use super::{Reader, SchemaError, check_keywords};
use crate::schema::keywords::{MAP_LENGTH, VERSION};
use crate::schema::model::{Entries, Field, Form, Kind, Type};

/// A key and its aliases.
struct Spellings<'v> {
    keys: Vec<&'v str>,
    is_required: bool,
}

/// The rules that allow one spelling of a field.
fn spellings<'v>(form: &Node<'v>) -> Result<Vec<Spellings<'v>>, SchemaError> {
    let mut all = Vec::new();
    for rule in form.items("allOf")? {
        rule.require("oneOf")?;
        let mut spellings = Spellings { keys: Vec::new(), is_required: true };
        for choice in rule.items("oneOf")? {
            spellings.keys.extend(choice.texts("required")?);
            spellings.is_required &= !choice.has("not");
        }
        all.push(spellings);
    }
    Ok(all)
}

/// Whether a property is a tag, where no `if` says so: an enum of one variant has none.
fn looks_like_a_tag(property: &Node<'_>) -> bool {
    let has_tail = property.value["type"].as_str() == Some("string");
    has_tail || property.has("const") || property.has(VERSION)
}

impl Reader<'_, '_> {
    /// A mapping of one form.
    pub(super) fn mapping(&mut self, node: &Node<'_>) -> Result<Type, SchemaError> {
        let kind = Kind::Mapping(vec![self.form(node, &[])?]);
        Ok(Type { length: node.bounds(MAP_LENGTH)?, ..kind.into() })
    }

    /// A mapping with a form for each `if`.
    pub(super) fn guarded_forms(&mut self, choices: &[Node<'_>]) -> Result<Type, SchemaError> {
        let mut forms = Vec::new();
        for choice in choices {
            let tags = choice.require("if")?.entries("properties")?;
            let tags: Vec<_> = tags.into_iter().map(|(key, _)| key).collect();
            let form = choice.require("then")?;
            check_keywords(&form)?;
            forms.push(self.form(&form, &tags)?);
        }
        Ok(Kind::Mapping(forms).into())
    }

    fn form(&mut self, node: &Node<'_>, tags: &[&str]) -> Result<Form, SchemaError> {
        let required = node.texts("required")?;
        let rules = spellings(node)?;
        let mut fields = Vec::new();
        for (key, property) in node.entries("properties")? {
            let rule = rules.iter().find(|rule| rule.keys.contains(&key));
            let aliases = match rule.map(|rule| &rule.keys[..]) {
                Some([first, aliases @ ..]) if *first == key => aliases,
                Some(_) => continue,
                None => &[],
            };
            fields.push(Field {
                key: key.into(),
                aliases: aliases.iter().map(|alias| (*alias).to_owned()).collect(),
                value: self.add(&property)?,
                is_required: required.contains(&key) || rule.is_some_and(|rule| rule.is_required),
                is_tag: tags.contains(&key) || looks_like_a_tag(&property),
                default: property.value.get("default").cloned(),
            });
        }
        Ok(Form { fields, others: self.others(node)? })
    }

    fn others(&mut self, form: &Node<'_>) -> Result<Option<Entries>, SchemaError> {
        let values = form.require("additionalProperties")?;
        if values.value.as_bool() == Some(false) {
            return Ok(None);
        }
        let key = match form.get("propertyNames") {
            None => self.types.add(Kind::Text { is_parsed: false }.into()),
            // Beside fields, the first choice is their keys.
            Some(names) if form.has("properties") => match &names.items("anyOf")?[..] {
                [_, keys] => self.add(keys)?,
                _ => return Err(names.error("expected an `anyOf` of two")),
            },
            Some(keys) => self.add(&keys)?,
        };
        Ok(Some(Entries { key, value: self.add(&values)? }))
    }
}
