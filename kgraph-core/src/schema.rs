//! JSON Schema from descriptions.

use indexmap::IndexMap;

use crate::description::{
    Case, Description, Field, Link, Payload, Role, Shape, Variant, flattened, takes_tail,
};
use crate::nullable::NULL_KEY;
use crate::value::Map;
use crate::{Describe, Value};

/// A JSON Schema (draft 2020-12) for `T`.
///
/// It refuses unknown keys and names, even those that a `T` would keep, so that an editor marks
/// misspellings. As in YAML, a string may be any scalar and an integer may be quoted.
pub fn json_schema<T: Describe + ?Sized>() -> Value {
    let mut builder = Builder::default();
    let mut root = object([("$schema", "https://json-schema.org/draft/2020-12/schema".into())]);
    for (key, value) in builder.schema(T::describe()) {
        root.insert(key, value);
    }
    root.insert("$defs", builder.definitions.into_values().collect::<Map>());
    root.into()
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Map {
    entries.into_iter().collect()
}

fn documented(mut schema: Map, doc: &str) -> Map {
    if !doc.is_empty() {
        schema.insert("description", doc);
    }
    schema
}

/// A boolean, or an integer that stands for it.
fn truth(value: bool) -> Map {
    let falsehood = object([("enum", [Value::from(false), 0.into()].into_iter().collect())]);
    if !value {
        return falsehood;
    }
    object([("type", ["boolean", "integer"].into_iter().collect()), ("not", falsehood.into())])
}

/// A pattern that matches the text, in either case if asked.
fn literal(text: &str, ignore_case: bool) -> String {
    let piece = |character: char| match character {
        _ if ignore_case && character.is_ascii_alphabetic() => {
            format!("[{}{}]", character.to_ascii_uppercase(), character.to_ascii_lowercase())
        }
        _ if r"\^$.|?*+()[]{}".contains(character) => format!("\\{character}"),
        _ => character.to_string(),
    };
    text.chars().map(piece).collect()
}

/// One set of keys that a mapping may have. Each variant of each enum within makes another.
#[derive(Clone, Default)]
struct Form {
    properties: Map,
    required: Vec<&'static str>,
    /// The tags that select this form.
    tags: Map,
}

/// Every form that has the keys of one from each side.
fn product(left: &[Form], right: &[Form]) -> Vec<Form> {
    let both = |left: &Map, right: &Map| left.clone().into_iter().chain(right.clone()).collect();
    let join = |left: &Form, right: &Form| Form {
        properties: both(&left.properties, &right.properties),
        required: [&left.required[..], &right.required].concat(),
        tags: both(&left.tags, &right.tags),
    };
    left.iter().flat_map(|left| right.iter().map(move |right| join(left, right))).collect()
}

#[derive(Default)]
struct Builder {
    /// Names and schemas, by Rust type.
    definitions: IndexMap<&'static str, (String, Map)>,
}

impl Builder {
    fn schema(&mut self, description: Description) -> Map {
        let Description { name, rust_type, doc, shape } = description;
        if name.is_empty() {
            return self.shape(shape);
        }
        if !self.definitions.contains_key(rust_type) {
            let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
            let taken = name.is_empty() || self.definitions.values().any(|other| other.0 == name);
            let name = if taken { format!("{name}_{}", self.definitions.len()) } else { name };
            // Entered before it is built, for types that refer to themselves.
            self.definitions.insert(rust_type, (name, Map::default()));
            self.definitions[rust_type].1 = documented(self.shape(shape), doc);
        }
        object([("$ref", format!("#/$defs/{}", self.definitions[rust_type].0).into())])
    }

    fn each(&mut self, links: &[Link]) -> Value {
        links.iter().map(|link| self.schema(link())).collect()
    }

    fn shape(&mut self, shape: Shape) -> Map {
        let typed = |names: &[&str]| ("type", names.iter().copied().collect::<Value>());
        match shape {
            Shape::Any => Map::default(),
            Shape::Null => object([typed(&["null"])]),
            Shape::Bool => object([typed(&["boolean"])]),
            Shape::Number => object([typed(&["number"])]),
            Shape::Text => object([typed(&["string", "number", "boolean"])]),
            Shape::Integer(min, max) => object([
                typed(&["integer", "string"]),
                ("pattern", if min < 0 { "^-?[0-9]+$" } else { "^[0-9]+$" }.into()),
                ("minimum", min.into()),
                ("maximum", max.into()),
            ]),
            Shape::OneOf(links) => object([("anyOf", self.each(links))]),
            Shape::List { item, min, max } => {
                let mut list = object([typed(&["array"]), ("items", self.schema(item()).into())]);
                for (key, bound) in
                    [("minItems", Some(min).filter(|&min| min > 0)), ("maxItems", max)]
                {
                    bound.map(|bound| list.insert(key, bound));
                }
                list
            }
            Shape::Tuple(links) => object([
                typed(&["array"]),
                ("prefixItems", self.each(links)),
                ("minItems", links.len().into()),
                ("maxItems", links.len().into()),
            ]),
            Shape::Map(key, value) => object([
                typed(&["object"]),
                ("propertyNames", self.schema(key()).into()),
                ("additionalProperties", self.schema(value()).into()),
            ]),
            Shape::Cases { cases, ignore_case, .. } => {
                let spellings = || cases.iter().flat_map(Case::spellings);
                let exact = object([("enum", spellings().collect())]);
                if !ignore_case {
                    return exact;
                }
                let patterns: Vec<_> = spellings().map(|name| literal(name, true)).collect();
                let pattern = format!("^({})$", patterns.join("|"));
                let loose = object([typed(&["string"]), ("pattern", pattern.into())]);
                object([("anyOf", [exact, loose].into_iter().collect())])
            }
            Shape::Struct(_) | Shape::Variants { .. } | Shape::Nullable(_) => {
                mapping(self.forms(shape))
            }
        }
    }

    fn forms(&mut self, shape: Shape) -> Vec<Form> {
        match shape {
            Shape::Struct(fields) => self.fields(fields),
            Shape::Variants { tag, variants } => self.variants(tag, "", variants),
            Shape::Nullable(inner) => {
                let flag = |null| object([(NULL_KEY, truth(null).into())]);
                let present = Form { properties: flag(false), ..Form::default() };
                let mut forms = product(&self.forms(inner().shape), &[present]);
                forms.push(Form {
                    properties: flag(true),
                    required: vec![NULL_KEY],
                    tags: flag(true),
                });
                forms
            }
            _ => vec![Form::default()],
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<Form> {
        let mut forms = vec![Form::default()];
        for field in fields {
            match field.role {
                Role::Flatten => forms = product(&forms, &self.forms((field.value)().shape)),
                Role::Unknown | Role::Tail => {}
                Role::Required | Role::Optional | Role::Computed => {
                    let schema = documented(self.schema((field.value)()), field.doc);
                    for form in &mut forms {
                        for key in std::iter::once(&field.key).chain(field.aliases) {
                            form.properties.insert(*key, schema.clone());
                        }
                        if field.role == Role::Required && field.aliases.is_empty() {
                            form.required.push(field.key);
                        }
                    }
                }
            }
        }
        forms
    }

    fn variants(
        &mut self,
        key: &'static str,
        prefix: &str,
        variants: &'static [Variant],
    ) -> Vec<Form> {
        let mut forms = Vec::new();
        for Variant { case, payload } in flattened(variants) {
            for name in case.spellings().map(|name| format!("{prefix}{name}")) {
                let (inner, tail, doc) = match *payload {
                    Payload::Fields(fields) => (self.fields(fields), false, case.doc),
                    Payload::WithTail(link) => (self.forms(link().shape), true, case.doc),
                    Payload::Mapping(link) => match link() {
                        Description { shape: Shape::Variants { tag, variants }, .. }
                            if tag == key =>
                        {
                            forms.extend(self.variants(key, &format!("{name}."), variants));
                            continue;
                        }
                        Description { shape, doc, .. } => (
                            self.forms(shape),
                            takes_tail(shape),
                            if case.doc.is_empty() { doc } else { case.doc },
                        ),
                    },
                    Payload::Flatten(_) | Payload::Unknown => continue,
                };
                let pattern = format!("^{}(\\.|$)", literal(&name, false));
                let tag = match tail {
                    true => object([("type", "string".into()), ("pattern", pattern.into())]),
                    false => object([("const", name.into())]),
                };
                let properties = object([(key, documented(tag.clone(), doc).into())]);
                let tags = object([(key, tag.into())]);
                forms.extend(product(&[Form { properties, required: vec![key], tags }], &inner));
            }
        }
        forms
    }
}

/// The schema of a mapping. Each form is tried only if its tags match: validators would otherwise
/// take time exponential in the depth of a recursive type.
fn mapping(forms: Vec<Form>) -> Map {
    let closed = |form: Form| {
        object([
            ("type", "object".into()),
            ("properties", form.properties.into()),
            ("required", form.required.into_iter().collect()),
            ("additionalProperties", false.into()),
        ])
    };
    let guarded = |form: Form| {
        let keys = form.tags.iter().map(|(key, _)| key.clone()).collect();
        let matches = object([("properties", form.tags.clone().into()), ("required", keys)]);
        object([("if", matches.into()), ("then", closed(form).into()), ("else", false.into())])
    };
    match <[Form; 1]>::try_from(forms) {
        Ok([form]) => closed(form),
        Err(forms) if forms.is_empty() => object([("not", Map::default().into())]),
        Err(forms) => object([("anyOf", forms.into_iter().map(guarded).collect())]),
    }
}
