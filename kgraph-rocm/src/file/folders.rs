//! The files that folders stand for.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use kgraph_core::sort;
use walkdir::WalkDir;

use super::{Error, Format, Refusal};

/// A file to be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundFile {
    /// Its path, which starts with that of the folder that it was found in.
    pub path: PathBuf,
    /// Why it cannot be looked into, if it is a broken link or a closed folder.
    pub obstacle: Option<String>,
}

/// The paths, with each folder replaced by the files in it that are of a known format, by name.
/// A folder that has none is refused.
pub fn find_files(paths: &[PathBuf]) -> Result<Vec<FoundFile>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(FoundFile { path: path.clone(), obstacle: None });
            continue;
        }
        let within = files_within(path);
        if within.is_empty() {
            return Err(Refusal::EmptyFolder { folder: path.clone() }.into());
        }
        found.extend(within);
    }
    Ok(found)
}

/// The files of two folders, matched by their paths within them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// The files that both folders have.
    pub pairs: Vec<FilePair>,
    /// The paths that only the old folder has.
    pub only_in_old: Vec<String>,
    /// The paths that only the new folder has.
    pub only_in_new: Vec<String>,
}

/// Two files with one path within their folders.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilePair {
    /// That path.
    pub name: String,
    /// The file in the old folder.
    pub old: FoundFile,
    /// The file in the new folder.
    pub new: FoundFile,
}

/// Pairs the files that [`find_files`] finds in two folders. One folder may have none.
pub fn pair_files(old: &Path, new: &Path) -> Result<Pairing, Error> {
    let by_name = |folder: &Path| -> Vec<(PathBuf, FoundFile)> {
        let name =
            |found: &FoundFile| found.path.strip_prefix(folder).unwrap_or(&found.path).into();
        let mut files: Vec<(PathBuf, _)> =
            files_within(folder).into_iter().map(|found| (name(&found), found)).collect();
        sort::by(&mut files, |(left, _), (right, _)| left.cmp(right));
        files
    };
    let old_files = by_name(old);
    let new_files = by_name(new);
    if old_files.is_empty() && new_files.is_empty() {
        return Err(Refusal::EmptyFolder { folder: old.into() }.into());
    }
    let mut pairing = Pairing::default();
    let name = |path: PathBuf| path.to_string_lossy().into_owned();
    let mut new_files = new_files.into_iter().peekable();
    for (path, old) in old_files {
        while let Some((earlier, _)) = new_files.next_if(|(other, _)| *other < path) {
            pairing.only_in_new.push(name(earlier));
        }
        match new_files.next_if(|(other, _)| *other == path) {
            Some((_, new)) => pairing.pairs.push(FilePair { name: name(path), old, new }),
            None => pairing.only_in_old.push(name(path)),
        }
    }
    pairing.only_in_new.extend(new_files.map(|(path, _)| name(path)));
    Ok(pairing)
}

/// Follows links, enters each folder once however many lead to it, and passes by what is hidden.
fn files_within(folder: &Path) -> Vec<FoundFile> {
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
            Ok(entry) if entry.file_type().is_file() && Format::of(entry.path()).is_some() => {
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
