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
//! The rules are those of the [`Release`](crate::Release) that the files show. Where they do not
//! settle the answer, one of its [`Caveat`]s says so.

// A `Query` is filled in to a `Gemm`. The `Selector` finds the file for its GPU (`files`) and its
// `release`. The file's tree has been made ready to search (`tree`, `table`, `sieve`). `search` goes down
// it, asks `origami` for predictions, and leaves the values of `answer`, which `text` and `overview` put into words.
mod against;
mod answer;
mod caveat;
mod error;
mod files;
mod gnu_sort;
mod inventory;
mod kd_tree;
mod origami;
mod overview;
mod picks;
mod query;
mod release;
mod search;
mod selector;
mod sieve;
mod table;
mod text;
mod tree;
mod workload;

pub use self::against::SelectionDiff;
pub use self::answer::{
    Action, Choice, Entry, Kernel, Obstacle, PassedOver, Selection, Step, WhyNot,
};
pub use self::caveat::{Caveat, Tie};
pub use self::error::Error;
pub use self::inventory::{Inventory, TypeCombination};
pub use self::origami::{Breakdown, Cost, Estimate, Handicap};
pub use self::overview::Overview;
pub use self::query::{Field, Query, QueryFile, QueryLine};
pub use self::selector::Selector;
pub use self::workload::Answer;
