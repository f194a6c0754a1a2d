//! Gathering an answer's caveats, each once.

use itertools::Itertools;

use super::state::Search;
use crate::library::{Solution, SolutionIndex};
use crate::select::caveat::{Caveat, Tie};

/// The indices of some solutions, each once and in order.
pub(super) fn indices(solutions: &[&Solution]) -> Vec<SolutionIndex> {
    solutions.iter().map(|solution| solution.index).sorted().dedup().collect()
}

/// Those solutions themselves.
pub(super) fn distinct(mut solutions: Vec<&Solution>) -> Vec<&Solution> {
    solutions.sort_by_key(|solution| solution.index);
    solutions.dedup_by_key(|solution| solution.index);
    solutions
}

impl Search<'_> {
    /// Notes that upstream may pick any of these, if they are not all one.
    pub(super) fn note_undetermined(&mut self, cause: Tie, solutions: &[&Solution]) {
        let among = indices(solutions);
        if among.len() > 1 {
            self.caveats.insert(Caveat::Undetermined { cause, among });
        }
    }

    /// Notes that the list goes on with these, in the order of their addresses.
    pub(super) fn note_memory_order(&mut self, solutions: &[&Solution]) {
        let from = self.list.len();
        if from == 0 {
            self.note_undetermined(Tie::Address, solutions);
        }
        if solutions.len() > 1 {
            self.caveats.insert(Caveat::UnorderedTop { from, among: indices(solutions) });
        }
    }
}
