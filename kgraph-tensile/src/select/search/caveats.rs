//! Gathering an answer's caveats, each once.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use kgraph_core::Value;

use crate::library::trial::Reasons;
use crate::library::{Solution, SolutionIndex};
use crate::select::answer::{Caveat, Tie};

type Hasher = foldhash::fast::RandomState;

#[derive(Default)]
pub(in crate::select) struct Caveats {
    /// The solutions that each guess was made for.
    guesses: IndexMap<GuessAbout, IndexSet<SolutionIndex, Hasher>, Hasher>,
    others: IndexSet<Caveat, Hasher>,
}

#[derive(PartialEq, Eq, Hash)]
struct GuessAbout {
    predicate: Value,
    holds: bool,
    is_in_row: bool,
}

impl Caveats {
    pub(super) fn add(&mut self, caveat: Caveat) {
        self.others.insert(caveat);
    }

    /// Notes the guesses that were made about a solution's predicates, or else about a row's.
    pub(super) fn assume(&mut self, reasons: Reasons, solution: Option<SolutionIndex>) {
        for guess in reasons.guesses {
            let is_in_row = solution.is_none();
            let about = GuessAbout { predicate: guess.predicate, holds: guess.holds, is_in_row };
            self.guesses.entry(about).or_default().extend(solution);
        }
    }

    pub(super) fn assume_search(&mut self, name: &str, assumed: &'static str) {
        self.add(Caveat::AssumedSearch { name: name.to_owned(), assumed });
    }

    pub(super) fn assume_nothing_from(&mut self, name: &str) {
        self.assume_search(name, "its library yields nothing");
    }

    /// Notes that upstream may pick any of these, if they are not all one.
    pub(super) fn undetermined(&mut self, cause: Tie, solutions: &[&Solution]) {
        let among: Vec<_> = solutions.iter().map(|it| it.index).sorted().dedup().collect();
        if among.len() > 1 {
            self.add(Caveat::Undetermined { cause, among });
        }
    }

    pub(in crate::select) fn into_list(self) -> Vec<Caveat> {
        let mut list: Vec<_> = self.others.into_iter().collect();
        for (GuessAbout { predicate, holds, .. }, solutions) in self.guesses {
            let solutions = solutions.into_iter().collect();
            list.push(Caveat::AssumedPredicate { predicate, holds, solutions });
        }
        list
    }
}
