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
pub(crate) mod data_types;
mod file;
mod fix;
mod generation;
pub(crate) mod identity;
mod kernel;
pub(crate) mod kind;
mod list;
mod matching;
pub mod merge;
mod optional;
mod parameters;
mod problem;
mod problem_keys;
mod reading;
mod references;
pub mod retune;
mod row;
pub(crate) mod rules;
mod salvage;
mod summary;
mod unquoted;
mod yaml11;

pub use self::contents::{Contents, LibraryType};
pub use self::file::{Layout, LogicFile};
pub use self::generation::Generation;
pub use self::kernel::Kernel;
pub use self::optional::Optional;
pub use self::parameters::{Parameters, Solution};
pub use self::problem::Problem;
pub use self::row::{Choice, Position, Row};
pub use self::rules::mixed_types::mixed_types;
