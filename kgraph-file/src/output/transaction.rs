//! Writing many files, and none before all are ready.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use tempfile::SpooledTempFile;

use super::write_file;
use crate::{Compression, Error, Refusal};

/// How many bytes wait in memory. If there are more, all wait in a temporary file.
const IN_MEMORY: usize = 32 << 20;

/// Files that are to be written together. Threads may share it. None of the files is touched
/// before [`Reader::commit`](crate::Reader::commit), so to drop it is to cancel it.
#[derive(Debug)]
pub struct Transaction {
    spool: Mutex<SpooledTempFile>,
    files: Mutex<Vec<StagedFile>>,
}

#[derive(Debug)]
pub(crate) struct StagedFile {
    pub(crate) path: PathBuf,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Spooled { start: u64, length: usize },
    CopyOf(PathBuf),
}

impl Default for Transaction {
    fn default() -> Self {
        Self { spool: Mutex::new(SpooledTempFile::new(IN_MEMORY)), files: Mutex::default() }
    }
}

impl Transaction {
    /// Adds a file with what `write` writes, and with the compression that its name says.
    pub fn write(
        &self,
        path: &Path,
        write: &dyn Fn(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut bytes = Vec::new();
        Compression::write_for(path, &mut bytes, write)?;
        let append = || {
            let mut spool = lock(&self.spool);
            let start = spool.seek(SeekFrom::End(0))?;
            spool.write_all(&bytes).map(|()| start)
        };
        let start = append().map_err(|why| Error::io("keep a temporary copy of", path, why))?;
        self.add(path, Content::Spooled { start, length: bytes.len() })
    }

    /// Adds a copy of a file, unless the two paths lead to the same one.
    pub fn copy(&self, from: &Path, to: &Path) -> Result<(), Error> {
        File::open(from).map_err(|why| Error::io("read", from, why))?;
        if to.is_file() && same_file::is_same_file(from, to).unwrap_or(false) {
            return Ok(());
        }
        self.add(to, Content::CopyOf(from.into()))
    }

    fn add(&self, path: &Path, content: Content) -> Result<(), Error> {
        try_to_write(path).map_err(|why| Error::io("write", path, why))?;
        lock(&self.files).push(StagedFile { path: path.into(), content });
        Ok(())
    }

    /// The files, by name. Two names that links lead to one file are refused.
    pub(crate) fn take_files(&self) -> Result<Vec<StagedFile>, Refusal> {
        let mut files = std::mem::take(&mut *lock(&self.files));
        files.sort_by(|left, right| left.path.cmp(&right.path));
        if let Some([file, _]) =
            files.array_windows().find(|[a, b]| b.path.starts_with(&a.path) && b.path != a.path)
        {
            let why = format!("{} would be both a file and a folder", file.path.display());
            return Err(Refusal::Question(why));
        }
        let mut names = HashMap::default();
        for StagedFile { path, .. } in &files {
            if let Ok(real) = path.canonicalize()
                && let Some(other) = names.insert(real, path)
            {
                return Err(Refusal::Question(format!(
                    "{} and {} are one file, which would be written twice",
                    other.display(),
                    path.display()
                )));
            }
        }
        Ok(files)
    }

    /// Writes one of the files, and makes its folder if need be.
    pub(crate) fn commit_file(&self, file: &StagedFile) -> Result<(), Error> {
        let commit = || {
            if let Some(folder) = file.path.parent() {
                fs::create_dir_all(folder)?;
            }
            write_file(&file.path, |writer| match &file.content {
                Content::Spooled { start, length } => {
                    writer.write_all(&self.spooled(*start, *length)?)
                }
                Content::CopyOf(from) => io::copy(&mut File::open(from)?, writer).map(drop),
            })
        };
        commit().map_err(|why| Error::io("write", &file.path, why))
    }

    fn spooled(&self, start: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let mut spool = lock(&self.spool);
        spool.seek(SeekFrom::Start(start))?;
        spool.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// Fails as writing to a path would, as far as that shows without changing anything.
fn try_to_write(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() || found.is_dir() => {
            File::options().write(true).open(path).map(drop)
        }
        // To open a pipe would be to wait for its reader.
        Ok(_) => Ok(()),
        Err(why) if why.kind() != io::ErrorKind::NotFound || path.is_symlink() => Err(why),
        Err(_) => {
            let path = std::path::absolute(path)?;
            let folder = path.ancestors().find(|folder| folder.is_dir());
            folder.map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop))
        }
    }
}

/// A panic of another thread ends the run anyway.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
