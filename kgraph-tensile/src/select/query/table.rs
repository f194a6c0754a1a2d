//! Tables with a header, as spreadsheets save them and as the bench programs print their results.

use csv::StringRecord;
use itertools::Itertools;
use kgraph_core::Locator;
use kgraph_core::text::abridged;

use super::fields::Query;
use super::file::Gathered;
use super::record::{Key, Record};
use crate::select::error::Error;

/// What separates the cells of a line, if it is a header.
pub(super) fn delimiter_of_header(line: &str) -> Option<u8> {
    b",;\t|".iter().copied().find(|&delimiter| {
        let cells = line.split(char::from(delimiter)).map(|cell| cell.trim().trim_matches('"'));
        sizes_named(cells) > 0
    })
}

/// How many of M, N and K a header names. A row of data has the cell `N` too, but beside numbers.
fn sizes_named<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> usize {
    if cells.clone().any(|cell| cell.parse::<f64>().is_ok()) {
        return 0;
    }
    cells.filter_map(|cell| Key::of(column_name(cell))).filter(|key| key.is_size()).unique().count()
}

/// hipblaslt-bench numbers its headers: `[0]:transA`.
fn column_name(cell: &str) -> &str {
    cell.strip_prefix('[').and_then(|rest| rest.split_once("]:")).map_or(cell, |(_, name)| name)
}

/// Reads from the offset `start` on, where a header is.
pub(super) fn read(
    text: &str,
    start: usize,
    delimiter: u8,
    gathered: &mut Gathered,
) -> Result<(), Error> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    let mut rows = builder.from_reader(&text.as_bytes()[start..]).into_records().flatten();
    let mut header = Header::new(rows.next().unwrap_or_default(), gathered)?;
    let mut locator = Locator::default();
    for row in rows {
        // The reader's own position stops short of the blank lines before a row.
        let offset = start + row.position().map_or(0, |position| position.byte() as usize);
        let offset = text.len() - text[offset..].trim_start_matches('\n').len();
        let line = locator.locate(text, offset).line();
        // Markdown has a row of dashes, and hipblaslt-bench lines such as `--Solution index: 1`.
        let is_rule = row.iter().all(|cell| cell.trim_matches(['-', ':']).is_empty());
        let is_detail = row[0].starts_with("--") && row.iter().skip(1).all(str::is_empty);
        if is_rule || is_detail || row[0].starts_with('#') || row == header.cells {
            continue;
        }
        if sizes_named(row.iter()) > 1 {
            header = Header::new(row, gathered)?;
        } else if header.is_prose(&row) {
            gathered.skip(line);
        } else if let Some(label) = row.iter().find(|cell| is_total(cell)) {
            let label = abridged(label);
            gathered.warn(format!("line {line} is a total (`{label}`), and is skipped"));
        } else {
            let call = match header.record(&row) {
                Ok(Some(record)) => gathered.call(record),
                other => other.map(|_| None),
            };
            gathered.push(line, call);
        }
    }
    Ok(())
}

struct Header {
    cells: StringRecord,
    /// A table may have columns that mean nothing to us, such as a layer's name.
    keys: Vec<Key>,
    /// Whether a bench program printed it, which puts prose between its tables.
    has_results: bool,
}

impl Header {
    fn new(cells: StringRecord, gathered: &mut Gathered) -> Result<Self, Error> {
        let mut keys = Vec::new();
        for name in cells.iter().map(column_name) {
            // In a table of one's own, a function is more likely the model's than the library's.
            let key = Key::of(name).filter(|key| *key != Key::Named("function"));
            if key.is_some_and(|key| key != Key::Idle && keys.contains(&key)) {
                let name = abridged(name);
                return Err(Error::Query(format!("the header has a second column for `{name}`")));
            }
            if key.is_none() && !name.is_empty() {
                gathered.warn(format!("a column is ignored: {}", Query::unknown_field(name)));
            }
            keys.push(key.unwrap_or(Key::Idle));
        }
        let has_results = cells.iter().any(|name| name == "us");
        Ok(Self { cells, keys, has_results })
    }

    fn is_prose(&self, row: &StringRecord) -> bool {
        self.has_results && !row.iter().any(|cell| cell.parse::<f64>().is_ok())
    }

    /// What a row says, unless it is only a note.
    fn record(&self, row: &StringRecord) -> Result<Option<Record>, Error> {
        if row.iter().skip(self.keys.len()).any(|cell| !cell.is_empty()) {
            let columns = self.keys.len();
            let message = format!("this row has {} cells, and the header {columns}", row.len());
            return Err(Error::Query(message));
        }
        let mut record = Record::default();
        for (&key, cell) in self.keys.iter().zip(row) {
            record.set(key, cell);
        }
        Ok((!record.is_empty()).then_some(record))
    }
}

/// Whether a cell labels its row as a total: `Total`, `Grand total:`, `attention Total`, `Sum`.
fn is_total(cell: &str) -> bool {
    const AT_EITHER_END: [&str; 6] =
        ["total", "totals", "subtotal", "subtotals", "sub-total", "ergebnis"];
    const ALONE: [&str; 22] = [
        "sum",
        "sums",
        "overall",
        "average",
        "mean",
        "grandtotal",
        "grand_total",
        "σ",
        "∑",
        "summe",
        "gesamt",
        "gesamtsumme",
        "gesamtergebnis",
        "zwischensumme",
        "somme",
        "suma",
        "totale",
        "totaal",
        "итого",
        "合计",
        "总计",
        "合計",
    ];
    if cell.starts_with(|first: char| first.is_ascii_digit()) && !cell.contains(' ') {
        return false;
    }
    let cell = cell.to_lowercase();
    let words =
        cell.split_whitespace().map(|word| word.trim_matches([':', '*', '.', '(', ')', '=']));
    match words.filter(|word| !word.is_empty()).collect_vec()[..] {
        [] => false,
        [only] => ALONE.contains(&only) || AT_EITHER_END.contains(&only),
        ["sum", "of", ..] => true,
        [first, .., last] => AT_EITHER_END.contains(&first) || AT_EITHER_END.contains(&last),
    }
}
