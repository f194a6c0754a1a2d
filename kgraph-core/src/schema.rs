//! JSON Schema from descriptions.

use indexmap::IndexMap;

use crate::description::{
    Case, Description, Field, Link, Payload, Role, Shape, Variant, flattened, takes_tail,
};
use crate::nullable::NULL_KEY;
use crate::truth::Truth;
use crate::value::{Mapping, spelling};
use crate::{Describe, Value};

/// A JSON Schema (draft 2020-12) for `T`.
///
/// It accepts what [`load_strict`](crate::load_strict) reads from YAML: any scalar for a string,
/// a number or a boolean in quotes, and null for an empty list or mapping. So it refuses unknown
/// keys and names, even those that a `T` would keep, and an editor marks misspellings.
///
/// ```
/// #[derive(kgraph_core::Mapping)]
/// struct Prefetch {
///     level: u8,
/// }
///
/// let schema = kgraph_core::json_schema::<Prefetch>();
/// assert!(schema.to_string().contains("maximum: 255"));
/// ```
pub fn json_schema<T: Describe + ?Sized>() -> Value {
    let mut builder = Builder::default();
    let mut root = object([("$schema", "https://json-schema.org/draft/2020-12/schema".into())]);
    root.extend(builder.schema(T::describe()));
    let definitions = builder.definitions.into_values().map(|it| (it.name, it.schema));
    root.insert("$defs".into(), Value::from_entries(definitions));
    root.into()
}

/// The patterns of numbers in quotes, after any sign.
const INTEGER: &str = "[0-9]+|0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+";
const FLOAT: &str = r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF|nan|NaN|NAN)";

fn object<const N: usize>(entries: [(&str, Value); N]) -> Mapping {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn documented(mut schema: Mapping, doc: &str) -> Mapping {
    if !doc.is_empty() {
        schema.insert("description".into(), doc.into());
    }
    schema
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

/// A name, and what it is to YAML without quotes, if that is no string.
fn scalars_of(name: &str) -> impl Iterator<Item = Value> + use<> {
    let in_json = |value: &Value| value.as_f64().is_none_or(f64::is_finite);
    std::iter::once(name.into()).chain(spelling::meaning(name).filter(in_json))
}

/// The rule that at most one of a field's spellings is there, and one if it is required.
fn one_spelling(field: &Field) -> Mapping {
    // `required` alone would hold for null, which represents a mapping with no keys.
    let present = |key| object([("type", "object".into()), ("required", Value::from_iter([key]))]);
    let mut choices: Vec<_> = field.spellings().map(present).collect();
    if !field.is_required() {
        let any = object([("anyOf", choices.iter().cloned().collect())]);
        choices.push(object([("not", any.into())]));
    }
    object([("oneOf", choices.into_iter().collect())])
}

/// One set of keys that a mapping may have. Each variant of each enum within makes another.
#[derive(Clone, Default)]
struct Form {
    properties: Mapping,
    required: Vec<&'static str>,
    /// What `required` cannot say of the keys that have aliases.
    rules: Vec<Mapping>,
    /// Whether a rule requires a key.
    needs_a_key: bool,
    /// The schema of the values of all other keys, if a flattened map takes them.
    others: Option<Mapping>,
    /// The tags that select this form.
    tags: Mapping,
}

/// Every form that has the keys of one from each side.
fn product(left: &[Form], right: &[Form]) -> Vec<Form> {
    let both =
        |left: &Mapping, right: &Mapping| left.clone().into_iter().chain(right.clone()).collect();
    let join = |left: &Form, right: &Form| Form {
        properties: both(&left.properties, &right.properties),
        required: [&left.required[..], &right.required].concat(),
        rules: [&left.rules[..], &right.rules].concat(),
        needs_a_key: left.needs_a_key || right.needs_a_key,
        others: left.others.clone().or_else(|| right.others.clone()),
        tags: both(&left.tags, &right.tags),
    };
    left.iter().flat_map(|left| right.iter().map(move |right| join(left, right))).collect()
}

/// An entry of `$defs`.
struct Definition {
    name: String,
    schema: Mapping,
}

#[derive(Default)]
struct Builder {
    /// By Rust type, since two types may have one name.
    definitions: IndexMap<&'static str, Definition>,
}

impl Builder {
    fn schema(&mut self, description: Description) -> Mapping {
        let Description { name, rust_type, doc, shape, .. } = description;
        if name.is_empty() {
            return self.shape(shape);
        }
        if !self.definitions.contains_key(rust_type) {
            let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
            let taken =
                name.is_empty() || self.definitions.values().any(|other| other.name == name);
            let name = if taken { format!("{name}_{}", self.definitions.len()) } else { name };
            // Entered before it is built, for types that refer to themselves.
            self.definitions.insert(rust_type, Definition { name, schema: Mapping::default() });
            self.definitions[rust_type].schema = documented(self.shape(shape), doc);
        }
        object([("$ref", format!("#/$defs/{}", self.definitions[rust_type].name).into())])
    }

    fn each(&mut self, links: &[Link]) -> Value {
        links.iter().map(|link| self.schema(link())).collect()
    }

    fn shape(&mut self, shape: Shape) -> Mapping {
        let typed = |names: &[&str]| ("type", names.iter().copied().collect::<Value>());
        match shape {
            Shape::NonZero(..) | Shape::Float32 | Shape::Char | Shape::Parsed | Shape::Set(_) => {
                self.shape(shape.general())
            }
            Shape::Any | Shape::External(_) | Shape::IntegerCases(_) | Shape::Versioned { .. } => {
                Mapping::default()
            }
            Shape::Null => object([typed(&["null"])]),
            Shape::Bool => object([
                typed(&["boolean", "string"]),
                ("pattern", "^(true|True|TRUE|false|False|FALSE)$".into()),
            ]),
            Shape::Number => object([
                typed(&["number", "string"]),
                ("pattern", format!("^[-+]?({INTEGER}|{FLOAT})$").into()),
            ]),
            Shape::Text => object([typed(&["string", "number", "boolean", "null"])]),
            Shape::Integer(min, max) => {
                let pattern = match min {
                    ..0 => format!("^[-+]?({INTEGER})$"),
                    _ => format!(r"^(\+?({INTEGER})|-(0[xob])?0+)$"),
                };
                object([
                    typed(&["integer", "string"]),
                    ("pattern", pattern.into()),
                    ("minimum", min.into()),
                    ("maximum", max.into()),
                ])
            }
            Shape::OneOf(links) | Shape::Untagged(links) => object([("anyOf", self.each(links))]),
            Shape::List { item, min, max } => {
                let types = if min == 0 { typed(&["array", "null"]) } else { typed(&["array"]) };
                let mut list = object([types, ("items", self.schema(item()).into())]);
                if min > 0 {
                    list.insert("minItems".into(), min.into());
                }
                if let Some(max) = max {
                    list.insert("maxItems".into(), max.into());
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
                typed(&["object", "null"]),
                ("propertyNames", self.schema(key()).into()),
                ("additionalProperties", self.schema(value()).into()),
            ]),
            Shape::Cases { cases, ignore_case, .. } => {
                let spellings = || cases.iter().flat_map(Case::spellings);
                let exact = object([("enum", spellings().flat_map(scalars_of).collect())]);
                if !ignore_case {
                    return exact;
                }
                let patterns =
                    spellings().map(|name| literal(name, true)).collect::<Vec<_>>().join("|");
                let pattern = format!("^({patterns})$");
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
            Shape::Nullable(inner) => self.nullable(inner().shape),
            Shape::Map(_, value) => {
                vec![Form { others: Some(self.schema(value())), ..Form::default() }]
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

    /// The forms of a mapping, and that of null, which may have a tag but no other key.
    fn nullable(&mut self, inner: Shape) -> Vec<Form> {
        let falsehood = object([
            ("type", ["boolean", "integer", "string"].into_iter().collect()),
            ("not", object([("const", true.into())]).into()),
            ("minimum", 0.into()),
            ("maximum", 0.into()),
            ("pattern", "^(false|False|FALSE|[-+]?(0[xob])?0+)$".into()),
        ]);
        let mut truth = self.schema(Truth::describe());
        truth.insert("not".into(), falsehood.clone().into());
        let tags = object([(NULL_KEY, truth.into())]);

        let inner = self.forms(inner);
        let keys = inner.iter().flat_map(|form| form.tags.iter());
        let unchecked = keys.map(|(key, _)| (key.clone(), true.into()));
        let properties = unchecked.chain(tags.clone()).collect();
        let present =
            Form { properties: object([(NULL_KEY, falsehood.into())]), ..Form::default() };
        let mut forms = product(&inner, &[present]);
        forms.push(Form { properties, required: vec![NULL_KEY], tags, ..Form::default() });
        forms
    }

    fn fields(&mut self, fields: &[Field]) -> Vec<Form> {
        let mut forms = vec![Form::default()];
        for field in fields {
            match field.role {
                Role::Flatten => forms = product(&forms, &self.forms((field.value)().shape)),
                Role::Unknown | Role::UnknownOnRequest | Role::Tail => {}
                Role::Required | Role::Optional | Role::Computed => {
                    let schema = documented(self.schema((field.value)()), field.doc);
                    for form in &mut forms {
                        for key in field.spellings() {
                            form.properties.insert(key.into(), schema.clone().into());
                        }
                        if !field.aliases.is_empty() {
                            form.rules.push(one_spelling(field));
                            form.needs_a_key |= field.is_required();
                        } else if field.is_required() {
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
        for Variant { case, payload, .. } in flattened(variants) {
            for name in case.spellings().map(|name| format!("{prefix}{name}")) {
                let mut doc = case.doc;
                let mut tail = false;
                let inner = match *payload {
                    Payload::Fields(fields) => self.fields(fields),
                    Payload::WithTail(link) => {
                        tail = true;
                        self.forms(link().shape)
                    }
                    Payload::Mapping(link) => {
                        let payload = link();
                        // An enum with the same tag adds its own names after a dot.
                        if let Shape::Variants { tag, variants } = payload.shape
                            && tag == key
                        {
                            forms.extend(self.variants(key, &format!("{name}."), variants));
                            continue;
                        }
                        tail = takes_tail(payload.shape);
                        if doc.is_empty() {
                            doc = payload.doc;
                        }
                        self.forms(payload.shape)
                    }
                    Payload::Flatten(_) | Payload::Unknown => continue,
                };
                let pattern = format!("^{}(\\.|$)", literal(&name, false));
                let tag = if tail {
                    object([("type", "string".into()), ("pattern", pattern.into())])
                } else if scalars_of(&name).count() > 1 {
                    object([("enum", scalars_of(&name).collect())])
                } else {
                    object([("const", name.into())])
                };
                let properties = object([(key, documented(tag.clone(), doc).into())]);
                let tags = object([(key, tag.into())]);
                let tagged = Form { properties, required: vec![key], tags, ..Form::default() };
                forms.extend(product(&[tagged], &inner));
            }
        }
        forms
    }
}

/// The schema of a mapping. Each form is tried only if its tags match: validators would otherwise
/// take time exponential in the depth of a recursive type.
fn mapping(forms: Vec<Form>) -> Mapping {
    let closed = |form: Form| {
        let may_be_empty = form.required.is_empty() && !form.needs_a_key;
        let types =
            if may_be_empty { Value::from_iter(["object", "null"]) } else { "object".into() };
        let mut schema = object([
            ("type", types),
            ("properties", form.properties.into()),
            ("required", form.required.into_iter().collect()),
            ("additionalProperties", form.others.map_or(false.into(), Value::from)),
        ]);
        if !form.rules.is_empty() {
            schema.insert("allOf".into(), Value::from_iter(form.rules));
        }
        schema
    };
    let guarded = |form: Form| {
        let keys = form.tags.iter().map(|(key, _)| key.clone()).collect();
        let matches = object([("properties", form.tags.clone().into()), ("required", keys)]);
        object([("if", matches.into()), ("then", closed(form).into()), ("else", false.into())])
    };
    match <[Form; 1]>::try_from(forms) {
        Ok([form]) => closed(form),
        Err(forms) if forms.is_empty() => object([("not", Mapping::default().into())]),
        Err(forms) => object([("anyOf", forms.into_iter().map(guarded).collect())]),
    }
}
