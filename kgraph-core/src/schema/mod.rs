//! The JSON Schema of a type, and a guard for the files that an earlier form of the type wrote.
//!
//! Store the schema when you release a format. From then on, [`breaks`] says whether the files of
//! that release still load, and mean the same.
//!
//! ```
//! use kgraph_core::schema::{BreakKind, breaks};
//! use kgraph_core::{Mapping, json_schema};
//!
//! #[derive(Mapping)]
//! struct Released {
//!     lanes: u32,
//! }
//!
//! #[derive(Mapping)]
//! struct Today {
//!     lanes: u8,
//! }
//!
//! let found = breaks::<Today>(&json_schema::<Released>())?;
//! assert_eq!((found[0].kind, &*found[0].path), (BreakKind::NarrowerRange, "lanes"));
//! # Ok::<(), kgraph_core::schema::SchemaError>(())
//! ```

mod bounds;
mod compare;
mod keywords;
mod model;
mod read;
mod report;
mod write;

use crate::{Describe, Value};
pub use read::SchemaError;
pub use report::{Break, BreakKind};

/// A JSON Schema (draft 2020-12) for `T`.
///
/// It accepts what [`load_strict`](crate::load_strict) reads from YAML: any scalar for a string,
/// a number or a boolean in quotes, null for an empty list or mapping, aliases, and earlier
/// versions. So it refuses unknown keys and names, even those that a `T` would keep, and an editor
/// marks misspellings.
///
/// ```
/// #[derive(kgraph_core::Mapping)]
/// struct Prefetch {
///     level: u8,
/// }
///
/// let schema = kgraph_core::json_schema::<Prefetch>();
/// assert!(schema.to_string().contains("maximum: 255"));
/// ```
pub fn json_schema<T: Describe + ?Sized>() -> Value {
    write::schema(T::describe())
}

/// Each way in which a file that fits the schema `old` would not load as a `T`, or would load as
/// something else.
///
/// It is an error if `old` did not come from [`json_schema`].
pub fn breaks<T: Describe + ?Sized>(old: &Value) -> Result<Vec<Break>, SchemaError> {
    breaks_between(old, &json_schema::<T>())
}

/// Like [`breaks`], for a type that is given by its schema.
pub fn breaks_between(old: &Value, new: &Value) -> Result<Vec<Break>, SchemaError> {
    let mut types = model::Types::default();
    let old = read::schema(old, &mut types)?;
    let new = read::schema(new, &mut types)?;
    Ok(compare::schemas(&types, old, new))
}
