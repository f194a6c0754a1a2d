//! Enums that are no mapping with a tag: the externally tagged, and those written as integers.

use super::probe::Hop;
use super::words::found;
use super::{Checker, Step, spells};
use crate::__private::expected_integers;
use crate::description::{Description, ExternalVariant, IntegerCase, Shape};
use crate::rules::{INVALID_VALUE, UNKNOWN_NAME, WRONG_TYPE};
use crate::text::unknown_name;
use crate::{Number, NumberExt, Scalars, TagExt, Value, ValueExt};

/// Whether a YAML tag may name a variant of this shape. To all others a tag means nothing.
pub(super) fn takes_yaml_tag(shape: Shape) -> bool {
    match shape {
        Shape::Any | Shape::External(_) => true,
        Shape::OneOf(links) | Shape::Untagged(links) => {
            links.iter().any(|link| matches!(link().shape, Shape::External(_)))
        }
        _ => false,
    }
}

impl<'v> Checker<'v> {
    pub(super) fn integer_case(&mut self, number: Number, cases: &[IntegerCase]) {
        match cases.iter().find(|known| number.as_i128() == Some(known.number)) {
            Some(known) => self.deprecated_name(&known.case, known.case.name),
            None => {
                let message = format!("expected {}, found {number}", expected_integers(cases));
                self.error(&INVALID_VALUE, message);
            }
        }
    }

    /// `what` is the enum's name.
    pub(super) fn external(&mut self, value: &'v Value, what: &str, all: &[ExternalVariant]) {
        if let Some(tagged) = value.as_tagged()
            && tagged.tag.is_local()
        {
            if let Some(variant) = self.external_variant(&tagged.tag.name().into(), what, all) {
                self.content(variant, &tagged.value);
            }
            return;
        }
        match value.untagged() {
            Value::Mapping(map) if let [(name, content)] = map.entries() => {
                self.within(Step::Key(name), |this| {
                    if let Some(variant) = this.external_variant(name.untagged(), what, all) {
                        this.content(variant, content);
                    }
                });
            }
            Value::Mapping(map) => {
                let message =
                    format!("expected one key, a variant of `{what}`, found {}", map.len());
                self.error(&WRONG_TYPE, message);
            }
            // MessagePack may have a variant's index. Whether this one is, the reader says.
            Value::Number(_) if self.scalars == Scalars::Typed => {}
            name => {
                if let Some(variant) = self.external_variant(name, what, all)
                    && variant.content.is_some()
                {
                    let name = variant.case.name;
                    let message = format!("`{name}` holds a value; write `{{{name}: VALUE}}`");
                    self.error(&WRONG_TYPE, message);
                }
            }
        }
    }

    fn external_variant<'a>(
        &mut self,
        name: &Value,
        what: &str,
        all: &'a [ExternalVariant],
    ) -> Option<&'a ExternalVariant> {
        for variant in all {
            if let Some(spelling) = variant.case.spellings().find(|it| spells(it, name)) {
                self.respelt_names += usize::from(!name.is_string());
                self.deprecated_name(&variant.case, spelling);
                return Some(variant);
            }
        }
        let names: Vec<_> = all.iter().map(|variant| variant.case.name).collect();
        self.error(&UNKNOWN_NAME, unknown_name(what, &name.key_text(), &names));
        None
    }

    fn content(&mut self, variant: &ExternalVariant, content: &'v Value) {
        let name = variant.case.name;
        let Some(link) = variant.content else {
            if !content.untagged().is_null() {
                let message = format!("`{name}` holds no value, found {}", found(content));
                self.error(&WRONG_TYPE, message);
            }
            return;
        };
        let mut description = link();
        // rmp-serde writes the named fields of a variant as a list, which only the reader can judge.
        let has_own_fields =
            description.name.is_empty() && matches!(description.shape, Shape::Struct(_));
        if has_own_fields && self.scalars == Scalars::Typed && content.is_sequence() {
            description = Description::new(Shape::Any);
        }
        self.after_hop(|| Hop::Variant(name), |this| this.value(content, description));
    }
}
