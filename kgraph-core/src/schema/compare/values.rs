//! Comparing two types, neither of which is a choice.

use super::{Comparison, Site};
use crate::schema::BreakKind;
use crate::schema::bounds::Bounds;
use crate::schema::model::{Id, Kind, Type};

impl Comparison<'_> {
    pub(super) fn values(&mut self, old_id: Id, new_id: Id, site: &Site) {
        let old = &self.types[old_id];
        let new = &self.types[new_id];
        match (&old.kind, &new.kind) {
            (Kind::Never, _)
            | (Kind::Null, Kind::Null | Kind::Any)
            | (Kind::Bool, Kind::Bool | Kind::Any)
            | (Kind::Version, Kind::Version) => {}
            (Kind::NullFlag(old), Kind::NullFlag(new)) if old == new => {}
            (_, Kind::Any) => {
                self.range(old, new, site);
                self.length(old, new, site);
            }
            (
                Kind::Integer { .. } | Kind::Numbered(_) | Kind::Version,
                Kind::Integer { .. } | Kind::Float { .. } | Kind::Version,
            ) => self.integers(old, new, site),
            (Kind::Float { is_f32: was_f32 }, Kind::Float { is_f32 }) => {
                if *is_f32 && !was_f32 && self.is_detailed {
                    let message = "was an `f64`, and is now an `f32`, \
                                   which rounds numbers and refuses the largest";
                    self.report(BreakKind::NarrowerType, site, message.into(), "keep the `f64`");
                }
                self.range(old, new, site);
            }
            (Kind::Integer { .. } | Kind::Numbered(_), Kind::Numbered(cases)) => {
                self.numbered(old, cases, site);
            }
            (Kind::Text { .. }, Kind::Text { .. }) => self.text(old, new, site),
            (Kind::Names { variants, .. }, Kind::Text { .. })
                if variants.iter().all(|variant| variant.content.is_none()) =>
            {
                self.text(old, new, site);
            }
            (Kind::Names { .. }, Kind::Names { .. }) => self.names(old, new, site),
            (Kind::List { .. } | Kind::Tuple(_), Kind::List { .. } | Kind::Tuple(_)) => {
                self.lists(old, new, site);
            }
            (Kind::Mapping(old_forms), Kind::Mapping(new_forms)) => {
                self.length(old, new, site);
                for form in old_forms {
                    self.forms(form, new_forms, site);
                }
            }
            _ => self.other_type(old_id, &[new_id], site),
        }
    }

    fn integers(&mut self, old: &Type, new: &Type, site: &Site) {
        self.range(old, new, site);
        match new.kind {
            Kind::Integer { refuses_zero: true } if self.is_detailed && takes_zero(old) => {
                let message = "zero is no longer allowed".into();
                self.report(BreakKind::NarrowerRange, site, message, "allow it again");
            }
            Kind::Float { is_f32 } => {
                let digits = if is_f32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
                let exact = 1_i64 << digits;
                if !Bounds::new(-exact, exact).contains(old.range) {
                    let message =
                        format!("was an integer, and is now a float, which rounds past {exact}");
                    self.report(BreakKind::OtherMeaning, site, message, "keep the integer");
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, old: &Type, new: &Type, site: &Site) {
        // An old schema without details has any string for a `char`.
        if !self.is_detailed && new.length == Bounds::new(1, 1) {
            return;
        }
        self.length(old, new, site);
        let is_parsed = |text: &Type| matches!(text.kind, Kind::Text { is_parsed: true });
        if is_parsed(new) && !is_parsed(old) && self.is_detailed {
            let message = format!("was {}, and is now text that may fail to parse", old.noun());
            self.report(BreakKind::NarrowerType, site, message, "keep the type");
        } else {
            self.range(old, new, site);
        }
    }

    fn lists(&mut self, old: &Type, new: &Type, site: &Site) {
        self.length(old, new, site);
        let is_set = |list: &Type| matches!(list.kind, Kind::List { is_set: true, .. });
        if is_set(new) && !is_set(old) && self.is_detailed {
            let message = "was a list, and is now a set, in which no item may repeat".into();
            self.report(BreakKind::NarrowerType, site, message, "keep the list");
        }
        match (&old.kind, &new.kind) {
            (Kind::Tuple(items), _) | (_, Kind::Tuple(items)) => {
                for index in 0..items.len() {
                    if let (Some(old), Some(new)) = (old.item(index), new.item(index)) {
                        self.enqueue(old, new, site.item(index));
                    }
                }
            }
            (Kind::List { item: old, .. }, Kind::List { item: new, .. }) => {
                self.enqueue(*old, *new, site.any_item());
            }
            _ => {}
        }
    }

    fn range(&mut self, old: &Type, new: &Type, site: &Site) {
        if !new.range.contains(old.range) {
            let message = format!("the range was {}, and is now {}", old.range, new.range);
            self.report(BreakKind::NarrowerRange, site, message, "widen the type or its `range`");
        }
    }

    fn length(&mut self, old: &Type, new: &Type, site: &Site) {
        if !new.length.contains(old.length) {
            let message = format!("the length was {}, and is now {}", old.length, new.length);
            self.report(BreakKind::NarrowerLength, site, message, "allow the old lengths");
        }
    }
}

pub(super) fn takes_zero(integer: &Type) -> bool {
    match &integer.kind {
        Kind::Integer { refuses_zero: true } => false,
        Kind::Numbered(cases) => cases.iter().any(|case| case.number.as_u64() == Some(0)),
        _ => integer.range.holds(0),
    }
}
