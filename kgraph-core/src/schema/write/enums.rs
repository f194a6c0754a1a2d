//! The schemas of enums that are not mappings with a tag.

use super::json::{any_of, bounded, deprecated, documented, object, types};
use super::{Builder, patterns};
use crate::description::{Case, ExternalVariant, IntegerCase, Link};
use crate::schema::bounds::Bounds;
use crate::schema::keywords::{ALIASES, ENUM, EXTERNAL, INTEGER, MAP_LENGTH, UNTAGGED};
use crate::value::{Mapping, spelling};
use crate::{Number, Value};

impl Builder {
    /// A name, and what it is to YAML without quotes, if that is no string.
    pub(super) fn scalars_of(&self, name: &str) -> Vec<Value> {
        let mut scalars = vec![name.into()];
        if !self.typed {
            let in_json = |value: &Value| value.as_f64().is_none_or(f64::is_finite);
            scalars.extend(spelling::meaning(name).filter(in_json));
        }
        scalars
    }

    /// Any spelling of these cases.
    fn names(&self, cases: &[Case]) -> Mapping {
        let mut names = Vec::new();
        let mut deprecations = Vec::new();
        for case in cases {
            for name in case.spellings() {
                names.extend(self.scalars_of(name));
                if let Some(note) = case.deprecation(name) {
                    deprecations.push(object([
                        ("if", object([("const", name.into())]).into()),
                        ("then", deprecated(Mapping::new(), Some(note)).into()),
                    ]));
                }
            }
        }
        let mut schema = object([("enum", names.into())]);
        if !deprecations.is_empty() {
            schema.insert("allOf".into(), deprecations.into());
        }
        schema
    }

    pub(super) fn cases(&self, cases: &[Case], ignore_case: bool) -> Mapping {
        let mut schema = self.names(cases);
        if ignore_case {
            let spellings = cases.iter().flat_map(Case::spellings);
            let names: Vec<_> = spellings.map(|name| patterns::literal(name, true)).collect();
            let pattern = format!("^({})$", names.join("|"));
            schema = any_of([schema, object([types(&["string"]), ("pattern", pattern.into())])]);
        }
        with_aliases(schema, cases)
    }

    /// A name alone, or a mapping of one name. A validator does not see YAML's `!Name`.
    pub(super) fn external(&mut self, variants: &[ExternalVariant]) -> Mapping {
        let mut units = Vec::new();
        let mut properties = Mapping::new();
        for ExternalVariant { case, content } in variants {
            let content = match content {
                Some(link) => self.schema(link()),
                None => {
                    units.push(*case);
                    object([types(&["null"])])
                }
            };
            for name in case.spellings() {
                let schema = documented(content.clone(), case.doc);
                properties.insert(name.into(), deprecated(schema, case.deprecation(name)).into());
            }
        }
        let mapping = object([
            types(&["object"]),
            ("properties", properties.into()),
            ("additionalProperties", false.into()),
        ]);
        let mut choices = vec![bounded(mapping, MAP_LENGTH, Bounds::new(1, 1))];
        if !units.is_empty() {
            choices.push(self.names(&units));
        }
        let cases: Vec<_> = variants.iter().map(|variant| variant.case).collect();
        with_aliases(marked(EXTERNAL, choices), &cases)
    }

    pub(super) fn integer_cases(&self, cases: &[IntegerCase]) -> Mapping {
        let mut choices = Vec::new();
        let mut ranges = Vec::new();
        for IntegerCase { case, number } in cases {
            let number = Number::from(*number);
            let schema = object([("const", number.into()), ("title", case.name.into())]);
            choices.push(deprecated(documented(schema, case.doc), case.deprecated));
            ranges.push((number, number));
        }
        if !self.typed {
            let pattern = patterns::integers(&ranges);
            choices.push(object([types(&["string"]), ("pattern", pattern.into())]));
        }
        marked(INTEGER, choices)
    }

    pub(super) fn untagged(&mut self, variants: &[Link]) -> Mapping {
        let choices = self.with_typed(true, |this| this.each(variants));
        marked(UNTAGGED, choices)
    }
}

fn marked(kind: &str, mut choices: Vec<Mapping>) -> Mapping {
    // An `anyOf` may not be empty.
    if choices.is_empty() {
        choices.push(super::nothing());
    }
    let mut schema = any_of(choices);
    schema.insert(ENUM.into(), kind.into());
    schema
}

fn with_aliases(mut schema: Mapping, cases: &[Case]) -> Mapping {
    let mut aliases = Mapping::new();
    for case in cases {
        for alias in case.aliases {
            aliases.insert((*alias).into(), case.name.into());
        }
    }
    if !aliases.is_empty() {
        schema.insert(ALIASES.into(), aliases.into());
    }
    schema
}
