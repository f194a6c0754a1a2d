//! Types that are read or written as another type: `from`, `try_from` and `into`.

use std::fmt::Display;

use serde::de::Error;

/// A `From` is a `TryFrom` too, so this serves both.
pub fn converted<T: TryFrom<Other, Error: Display>, Other, E: Error>(other: Other) -> Result<T, E> {
    T::try_from(other).map_err(E::custom)
}
