//! Comparing two types, neither of which is a choice.

use super::{Comparison, Place};
use crate::schema::BreakKind;
use crate::schema::bounds::Bounds;
use crate::schema::model::{Id, Kind, Type};

impl Comparison<'_> {
    pub(super) fn values(&mut self, old_id: Id, new_id: Id, place: &Place) {
        let old = &self.types[old_id];
        let new = &self.types[new_id];
        match (&old.kind, &new.kind) {
            (Kind::Never, _)
            | (Kind::Null, Kind::Null | Kind::Any)
            | (Kind::Bool, Kind::Bool | Kind::Any)
            | (Kind::Version, Kind::Version) => {}
            (Kind::NullFlag(old), Kind::NullFlag(new)) if old == new => {}
            (_, Kind::Any) => {
                self.range(old, new, place);
                self.length(old, new, place);
            }
            (
                Kind::Integer { .. } | Kind::Numbered(_) | Kind::Version,
                Kind::Integer { .. } | Kind::Float { .. } | Kind::Version,
            ) => self.integers(old, new, place),
            (Kind::Float { is_f32: was_f32 }, Kind::Float { is_f32 }) => {
                if *is_f32 && !was_f32 && self.is_detailed {
                    let message = "was an `f64`, and is now an `f32`, \
                                   which rounds numbers and refuses the largest";
                    self.report(BreakKind::NarrowerType, place, message.into(), "keep the `f64`");
                }
                self.range(old, new, place);
            }
            (Kind::Integer { .. } | Kind::Numbered(_), Kind::Numbered(cases)) => {
                self.numbered(old, cases, place);
            }
            (Kind::Text { .. }, Kind::Text { .. }) => self.text(old, new, place),
            (Kind::Names { variants, .. }, Kind::Text { .. })
                if variants.iter().all(|variant| variant.content.is_none()) =>
            {
                self.text(old, new, place);
            }
            (Kind::Names { .. }, Kind::Names { .. }) => self.names(old, new, place),
            (Kind::List { .. } | Kind::Tuple(_), Kind::List { .. } | Kind::Tuple(_)) => {
                self.lists(old, new, place);
            }
            (Kind::Mapping(old_forms), Kind::Mapping(new_forms)) => {
                self.length(old, new, place);
                for form in old_forms {
                    self.forms(form, new_forms, place);
                }
            }
            _ => self.other_type(old_id, &[new_id], place),
        }
    }

    fn integers(&mut self, old: &Type, new: &Type, place: &Place) {
        self.range(old, new, place);
        match new.kind {
            Kind::Integer { refuses_zero: true } if self.is_detailed && takes_zero(old) => {
                let message = "zero is no longer allowed".into();
                self.report(BreakKind::NarrowerRange, place, message, "allow it again");
            }
            Kind::Float { is_f32 } => {
                let digits = if is_f32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
                let exact = 1_i64 << digits;
                if !Bounds::new(-exact, exact).contains(old.range) {
                    let message =
                        format!("was an integer, and is now a float, which rounds past {exact}");
                    self.report(BreakKind::OtherMeaning, place, message, "keep the integer");
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, old: &Type, new: &Type, place: &Place) {
        // An old schema without details has any string for a `char`.
        if !self.is_detailed && new.length == Bounds::new(1, 1) {
            return;
        }
        self.length(old, new, place);
        let is_parsed = |text: &Type| matches!(text.kind, Kind::Text { is_parsed: true });
        if is_parsed(new) && !is_parsed(old) && self.is_detailed {
            let message = format!("was {}, and is now text that may fail to parse", old.noun());
            self.report(BreakKind::NarrowerType, place, message, "keep the type");
        } else {
            self.range(old, new, place);
        }
    }

    fn lists(&mut self, old: &Type, new: &Type, place: &Place) {
        self.length(old, new, place);
        let is_set = |list: &Type| matches!(list.kind, Kind::List { is_set: true, .. });
        if is_set(new) && !is_set(old) && self.is_detailed {
            let message = "was a list, and is now a set, in which no item may repeat".into();
            self.report(BreakKind::NarrowerType, place, message, "keep the list");
        }
        match (&old.kind, &new.kind) {
            (Kind::Tuple(items), _) | (_, Kind::Tuple(items)) => {
                for index in 0..items.len() {
                    if let (Some(old), Some(new)) = (old.item(index), new.item(index)) {
                        self.enqueue(old, new, place.item(index));
                    }
                }
            }
            (Kind::List { item: old, .. }, Kind::List { item: new, .. }) => {
                self.enqueue(*old, *new, place.any_item());
            }
            _ => {}
        }
    }

    fn range(&mut self, old: &Type, new: &Type, place: &Place) {
        if !new.range.contains(old.range) {
            let message = format!("the range was {}, and is now {}", old.range, new.range);
            self.report(BreakKind::NarrowerRange, place, message, "widen the type or its `range`");
        }
    }

    fn length(&mut self, old: &Type, new: &Type, place: &Place) {
        if !new.length.contains(old.length) {
            let message = format!("the length was {}, and is now {}", old.length, new.length);
            self.report(BreakKind::NarrowerLength, place, message, "allow the old lengths");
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
