//! Which solution a GEMM gets, and why, with no GPU.
//!
//! ```no_run
//! use kgraph_tensile::select::{Query, Selector};
//!
//! let selector = Selector::open("/opt/rocm/lib/rocblas/library", Default::default())?;
//! let query: Query = kgraph_yaml::from_str("{gpu: gfx942, m: 4096, n: 4096, k: 512, type: f16}")?;
//! println!("{:?}", selector.select(&query)?.solution);
//! print!("{}", selector.explain(&query)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The rules are those of classic Tensile in March 2025, and of TensileLite in October 2024.
//! Whatever an answer had to assume beyond them is among its [`Caveat`]s.

// A `Query` is filled in to a `Gemm`. The `Selector` finds the file for its GPU (`files`), whose
// tree has been made ready to search (`tree`, `table`, `sieve`). `search` goes down that tree, and leaves
// the values of `answer`, which `text` and `overview` put into words.
mod answer;
mod error;
mod files;
mod gnu_sort;
mod inventory;
mod kd_tree;
mod overview;
mod query;
mod search;
mod selector;
mod sieve;
mod table;
mod text;
mod tree;

pub use self::answer::{
    Action, Caveat, Choice, Entry, Kernel, Obstacle, PassedOver, Selection, Step, Tie, WhyNot,
};
pub use self::error::Error;
pub use self::inventory::{Inventory, TypeCombination};
pub use self::overview::{Answer, Overview};
pub use self::query::{Field, Query, QueryFile, QueryLine};
pub use self::selector::Selector;
