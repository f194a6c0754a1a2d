//! The answers about a document, as values.
//!
//! Each has a mapping, which is what `kgraph --json` prints, and a text form. `{}` gives the text
//! plain, and `{:#}` with a terminal's styles.
//!
//! ```no_run
//! use kgraph_rocm::answers::{Diff, ListingOptions, Summary};
//! use kgraph_rocm::rocroller::KernelGraph;
//!
//! let before: KernelGraph = kgraph_rocm::open("before.yaml")?;
//! let after: KernelGraph = kgraph_rocm::open("after.yaml")?;
//! println!("{}", Summary::of_graph(&after.view()));
//! println!("{}", after.view().listing(&ListingOptions::default().with_depth(2))?);
//! for change in Diff::of_graphs(&before.view(), &after.view())?.changes {
//!     println!("{:?} at {}", change.action, change.path);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod category;
mod check_run;
mod comparison;
mod diff;
mod json;
mod kernels;
mod listing;
mod lowered;
mod order;
mod outline;
mod page;
mod question;
mod races;
mod report;
mod retune;
pub(crate) mod style;
mod summary;
pub(crate) mod table;
mod uses;

pub use address::{Address, Addresses, Setting};
pub use category::Category;
pub use check_run::{CheckRun, CheckedFile};
pub use comparison::*;
pub use diff::*;
pub use json::Json;
pub use kernels::*;
pub use listing::*;
pub use order::*;
pub use outline::Outline;
pub use page::*;
pub use question::Unanswerable;
pub use races::*;
pub use report::*;
pub use retune::*;
pub use summary::*;
pub use uses::{Use, Uses};

pub use crate::rocroller::dataflow::Gaps;
