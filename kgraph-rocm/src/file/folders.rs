//! The files that folders stand for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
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
        let within = files_within(path, |file| Format::of(file).is_some());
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
    /// The files that both folders have, and whatever could not be looked into in either.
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

impl FilePair {
    /// Whether they are files of a format that is not read, so that only their bytes can be compared.
    pub fn is_opaque(&self) -> bool {
        self.old.obstacle.is_none() && Format::of(&self.old.path).is_none()
    }
}

/// Pairs all files of two folders, but for hidden ones. One folder may have none.
pub fn pair_files(old: &Path, new: &Path) -> Result<Pairing, Error> {
    let mut by_name = BTreeMap::<PathBuf, [Option<FoundFile>; 2]>::new();
    for (side, folder) in [old, new].into_iter().enumerate() {
        for found in files_within(folder, |_| true) {
            let name = found.path.strip_prefix(folder).unwrap_or(&found.path).to_owned();
            by_name.entry(name).or_default()[side] = Some(found);
        }
    }
    if by_name.is_empty() {
        return Err(Refusal::EmptyFolder { folder: old.into() }.into());
    }
    let mut pairing = Pairing::default();
    // What a closed folder holds is unknown, so the other side's files in it are not unpaired.
    let mut closed: Option<PathBuf> = None;
    for (path, sides) in by_name {
        if closed.as_ref().is_some_and(|closed| path.starts_with(closed)) {
            continue;
        }
        let name = path.to_string_lossy().into_owned();
        let obstacle = sides.iter().flatten().find(|found| found.obstacle.is_some()).cloned();
        match (obstacle, sides) {
            (Some(found), _) => {
                closed = Some(path);
                pairing.pairs.push(FilePair { name, old: found.clone(), new: found });
            }
            (None, [Some(old), Some(new)]) => pairing.pairs.push(FilePair { name, old, new }),
            (None, [Some(_), None]) => pairing.only_in_old.push(name),
            (None, [None, _]) => pairing.only_in_new.push(name),
        }
    }
    Ok(pairing)
}

/// Follows links, enters each folder once however many lead to it, and passes by what is hidden.
fn files_within(folder: &Path, has_wanted_name: fn(&Path) -> bool) -> Vec<FoundFile> {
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
