#![doc = include_str!("../README.md")]
//!
//! | to | start at |
//! |---|---|
//! | read or write one file | [`open`], [`save`]; [`Input`] for limits and positions |
//! | list all that is wrong with a file or a text | [`check()`], [`check_str`] |
//! | check, fix, summarize or compare files and folders | [`Reader`] |
//! | see that the files of an earlier release still load | [`assert_compatible`] |
//! | load a type in a way of your own | [`Document`] |
//! | give a kind of file its own rules, fixes, summary or diff | [`Kind`] |

mod check;
mod compatibility;
pub mod diff;
mod error;
mod file_error;
mod format;
mod input;
mod kind;
mod limits;
mod output;
mod passes;
mod reader;
mod report;
pub mod rules;
mod source;
mod summary;
pub mod text;

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

pub use check::Policy;
pub use compatibility::{Compatibility, assert_compatible};
pub use error::{Diagnostic, Error, Position, Refusal};
pub use file_error::FileError;
pub use format::{Compression, DropTags, Format, PyYamlStyle, message_pack};
pub use input::{Conversion, Document, Envelope, Input, Quirks, Sign};
pub use kind::{Earlier, Faults, Fixed, Kind, Plain, Rewriter, damage};
pub use limits::Limits;
pub use output::{Transaction, save, write_compressed, write_file, write_stream};
pub use passes::Passes;
pub use reader::{Outcome, Pair, Reader};
pub use report::{FileReport, Fix, PlacedFinding, Report};
pub use source::Source;
pub use summary::{Counts, FileSummary, HypergraphSummary, Summaries, Summary};

/// Loads a file, whatever its format.
pub fn open<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load()
}

/// Like [`open`], but refuses the keys and names that a `T` does not know, and would keep.
pub fn open_strict<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load_strict()
}

/// All that is wrong with a file as a `T`, in the order of the file. A file with no error loads.
///
/// It fails only if the file cannot be read at all.
pub fn check<T: Document + Serialize + 'static>(
    path: impl AsRef<Path>,
) -> Result<Vec<Diagnostic>, Error> {
    match Input::open(path, Limits::default()) {
        Ok(input) => Ok(Source::new(&input, Arc::new(Plain::<T>::default())).check()),
        Err(Error::Faulty(diagnostic)) => Ok(vec![*diagnostic]),
        Err(other) => Err(other),
    }
}

/// Like [`check()`], for a text of YAML or JSON.
///
/// ```
/// let found = kgraph_file::check_str::<Vec<u8>>("- 1\n- many\n- 300\n");
/// assert_eq!(found.len(), 2);
/// assert!(found[1].to_string().ends_with("at line 3 column 3"));
/// ```
pub fn check_str<T: Document + Serialize + 'static>(text: &str) -> Vec<Diagnostic> {
    match Input::from_bytes("", text.into(), Limits::default()) {
        Ok(input) => Source::new(&input, Arc::new(Plain::<T>::default())).check(),
        Err(error) => error.diagnostics().to_vec(),
    }
}
