//! Any document in a file: formats, compression, safe output, checks, diffs and folders.
//!
//! A file is YAML, JSON or MessagePack, perhaps compressed. Any derived type can be its document.
//!
//! ```no_run
//! #[derive(kgraph_core::Mapping)]
//! struct Pipeline {
//!     lanes: u32,
//! }
//!
//! let pipeline: Pipeline = kgraph_file::open("pipeline.yaml")?;
//! kgraph_file::save("pipeline.json.gz", &pipeline)?;
//! # Ok::<(), kgraph_file::Error>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | read or write one file | [`open`], [`save`]; [`Input`] for limits and positions |
//! | check, summarize or compare files and folders | [`Reader`] |
//! | load a type in a way of your own | [`Document`] |
//! | give a kind of file its own rules, summary or diff | [`Kind`] |

mod check;
pub mod diff;
mod error;
mod file_error;
mod format;
mod input;
mod kind;
mod limits;
mod output;
mod reader;
mod report;
pub mod rules;
mod source;
mod summary;
pub mod text;

use std::path::Path;

pub use check::Policy;
pub use error::{Diagnostic, Error, Position, Refusal};
pub use file_error::FileError;
pub use format::{Compression, DropTags, Format, PyYamlStyle, message_pack};
pub use input::{Conversion, Document, Envelope, Input, Quirks, Sign};
pub use kind::{Earlier, Faults, Kind, Plain, Rewriter, damage};
pub use limits::Limits;
pub use output::{save, write_compressed, write_file, write_stream};
pub use reader::{Outcome, Reader};
pub use report::{FileReport, PlacedFinding, Report};
pub use source::Source;
pub use summary::{Counts, FileSummary, Summaries, Summary, SummaryText};

/// Loads a file, whatever its format.
pub fn open<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load()
}

/// Like [`open`], but refuses the keys and names that a `T` does not know, and would keep.
pub fn open_strict<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load_strict()
}
