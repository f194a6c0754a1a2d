#![doc = include_str!("../README.md")]
//!
//! A *mapping* is the set of keys that a type is written with.
//!
//! | to | start at |
//! |---|---|
//! | derive a struct, and see all attributes | [`Mapping`](derive@Mapping) |
//! | derive an enum | [`NamedVariant`](derive@NamedVariant), or [`EnumCase`](derive@EnumCase) if it has no data |
//! | use a foreign type as a field | [`adapters`] |
//! | hold untyped data | [`Value`] |
//! | refuse unknown keys, list all faults, or get a schema | [`load_strict`], [`conform()`], [`json_schema`] |
//! | see whether stored files still load | [`schema::breaks`] |
//! | build, walk and edit a graph of your own types | [`graph`] |

extern crate self as kgraph_core;

pub mod adapters;
mod conform;
mod context;
pub mod description;
mod error;
mod finding;
pub mod floats;
#[cfg(feature = "derive")]
pub mod graph;
mod impls;
mod location;
mod macros;
mod nullable;
#[doc(hidden)]
pub mod oddities;
mod path;
mod quirks;
mod requests;
mod rule;
pub mod rules;
pub mod schema;
pub mod search;
mod short_array;
pub mod signal;
mod spanned;
pub mod spelled;
mod strict;
pub mod text;
#[doc(hidden)]
#[allow(missing_debug_implementations, reason = "a reader is only passed on")]
pub mod tokens;
mod traits;
mod trim;
mod truth;
mod unknown;
pub mod value;

#[doc(hidden)]
#[allow(missing_debug_implementations, reason = "only generated code names these types")]
pub mod __private;

pub use conform::{conform, conform_loaded};
pub use context::{Seed, WithContext};
#[doc(hidden)]
pub use error::ErrorExt;
pub use error::{Error, ErrorKind};
pub use finding::{Finding, Tally};
#[cfg(feature = "derive")]
pub use kgraph_derive::{EnumCase, Mapping, NamedVariant, Scalar, Sequence};
pub use location::Location;
#[doc(hidden)]
pub use location::Locator;
pub use nullable::Nullable;
pub use path::{Path, Segment};
pub use rule::{Rule, RuleGroup, Severity};
pub use schema::json_schema;
pub use serde;
pub use short_array::ShortArray;
pub use spanned::Spanned;
pub use strict::{StrictError, Unknown, load_strict, load_strict_in};
pub use traits::{
    DefaultDocument, Describe, EnumCase, Mapping, NamedVariant, Read, ReadMapping, Sequence, Write,
    WriteMapping,
};
pub use unknown::{UnknownCase, UnknownKeys, UnknownVariant};
pub use value::spelling::Scalars;
pub use value::{Number, NumberExt, TagExt, Value, ValueExt, from_value, to_value};

/// Runs the guards of an instance of a generic type under `cargo check`.
///
/// Guards that depend on a type parameter otherwise fire only when code that reads or writes the
/// instance is built.
///
/// ```
/// #[derive(kgraph_core::Mapping)]
/// #[kgraph(max_size = 8)]
/// struct Cell<T> {
///     value: T,
/// }
///
/// kgraph_core::assert_guards!(Cell<u32>, Cell<u64>);
/// ```
#[macro_export]
macro_rules! assert_guards {
    ($($instance:ty),+ $(,)?) => {
        $(const _: () = <$instance as $crate::Describe>::GUARDS;)+
    };
}
