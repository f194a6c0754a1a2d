//! Opening, checking and writing files.
//!
//! A file is YAML, JSON or MessagePack, perhaps compressed, or an assembly file with a metadata
//! block. [`open`] is the short way; [`Input`] has the limits, the checks and the places of faults.

mod assembly;
mod check;
mod compression;
mod document;
mod error;
mod folders;
mod foreign;
mod format;
mod input;
mod json;
mod kind;
mod likeness;
mod limits;
mod logic;
mod output;
mod place;
mod portable;
mod rewrite;
mod save;
mod shards;
mod source;
mod stored;
mod tags;
mod write;

use std::path::Path;

pub use check::Checks;
pub use compression::Compression;
pub use document::Document;
pub(crate) use error::io_error;
pub use error::{Diagnostic, Error, Position, Refusal};
pub use folders::{FilePair, FoundFile, Pairing, find_files, pair_files};
pub use format::Format;
pub use input::Input;
pub use kind::Kind;
pub use limits::Limits;
pub use output::{write_file, write_stream};
pub use save::{save, write_compressed};
pub(crate) use shards::Shards;
pub use source::Source;
#[doc(hidden)]
pub use stored::Stored;
pub use tags::DropTags;
pub(crate) use write::lossless_json;

/// Loads a file, whatever its format. An assembly file gives its kernel's graph or command too.
///
/// ```no_run
/// use kgraph_rocm::rocroller::KernelGraph;
///
/// let graph: KernelGraph = kgraph_rocm::open("gemm.s")?;
/// kgraph_rocm::save("gemm.yaml.gz", &graph)?;
/// # Ok::<(), kgraph_rocm::file::Error>(())
/// ```
pub fn open<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load()
}

/// Like [`open`], but refuses the keys and names that a `T` does not know, and would keep.
pub fn open_strict<T: Document>(path: impl AsRef<Path>) -> Result<T, Error> {
    Input::open(path, Limits::default())?.load_strict()
}
