//! The two generations of rocRoller's files, and what each one's reader needs.

pub(crate) mod names;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use kgraph_core::{Finding, Path, Severity};
use kgraph_file::rules::MISSING_KEY;

/// Which rocRoller a document is for. It is displayed and parsed as its year.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generation {
    /// September 2025: `incidence` is a list, and a tensor has an `extent`.
    Of2025,
    /// 2026: `incidence` is two maps, and a `SubTileTranspose` has a `transpose`.
    #[default]
    Of2026,
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Of2025 => "2025",
            Self::Of2026 => "2026",
        })
    }
}

impl FromStr for Generation {
    type Err = &'static str;

    fn from_str(year: &str) -> Result<Self, Self::Err> {
        match year {
            "2025" => Ok(Self::Of2025),
            "2026" => Ok(Self::Of2026),
            _ => Err("expected 2025 or 2026"),
        }
    }
}

impl Generation {
    /// Warns that the mapping at `path` lacks a key.
    pub(crate) fn needs(self, key: &str, path: Path) -> Finding {
        let message = format!("missing key `{key}`, which rocRoller of {self} needs");
        MISSING_KEY.at(path, message).with_severity(Severity::Warning)
    }
}

/// Warns that the mapping at `path` lacks a key that both generations need.
pub(crate) fn both_need(key: &str, path: Path) -> Finding {
    let message = format!("missing key `{key}`, which rocRoller needs");
    MISSING_KEY.at(path, message).with_severity(Severity::Warning)
}

/// A document holds what a generation cannot express, and has been left as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", findings.iter().join("; "))]
#[non_exhaustive]
pub struct GenerationError {
    /// Each thing that is in the way, with its first path. There is at least one.
    pub findings: Vec<Finding>,
}

impl GenerationError {
    pub(crate) fn unless_empty(findings: Vec<Finding>) -> Result<(), Self> {
        if findings.is_empty() { Ok(()) } else { Err(Self { findings }) }
    }
}
