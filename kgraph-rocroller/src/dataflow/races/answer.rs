//! Races, and the problems that they are grouped into, as values.

use kgraph_core::graph::NodeId;
use kgraph_core::{EnumCase, Mapping};
use kgraph_file::diff::NamedOperation;

use crate::graph::gaps::Gaps;

/// The accesses to LDS that no barrier separates.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Races {
    /// Each pair of accesses, sorted by buffer, first and second.
    pub races: Vec<Race>,
    /// The same pairs, grouped by buffer and cause.
    pub problems: Vec<Problem>,
    /// Why there may be more races, or fewer. Without a race there is no gap either.
    pub gaps: Gaps,
}

/// Two accesses to one buffer that no barrier separates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Mapping)]
#[kgraph(write_only, none_as_null)]
#[non_exhaustive]
pub struct Race {
    /// What can go wrong.
    pub kind: RaceKind,
    /// The LDS coordinate.
    pub buffer: NodeId,
    /// The operation that has to finish first. Of an unordered pair, the writer.
    pub first: NodeId,
    /// The operation that has to wait.
    pub second: NodeId,
    /// The loop in whose next pass the second operation runs, if that is how it follows the first.
    #[kgraph(rename = "loop")]
    pub in_loop: Option<NodeId>,
}

/// What can go wrong between two accesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, EnumCase)]
#[kgraph(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RaceKind {
    /// A wave may read what another has not written yet.
    WriteRead,
    /// A wave may overwrite what another has yet to read.
    ReadWrite,
    /// Nothing orders a write and a read, even within one wave.
    Unordered,
}

/// The races that have one buffer, one kind and one loop.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct Problem {
    /// The race whose two operations are closest. The barriers are judged for it.
    pub closest: Race,
    /// How many races there are.
    pub count: usize,
    /// The operations that come first in any of them, in program order.
    pub firsts: Vec<NamedOperation>,
    /// The operations that come second in any of them, in program order.
    pub seconds: Vec<NamedOperation>,
    /// The barriers nearest to the two operations, in program order.
    pub barriers: Vec<NearBarrier>,
}

/// A barrier that does not separate two accesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Mapping)]
#[kgraph(write_only)]
#[non_exhaustive]
pub struct NearBarrier {
    /// The barrier.
    pub id: NodeId,
    /// Why it does not count.
    pub flaw: Flaw,
}

/// Why a barrier does not separate the first operation of a race from the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumCase)]
#[kgraph(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flaw {
    /// It comes before the first.
    BeforeFirst,
    /// It comes after the second.
    AfterSecond,
    /// Nothing orders it and the first.
    UnorderedWithFirst,
    /// Nothing orders it and the second.
    UnorderedWithSecond,
    /// It comes after the second and before the first, and so not between two passes of their loop.
    WithinOnePass,
    /// It is outside their loop.
    OutsideLoop,
    /// It is in a branch or a loop that may be skipped while both operations run.
    MayBeSkipped,
    /// It is not connected to the buffer, so the code does not wait for the write there.
    NotConnected,
}

impl Race {
    /// What races are sorted by. No two have the same.
    pub(super) fn key(&self) -> (NodeId, NodeId, NodeId) {
        (self.buffer, self.first, self.second)
    }
}
