//! Library logic files, from which Tensile builds solution libraries (upstream: `LibraryIO.py`).
//!
//! A logic file holds the tuned kernels for one problem type on one GPU, and a table of sizes that
//! says which kernel serves each.
//!
//! ```no_run
//! use kgraph_tensile::logic::retune::Retune;
//! use kgraph_tensile::logic::{LogicFile, Position};
//!
//! let before: LogicFile = kgraph_file::open("gfx942_Cijk_Alik_Bljk_HHS_BH.yaml")?;
//! let mut after = before.clone();
//! after.rows_mut()[0].choice.solution = Position(3);
//! println!("{}", Retune::between(&before, &after));
//! # Ok::<(), kgraph_file::Error>(())
//! ```

mod contents;
mod data_types;
mod file;
mod identity;
mod kernel;
pub(crate) mod kind;
mod list;
mod matching;
mod mixed_types;
mod optional;
mod parameters;
mod problem;
mod reading;
pub mod retune;
pub(crate) mod rules;
mod salvage;
mod summary;
mod unquoted;

pub use contents::{Choice, Contents, Generation, LibraryType, Position, Row};
pub(crate) use data_types::split as split_data_type;
pub use file::{Layout, LogicFile};
pub(crate) use identity::{
    ATTRIBUTES, Fingerprint, KernelMatch, MatchedKernels, hash_by_value, same_value,
};
pub use kernel::Kernel;
pub use mixed_types::mixed_types;
pub use optional::Optional;
pub use parameters::{Parameters, Solution};
pub use problem::Problem;
pub use summary::LogicSummary;
