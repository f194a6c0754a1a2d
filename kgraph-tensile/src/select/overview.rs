//! The answers to many queries, as a table.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use kgraph_core::text::printable;
use kgraph_file::text::{Align, Columns, counted};

use super::against::SelectionDiff;
use super::answer::{Action, Selection, Step};
use super::text::{extents, some_of};
use super::workload::Answer;
use crate::gemm::types_in_words;
use crate::logic::retune::{Difference, write_differences};

type Column = (&'static str, Align);

const GEMM_COLUMNS: [Column; 7] = [
    ("gpu", Align::Left),
    ("m", Align::Right),
    ("n", Align::Right),
    ("k", Align::Right),
    ("batch", Align::Right),
    ("trans", Align::Left),
    ("types", Align::Left),
];

const TILE: Column = ("tile", Align::Left);

/// A table that is collected from [`Answer`]s. A GEMM that is repeated has one row and counts once.
/// The most frequent comes first.
#[derive(Debug, Clone, Default)]
pub struct Overview {
    rows: Vec<Row>,
    /// Each caveat, and the lines that it concerns.
    caveats: IndexMap<String, Vec<usize>>,
    /// How many queries ended in an error.
    faulty: usize,
    /// The columns after those of the GEMM.
    columns: &'static [Column],
    remark_heading: &'static str,
    /// How many queries had each result, in words.
    totals: String,
}

#[derive(Debug, Clone, Default)]
struct Row {
    /// The first line that has this GEMM.
    line: usize,
    calls: u64,
    /// The cells that are aligned.
    cells: Vec<String>,
    /// The text after them.
    remark: String,
    /// What is shown below the row.
    differences: Vec<Difference>,
    caveats: Vec<String>,
    /// Whether the row is only counted.
    is_hidden: bool,
}

/// Shows the sizes that have no exact entry, and so could be tuned.
impl FromIterator<Answer> for Overview {
    fn from_iter<I: IntoIterator<Item = Answer>>(answers: I) -> Self {
        let mut exact = 0;
        let mut inexact = 0;
        let mut unsolved = 0;
        let describe = |selection: &Selection| {
            match &selection.kernel {
                None => unsolved += 1,
                Some(_) if selection.is_exact() => exact += 1,
                Some(_) => inexact += 1,
            }
            Row {
                cells: kernel_cells(selection).into(),
                remark: how_found(selection) + &extras(selection),
                caveats: selection.choice.caveats.iter().map(ToString::to_string).collect(),
                ..Row::default()
            }
        };
        let overview = Self::gather(answers, |selection| selection, describe);
        let totals = format!(
            "{exact} exact, {inexact} with no exact entry, {unsolved} with no solution, {} faulty",
            overview.faulty
        );
        let columns = &[("solution", Align::Right), TILE];
        Self { columns, remark_heading: "entry", totals, ..overview }
    }
}

/// Shows the GEMMs that get another kernel. The others are counted.
impl FromIterator<Answer<SelectionDiff>> for Overview {
    fn from_iter<I: IntoIterator<Item = Answer<SelectionDiff>>>(answers: I) -> Self {
        let mut changed = 0;
        let mut unchanged = 0;
        let mut unsolved = 0;
        let mut unknown = 0;
        let describe = |diff: &SelectionDiff| {
            let is_kept = diff.changed == Some(false) && diff.after.kernel.is_some();
            match diff.changed {
                _ if is_kept => unchanged += 1,
                Some(false) => unsolved += 1,
                Some(true) => changed += 1,
                None => unknown += 1,
            }
            Row {
                cells: [&diff.before, &diff.after].map(kernel_cells).concat(),
                remark: diff.verdict().into(),
                differences: diff.parameters.clone(),
                caveats: diff.caveats().collect(),
                is_hidden: is_kept,
                ..Row::default()
            }
        };
        let overview = Self::gather(answers, |diff| &diff.after, describe);
        let mut totals = format!("{changed} with another kernel, {unchanged} with the same");
        for (count, label) in
            [(unsolved, "with no solution"), (unknown, "unknown"), (overview.faulty, "faulty")]
        {
            if count > 0 {
                totals += &format!(", {count} {label}");
            }
        }
        let columns = &[("before", Align::Right), TILE, ("after", Align::Right), TILE];
        Self { columns, remark_heading: "change", totals, ..overview }
    }
}

impl Overview {
    /// Counts the calls of each GEMM. `describe` is called only for one that has no row yet.
    fn gather<T>(
        answers: impl IntoIterator<Item = Answer<T>>,
        selection: impl Fn(&T) -> &Selection,
        mut describe: impl FnMut(&T) -> Row,
    ) -> Self {
        let mut overview = Self::default();
        let mut row_of = HashMap::default();
        for Answer { line, count, outcome } in answers {
            let mut row = match outcome {
                Err(error) => {
                    overview.faulty += 1;
                    Row { remark: format!("error: {error}"), ..Row::default() }
                }
                Ok(outcome) => {
                    let selection = selection(&outcome);
                    let index = *row_of.entry(key(selection)).or_insert(overview.rows.len());
                    if let Some(row) = overview.rows.get_mut(index) {
                        row.calls = row.calls.saturating_add(count);
                        continue;
                    }
                    let mut row = describe(&outcome);
                    row.cells.splice(..0, gemm_cells(selection));
                    row
                }
            };
            for caveat in row.caveats.drain(..) {
                overview.caveats.entry(caveat).or_default().push(line);
            }
            overview.rows.push(Row { line, calls: count, ..row });
        }
        overview
    }
}

impl Display for Overview {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let has_repeats = self.rows.iter().any(|row| row.calls != 1);
        let mut columns = vec![("line", Align::Right)];
        columns.extend(has_repeats.then_some(("calls", Align::Right)));
        columns.extend(GEMM_COLUMNS.iter().chain(self.columns));
        let header = columns.iter().map(|(heading, _)| heading.to_string()).collect_vec();

        let shown = self.rows.iter().filter(|row| !row.is_hidden);
        let shown = shown.sorted_by_key(|row| Reverse(row.calls)).collect_vec();
        let cells = |row: &&Row| {
            let mut cells = vec![row.line.to_string()];
            cells.extend(has_repeats.then(|| row.calls.to_string()));
            cells.extend(row.cells.iter().map(|cell| printable(cell).into_owned()));
            cells
        };
        let cells = shown.iter().map(cells).collect_vec();
        if !shown.is_empty() {
            let aligned = Columns::new(
                columns.iter().map(|&(_, align)| align),
                cells.iter().chain([&header]),
            );
            writeln!(f, "{}", aligned.line(&header, self.remark_heading))?;
            for (row, cells) in shown.iter().zip(&cells) {
                writeln!(f, "{}", aligned.line(cells, &printable(&row.remark)))?;
                write_differences(f, &row.differences)?;
            }
            writeln!(f)?;
        }
        for (caveat, lines) in &self.caveats {
            let label = if lines.len() == 1 { "line" } else { "lines" };
            writeln!(f, "{label} {}: {caveat}", some_of(lines, 8, ", "))?;
        }
        write!(f, "{}", counted(self.rows.len(), "query"))?;
        if has_repeats {
            let calls: u128 = self.rows.iter().map(|row| u128::from(row.calls)).sum();
            write!(f, " in {calls} calls")?;
        }
        writeln!(f, ": {}", self.totals)
    }
}

/// Queries that are spelled differently are one GEMM if they are filled in alike.
fn key(selection: &Selection) -> String {
    let why_not = selection.why_not.as_ref().map(|why_not| why_not.kernel.index);
    format!("{:?} {:?} {why_not:?}", selection.problem, selection.choice.top)
}

fn gemm_cells(selection: &Selection) -> [String; 7] {
    let gemm = &selection.problem;
    [
        gemm.gpu.to_string(),
        gemm.m.to_string(),
        gemm.n.to_string(),
        gemm.k.to_string(),
        gemm.batch.to_string(),
        gemm.trans.to_string(),
        types_in_words(&[&gemm.a, &gemm.b, &gemm.c, &gemm.d].map(Clone::clone)),
    ]
}

/// The solution's index and tile.
fn kernel_cells(selection: &Selection) -> [String; 2] {
    match &selection.kernel {
        Some(kernel) => [
            kernel.index.to_string(),
            format!("{}x{}", extents(&kernel.macro_tile), kernel.depth_u),
        ],
        None => ["-".into(), "-".into()],
    }
}

/// How the entry compares with the size that was asked about, or why there is none.
fn how_found(selection: &Selection) -> String {
    if selection.choice.is_unknown() {
        return "not known".into();
    }
    if selection.kernel.is_none() {
        let is_aside = |step: &&Step| matches!(step.action, Action::NoEqualEntry { .. });
        return match selection.steps.iter().rfind(|step| !is_aside(step)) {
            Some(last) => format!("no solution: {last}"),
            None => "no solution".into(),
        };
    }
    match &selection.entry {
        Some(entry) if entry.exact => "exact".into(),
        Some(entry) => format!("not exact: {}", entry.sizes()),
        None if !selection.estimates.is_empty() => "not exact: predicted".into(),
        None => "not exact: no table of sizes".into(),
    }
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
