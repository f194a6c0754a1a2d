//! Merging two files, or the files of two folders.

use std::path::{Path, PathBuf};

use kgraph_file::{
    Compression, Conversion, Error, FileError, Format, Kind, Outcome, Pair, Reader, Refusal,
    Source, Transaction,
};

use super::report::{FileAction, MergeReport, MergedFile};
use super::{MergeError, MergeOptions};
use crate::logic::file::LogicFile;
use crate::logic::kind::LogicFiles;
use crate::logic::retune::Retune;

impl MergeOptions {
    /// Merges two files, or two folders, whose files are paired by their paths within them. A file
    /// with no partner is copied. `output` may be `base`. With `None` nothing is written.
    ///
    /// If any pair is refused, nothing is written, and the failures say why.
    pub fn run(
        self,
        reader: &Reader,
        base: &Path,
        increment: &Path,
        output: Option<&Path>,
    ) -> Result<Outcome<MergeReport>, FileError> {
        let is_tree = base.is_dir();
        let run =
            Run { options: self, reader, is_tree, output, transaction: Transaction::default() };
        let Outcome { answer: files, mut failures } =
            reader.each_pair(base, increment, |pair| run.pair(pair))?;
        let has_input =
            |file: &MergedFile| matches!(file.action, FileAction::Merged | FileAction::Added);
        if failures.is_empty() && !files.iter().any(has_input) {
            let why = format!("{} has no logic file", increment.display());
            return Err(FileError::new(increment, Refusal::Question(why)));
        }
        let written = output.is_some() && failures.is_empty();
        if written {
            failures = reader.commit(&run.transaction)?.failures;
        }
        Ok(Outcome { answer: MergeReport { written, files, is_tree }, failures })
    }
}

struct Run<'a> {
    options: MergeOptions,
    reader: &'a Reader,
    is_tree: bool,
    output: Option<&'a Path>,
    transaction: Transaction,
}

impl Run<'_> {
    fn pair(&self, pair: &Pair) -> Result<MergedFile, FileError> {
        let output = self.output_path(pair);
        let output = output.as_deref();
        let (action, kept) = match (&pair.old, &pair.new) {
            (Some(base), Some(increment)) => {
                // Among the files of a folder, some may be of other kinds.
                if !self.is_tree || self.reader.is_readable(base) {
                    let sources = [self.reader.open(base)?, self.reader.open(increment)?];
                    if !self.is_tree || sources.iter().any(is_logic) {
                        return self.merge(&sources, pair, output);
                    }
                    sources.iter().try_for_each(Source::refuse_if_damaged)?;
                }
                (FileAction::Skipped, base)
            }
            (Some(base), None) => (FileAction::Kept, base),
            (None, Some(new)) if self.is_sound_logic(new)? => (FileAction::Added, new),
            (None, Some(new)) => (FileAction::Copied, new),
            (None, None) => {
                let why = format!("{} is no longer there", pair.name.display());
                return Err(Refusal::Question(why).into());
            }
        };
        if let Some(output) = output {
            self.transaction.copy(kept, output).map_err(|error| FileError::new(kept, error))?;
        }
        Ok(MergedFile::new(&pair.name, action))
    }

    fn output_path(&self, pair: &Pair) -> Option<PathBuf> {
        let output = self.output?;
        Some(match pair.old.as_deref().and_then(Path::file_name) {
            _ if self.is_tree => output.join(&pair.name),
            // As with `cp`, one file may be written into a folder.
            Some(name) if output.is_dir() => output.join(name),
            _ => output.into(),
        })
    }

    fn merge(
        &self,
        [base, increment]: &[Source; 2],
        pair: &Pair,
        output: Option<&Path>,
    ) -> Result<MergedFile, FileError> {
        let before = load(base)?;
        let mut after = before.clone();
        let notes =
            after.merge_unnumbered(&load(increment)?, self.options).map_err(
                |error| match error {
                    MergeError::Base(finding) => base.blame(base.input().error(finding)),
                    MergeError::Increment(finding) => {
                        increment.blame(increment.input().error(finding))
                    }
                },
            )?;
        let changed = after != before || !after.misnumbered_solutions().is_empty();
        let diff = if changed { Retune::between(&before, &after) } else { Retune::default() };
        // The two share their solutions, so renumbering any earlier would copy nearly all of them.
        drop(before);
        after.renumber_solutions();
        // The base's input has that text too.
        after.original = None;
        if let Some(output) = output {
            self.stage(base, after, changed, output).map_err(|error| base.blame(error))?;
        }
        let name = if self.is_tree { &pair.name } else { base.input().path() };
        Ok(MergedFile { changed, notes, diff, ..MergedFile::new(name, FileAction::Merged) })
    }

    /// The output has the format that its name says, or else the base's.
    fn stage(
        &self,
        base: &Source,
        result: LogicFile,
        changed: bool,
        output: &Path,
    ) -> Result<(), Error> {
        self.reader.refuse_to_write(output)?;
        Format::to_write(output)?;
        let input = base.input();
        let format = Format::from_path(output).unwrap_or(input.format());
        let is_copy = !changed
            && format == input.format()
            && Compression::from_path(output) == Compression::from_path(input.path())
            && self.reader.is_regular_file(input.path());
        if is_copy {
            return self.transaction.copy(input.path(), output);
        }
        self.transaction.write(output, &input.rewriter(result, Conversion::to(format)))
    }

    /// Whether a file is a logic file. One that could not be merged into later is refused.
    fn is_sound_logic(&self, path: &Path) -> Result<bool, FileError> {
        if !self.reader.is_readable(path) {
            return Ok(false);
        }
        let source = self.reader.open(path)?;
        if !is_logic(&source) {
            return source.refuse_if_damaged().map(|()| false);
        }
        match load(&source)?.first_faulty_row() {
            Some(finding) => Err(source.blame(source.input().error(finding))),
            None => Ok(true),
        }
    }
}

fn is_logic(source: &Source) -> bool {
    source.kind().name() == LogicFiles.name()
}

fn load(source: &Source) -> Result<LogicFile, FileError> {
    if !is_logic(source) {
        return Err(source.wrong_kind("is no logic file"));
    }
    source.input().load().map_err(|error| source.blame(error))
}
