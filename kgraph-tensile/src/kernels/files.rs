//! The kernels of files, some of which may have theirs in shards.

use std::path::PathBuf;

use kgraph_file::{Error, FileError, Input, Kind, Outcome, Reader, Refusal, Source};

use super::query::KernelQuery;
use super::table::KernelTable;
use crate::library::SolutionLibrary;
use crate::library::kind::Libraries;
use crate::library::shards::Shards;
use crate::logic::kind::{LogicFiles, load_with_clear_problem};

/// The kernels of files and folders.
#[derive(Debug)]
#[non_exhaustive]
pub struct FoundKernels {
    /// The kernels.
    pub table: KernelTable,
    /// The files that were found in a folder, and are of a kind that has no kernels.
    pub skipped: Vec<PathBuf>,
}

/// What one file gives.
enum Part {
    Table(KernelTable),
    Skipped(PathBuf),
}

impl KernelQuery {
    /// Lists the kernels of these logic files, libraries and folders.
    ///
    /// A lazy library is refused unless all of its shards are among those files, since the table
    /// would otherwise lack kernels.
    pub fn run(
        &self,
        reader: &Reader,
        paths: &[PathBuf],
    ) -> Result<Outcome<FoundKernels>, FileError> {
        let Outcome { answer: parts, mut failures } =
            reader.each(paths, |source| self.part(source, paths))?;
        if parts.is_empty() && failures.len() == 1 {
            return Err(failures.remove(0));
        }
        let mut table = KernelTable::new(self);
        let mut skipped = Vec::new();
        let count = parts.len();
        for part in parts {
            match part {
                Part::Table(own) => table.append(own),
                Part::Skipped(path) => skipped.push(path),
            }
        }
        if skipped.len() == count && failures.is_empty() {
            let why = "found no logic file or solution library";
            return Err(Error::from(Refusal::Question(why.into())).into());
        }
        Ok(Outcome { answer: FoundKernels { table: table.finish(self)?, skipped }, failures })
    }

    fn part(&self, source: &Source, paths: &[PathBuf]) -> Result<Part, FileError> {
        let input = source.input();
        let name = input.path().to_string_lossy();
        let kind = source.kind().name();
        let table = if kind == LogicFiles.name() {
            load_with_clear_problem(input)
                .map(|file| KernelTable::from_logic_file(self, &name, &file))
        } else if kind == Libraries.name() {
            load_whole(input, paths).map(|library| KernelTable::from_library(self, &name, &library))
        } else {
            let failure = source.wrong_kind("is no logic file or solution library");
            let is_named = paths.iter().any(|path| path == input.path());
            if is_named || !matches!(failure.error(), Error::Refused(_)) {
                return Err(failure);
            }
            return Ok(Part::Skipped(input.path().into()));
        };
        table.map(Part::Table).map_err(|error| source.blame(error))
    }
}

/// Loads a library, if its shards are among the files of `paths`.
fn load_whole(input: &Input, paths: &[PathBuf]) -> Result<SolutionLibrary, Error> {
    let library: SolutionLibrary = input.load()?;
    let shards = Shards::new(input);
    let is_in_folder =
        paths.iter().any(|path| path != input.path() && input.path().starts_with(path));
    for name in library.placeholders() {
        let shard = shards.find(name);
        if is_in_folder {
            shard?;
        } else if !shard.is_ok_and(|shard| paths.contains(&shard)) {
            let file = input.path().display();
            let why = format!("{file} has its kernels in other files; name its folder");
            return Err(Refusal::Question(why).into());
        }
    }
    Ok(library)
}
