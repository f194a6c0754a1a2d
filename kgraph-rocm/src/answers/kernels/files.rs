//! The kernels of files, some of which may have theirs in shards.

use std::path::PathBuf;

use super::{KernelQuery, KernelTable};
use crate::file::{Error, Input, Kind, Refusal, Source};
use crate::tensile::SolutionLibrary;

impl KernelTable {
    /// The kernels of one of the files that [`find_files`](crate::file::find_files) finds for
    /// `paths`. It is `None` for a file that was found in a folder, and is of a kind that has none.
    ///
    /// A lazy library is refused unless all of its shards are among those files, since the table
    /// would otherwise lack kernels.
    pub fn of_source(
        query: &KernelQuery,
        source: &Source,
        paths: &[PathBuf],
    ) -> Result<Option<Self>, Error> {
        let is_named = || paths.iter().any(|path| path == source.input.path());
        match Self::of_named_source(query, source, paths) {
            Err(Error::Refused(Refusal::NoKernels { .. })) if !is_named() => Ok(None),
            table => table.map(Some),
        }
    }

    fn of_named_source(
        query: &KernelQuery,
        source: &Source,
        paths: &[PathBuf],
    ) -> Result<Self, Error> {
        let Source { input, kind, .. } = source;
        let name = input.path().to_string_lossy();
        match kind {
            Kind::Logic => {
                Ok(Self::of_logic_file(query, &name, &input.logic_file_with_clear_problem()?))
            }
            Kind::Tensile => {
                let library = input.load()?;
                require_shards(input, &library, paths)?;
                Ok(Self::of_library(query, &name, &library))
            }
            _ => {
                source.check_syntax_if_untyped()?;
                Err(Refusal::NoKernels { file: input.path().into(), kind: *kind }.into())
            }
        }
    }
}

fn require_shards(
    input: &Input,
    library: &SolutionLibrary,
    paths: &[PathBuf],
) -> Result<(), Error> {
    let is_in_folder =
        paths.iter().any(|path| path != input.path() && input.path().starts_with(path));
    for name in library.placeholders() {
        let shard = input.shards().find(name);
        if is_in_folder {
            shard?;
        } else if !shard.is_ok_and(|shard| paths.contains(&shard)) {
            return Err(Refusal::KernelsInShards { file: input.path().into() }.into());
        }
    }
    Ok(())
}
