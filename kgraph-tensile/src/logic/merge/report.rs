//! What a merge did to each file.

use std::fmt;
use std::path::Path;

use itertools::Itertools;
use kgraph_core::EnumCase;
use kgraph_core::text::printable;
use kgraph_file::diff::Differences;
use kgraph_file::text::{Styles, counted};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{MergeNotes, RowCounts};
use crate::logic::retune::Retune;

/// What a merge did to each file, or would do.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MergeReport {
    /// Whether the results were written.
    pub written: bool,
    /// The files, by name.
    pub files: Vec<MergedFile>,
    pub(super) is_tree: bool,
}

/// What a merge did to one file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MergedFile {
    /// Its path within the folders or, if two files were named, the base's.
    pub file: String,
    /// Where the result comes from.
    pub action: FileAction,
    /// Whether the result differs from the base, if only in how its solutions are numbered.
    pub changed: bool,
    /// What the merge dropped or ignored.
    pub notes: MergeNotes,
    /// What differs from the base to the result, if two files were merged.
    pub diff: Retune,
}

/// Where a file of the result comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCase)]
#[kgraph(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileAction {
    /// Both folders have the logic file, and the two were merged.
    Merged,
    /// Only the increment has the logic file, and it was copied.
    Added,
    /// Only the increment has the file, which is of another kind, and it was copied.
    Copied,
    /// Only the base has the file, and it was copied.
    Kept,
    /// Both folders have the file, but it is no logic file. The base's was copied.
    Skipped,
}

impl MergedFile {
    pub(super) fn new(file: &Path, action: FileAction) -> Self {
        Self {
            file: file.to_string_lossy().into_owned(),
            action,
            changed: matches!(action, FileAction::Added | FileAction::Copied),
            notes: MergeNotes::default(),
            diff: Retune::default(),
        }
    }

    fn write_changes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        let RowCounts { trimmed, dropped_by_trimming, dropped_as_repeats } = self.notes.rows;
        let mut notes = Vec::new();
        if trimmed > 0 {
            notes.push(format!("{trimmed} trimmed, {dropped_by_trimming} dropped by trimming"));
        }
        if dropped_as_repeats > 0 {
            notes.push(format!("{dropped_as_repeats} dropped for repeating a size"));
        }
        if !notes.is_empty() {
            writeln!(f, "{bold}rows{bold:#}: {}", notes.join(", "))?;
        }
        if !self.notes.ignored_parameters.is_empty() {
            let names = self.notes.ignored_parameters.join(", ");
            writeln!(f, "{bold}parameters ignored{bold:#}: {}", printable(&names))?;
            writeln!(
                f,
                "  The base has these nowhere, so its kernel serves where only they differ."
            )?;
            writeln!(f, "  If you tuned one, add it to a solution of the base, and merge again.")?;
        }
        fmt::Display::fmt(&self.diff, f)
    }
}

impl MergeReport {
    fn totals(&self) -> String {
        let count = |actions: &[FileAction]| {
            self.files.iter().filter(|file| actions.contains(&file.action)).count()
        };
        let copies = [
            (count(&[FileAction::Added, FileAction::Copied]), "only in the increment"),
            (count(&[FileAction::Kept]), "only in the base"),
            (count(&[FileAction::Skipped]), "skipped"),
        ];
        let copies = copies.iter().filter(|(count, _)| *count > 0);
        let copies = copies.map(|(count, words)| format!(", {count} {words}")).join("");
        format!("{} merged{copies}", counted(count(&[FileAction::Merged]), "file"))
    }
}

impl fmt::Display for MergeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        if self.is_tree {
            writeln!(f, "{}", self.totals())?;
        }
        for MergedFile { file, action, .. } in &self.files {
            let label = match action {
                FileAction::Added | FileAction::Copied => "copied, since the base has no such file",
                FileAction::Skipped => "skipped, since it is no logic file",
                // Most files of a base have no increment, and their count says enough.
                FileAction::Kept | FileAction::Merged => continue,
            };
            writeln!(f, "{label}: {}", printable(file))?;
        }
        for file in self.files.iter().filter(|file| file.action == FileAction::Merged) {
            if self.is_tree {
                writeln!(f, "\n{bold}== {}{bold:#}", printable(&file.file))?;
            }
            file.write_changes(f)?;
        }
        Ok(())
    }
}

impl Serialize for MergedFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &self.file)?;
        map.serialize_entry("action", &self.action)?;
        map.serialize_entry("changed", &self.changed)?;
        if self.action == FileAction::Merged {
            map.serialize_entry("rows", &self.notes.rows)?;
            map.serialize_entry("ignoredParameters", &self.notes.ignored_parameters)?;
            map.serialize_entry("diff", &self.diff.mapping())?;
        }
        map.end()
    }
}

impl Serialize for MergeReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("written", &self.written)?;
        map.serialize_entry("files", &self.files)?;
        map.end()
    }
}
