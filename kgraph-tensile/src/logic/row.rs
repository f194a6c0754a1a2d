//! A row of the table of sizes.

use std::fmt;

use kgraph_core::{Scalar, Sequence, Value};

use super::unquoted::{Unquoted, plain};

/// A row of the table: `[[M, N, batch, K], [solution, speed]]`.
#[derive(Debug, Clone, Default, PartialEq, Sequence)]
#[kgraph(from = UnquotedRow)]
pub struct Row {
    /// M, N, the batch and K, and perhaps leading dimensions. Under `Range`, two bounds for each.
    pub sizes: Vec<i64>,
    /// What serves them.
    pub choice: Choice,
}

impl Row {
    /// Makes a row.
    pub fn new(sizes: impl Into<Vec<i64>>, solution: Position, speed: f64) -> Self {
        Self { sizes: sizes.into(), choice: Choice { solution, speed: speed.into() } }
    }
}

/// The solution that serves a size, and how fast.
#[derive(Debug, Clone, Default, PartialEq, Sequence)]
#[kgraph(flow)]
pub struct Choice {
    /// The solution.
    pub solution: Position,
    /// GFLOPS or an efficiency; the file does not say which. Anything but a number is a fault.
    pub speed: Value,
}

/// An index into the list of solutions, from 0. It is not a solution's `SolutionIndex`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Scalar)]
#[kgraph(transparent, from = Unquoted<i64>)]
pub struct Position(pub i64);

impl Position {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index.try_into().unwrap_or(i64::MAX))
    }

    /// The index, if a list of this length has it.
    pub(crate) fn within(self, length: usize) -> Option<usize> {
        usize::try_from(self.0).ok().filter(|&index| index < length)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A row as it is read.
#[derive(Sequence)]
#[kgraph(rename = "Row")]
struct UnquotedRow {
    sizes: Vec<Unquoted<i64>>,
    choice: Choice,
}

impl From<Unquoted<i64>> for Position {
    fn from(Unquoted(position): Unquoted<i64>) -> Self {
        Self(position)
    }
}

impl From<UnquotedRow> for Row {
    fn from(UnquotedRow { sizes, choice }: UnquotedRow) -> Self {
        Self { sizes: plain(sizes), choice }
    }
}
