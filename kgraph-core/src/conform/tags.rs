//! Finding the variant that a tag names.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Checker, spells};
use crate::__private::{cut, cut_after, needs_prefix};
use crate::description::{Description, Payload, Shape, Variant, flattened, takes_tail};
use crate::rules::UNKNOWN_NAME;
use crate::text::unknown_name;
use crate::{Value, ValueExt};

impl Checker<'_> {
    /// The variant that the value of the tag under `key` names.
    pub(super) fn tag(
        &mut self,
        what: &str,
        key: &str,
        variants: &'static [Variant],
        tag: &Value,
    ) -> Option<&'static Variant> {
        if matches!(tag, Value::Sequence(_) | Value::Mapping(_)) {
            self.wrong_type(tag, Shape::Text);
            return None;
        }
        let all = self.flattened(variants);
        let mut spellings = all.iter().flat_map(|variant| variant.case.spellings());
        let spelt = match tag {
            Value::String(text) => Some(text.as_str()),
            _ => spellings.find(|name| !name.is_empty() && spells(name, tag)),
        };
        self.respelt_names += usize::from(spelt.is_some() && !tag.is_string());
        self.variant(what, key, &all, &spelt.map_or_else(|| tag.key_text(), Cow::from), false)
    }

    fn flattened(&mut self, variants: &'static [Variant]) -> Rc<[&'static Variant]> {
        self.enums.entry(variants).or_insert_with(|| flattened(variants).into()).clone()
    }

    /// The variant that a dotted tag names. `kept` says that an enum around this one would keep
    /// the whole tag, if this one does not know the rest.
    fn variant(
        &mut self,
        what: &str,
        key: &str,
        all: &[&'static Variant],
        tag: &str,
        kept: bool,
    ) -> Option<&'static Variant> {
        let is_open = || all.iter().any(|variant| matches!(variant.payload, Payload::Unknown));
        let kept = kept || !tag.is_empty() && is_open();
        let (name, tail) = match cut(tag) {
            (_, Some(_)) => {
                let spellings = all.iter().flat_map(|variant| variant.case.spellings());
                cut_after(tag, spellings.filter(|name| name.contains('.')))
            }
            whole => whole,
        };
        let is_named =
            |variant: &Variant| !name.is_empty() && variant.case.spellings().any(|it| it == name);
        // Several enums may have variants under one prefix.
        let mut nested = Vec::new();
        let mut nested_name = None;
        for variant in all.iter().filter(|variant| is_named(variant)) {
            self.deprecated_name(&variant.case, name);
            match variant.payload {
                Payload::Mapping(link) => match link() {
                    Description { name, shape: Shape::Variants { tag, variants }, .. }
                        if tag == key =>
                    {
                        nested.extend_from_slice(&self.flattened(variants));
                        nested_name = Some(name);
                    }
                    inner if tail.is_none() || takes_tail(inner.shape) => {
                        return Some(variant);
                    }
                    _ => {}
                },
                payload if tail.is_none() || matches!(payload, Payload::WithTail(_)) => {
                    return Some(variant);
                }
                _ => {}
            }
        }
        if let Some(what) = nested_name {
            return self.variant(what, key, &nested, tail.unwrap_or_default(), kept);
        }
        let names: Vec<_> =
            all.iter().map(|variant| variant.case.name).filter(|name| !name.is_empty()).collect();
        let message = match all.iter().find(|variant| self.holds_tag(variant, key, tag)) {
            Some(holder) => needs_prefix(tag, holder.case.name),
            None => unknown_name(what, tag, &names),
        };
        self.report(kept, &UNKNOWN_NAME, message);
        None
    }

    /// Whether a variant holds an enum with the tag `key`, in which this is a whole tag.
    fn holds_tag(&self, variant: &Variant, key: &str, tag: &str) -> bool {
        let Payload::Mapping(link) = variant.payload else { return false };
        let Shape::Variants { tag: inner_key, variants } = link().shape else { return false };
        let mut attempt = Checker::new(self.scalars, Vec::new());
        inner_key == key && attempt.variant("", key, &flattened(variants), tag, false).is_some()
    }
}
