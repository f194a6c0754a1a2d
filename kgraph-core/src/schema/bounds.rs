//! Inclusive ranges of numbers, of which either end may be open.

use std::cmp::Ordering;
use std::fmt;

use crate::{Number, NumberExt};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Bounds {
    pub(super) min: Option<Number>,
    pub(super) max: Option<Number>,
}

/// `cmp_by_size` puts `1` before `1.0`.
fn is_less(left: Number, right: Number) -> bool {
    if left.is_f64() || right.is_f64() { left.to_f64() < right.to_f64() } else { left < right }
}

fn by_size(left: &Number, right: &Number) -> Ordering {
    left.cmp_by_size(*right)
}

impl Bounds {
    pub(super) fn new(min: impl Into<Number>, max: impl Into<Number>) -> Self {
        Self { min: Some(min.into()), max: Some(max.into()) }
    }

    /// Bounds on a length, for which a minimum of zero is none.
    pub(super) fn from_length(min: usize, max: Option<usize>) -> Self {
        Self { min: (min > 0).then(|| min.into()), max: max.map(Number::from) }
    }

    /// The least bounds that hold all the numbers.
    pub(super) fn around(numbers: impl Iterator<Item = Number> + Clone) -> Self {
        Self { min: numbers.clone().min_by(by_size), max: numbers.max_by(by_size) }
    }

    pub(super) fn holds(self, number: impl Into<Number>) -> bool {
        let number = number.into();
        self.contains(Self::new(number, number))
    }

    pub(super) fn contains(self, inner: Self) -> bool {
        self.min.is_none_or(|min| inner.min.is_some_and(|inner| !is_less(inner, min)))
            && self.max.is_none_or(|max| inner.max.is_some_and(|inner| !is_less(max, inner)))
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.into_iter().chain(other.min).max_by(by_size),
            max: self.max.into_iter().chain(other.max).min_by(by_size),
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.min.zip(self.max).is_some_and(|(min, max)| is_less(max, min))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => write!(f, "{min}"),
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => f.write_str("unlimited"),
        }
    }
}
