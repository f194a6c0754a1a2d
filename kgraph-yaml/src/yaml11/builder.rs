//! What a loader needs of the values that it makes.

use std::fmt::Display;

use super::Scalar;

/// Makes the values that a [`Loader`](super::Loader) reads.
pub trait Builder {
    /// A reference to a value: its clone is the same value, and sees what is added to it later.
    type Value: Clone;

    /// Why a value cannot be made. The loader gives it a position in the text.
    type Error: Display;

    /// Makes a scalar.
    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<Self::Value, Self::Error>;

    /// Makes a list that starts with these items.
    fn list(
        &mut self,
        items: impl ExactSizeIterator<Item = Self::Value>,
    ) -> Result<Self::Value, Self::Error>;

    /// Adds an item to a list.
    fn push(&mut self, list: &Self::Value, item: Self::Value) -> Result<(), Self::Error>;

    /// The items of a value, if it is a list.
    fn items(&self, value: &Self::Value) -> Option<Vec<Self::Value>>;

    /// Makes an empty mapping.
    fn map(&mut self) -> Self::Value;

    /// Adds an entry to a mapping. A key that is there already keeps its position.
    fn insert(
        &mut self,
        map: &Self::Value,
        key: Self::Value,
        value: Self::Value,
    ) -> Result<(), Self::Error>;

    /// The entries of a value, if it is a mapping.
    fn entries(&self, value: &Self::Value) -> Option<Vec<(Self::Value, Self::Value)>>;

    /// Removes the entries of a mapping.
    fn clear(&mut self, map: &Self::Value);

    /// Makes a `!!set` of a mapping's keys.
    fn set(&mut self, map: Self::Value) -> Result<Self::Value, Self::Error>;

    /// Makes an item of an `!!omap` or of `!!pairs`.
    fn pair(&mut self, key: Self::Value, value: Self::Value) -> Result<Self::Value, Self::Error>;
}
