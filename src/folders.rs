//! The files that folders stand for on the command line.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use kgraph_rocm::file::Format;
use walkdir::WalkDir;

use crate::failure::{Failure, Outcome};

pub(crate) struct Found {
    pub(crate) path: PathBuf,
    /// Why it cannot be looked into, if it is a broken link or a closed folder.
    pub(crate) obstacle: Option<String>,
}

/// The arguments, with each folder replaced by the files in it that are of a known format.
pub(crate) fn search(arguments: &[PathBuf]) -> Outcome<Vec<Found>> {
    let mut found = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            found.push(Found { path: argument.clone(), obstacle: None });
            continue;
        }
        let within = files_within(argument);
        if within.is_empty() {
            return Err(Failure::CouldNotRun(format!(
                "{} has no YAML, JSON, MessagePack or assembly file",
                argument.display()
            )));
        }
        found.extend(within);
    }
    Ok(found)
}

/// Follows links, enters each folder once however many lead to it, and passes by what is hidden.
fn files_within(folder: &Path) -> Vec<Found> {
    let mut found = Vec::new();
    let mut entered = HashSet::new();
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
                found.push(Found { path: entry.into_path(), obstacle: None });
            }
            Ok(_) => {}
            Err(error) => found.extend(obstacle(&error, folder)),
        }
    }
    found
}

fn obstacle(error: &walkdir::Error, folder: &Path) -> Option<Found> {
    // An error without a cause is a link back to a folder that is being searched.
    let why = error.io_error()?;
    let path = error.path().unwrap_or(folder);
    if error.depth() > 0 && is_hidden(path) {
        return None;
    }
    let why =
        if path.is_symlink() { format!("the link is broken: {why}") } else { why.to_string() };
    Some(Found { path: path.into(), obstacle: Some(why) })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
