//! Reading an untagged enum, by trying each variant on a copy of the value.

use serde::de::{Deserialize, Deserializer, Error, MapAccess};

use super::key::KeySeed;
use super::key_action::{KeyAction, Outcome, apply};
use crate::tokens::{Members, Reader};
use crate::value::{self, Origin, ValueSource};
use crate::{Read, Value};

/// The most characters of one variant's failure to show. Untagged enums nest, and so do these.
const LONGEST_REASON: usize = 300;

/// A value, and why the variants that have been tried do not fit it.
pub struct Attempts {
    value: Value,
    /// Its scalars keep their types, or else any of them would do for a string.
    origin: Origin,
    failures: Vec<String>,
}

/// `first_fit` tries the variants of the enum called `name`, in order.
pub fn read_untagged<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    name: &str,
    first_fit: impl FnOnce(&mut Attempts) -> Option<T>,
) -> Result<T, D::Error> {
    let origin = Origin::new(&deserializer);
    let value = Value::deserialize(deserializer)?;
    let mut attempts = Attempts { value, origin, failures: Vec::new() };
    first_fit(&mut attempts).ok_or_else(|| {
        Error::custom(format!("no variant of `{name}` fits: {}", attempts.failures.join("; ")))
    })
}

impl Attempts {
    /// Tries a variant whose fields have no names, and are together a `T`.
    pub fn unnamed<'de, T: Read<'de, C>, C>(&mut self, variant: &str, context: &C) -> Option<T> {
        let outcome =
            T::read(Reader::new(&mut ValueSource::new(&self.value, self.origin)), context);
        self.note(variant, outcome)
    }

    /// Tries a variant with named fields, given the parts of a [`ReadMapping`](crate::ReadMapping).
    pub fn named<'de, P, T>(
        &mut self,
        variant: &str,
        mut partial: P,
        read_entry: impl Fn(&mut P, &str, &mut &mut Members<'_, 'de>) -> Result<bool, value::Error>,
        key_action: impl Fn(&mut P) -> KeyAction<'_>,
        finish: impl FnOnce(P) -> Result<T, value::Error>,
    ) -> Option<T> {
        let read = || {
            let Some(map) = self.value.as_mapping() else {
                return Err(Error::custom("expected a mapping"));
            };
            let mut source = ValueSource::from_entries(map.entries(), self.origin);
            let mut entries = &mut Members::outermost(&mut source, map.len());
            while let Some(key) = entries.next_key_seed(KeySeed)? {
                while !read_entry(&mut partial, key.name(), &mut entries)? {
                    if let Outcome::Kept = apply(key_action(&mut partial), &key, &mut entries)? {
                        break;
                    }
                }
            }
            finish(partial)
        };
        let outcome = read();
        self.note(variant, outcome)
    }

    fn note<T>(&mut self, variant: &str, outcome: Result<T, value::Error>) -> Option<T> {
        match outcome {
            Ok(value) => Some(value),
            Err(error) => {
                let reason: String = error.to_string().chars().take(LONGEST_REASON).collect();
                self.failures.push(format!("{variant} ({reason})"));
                None
            }
        }
    }
}
