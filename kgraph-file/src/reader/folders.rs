//! The files within folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::WalkDir;

/// A file to be read.
pub(super) struct FoundFile {
    /// Its path, which starts with that of the folder that it was found in.
    pub(super) path: PathBuf,
    /// Why it cannot be looked into, if it is a broken link or a closed folder.
    pub(super) obstacle: Option<String>,
}

/// What each of two folders has under each path within them, but for hidden files.
pub(super) fn files_by_name(old: &Path, new: &Path) -> BTreeMap<PathBuf, [Option<FoundFile>; 2]> {
    let mut by_name = BTreeMap::<PathBuf, [Option<FoundFile>; 2]>::new();
    for (side, folder) in [old, new].into_iter().enumerate() {
        for found in files_within(folder, &|_| true) {
            let name = found.path.strip_prefix(folder).unwrap_or(&found.path).to_owned();
            by_name.entry(name).or_default()[side] = Some(found);
        }
    }
    // What a closed folder holds is unknown, so the other side's files in it are not unpaired.
    let mut closed: Option<PathBuf> = None;
    by_name.retain(|name, sides| {
        if closed.as_ref().is_some_and(|closed| name.starts_with(closed)) {
            return false;
        }
        if sides.iter().flatten().any(|found| found.obstacle.is_some()) {
            closed = Some(name.clone());
        }
        true
    });
    by_name
}

/// Follows links, enters each folder once however many lead to it, and skips what is hidden.
pub(super) fn files_within(
    folder: &Path,
    has_wanted_name: &dyn Fn(&Path) -> bool,
) -> Vec<FoundFile> {
    let mut found = Vec::new();
    let mut entered = HashSet::default();
    let is_wanted = |entry: &walkdir::DirEntry| {
        if entry.depth() > 0 && is_hidden(entry.path()) {
            return false;
        }
        !entry.file_type().is_dir()
            || entry.path().canonicalize().map_or(true, |real| entered.insert(real))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && has_wanted_name(entry.path()) => {
                found.push(FoundFile { path: entry.into_path(), obstacle: None });
            }
            Ok(_) => {}
            Err(error) => found.extend(obstacle(&error, folder)),
        }
    }
    found
}

fn obstacle(error: &walkdir::Error, folder: &Path) -> Option<FoundFile> {
    // An error without a cause is a link back to a folder that is being searched.
    let why = error.io_error()?;
    let path = error.path().unwrap_or(folder);
    if error.depth() > 0 && is_hidden(path) {
        return None;
    }
    let why =
        if path.is_symlink() { format!("the link is broken: {why}") } else { why.to_string() };
    Some(FoundFile {
        path: path.into(),
        obstacle: Some(format!("cannot read {}: {why}", path.display())),
    })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
