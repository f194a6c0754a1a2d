//! Reading an untagged enum, by trying each variant on a copy of the value.

use serde::de::{Deserialize, Deserializer, Error};
use smallvec::SmallVec;

use super::fill::fill_from;
use super::key_action::KeyAction;
use crate::description::Shape;
use crate::tokens::{Members, Reader};
use crate::value::{self, Origin, ValueSource};
use crate::{Read, Value, ValueExt};

/// The most characters of one variant's failure to show. Untagged enums nest, and so do these.
const LONGEST_REASON: usize = 300;

/// A value, and why the variants that have been tried do not fit it.
pub struct Attempts {
    value: Value,
    /// Its scalars keep their types, or else any of them would do for a string.
    origin: Origin,
    /// For each variant so far, its name and its error. One that plainly cannot fit has none.
    failures: SmallVec<[(&'static str, Option<value::Error>); 4]>,
    /// Once all have failed: the index of the next variant, in a second round that makes those errors.
    explaining: Option<usize>,
}

/// `first_fit` tries the variants of the enum called `name`, in order.
pub fn read_untagged<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    name: &str,
    first_fit: impl Fn(&mut Attempts) -> Option<T>,
) -> Result<T, D::Error> {
    let origin = Origin::new(&deserializer);
    let value = Value::deserialize(deserializer)?;
    let mut attempts = Attempts { value, origin, failures: SmallVec::new(), explaining: None };
    if let Some(variant) = first_fit(&mut attempts) {
        return Ok(variant);
    }
    // The message needs the errors of the variants that were skipped.
    attempts.explaining = Some(0);
    first_fit(&mut attempts).ok_or_else(|| {
        Error::custom(format!("no variant of `{name}` fits: {}", attempts.reasons()))
    })
}

/// Whether a value plainly is not of a shape. Making an error takes longer than most reads.
fn cannot_fit(shape: Shape, value: &Value) -> bool {
    match (shape.general(), value) {
        (_, Value::Tagged(_)) => false,
        (Shape::Bool | Shape::Integer(..), Value::String(_)) => true,
        (Shape::Text, Value::Bool(_) | Value::Number(_)) => true,
        (
            Shape::Bool | Shape::Integer(..) | Shape::Text,
            Value::Sequence(_) | Value::Mapping(_),
        ) => true,
        (Shape::Struct(fields), Value::Mapping(map)) => {
            let is_absent = |key| !map.keys().any(|present| present.key_text() == key);
            fields.iter().any(|field| field.is_required() && field.spellings().all(is_absent))
        }
        (Shape::List { .. } | Shape::Struct(_), Value::Bool(_) | Value::Number(_)) => true,
        _ => false,
    }
}

impl Attempts {
    /// Tries a variant whose fields have no names, and are together a `T`.
    pub fn unnamed<'de, T: Read<'de, C>, C>(
        &mut self,
        variant: &'static str,
        context: &C,
    ) -> Option<T> {
        self.attempt(variant, T::describe().shape, |value, origin| {
            T::read(Reader::new(&mut ValueSource::new(value, origin)), context)
        })
    }

    /// Tries a variant with named fields, given the parts of a [`ReadMapping`](crate::ReadMapping).
    pub fn named<'de, P, T>(
        &mut self,
        variant: &'static str,
        shape: Shape,
        mut partial: P,
        read_entry: impl Fn(&mut P, &str, &mut &mut Members<'_, 'de>) -> Result<bool, value::Error>,
        key_action: impl Fn(&mut P) -> KeyAction<'_>,
        finish: impl FnOnce(P) -> Result<T, value::Error>,
    ) -> Option<T> {
        self.attempt(variant, shape, |value, origin| {
            let Some(map) = value.as_mapping() else {
                return Err(Error::custom("expected a mapping"));
            };
            fill_from(&mut partial, map.entries(), origin, read_entry, key_action)?;
            finish(partial)
        })
    }

    fn attempt<T>(
        &mut self,
        variant: &'static str,
        shape: Shape,
        read: impl FnOnce(&Value, Origin) -> Result<T, value::Error>,
    ) -> Option<T> {
        let index = match &mut self.explaining {
            Some(next) => std::mem::replace(next, *next + 1),
            None => {
                self.failures.push((variant, None));
                if cannot_fit(shape, &self.value) {
                    return None;
                }
                self.failures.len() - 1
            }
        };
        // No variant is read twice, or nested enums would take exponential time to fail.
        let (_, failure @ None) = &mut self.failures[index] else { return None };
        read(&self.value, self.origin).map_err(|error| *failure = Some(error)).ok()
    }

    fn reasons(&self) -> String {
        let mut reasons = Vec::new();
        for (variant, error) in &self.failures {
            let reason = error.as_ref().map(ToString::to_string).unwrap_or_default();
            let reason: String = reason.chars().take(LONGEST_REASON).collect();
            reasons.push(format!("{variant} ({reason})"));
        }
        reasons.join("; ")
    }
}
