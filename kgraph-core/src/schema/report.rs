//! What a comparison of two schemas reports.

use std::fmt;

use crate::text::printable;

/// One way in which a stored file would no longer load, or would load as something else.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "derive", derive(crate::Mapping), kgraph(write_only))]
#[non_exhaustive]
pub struct Break {
    /// What sort of change it is.
    pub kind: BreakKind,
    /// Where it is in a file, such as `stages[].lanes`; empty for the whole document.
    ///
    /// `[]` is any item of a list, `*` any value of a map, and `<key>` any of its keys. A type that
    /// is used in several places is reported at the shortest path.
    pub path: String,
    /// The variants or versions that it concerns, such as `type: Load`, of the nearest mapping
    /// that has any.
    pub within: Vec<String>,
    /// What has changed.
    pub message: String,
    /// What to do so that the files load as they did.
    pub remedy: String,
}

/// The sorts of [`Break`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "derive", derive(crate::EnumCase), kgraph(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BreakKind {
    /// No field reads a key.
    KeyGone,
    /// No variant has a name or a number.
    VariantGone,
    /// A version is not read.
    VersionGone,
    /// A key that a file may lack is required.
    RequiredKey,
    /// A type refuses some of the old one's values.
    NarrowerType,
    /// Some numbers are out of range.
    NarrowerRange,
    /// Some strings, lists or maps are too short or too long.
    NarrowerLength,
    /// A value loads, but as something else.
    OtherMeaning,
    /// An absent key is read as another value.
    OtherDefault,
}

/// A line for the change, and an indented one for its remedy.
impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 3;

        let path = if self.path.is_empty() { "the document" } else { &self.path };
        write!(f, "{}", printable(path))?;
        if !self.within.is_empty() {
            let shown = &self.within[..self.within.len().min(MOST_SHOWN)];
            write!(f, " (with `{}`", printable(&shown.join("` or `")))?;
            if self.within.len() > shown.len() {
                write!(f, ", and {} more", self.within.len() - shown.len())?;
            }
            f.write_str(")")?;
        }
        write!(f, ": {}\n  remedy: {}", printable(&self.message), printable(&self.remedy))
    }
}
