//! Caveats in words.

use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;
use kgraph_core::Value;
use kgraph_core::text::printable;

use super::some_of;
use crate::SolutionIndex;
use crate::select::{Caveat, Tie};

/// How many solutions a line names.
const SHOWN_MEMBERS: usize = 8;

/// Every caveat. A library of 2026 has many predicates to assume, so like ones share a line.
pub(super) fn lines(caveats: &[Caveat]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut assumed = IndexMap::<_, Vec<_>>::new();
    for caveat in caveats {
        match caveat {
            Caveat::AssumedPredicate { predicate, holds, solutions } => {
                assumed.entry((*holds, solutions)).or_default().push(predicate);
            }
            other => lines.push(other.to_string()),
        }
    }
    for ((holds, solutions), predicates) in assumed {
        lines.push(assumption(&predicates, holds, solutions));
    }
    lines
}

fn assumption(predicates: &[&Value], holds: bool, solutions: &[SolutionIndex]) -> String {
    let in_words = |predicate: &&Value| match predicate.get("value") {
        Some(value) => format!("{} {value}", predicate["type"]),
        None => predicate["type"].to_string(),
    };
    let tests = predicates.iter().map(in_words).collect::<Vec<_>>().join(", ");
    let verb = if predicates.len() == 1 { "is" } else { "are" };
    let verdict = if holds { "hold" } else { "fail" };
    let place = match solutions {
        [] => "a row".to_owned(),
        [one] => format!("solution {one}"),
        _ => format!("solutions {}", some_of(solutions, SHOWN_MEMBERS, ", ")),
    };
    format!("{tests} cannot be evaluated, and {verb} assumed to {verdict} for {place}")
}

impl Display for Caveat {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let text = match self {
            Self::AssumedPredicate { predicate, holds, solutions } => {
                assumption(&[predicate], *holds, solutions)
            }
            Self::AssumedSearch { name, assumed } => {
                format!("{name} cannot be evaluated, and it is assumed that {assumed}")
            }
            Self::Undetermined { cause, among } => {
                let cause = match cause {
                    Tie::Sort => "their entries tie, and this is the order of GNU's C++ library",
                    Tie::Address => "TensileLite takes the one that is lowest in memory",
                    Tie::Random => "the table's distance is a random number",
                    Tie::Model => "a model ranks them",
                };
                let among = some_of(among, SHOWN_MEMBERS, ", ");
                format!("the file does not determine the choice among {among}: {cause}")
            }
            Self::UnorderedTop { from } => {
                format!("the file does not determine the list's order from place {} on", from + 1)
            }
            Self::ClassicTop => {
                "classic Tensile makes no list, so this one follows TensileLite's rules".to_owned()
            }
            Self::ListDiffers { first: Some(first) } => {
                format!("hipBLASLt always asks for a list, and that starts with solution {first}")
            }
            Self::ListDiffers { first: None } => {
                "hipBLASLt always asks for a list, and that is empty".to_owned()
            }
        };
        f.write_str(&printable(&text))
    }
}
