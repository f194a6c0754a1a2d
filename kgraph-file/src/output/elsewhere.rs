//! A system whose descriptors have no paths.

use std::fs::File;
use std::io;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

pub(super) fn open_descriptor(_: &Path) -> io::Result<Option<File>> {
    Ok(None)
}

pub(super) fn successor(path: &Path, _: &File) -> io::Result<Option<AtomicWriteFile>> {
    AtomicWriteFile::open(path).map(Some)
}
