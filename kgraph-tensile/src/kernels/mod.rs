//! A table of the kernels of logic files and solution libraries.

mod cell;
mod condition;
mod files;
mod query;
mod sources;
mod table;
mod text;
mod vocabulary;

pub use self::condition::Condition;
pub use self::files::FoundKernels;
pub use self::query::{KernelQuery, SortKey};
pub use self::table::KernelTable;
