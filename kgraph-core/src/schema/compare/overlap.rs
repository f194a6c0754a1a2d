//! Whether two types may have values in common.

use crate::schema::model::{Field, Form, Id, Kind, Type, Types};

/// How many levels of two mappings are searched for a key that tells them apart.
const MAX_DEPTH: usize = 3;

/// Whether both are written as the same sort of value, whatever their limits and members.
pub(super) fn is_alike(old: &Type, new: &Type) -> bool {
    use Kind::{Any, Bool, Float, Integer, List, Mapping, Names, Null, NullFlag, Numbered, Text};
    use Kind::{Tuple, Version};
    matches!(
        (&old.kind, &new.kind),
        (_, Any)
            | (Null, Null)
            | (Bool, Bool)
            | (NullFlag(_), NullFlag(_))
            | (
                Integer { .. } | Float { .. } | Numbered(_) | Version,
                Integer { .. } | Float { .. } | Numbered(_) | Version,
            )
            | (Text { .. } | Names { .. }, Text { .. } | Names { .. })
            | (List { .. } | Tuple(_), List { .. } | Tuple(_))
            | (Mapping(_), Mapping(_))
    )
}

/// Whether `rival` may read a value that was written as an `old`. In doubt, it may.
pub(super) fn overlaps(types: &Types, old: Id, rival: Id) -> bool {
    Overlap { types, depth: 0 }.choices(old, rival)
}

#[derive(Clone, Copy)]
struct Overlap<'t> {
    types: &'t Types,
    depth: usize,
}

impl Overlap<'_> {
    fn choices(self, old: Id, rival: Id) -> bool {
        if self.depth > MAX_DEPTH {
            return true;
        }
        let deeper = Self { depth: self.depth + 1, ..self };
        let rivals = self.types.alternatives(rival).ids;
        self.types.alternatives(old).ids.into_iter().any(|old| {
            rivals.iter().any(|rival| deeper.values(&self.types[old], &self.types[*rival]))
        })
    }

    fn values(self, old: &Type, rival: &Type) -> bool {
        let has_content = |kind: &Kind| match kind {
            Kind::Names { variants, .. } => variants.iter().any(|it| it.content.is_some()),
            _ => false,
        };
        match (&old.kind, &rival.kind) {
            (Kind::Any, _) => true,
            // An externally tagged variant is a mapping.
            (names, Kind::Mapping(_)) | (Kind::Mapping(_), names) if has_content(names) => true,
            // A float is written with a dot, which no integer takes.
            (Kind::Float { .. }, Kind::Integer { .. } | Kind::Numbered(_)) => false,
            _ if !is_alike(old, rival) => false,
            (Kind::Names { variants, .. }, Kind::Names { .. }) => {
                variants.iter().any(|variant| rival.variant(&variant.spelling).is_some())
            }
            _ if !old.range.overlaps(rival.range) || !old.length.overlaps(rival.length) => false,
            (Kind::Tuple(items), _) | (_, Kind::Tuple(items)) => {
                (0..items.len()).all(|index| self.items(old, rival, index))
            }
            (Kind::List { .. }, Kind::List { .. }) => {
                old.length.holds(0) && rival.length.holds(0) || self.items(old, rival, 0)
            }
            (Kind::Mapping(old), Kind::Mapping(rivals)) => {
                old.iter().any(|old| rivals.iter().any(|rival| self.forms(old, rival)))
            }
            _ => true,
        }
    }

    fn items(self, old: &Type, rival: &Type, index: usize) -> bool {
        old.item(index).zip(rival.item(index)).is_none_or(|(old, rival)| self.choices(old, rival))
    }

    /// Whether each can have the keys that the other requires.
    fn forms(self, old: &Form, rival: &Form) -> bool {
        let value_in = |form: &Form, field: &Field| {
            let same = field.spellings().find_map(|key| form.field(key));
            same.map(|same| same.value).or(form.others.map(|others| others.value))
        };
        let mut old_required = old.fields.iter().filter(|field| field.is_required);
        let mut rival_required = rival.fields.iter().filter(|field| field.is_required);
        old_required.all(|it| value_in(rival, it).is_some_and(|id| self.choices(it.value, id)))
            && rival_required
                .all(|it| value_in(old, it).is_some_and(|id| self.choices(id, it.value)))
    }
}
