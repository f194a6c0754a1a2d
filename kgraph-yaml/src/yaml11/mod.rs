//! Reading as PyYAML's `safe_load` does, where YAML 1.1 decides what a text means.
//!
//! There `yes` is true, `010` is 8 and `1e3` is a string. An alias is the very value of its anchor,
//! which serde cannot express. So a [`Loader`] hands what it reads to a [`Builder`], which makes
//! the values of another language.
//!
//! ```
//! use kgraph_yaml::yaml11::Scalar;
//!
//! assert_eq!(Scalar::from_plain("010")?, Scalar::Integer(8));
//! assert_eq!(Scalar::from_plain("1e3")?, Scalar::String("1e3"));
//! # Ok::<(), kgraph_yaml::Error>(())
//! ```

mod breaks;
mod builder;
mod implicit;
mod loader;
mod scalar;
mod timestamp;

pub(crate) use breaks::is_break;
pub use builder::Builder;
pub(crate) use implicit::Type;
pub use loader::Loader;
pub use scalar::Scalar;
pub use timestamp::{Time, Timestamp};

pub use crate::update::update_nodes as update;
