//! Whether two defaults are the same, though they may be written differently.

use crate::schema::bounds::Bounds;
use crate::schema::model::{Field, Form, Id, Kind, Type, Types};
use crate::{Value, ValueExt};

/// Defaults within defaults may go on for ever in a damaged schema.
const MAX_DEPTH: usize = 32;

/// What a field holds when its key is absent, if that is known.
pub(super) fn default_of<'f>(types: &Types, field: &'f Field) -> Option<&'f Value> {
    if field.is_required || field.default.is_some() {
        return field.default.as_ref();
    }
    let alternatives = types.alternatives(field.value).ids;
    let is_option = alternatives.iter().any(|id| matches!(types[*id].kind, Kind::Null));
    is_option.then_some(&Value::Null)
}

/// Whether a type reads both as one value. One may have an alias, or lack a key with a default.
pub(super) fn same_meaning(types: &Types, left: &Value, right: &Value, id: Id) -> bool {
    Meanings { types, depth: 0 }.same(left, right, id)
}

#[derive(Clone, Copy)]
struct Meanings<'t> {
    types: &'t Types,
    depth: usize,
}

impl Meanings<'_> {
    fn same(self, left: &Value, right: &Value, id: Id) -> bool {
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return Bounds::new(left, left).holds(right);
        }
        if left == right {
            return true;
        }
        let deeper = Self { depth: self.depth + 1, ..self };
        let alternatives = self.types.alternatives(id).ids;
        self.depth < MAX_DEPTH
            && alternatives.into_iter().any(|id| deeper.same_as(left, right, &self.types[id]))
    }

    fn same_as(self, left: &Value, right: &Value, read_as: &Type) -> bool {
        match (&read_as.kind, left, right) {
            (Kind::Names { .. }, ..) => self.same_variant(left, right, read_as),
            (Kind::Mapping(forms), Value::Mapping(_), Value::Mapping(_)) => {
                forms.iter().any(|form| self.same_entries(left, right, form))
            }
            (_, Value::Sequence(left), Value::Sequence(right)) if left.len() == right.len() => {
                left.iter().zip(right).enumerate().all(|(index, (left, right))| {
                    read_as.item(index).is_some_and(|item| self.same(left, right, item))
                })
            }
            _ => false,
        }
    }

    fn same_variant(self, left: &Value, right: &Value, names: &Type) -> bool {
        let (left_name, left) = name_and_content(left);
        let (right_name, right) = name_and_content(right);
        let variant = |name: &Value| names.variant(name.as_str()?);
        let (Some(one), Some(other)) = (variant(left_name), variant(right_name)) else {
            return false;
        };
        one.name == other.name
            && (!one.has_tail || left_name == right_name)
            && one.content.is_none_or(|content| self.same(left, right, content))
    }

    fn same_entries(self, left: &Value, right: &Value, form: &Form) -> bool {
        for field in &form.fields {
            let left = field.spellings().find_map(|key| left.get(key));
            let right = field.spellings().find_map(|key| right.get(key));
            if left == right {
                continue;
            }
            // What an upgrade makes of the old default is the author's choice.
            if matches!(self.types[field.value].kind, Kind::Version) {
                return true;
            }
            let default = default_of(self.types, field);
            match (left.or(default), right.or(default)) {
                (Some(left), Some(right)) if self.same(left, right, field.value) => {}
                _ => return false,
            }
        }
        let keys = left.entries().chain(right.entries()).map(|(key, _)| key);
        keys.filter(|key| form.field(&key.key_text()).is_none()).all(|key| {
            match (left.get(key), right.get(key), form.others) {
                (Some(left), Some(right), Some(others)) => self.same(left, right, others.value),
                _ => false,
            }
        })
    }
}

/// The parts of an externally tagged variant.
fn name_and_content(variant: &Value) -> (&Value, &Value) {
    variant.entries().next().unwrap_or((variant, &Value::Null))
}
