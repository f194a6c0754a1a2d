//! Working on the files of two folders side by side, and writing a third.

use std::io;
use std::path::{Path, PathBuf};

use super::folders::{FoundFile, files_by_name};
use super::open::Reader;
use super::runs::Outcome;
use crate::diff::{Comparison, Diff, Entry, FolderDiff};
use crate::{FileError, Refusal, Transaction};

/// The files that two folders have under one path. At least one of them is there.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Pair {
    /// The path within the folders. It is empty if two files were named.
    pub name: PathBuf,
    /// The file of the old folder.
    pub old: Option<PathBuf>,
    /// The file of the new folder.
    pub new: Option<PathBuf>,
}

impl Reader {
    /// Does `work` for two files, or in parallel for each path that either of two folders has. Files
    /// of any format count, but hidden ones do not.
    pub fn each_pair<T: Send>(
        &self,
        old: &Path,
        new: &Path,
        work: impl Fn(&Pair) -> Result<T, FileError> + Sync,
    ) -> Result<Outcome<Vec<T>>, FileError> {
        if !self.are_folders(old, new)? {
            let pair = Pair { name: PathBuf::new(), old: Some(old.into()), new: Some(new.into()) };
            return Ok(Outcome::new(vec![work(&pair)?]));
        }
        let mut outcome = Outcome::new(Vec::new());
        self.pairs_in_parallel(old, new, work, |_, result| outcome.add(result))?;
        Ok(outcome)
    }

    /// What differs between two files, or between two folders, whose files are paired by their paths.
    pub fn diff(&self, old: &Path, new: &Path) -> Result<Outcome<Comparison>, FileError> {
        if !self.are_folders(old, new)? {
            return Ok(Outcome::new(self.open(old)?.diff(&self.open(new)?)?));
        }
        let mut entries = Vec::new();
        let mut failures = Vec::new();
        let mut lossy_files = Vec::new();
        let take = |name: &Path, compared: Result<Entry, FileError>| {
            let mut entry = compared.unwrap_or_else(|failure| {
                failures.push(failure);
                Entry::Failed
            });
            if let Entry::Compared(comparison) = &mut entry {
                lossy_files.append(&mut comparison.lossy_files);
            }
            entries.push((name.to_string_lossy().into_owned(), entry));
        };
        self.pairs_in_parallel(old, new, |pair| self.diff_pair(pair), take)?;
        if entries.is_empty() {
            return Err(self.empty_folder(old));
        }
        let mut answer = Comparison::from(FolderDiff::new(entries));
        answer.lossy_files = lossy_files;
        Ok(Outcome { answer, failures })
    }

    fn diff_pair(&self, pair: &Pair) -> Result<Entry, FileError> {
        let Some(old) = &pair.old else { return Ok(Entry::OnlyInNew) };
        let Some(new) = &pair.new else { return Ok(Entry::OnlyInOld) };
        Ok(Entry::Compared(if self.is_readable(old) {
            self.open(old)?.diff(&self.open(new)?)?
        } else {
            Diff::between_bytes(old, new).map_err(|error| FileError::new(new, error))?.into()
        }))
    }

    /// Does `work` for each pair of two folders, and hands its name and the result to `take`.
    fn pairs_in_parallel<T: Send>(
        &self,
        old: &Path,
        new: &Path,
        work: impl Fn(&Pair) -> Result<T, FileError> + Sync,
        mut take: impl FnMut(&Path, Result<T, FileError>),
    ) -> Result<(), FileError> {
        let pair_up = |(name, [in_old, in_new]): &(PathBuf, [Option<FoundFile>; 2])| {
            let old = partner(in_old.as_ref(), &old.join(name))?;
            let new = partner(in_new.as_ref(), &new.join(name))?;
            work(&Pair { name: name.clone(), old, new })
        };
        let names: Vec<_> = files_by_name(old, new).into_iter().collect();
        self.in_parallel(&names, pair_up, |(name, _), result| take(name, result))
    }

    /// Writes the files of a transaction, in parallel. Each is replaced whole or not at all. Only
    /// a failure of the system, such as a full disk, can leave some of them unwritten.
    pub fn commit(&self, transaction: &Transaction) -> Result<Outcome<()>, FileError> {
        let mut outcome = Outcome::new(());
        self.in_parallel(
            &transaction.take_files()?,
            |file| transaction.commit_file(file),
            |file, result| {
                if let Err(error) = result {
                    outcome.failures.push(FileError::new(&file.path, error));
                }
            },
        )?;
        Ok(outcome)
    }

    /// Whether two paths are folders. One folder and one file are refused.
    fn are_folders(&self, old: &Path, new: &Path) -> Result<bool, FileError> {
        if old.is_dir() && new.is_dir() {
            return Ok(true);
        }
        for (folder, file) in [(old, new), (new, old)] {
            if folder.is_dir() && file.exists() {
                let why = format!(
                    "{} is a folder and {} is not; name two files or two folders",
                    folder.display(),
                    file.display()
                );
                return Err(FileError::new(folder, Refusal::Question(why)));
            }
            if folder.is_dir() {
                // The trouble is with the other path, and opening that says what it is.
                self.open(file)?;
            }
        }
        Ok(false)
    }
}

fn partner(found: Option<&FoundFile>, path: &Path) -> Result<Option<PathBuf>, FileError> {
    match found.and_then(|found| found.obstacle.clone()) {
        Some(why) => Err(FileError::new(path, io::Error::other(why))),
        // A folder that several links lead to has been searched under only one of its names.
        None => Ok(path.is_file().then(|| path.into())),
    }
}
