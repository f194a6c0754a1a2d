//! The answers to many queries: a value for each, and a table of all.

use std::fmt;
use std::fmt::{Display, Formatter};

use indexmap::IndexMap;
use itertools::Itertools;
use kgraph_core::text::printable;
use kgraph_file::text::{Align, Columns, counted};
use serde::{Serialize, Serializer};

use super::answer::{Action, Selection, Step};
use super::error::Error;
use super::text::{extents, some_of};
use crate::gemm::types_in_words;
use crate::library::SolutionIndex;

/// The answer to one query of a file. It is written as the `line` beside the keys of the selection,
/// or beside a null `solution` and the `error`.
#[derive(Debug, Clone)]
pub struct Answer {
    /// The query's line, counted from 1.
    pub line: usize,
    /// What became of it.
    pub outcome: Result<Selection, Error>,
}

#[derive(kgraph_core::Mapping)]
#[kgraph(write_only)]
struct Answered {
    line: usize,
    #[kgraph(flatten)]
    selection: Selection,
}

#[derive(kgraph_core::Mapping)]
#[kgraph(write_only, none_as_null)]
struct Faulted {
    line: usize,
    solution: Option<SolutionIndex>,
    error: String,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = self.line;
        match &self.outcome {
            Ok(selection) => Answered { line, selection: selection.clone() }.serialize(serializer),
            Err(error) => {
                Faulted { line, solution: None, error: error.to_string() }.serialize(serializer)
            }
        }
    }
}

const COLUMNS: [(&str, Align); 10] = [
    ("line", Align::Right),
    ("gpu", Align::Left),
    ("m", Align::Right),
    ("n", Align::Right),
    ("k", Align::Right),
    ("batch", Align::Right),
    ("trans", Align::Left),
    ("types", Align::Left),
    ("solution", Align::Right),
    ("tile", Align::Left),
];

/// A table of answers, which shows the sizes that have no exact entry, and so could be tuned.
#[derive(Debug, Clone, Default)]
pub struct Overview {
    rows: Vec<TableRow>,
    /// Each caveat, and the lines that it concerns.
    caveats: IndexMap<String, Vec<usize>>,
    /// How many queries have an entry of their very size.
    pub exact: usize,
    /// How many have a solution, but no such entry.
    pub inexact: usize,
    /// How many have no solution.
    pub unsolved: usize,
    /// How many ended in an error.
    pub faulty: usize,
}

/// The cells that are aligned, and the text after them.
#[derive(Debug, Clone)]
struct TableRow {
    cells: Vec<String>,
    remark: String,
}

impl Overview {
    /// Adds a row.
    pub fn push(&mut self, answer: &Answer) {
        let mut cells = vec![answer.line.to_string()];
        let remark = match &answer.outcome {
            Ok(selection) => {
                cells.extend(cells_of(selection));
                for caveat in &selection.choice.caveats {
                    self.caveats.entry(caveat.to_string()).or_default().push(answer.line);
                }
                self.judge(selection) + &extras(selection)
            }
            Err(error) => {
                self.faulty += 1;
                format!("error: {error}")
            }
        };
        self.rows.push(TableRow { cells, remark: printable(&remark).into_owned() });
    }

    /// Counts a selection, and says how its entry compares with the size that was asked about.
    fn judge(&mut self, selection: &Selection) -> String {
        if selection.kernel.is_none() {
            self.unsolved += 1;
            let is_aside = |step: &&Step| matches!(step.action, Action::NoEqualEntry { .. });
            return match selection.steps.iter().rfind(|step| !is_aside(step)) {
                Some(last) => format!("no solution: {last}"),
                None => "no solution".into(),
            };
        }
        if selection.is_exact() {
            self.exact += 1;
            return "exact".into();
        }
        self.inexact += 1;
        match &selection.entry {
            Some(entry) => format!("not exact: {}", entry.sizes()),
            None => "not exact: no table of sizes".into(),
        }
    }
}

impl FromIterator<Answer> for Overview {
    fn from_iter<I: IntoIterator<Item = Answer>>(answers: I) -> Self {
        let mut overview = Self::default();
        for answer in answers {
            overview.push(&answer);
        }
        overview
    }
}

fn cells_of(selection: &Selection) -> impl Iterator<Item = String> {
    let gemm = &selection.problem;
    let kernel = selection.kernel.as_ref();
    let cells = [
        gemm.gpu.to_string(),
        gemm.m.to_string(),
        gemm.n.to_string(),
        gemm.k.to_string(),
        gemm.batch.to_string(),
        gemm.trans.to_string(),
        types_in_words(&[&gemm.a, &gemm.b, &gemm.c, &gemm.d].map(Clone::clone)),
        kernel.map_or("-".into(), |kernel| kernel.index.to_string()),
        kernel.map_or("-".into(), |it| format!("{}x{}", extents(&it.macro_tile), it.depth_u)),
    ];
    cells.into_iter().map(|cell| printable(&cell).into_owned())
}

/// What only some queries ask for.
fn extras(selection: &Selection) -> String {
    let mut extras = String::new();
    if let Some(top) = &selection.choice.top {
        extras += &format!("; top [{}]", top.iter().join(", "));
    }
    if let Some(why_not) = &selection.why_not {
        extras += &format!("; {}: {}", why_not.kernel.index, why_not.verdict());
        if let Some(failure) = why_not.rows.iter().chain(&why_not.failures).next() {
            extras += &format!(": {failure}");
        }
    }
    extras
}

impl Display for Overview {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let header = COLUMNS.iter().map(|(heading, _)| heading.to_string()).collect();
        let rows = self.rows.iter().map(|row| &row.cells);
        let columns = Columns::new(COLUMNS.map(|(_, align)| align), rows.chain([&header]));
        writeln!(f, "{}", columns.line(&header, "entry"))?;
        for row in &self.rows {
            writeln!(f, "{}", columns.line(&row.cells, &row.remark))?;
        }
        writeln!(f)?;
        for (caveat, lines) in &self.caveats {
            let label = if lines.len() == 1 { "line" } else { "lines" };
            writeln!(f, "{label} {}: {caveat}", some_of(lines, 8, ", "))?;
        }
        let Self { exact, inexact, unsolved, faulty, .. } = self;
        writeln!(
            f,
            "{}: {exact} exact, {inexact} with no exact entry, {unsolved} with no solution, \
             {faulty} faulty",
            counted(self.rows.len(), "query")
        )
    }
}
