//! What differs between two folders.

use std::fmt::{self, Display};

use kgraph_core::Mapping;
use kgraph_core::text::printable;

use super::comparison::{AnySerialize, Comparison, Differences};
use crate::text::{Styles, counted, markdown_text};

/// What differs between two folders, whose files are paired by their paths within them.
#[derive(Debug, Default, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
pub(crate) struct FolderDiff {
    /// Whether each file has a partner that means the same.
    equal: bool,
    /// How many pairs mean the same.
    unchanged: usize,
    only_in_old: Vec<String>,
    only_in_new: Vec<String>,
    /// The pairs that could not be compared.
    failed: Vec<String>,
    /// The pairs that differ.
    files: Vec<ChangedFile>,
}

#[derive(Debug, Mapping)]
#[kgraph(write_only)]
struct ChangedFile {
    /// Its path within both folders.
    file: String,

    diff: Comparison,
}

/// What two folders have under one path.
pub(crate) enum Entry {
    OnlyInOld,
    OnlyInNew,
    Failed,
    Compared(Comparison),
}

impl FolderDiff {
    /// Takes each path with its entry.
    pub(crate) fn new(entries: Vec<(String, Entry)>) -> Self {
        let mut folders = Self::default();
        let count = entries.len();
        for (file, entry) in entries {
            match entry {
                Entry::OnlyInOld => folders.only_in_old.push(file),
                Entry::OnlyInNew => folders.only_in_new.push(file),
                Entry::Failed => folders.failed.push(file),
                Entry::Compared(diff) if diff.is_equal() => folders.unchanged += 1,
                Entry::Compared(diff) => folders.files.push(ChangedFile { file, diff }),
            }
        }
        Self { equal: folders.unchanged == count, ..folders }
    }

    fn totals(&self) -> String {
        format!(
            "{} changed, {} unchanged, {} added, {} removed",
            counted(self.files.len(), "file"),
            self.unchanged,
            self.only_in_new.len(),
            self.only_in_old.len()
        )
    }

    fn unpaired(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let groups = [
            ("only in the old folder", &self.only_in_old),
            ("only in the new folder", &self.only_in_new),
            ("not compared", &self.failed),
        ];
        groups.into_iter().flat_map(|(label, files)| files.iter().map(move |file| (label, file)))
    }
}

impl Differences for FolderDiff {
    fn is_equal(&self) -> bool {
        self.equal
    }

    fn mapping(&self) -> Box<dyn AnySerialize + '_> {
        Box::new(self)
    }

    fn write_markdown(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.totals())?;
        let mut gap = "\n";
        for (label, file) in self.unpaired() {
            writeln!(f, "{}- **{label}:** {}", std::mem::take(&mut gap), markdown_text(file))?;
        }
        for ChangedFile { file, diff } in &self.files {
            write!(f, "\n### {}\n\n{}", markdown_text(file), diff.markdown())?;
        }
        Ok(())
    }
}

impl Display for FolderDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::new(f);
        writeln!(f, "{}", self.totals())?;
        for (label, file) in self.unpaired() {
            writeln!(f, "{label}: {}", printable(file))?;
        }
        for ChangedFile { file, diff } in &self.files {
            writeln!(f, "\n{bold}== {}{bold:#}", printable(file))?;
            diff.fmt(f)?;
        }
        Ok(())
    }
}
