//! Comparing enums that are written as a name or as an integer.

use super::values::takes_zero;
use super::{Comparison, Site};
use crate::NumberExt;
use crate::schema::BreakKind;
use crate::schema::model::{Kind, Numbered, Type, Variant};

impl Comparison<'_> {
    pub(super) fn names(&mut self, old: &Type, new: &Type, site: &Site) {
        let Kind::Names { variants, ignore_case } = &old.kind else { return };
        if *ignore_case && matches!(new.kind, Kind::Names { ignore_case: false, .. }) {
            let message = "names in another case are no longer read".into();
            self.report(BreakKind::NarrowerType, site, message, "keep `ignore_case`");
        }
        for variant in variants {
            match new.variant(&variant.spelling) {
                Some(successor) => {
                    self.alias(variant, successor, new.variant(&variant.name), site);
                    self.content(variant, successor, site);
                }
                None => self.variant_gone(variant, site),
            }
        }
    }

    pub(super) fn variant_gone(&mut self, old: &Variant, site: &Site) {
        let Variant { spelling, name, .. } = old;
        let message = if spelling == name {
            format!("the variant `{name}` is gone")
        } else {
            format!("the alias `{spelling}` of the variant `{name}` is gone")
        };
        let remedy =
            format!("keep it, or put `alias = \"{spelling}\"` on the variant that replaces it");
        self.report(BreakKind::VariantGone, site, message, &remedy);
    }

    /// An alias must lead to the same variant as the name that it represented.
    pub(super) fn alias(
        &mut self,
        old: &Variant,
        by_spelling: &Variant,
        by_name: Option<&Variant>,
        site: &Site,
    ) {
        if by_name.is_some_and(|by_name| by_name.name != by_spelling.name) {
            let Variant { spelling, name, .. } = old;
            let message =
                format!("`{spelling}` was read as `{name}`, and is now `{}`", by_spelling.name);
            let remedy = format!("keep `alias = \"{spelling}\"` on `{name}`");
            self.report(BreakKind::OtherMeaning, site, message, &remedy);
        }
    }

    fn content(&mut self, old: &Variant, new: &Variant, site: &Site) {
        let name = &old.name;
        let message = match (old.content, new.content) {
            (Some(old), Some(new)) => return self.enqueue(old, new, site.key(name)),
            (Some(_), None) => format!("the variant `{name}` no longer has content"),
            (None, Some(_)) => format!("the variant `{name}` now needs content"),
            (None, None) if old.has_tail && !new.has_tail => {
                format!("the variant `{name}` no longer takes a tail")
            }
            (None, None) => return,
        };
        let remedy = "keep the variant as it was, and add another";
        self.report(BreakKind::NarrowerType, site, message, remedy);
    }

    pub(super) fn numbered(&mut self, old: &Type, new: &[Numbered], site: &Site) {
        let Kind::Numbered(old) = &old.kind else {
            return self.integer_to_numbered(old, new, site);
        };
        for Numbered { number, name } in old {
            let moved = new.iter().find(|case| case.name == *name && case.number != *number);
            let remedy = format!("give `{name}` the number {number} again");
            match (new.iter().find(|case| case.number == *number), moved) {
                (Some(case), _) if case.name == *name => {}
                // A new name for the same number is in no file.
                (Some(case), None) if old.iter().all(|earlier| earlier.name != case.name) => {}
                (Some(case), _) => {
                    let message = format!("{number} was `{name}`, and is now `{}`", case.name);
                    self.report(BreakKind::OtherMeaning, site, message, &remedy);
                }
                (None, Some(moved)) => {
                    let message = format!("`{name}` was {number}, and is now {}", moved.number);
                    self.report(BreakKind::VariantGone, site, message, &remedy);
                }
                (None, None) => {
                    let message = format!("the variant `{name}`, which was {number}, is gone");
                    self.report(BreakKind::VariantGone, site, message, "keep it");
                }
            }
        }
    }

    fn integer_to_numbered(&mut self, old: &Type, new: &[Numbered], site: &Site) {
        let min = old.range.min.and_then(|min| min.as_i128());
        let max = old.range.max.and_then(|max| max.as_i128());
        let is_covered = |number: i128| {
            number == 0 && !takes_zero(old) || new.iter().any(|case| case.number == number.into())
        };
        // This stops at the first number that no variant has.
        if !min.zip(max).is_some_and(|(min, max)| (min..=max).all(is_covered)) {
            let message =
                format!("was any integer of {}, and is now a variant's number", old.range);
            self.report(BreakKind::NarrowerType, site, message, "keep the integer");
        }
    }
}
