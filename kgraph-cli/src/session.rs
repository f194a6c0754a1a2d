//! What every command is given: the types, and how files are to be read.

use std::io::{self, Read};
use std::path::Path;

use kgraph_core::Rule;
use kgraph_rocm::Dialect;
use kgraph_rocm::answers::Unanswerable;
use kgraph_rocm::file::{Error, FoundFile, Input, Kind, Limits, Source};
use kgraph_rocm::rocroller::GraphView;

use crate::failure::{Failure, Outcome};

/// Readers recurse, and take up to this much stack for each level of a document.
const STACK_PER_LEVEL: usize = 64 << 10;

pub(crate) struct Session {
    pub(crate) dialect: Dialect,
    /// The rules that a consumer has added to the table.
    pub(crate) own_rules: Vec<&'static Rule>,
    /// What `--kind` says that the files are.
    pub(crate) kind: Option<Kind>,
    pub(crate) limits: Limits,
}

impl Session {
    /// What a thread needs to read files within the limits.
    pub(crate) fn stack_size(&self) -> usize {
        self.limits.max_depth.max(256).saturating_mul(STACK_PER_LEVEL)
    }

    /// Reads a file or, for `-`, standard input.
    pub(crate) fn try_open(&self, path: &Path) -> Result<Source, Error> {
        if path != "-" {
            return Source::open(path, self.kind, self.limits);
        }
        Source::new(Input::from_bytes(path, read(path)?, self.limits)?, self.kind)
    }

    pub(crate) fn open(&self, path: &Path) -> Outcome<Source> {
        self.try_open(path).map_err(|error| Failure::of_file(path, error))
    }

    pub(crate) fn open_found(&self, found: &FoundFile) -> Outcome<Source> {
        match &found.obstacle {
            Some(why) => Err(Failure::CouldNotRun(why.clone())),
            None => self.open(&found.path),
        }
    }

    /// Asks a question of the graph in a file.
    pub(crate) fn ask<T>(
        &self,
        path: &Path,
        question: impl FnOnce(&GraphView<'_>) -> Result<T, Unanswerable>,
    ) -> Outcome<T> {
        let source = self.open(path)?;
        self.dialect.ask(&source, question).map_err(|error| Failure::of(&source, error))
    }
}

/// The bytes of a file or, for `-`, of standard input.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let cannot_read = |name: &str, why| io::Error::other(format!("cannot read {name}: {why}"));
    if path != "-" {
        return Ok(std::fs::read(path).map_err(|why| cannot_read(&path.to_string_lossy(), why))?);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|why| cannot_read("standard input", why))?;
    Ok(bytes)
}
