//! What differs between two files of any kind, or between two folders.

use std::fmt::{self, Display};

use kgraph_core::text::printable;
use kgraph_core::{Describe, EnumCase, Mapping, Write, description::Description};
use serde::{Serialize, Serializer};

use super::style::{Styles, counted, markdown_text};
use super::{Diff, LogicDiff};
use crate::file::{Error, FilePair};

/// What differs between two files.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Comparison {
    /// Of two logic files.
    Logic(Box<LogicDiff>),
    /// Of two files of any other kind.
    Other(Diff),
}

impl Comparison {
    /// Compares two files by their bytes.
    pub fn of_bytes(pair: &FilePair) -> Result<Self, Error> {
        Diff::of_bytes(&pair.old.path, &pair.new.path).map(Self::Other)
    }

    /// The changes, in the form that all kinds share.
    pub fn diff(&self) -> &Diff {
        match self {
            Self::Logic(logic) => &logic.diff,
            Self::Other(diff) => diff,
        }
    }

    /// A table to paste into a review, in GitHub's Markdown.
    pub fn markdown(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Logic(logic) => logic.retune.markdown().fmt(f),
            Self::Other(diff) => write_markdown(f, diff),
        })
    }
}

fn write_markdown(f: &mut fmt::Formatter<'_>, diff: &Diff) -> fmt::Result {
    if diff.equal {
        return writeln!(f, "No differences.");
    }
    writeln!(f, "| section | change | of | details |\n|---|---|---|---|")?;
    for change in &diff.changes {
        let mut details: Vec<_> = change.fields.iter().map(ToString::to_string).collect();
        if !change.detail.is_empty() {
            details.push(change.detail.clone());
        }
        let details =
            details.iter().map(|text| markdown_text(text)).collect::<Vec<_>>().join("<br>");
        let area = change.area.name();
        let action = change.action.name();
        let subject = markdown_text(&change.subject);
        writeln!(f, "| {area} | {action} | {subject} | {details} |")?;
    }
    Ok(())
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Logic(logic) => logic.retune.fmt(f),
            Self::Other(diff) => diff.fmt(f),
        }
    }
}

/// It is written as its payload, with no tag: a logic file's only has more keys.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Logic(logic) => logic.serialize(serializer),
            Self::Other(diff) => diff.serialize(serializer),
        }
    }
}

impl Describe for Comparison {
    fn describe() -> Description {
        kgraph_core::Value::describe()
    }
}

impl<C> Write<C> for Comparison {
    fn write<S: Serializer>(&self, serializer: S, _: &C) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }
}

/// What differs between two folders, whose files are paired by their paths within them.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only, rename_all = "camelCase")]
#[non_exhaustive]
pub struct FolderDiff {
    /// Whether each file has a partner that means the same.
    pub equal: bool,
    /// How many pairs mean the same.
    pub unchanged: usize,
    /// The files that only the old folder has.
    pub only_in_old: Vec<String>,
    /// The files that only the new folder has.
    pub only_in_new: Vec<String>,
    /// The pairs that could not be compared.
    pub failed: Vec<String>,
    /// The pairs that differ.
    pub files: Vec<FileDiff>,
}

/// A pair of files that differ.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct FileDiff {
    /// The path within both folders.
    pub file: String,
    /// What differs.
    pub diff: Comparison,
}

impl FolderDiff {
    /// Starts with the files that have no partner.
    pub fn new(only_in_old: Vec<String>, only_in_new: Vec<String>) -> Self {
        let equal = only_in_old.is_empty() && only_in_new.is_empty();
        Self {
            equal,
            unchanged: 0,
            only_in_old,
            only_in_new,
            failed: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Adds a pair.
    pub fn add(&mut self, file: String, diff: Comparison) {
        if diff.diff().equal {
            self.unchanged += 1;
        } else {
            self.equal = false;
            self.files.push(FileDiff { file, diff });
        }
    }

    /// Adds a pair that could not be compared.
    pub fn add_failure(&mut self, file: String) {
        self.equal = false;
        self.failed.push(file);
    }

    /// A section for each file that differs, in GitHub's Markdown.
    pub fn markdown(&self) -> impl Display {
        fmt::from_fn(|f| {
            writeln!(f, "{}", self.totals())?;
            let mut gap = "\n";
            for (label, file) in self.unpaired() {
                writeln!(f, "{}- **{label}:** {}", std::mem::take(&mut gap), markdown_text(file))?;
            }
            for FileDiff { file, diff } in &self.files {
                write!(f, "\n### {}\n\n{}", markdown_text(file), diff.markdown())?;
            }
            Ok(())
        })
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

impl Display for FolderDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, .. } = Styles::of(f);
        writeln!(f, "{}", self.totals())?;
        for (label, file) in self.unpaired() {
            writeln!(f, "{label}: {}", printable(file))?;
        }
        for FileDiff { file, diff } in &self.files {
            writeln!(f, "\n{bold}== {}{bold:#}", printable(file))?;
            diff.fmt(f)?;
        }
        Ok(())
    }
}
