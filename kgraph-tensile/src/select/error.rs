//! Why a query has no answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kgraph_core::Rule;
use kgraph_core::text::printable;
use kgraph_file::{FileError, Refusal};

use crate::names::Processor;

/// Why a query has no answer. That no solution fits is an answer, and no error.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The query is incomplete or faulty.
    #[error("{0}")]
    Query(String),
    /// A library or a shard cannot be loaded, or has a fault on which upstream would crash or throw.
    /// Each query that needs the file gets the same error.
    #[error("{}", printable(&.0.to_string()))]
    File(Arc<FileError>),
    /// A folder has no master file for the GPU.
    #[error("{}", no_master(folder, gpu, others))]
    NoMaster {
        /// The folder.
        folder: PathBuf,
        /// The GPU that was asked about.
        gpu: Processor,
        /// The GPUs that it has master files for.
        others: Vec<String>,
    },
}

impl Error {
    pub(super) fn file(path: &Path, cause: impl Into<kgraph_file::Error>) -> Self {
        FileError::new(path, cause).into()
    }

    /// A fault of a library, under the rule by which `check` knows it.
    pub(super) fn fault(path: &Path, rule: &'static Rule, message: impl Into<String>) -> Self {
        Self::file(path, kgraph_file::Error::new(rule, message, None))
    }

    /// A path that is sound, but is not what a search needs. The message goes on from its name.
    pub(super) fn unsuitable(path: &Path, message: &str) -> Self {
        Self::file(path, Refusal::Question(format!("{} {message}", path.display())))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(Arc::new(error))
    }
}

fn no_master(folder: &Path, gpu: &Processor, others: &[String]) -> String {
    let others = others.join(", ");
    let text = format!("{} has no library for {gpu}, only for {others}", folder.display());
    printable(&text).into_owned()
}
