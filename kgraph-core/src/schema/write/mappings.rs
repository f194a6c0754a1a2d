//! The schemas of structs, tagged enums and versioned types.

use std::iter::repeat_n;

use super::json::{any_of, deprecated, documented, object, portable};
use super::{Builder, Limits, nothing, patterns};
use crate::description::{
    Description, Field, Payload, Role, Shape, VERSION_KEY, Variant, flattened, takes_tail,
};
use crate::nullable::NULL_KEY;
use crate::schema::bounds::Bounds;
use crate::schema::keywords::{ALIASES, ANY_TAIL, VERSION};
use crate::truth::Truth;
use crate::value::Mapping;
use crate::{Describe, Value};

/// One set of keys that a mapping may have. Each variant of each enum within makes another.
#[derive(Clone, Default)]
struct Form {
    properties: Mapping,
    required: Vec<&'static str>,
    /// What `required` cannot say of the keys that have aliases.
    rules: Vec<Mapping>,
    /// Whether a rule requires a key.
    needs_a_key: bool,
    /// The flattened map that takes all other keys.
    others: Option<Others>,
    /// The tags that select this form.
    tags: Mapping,
}

#[derive(Clone)]
struct Others {
    /// `None` if any key will do.
    keys: Option<Mapping>,
    values: Mapping,
}

impl Form {
    /// The form that has only a tag. `property` is `tag` with its annotations.
    fn from_tag(key: &'static str, tag: Mapping, property: Mapping) -> Self {
        Self {
            properties: object([(key, property.into())]),
            required: vec![key],
            tags: object([(key, tag.into())]),
            ..Self::default()
        }
    }

    /// The form that has the keys of both.
    fn join(mut self, other: Self) -> Self {
        self.properties.extend(other.properties);
        self.required.extend(other.required);
        self.rules.extend(other.rules);
        self.needs_a_key |= other.needs_a_key;
        self.others = self.others.or(other.others);
        self.tags.extend(other.tags);
        self
    }

    /// The schema that accepts this form and nothing else.
    fn closed(self, null_is_empty: bool) -> Mapping {
        let may_be_null = null_is_empty && self.required.is_empty() && !self.needs_a_key;
        let types =
            if may_be_null { Value::from_iter(["object", "null"]) } else { "object".into() };
        let own_keys: Vec<_> = self.properties.keys().cloned().collect();
        let mut schema = object([
            ("type", types),
            ("properties", self.properties.into()),
            ("required", self.required.into()),
            ("additionalProperties", false.into()),
        ]);
        if let Some(Others { keys, values }) = self.others {
            schema.insert("additionalProperties".into(), values.into());
            if let Some(keys) = keys {
                let own = if own_keys.is_empty() {
                    nothing()
                } else {
                    object([("enum", own_keys.into())])
                };
                schema.insert("propertyNames".into(), any_of([own, keys]).into());
            }
        }
        if !self.rules.is_empty() {
            schema.insert("allOf".into(), self.rules.into());
        }
        schema
    }

    /// Likewise, but tried only if the tags match. Validators would otherwise take time exponential
    /// in the depth of a recursive type.
    fn guarded(self, null_is_empty: bool) -> Mapping {
        let is_required = |key: &&Value| self.required.iter().any(|it| key.as_str() == Some(it));
        let required = self.tags.keys().filter(is_required).cloned().collect();
        let matches = object([("properties", self.tags.clone().into()), ("required", required)]);
        let closed = self.closed(null_is_empty);
        object([("if", matches.into()), ("then", closed.into()), ("else", false.into())])
    }
}

/// Every form that has the keys of one from each side.
fn product(left: Vec<Form>, right: Vec<Form>) -> Vec<Form> {
    let mut forms = Vec::new();
    // `repeat_n` moves its last item, so a struct of plain fields copies none of them.
    let rights = repeat_n(right, left.len());
    for (left, right) in left.into_iter().zip(rights) {
        let lefts = repeat_n(left, right.len());
        forms.extend(lefts.zip(right).map(|(left, right)| left.join(right)));
    }
    forms
}

/// The rule that at most one of a field's spellings is there, and one if it is required.
fn one_spelling(field: &Field) -> Mapping {
    // `required` alone would hold for null, which represents a mapping with no keys.
    let present = |key| object([("type", "object".into()), ("required", Value::from_iter([key]))]);
    let mut choices: Vec<_> = field.spellings().map(present).collect();
    if !field.is_required() {
        choices.push(object([("not", any_of(choices.clone()).into())]));
    }
    object([("oneOf", choices.into())])
}

/// What the tags of an enum's variants start with, if it is the payload of another's variant.
#[derive(Default)]
struct Prefix {
    /// As it is read, which may be with aliases.
    spelling: String,
    /// As it is written.
    name: String,
    deprecation: Option<&'static str>,
}

impl Builder {
    pub(super) fn mapping(&mut self, shape: Shape) -> Mapping {
        let null_is_empty = !self.typed;
        match <[Form; 1]>::try_from(self.forms(shape)) {
            Ok([form]) => form.closed(null_is_empty),
            Err(forms) if forms.is_empty() => nothing(),
            Err(forms) => any_of(forms.into_iter().map(|form| form.guarded(null_is_empty))),
        }
    }

    fn forms(&mut self, shape: Shape) -> Vec<Form> {
        match shape {
            Shape::Struct(fields) => self.fields(fields),
            Shape::Variants { tag, variants } => self.variants(tag, &Prefix::default(), variants),
            Shape::Nullable(inner) => self.nullable(inner().shape),
            Shape::Versioned { .. } => {
                let versions = Description::new(shape).versions().into_iter();
                versions.flat_map(|(number, keys)| self.version(number, keys.shape)).collect()
            }
            Shape::Map(key, value) => {
                let takes_any = matches!(key().shape, Shape::Text | Shape::Any);
                let keys = if takes_any { None } else { Some(self.key(key)) };
                let others = Others { keys, values: self.schema(value()) };
                vec![Form { others: Some(others), ..Form::default() }]
            }
            // A flattened `Option` has the keys of its mapping, or none of them.
            Shape::OneOf([inner, _]) => {
                let mut forms = self.forms(inner().shape);
                forms.push(Form::default());
                forms
            }
            _ => vec![Form::default()],
        }
    }

    fn version(&mut self, number: u32, shape: Shape) -> Vec<Form> {
        let tag = self.integer(number.into(), number.into(), Bounds::default(), true);
        let mut property = documented(tag.clone(), "The version of the format.");
        property.insert(VERSION.into(), true.into());
        let mut form = Form::from_tag(VERSION_KEY, tag, property);
        // A mapping without the key is of version 1.
        if number == 1 {
            form.required.clear();
        }
        product(vec![form], self.forms(shape))
    }

    /// The forms of a mapping, and that of null, which may have a tag but no other key.
    fn nullable(&mut self, inner: Shape) -> Vec<Form> {
        let falsehood = object([
            ("type", ["boolean", "integer", "string"].into_iter().collect()),
            ("not", object([("const", true.into())]).into()),
            ("minimum", 0.into()),
            ("maximum", 0.into()),
            ("pattern", "^(false|False|FALSE|[-+]?(0[xob])?0+)$".into()),
        ]);
        let mut truth = self.with_typed(false, |this| this.schema(Truth::describe()));
        truth.insert("not".into(), falsehood.clone().into());
        let tags = object([(NULL_KEY, truth.into())]);

        let inner = self.forms(inner);
        let keys = inner.iter().flat_map(|form| form.tags.iter());
        let unchecked = keys.map(|(key, _)| (key.clone(), true.into()));
        let properties = unchecked.chain(tags.clone()).collect();
        let present =
            Form { properties: object([(NULL_KEY, falsehood.into())]), ..Form::default() };
        let mut forms = product(inner, vec![present]);
        forms.push(Form { properties, required: vec![NULL_KEY], tags, ..Form::default() });
        forms
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<Form> {
        let mut forms = vec![Form::default()];
        for field in fields {
            let part = match field.role {
                Role::Unknown | Role::UnknownOnRequest | Role::Tail => continue,
                Role::Flatten => self.forms((field.value)().shape),
                Role::Required | Role::Optional | Role::Computed => vec![self.field(field)],
            };
            forms = product(forms, part);
        }
        forms
    }

    /// The form that has only this field.
    fn field(&mut self, field: &Field) -> Form {
        let schema = self.limited((field.value)(), Limits::from_field(field));
        let mut schema = documented(schema, field.doc);
        if let Some(default) = field.default() {
            schema.insert("default".into(), portable(&default));
        }
        let mut form = Form::default();
        for key in field.spellings() {
            let property = deprecated(schema.clone(), field.deprecation(key));
            form.properties.insert(key.into(), property.into());
        }
        if !field.aliases.is_empty() {
            form.rules.push(one_spelling(field));
            form.needs_a_key = field.is_required();
        } else if field.is_required() {
            form.required.push(field.key);
        }
        form
    }

    fn variants(
        &mut self,
        key: &'static str,
        prefix: &Prefix,
        variants: &'static [Variant],
    ) -> Vec<Form> {
        let mut forms = Vec::new();
        for Variant { case, payload, .. } in flattened(variants) {
            for own_spelling in case.spellings() {
                let spelling = format!("{}{own_spelling}", prefix.spelling);
                let name = format!("{}{}", prefix.name, case.name);
                let deprecation = case.deprecation(own_spelling).or(prefix.deprecation);
                let mut doc = case.doc;
                let mut has_tail = false;
                let inner = match *payload {
                    Payload::Fields(fields) => self.fields(fields),
                    Payload::WithTail(link) => {
                        has_tail = true;
                        self.forms(link().shape)
                    }
                    Payload::Mapping(link) => {
                        let payload = link();
                        // An enum with the same tag adds its own names after a dot.
                        if let Shape::Variants { tag, variants } = payload.shape
                            && tag == key
                        {
                            let prefix =
                                Prefix { spelling: spelling + ".", name: name + ".", deprecation };
                            forms.extend(self.variants(key, &prefix, variants));
                            continue;
                        }
                        has_tail = takes_tail(payload.shape);
                        if doc.is_empty() {
                            doc = payload.doc;
                        }
                        self.forms(payload.shape)
                    }
                    Payload::Flatten(_) | Payload::Unknown => continue,
                };
                let tag = self.tag(&spelling, has_tail);
                let mut property = deprecated(documented(tag.clone(), doc), deprecation);
                if spelling != name {
                    property.insert(ALIASES.into(), object([(&spelling, name.into())]).into());
                }
                forms.extend(product(vec![Form::from_tag(key, tag, property)], inner));
            }
        }
        forms
    }

    fn tag(&self, name: &str, has_tail: bool) -> Mapping {
        if has_tail {
            let pattern = format!("^{}{ANY_TAIL}", patterns::literal(name, false));
            return object([("type", "string".into()), ("pattern", pattern.into())]);
        }
        match self.scalars_of(name) {
            scalars if scalars.len() > 1 => object([("enum", scalars.into())]),
            _ => object([("const", name.into())]),
        }
    }
}
