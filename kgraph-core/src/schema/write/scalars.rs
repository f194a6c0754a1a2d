//! The schemas of booleans, numbers and strings.

use super::json::{bounded, object, types};
use super::{Builder, patterns};
use crate::schema::bounds::Bounds;
use crate::schema::keywords::{FLOAT, GREATEST_F32, PARSED, RANGE, TEXT_LENGTH};
use crate::value::Mapping;
use crate::{Number, NumberExt};

impl Builder {
    pub(super) fn boolean(&self) -> Mapping {
        if self.typed {
            return object([types(&["boolean"])]);
        }
        object([types(&["boolean", "string"]), ("pattern", patterns::BOOLEAN.into())])
    }

    /// The integers of a type that are within a field's range.
    pub(super) fn integer(&mut self, min: i128, max: u128, range: Bounds, zero: bool) -> Mapping {
        let range = Bounds {
            min: range.min.map(|min| whole(min, f64::ceil)),
            max: range.max.map(|max| whole(max, f64::floor)),
        };
        let bounds = Bounds::new(min, max).intersection(range);
        let min = bounds.min.unwrap_or(min.into());
        let max = bounds.max.unwrap_or(max.into());
        let has_hole = !zero && bounds.holds(0);

        let kinds: &[_] = if self.typed { &["integer"] } else { &["integer", "string"] };
        let mut schema = bounded(object([types(kinds)]), RANGE, bounds);
        if has_hole {
            schema.insert("not".into(), object([("const", 0.into())]).into());
        }
        if !self.typed {
            let (suffix, ranges) = if has_hole {
                ("-not-0", vec![(min, (-1).into()), (1.into(), max)])
            } else {
                ("", vec![(min, max)])
            };
            schema.extend(self.quoted(&format!("{min}..{max}{suffix}"), || {
                object([("pattern", patterns::integers(&ranges).into())])
            }));
        }
        schema
    }

    pub(super) fn float32(&mut self, range: Bounds) -> Mapping {
        let range = Bounds::new(-GREATEST_F32, GREATEST_F32).intersection(range);
        let mut schema = self.float("f32", 39, range);
        schema.insert("format".into(), FLOAT.into());
        schema
    }

    pub(super) fn float64(&mut self, range: Bounds) -> Mapping {
        self.float("f64", 309, range)
    }

    /// No pattern can hold a float in quotes to a range, but one can see an exponent that overflows.
    fn float(&mut self, name: &str, overflowing_exponent: u128, range: Bounds) -> Mapping {
        if self.typed {
            return bounded(object([types(&["number"])]), RANGE, range);
        }
        let mut schema = bounded(object([types(&["number", "string"])]), RANGE, range);
        schema.extend(self.quoted(name, || {
            let pattern = patterns::from_exponent(overflowing_exponent);
            let overflows = object([types(&["string"]), ("pattern", pattern.into())]);
            object([("pattern", patterns::FLOAT.into()), ("not", overflows.into())])
        }));
        schema
    }

    pub(super) fn text(&self, length: Bounds) -> Mapping {
        let kinds: &[_] = if self.typed {
            &["string"]
        } else if length.holds(0) {
            &["string", "number", "boolean", "null"]
        } else {
            // YAML's usual null is no text at all.
            &["string", "number", "boolean"]
        };
        bounded(object([types(kinds)]), TEXT_LENGTH, length)
    }

    pub(super) fn parsed(&self, range: Bounds, length: Bounds) -> Mapping {
        let mut schema = bounded(self.text(length), RANGE, range);
        schema.insert(PARSED.into(), true.into());
        schema
    }

    pub(super) fn character(&self) -> Mapping {
        let schema = if self.typed {
            object([types(&["string"])])
        } else {
            // In YAML a digit needs no quotes.
            bounded(object([types(&["string", "integer"])]), RANGE, Bounds::new(0, 9))
        };
        bounded(schema, TEXT_LENGTH, Bounds::new(1, 1))
    }
}

/// The number as an integer.
fn whole(number: Number, round: fn(f64) -> f64) -> Number {
    if !number.is_f64() {
        return number;
    }
    let rounded = round(number.to_f64());
    if rounded < 0.0 { (rounded as i128).into() } else { (rounded as u128).into() }
}
