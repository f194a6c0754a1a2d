//! Descriptors, owners and hard links.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt;
use xattr::FileExt;

/// How many links Linux follows in one path.
const MOST_LINKS: usize = 40;

/// The descriptor of this process that a path names, directly or through links.
///
/// The file behind it is not ours to replace: a shell may have opened it to append.
pub(super) fn open_descriptor(path: &Path) -> io::Result<Option<File>> {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return Ok(None) };
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Some(folder) = path.parent().and_then(|it| fs::canonicalize(it).ok()) else { break };
        if folder == descriptors {
            // Only these two can be shared in safe code. Another is opened anew, at its end.
            let descriptor = match path.file_name().and_then(|name| name.to_str()) {
                Some("1") => io::stdout().as_fd().try_clone_to_owned()?.into(),
                Some("2") => io::stderr().as_fd().try_clone_to_owned()?.into(),
                _ => File::options().append(true).open(&path)?,
            };
            return Ok(Some(descriptor));
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder.join(target);
    }
    Ok(None)
}

/// A new file that can take the place of this one, and differ only in its bytes.
///
/// There is none if the file has other names, or if the user may not give a file to its owner or
/// make one in its folder.
pub(super) fn successor(path: &Path, existing: &File) -> io::Result<Option<AtomicWriteFile>> {
    if existing.metadata()?.nlink() > 1 {
        return Ok(None);
    }
    let successor = match AtomicWriteFile::options().preserve_owner(true).open(path) {
        Err(why) if why.kind() == io::ErrorKind::PermissionDenied => return Ok(None),
        opened => opened?,
    };
    // Access control lists are among these.
    for name in existing.list_xattr().into_iter().flatten() {
        if let Some(value) = existing.get_xattr(&name).ok().flatten()
            && successor.set_xattr(&name, &value).is_err()
        {
            return Ok(None);
        }
    }
    Ok(Some(successor))
}
