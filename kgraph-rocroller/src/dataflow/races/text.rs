//! The text form of races.

use std::fmt;

use indexmap::IndexMap;
use kgraph_core::EnumCase;
use kgraph_core::graph::NodeId;
use kgraph_file::diff::NamedOperation;
use kgraph_file::text::{Styles, counted};

use super::answer::{Flaw, Problem, Race, RaceKind, Races};

/// How many operations of a list are named.
const NAMED: usize = 4;

impl fmt::Display for Races {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for problem in &self.problems {
            problem.fmt(f)?;
            writeln!(f)?;
        }
        self.gaps.fmt(f)?;
        if self.races.is_empty() {
            return writeln!(f, "no races");
        }
        let races = counted(self.races.len(), "race");
        writeln!(f, "{races}, in {}", counted(self.problems.len(), "problem"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Styles { bold, red, .. } = Styles::new(f);
        let Race { kind, buffer, .. } = self.closest;
        let races = counted(self.count, "race");
        writeln!(f, "{red}{}{red:#} on {bold}LDS c{buffer}{bold:#} ({races})", kind.name())?;
        writeln!(f, "  {}.", self.headline())?;
        let (firsts, seconds) =
            if kind == RaceKind::ReadWrite { ("reads", "writes") } else { ("writes", "reads") };
        writeln!(f, "  {firsts}: {}", some_of(&self.firsts))?;
        writeln!(f, "  {seconds}: {}", some_of(&self.seconds))?;
        let mut by_flaw = IndexMap::<_, Vec<_>>::new();
        for barrier in &self.barriers {
            by_flaw.entry(barrier.flaw).or_default().push(format!("#{}", barrier.id));
        }
        for (flaw, ids) in by_flaw {
            let noun = if ids.len() == 1 { "barrier" } else { "barriers" };
            writeln!(f, "  {noun} {}: {}", ids.join(", "), self.reason(flaw))?;
        }
        writeln!(f, "  {}.", self.remedy())
    }
}

impl Problem {
    /// What can go wrong between the closest two operations, in one sentence.
    pub(crate) fn headline(&self) -> String {
        let Race { kind, buffer, first, second, in_loop } = self.closest;
        let first = name_among(&self.firsts, first);
        let second = name_among(&self.seconds, second);
        let when = in_loop.map_or(String::new(), |id| format!(", in the next pass of loop #{id},"));
        match kind {
            RaceKind::WriteRead => {
                format!("{second}{when} may read LDS c{buffer} before {first} has written it")
            }
            RaceKind::ReadWrite => {
                format!("{second}{when} may overwrite LDS c{buffer} before {first} has read it")
            }
            RaceKind::Unordered => {
                format!("{first} writes LDS c{buffer} and {second} reads it, in no order")
            }
        }
    }

    /// Why a barrier with this flaw does not separate the closest two operations.
    pub(crate) fn reason(&self, flaw: Flaw) -> String {
        let Race { buffer, first, second, .. } = self.closest;
        match flaw {
            Flaw::BeforeFirst => format!("before #{first}"),
            Flaw::AfterSecond => format!("after #{second}"),
            Flaw::UnorderedWithFirst => {
                format!("in no order with #{first}, so the scheduler may put it on either side")
            }
            Flaw::UnorderedWithSecond => {
                format!("in no order with #{second}, so the scheduler may put it on either side")
            }
            Flaw::WithinOnePass => {
                format!("after #{second} and before #{first}, so not between two passes")
            }
            Flaw::OutsideLoop => "outside the loop".into(),
            Flaw::MayBeSkipped => "in a branch or a loop that may not run".into(),
            Flaw::NotConnected => {
                format!("not connected to c{buffer}, so the code does not wait for the write")
            }
        }
    }

    /// What would separate the closest two operations, in one sentence.
    pub(crate) fn remedy(&self) -> String {
        let Race { kind, buffer, first, second, in_loop } = self.closest;
        let connected = if kind == RaceKind::WriteRead {
            format!(" that is connected to c{buffer}")
        } else {
            String::new()
        };
        match (kind, in_loop) {
            (RaceKind::Unordered, _) => {
                format!(
                    "Sequence edges from #{first} to a barrier that is connected to c{buffer}, and on to #{second}, would help"
                )
            }
            (_, Some(id)) => format!(
                "A barrier{connected} would help in loop #{id}, after #{first} or before #{second}"
            ),
            (_, None) => {
                format!("A barrier{connected} would help after #{first} and before #{second}")
            }
        }
    }
}

fn name_among(operations: &[NamedOperation], id: NodeId) -> String {
    operations
        .iter()
        .find(|operation| operation.id == id)
        .map_or_else(|| format!("#{id}"), NamedOperation::to_string)
}

/// `LoadLDSTile #47, #57, #63, ..., #328 (32 in all)`.
fn some_of(operations: &[NamedOperation]) -> String {
    let mut names = Vec::new();
    let mut last_kind = None;
    for (index, operation) in operations.iter().enumerate() {
        if index + 1 >= NAMED && index + 1 < operations.len() {
            continue;
        }
        if index >= NAMED {
            names.push("...".to_owned());
        }
        let is_new_kind = last_kind.replace(&operation.kind) != Some(&operation.kind);
        names.push(if is_new_kind { operation.to_string() } else { format!("#{}", operation.id) });
    }
    let total = if operations.len() > NAMED {
        format!(" ({} in all)", operations.len())
    } else {
        String::new()
    };
    names.join(", ") + &total
}
