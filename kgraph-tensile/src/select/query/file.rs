//! A file of queries: JSON Lines, a table with a header, or a log of bench commands.

use indexmap::IndexSet;
use kgraph_core::Value;
use kgraph_core::text::abridged;

use super::bench::Call;
use super::fields::Query;
use super::{bench, spelling};
use crate::select::error::Error;

/// The queries of a file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct QueryFile {
    /// The queries, in order.
    pub lines: Vec<QueryLine>,
    /// What was skipped: columns and flags that are not known, and lines that are no GEMM.
    pub warnings: Vec<String>,
}

/// A query of a file, or what is wrong with it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct QueryLine {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The query. It may lack fields that [`Query::or`] is to supply.
    pub query: Result<Box<Query>, Error>,
}

impl QueryFile {
    /// Reads a file's bytes. The first line that is a JSON object, a bench command or a header with
    /// a column `m`, `n` or `k` tells what the file is. It is an error if there is none.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut file = Self::default();
        let mut offset = 0;
        for (before, line) in text.split_inclusive('\n').enumerate() {
            if is_json(line) {
                file.json_lines(&text);
            } else if bench::command_in(line).is_some() {
                file.log(&text);
            } else if let Some(delimiter) = delimiter_of_header(line) {
                file.table(&text[offset..], before, delimiter)?;
            } else {
                offset += line.len();
                continue;
            }
            return Ok(file);
        }
        if text.trim().is_empty() {
            file.warnings.push("there are no queries".into());
            return Ok(file);
        }
        Err(Error::Query(
            "found no queries: expected a JSON object on each line, a table whose header has m, n \
             and k, or commands of rocblas-bench or hipblaslt-bench"
                .into(),
        ))
    }

    fn push(&mut self, line: usize, query: Result<Query, Error>) {
        self.lines.push(QueryLine { line, query: query.map(Box::new) });
    }

    fn json_lines(&mut self, text: &str) {
        for (line, number) in text.lines().zip(1..) {
            if !is_blank_or_comment(line) {
                self.push(number, json_query(line));
            }
        }
    }

    fn log(&mut self, text: &str) {
        let mut unknown_flags = IndexSet::new();
        let mut skipped = Vec::new();
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let Some(command) = bench::command_in(line) else {
                if !is_blank_or_comment(line) {
                    skipped.push(number);
                }
                continue;
            };
            // In a script, a backslash continues a command on the next line.
            let mut command = command.trim_end().to_owned();
            while command.ends_with('\\') {
                command.pop();
                command.push(' ');
                command += lines.next().map_or("", |(next, _)| next.trim_end());
            }
            match bench::read(&command) {
                Ok(Call::Gemm { query, unknown }) => {
                    unknown_flags.extend(unknown);
                    self.push(number, Ok(*query));
                }
                Ok(Call::Other) => skipped.push(number),
                Err(error) => self.push(number, Err(error)),
            }
        }
        for flag in unknown_flags {
            self.warnings.push(format!("unknown flag `{}`; it is ignored", abridged(&flag)));
        }
        match skipped[..] {
            [] => {}
            [only] => self.warnings.push(format!("line {only} is no GEMM, and is skipped")),
            [first, ..] => self.warnings.push(format!(
                "{} lines are no GEMM, and are skipped; the first is line {first}",
                skipped.len()
            )),
        }
    }

    /// Reads a table that starts with its header, after so many lines of titles.
    fn table(&mut self, text: &str, lines_before: usize, delimiter: u8) -> Result<(), Error> {
        let mut records = records(text, delimiter);
        let header = records.next().unwrap_or_default();
        let columns = self.columns(&header)?;
        // The reader's own count of lines stops short of the blank ones before a record.
        let mut line = lines_before + 1;
        let mut counted = 0;
        for record in records {
            let start = record.position().map_or(counted, |position| position.byte() as usize);
            let start = text.len() - text[start..].trim_start_matches('\n').len();
            line += text[counted..start].matches('\n').count();
            counted = start;

            let is_blank = record.iter().all(str::is_empty);
            // The bench programs repeat the header before each row.
            if !is_blank && !record[0].starts_with('#') && record != header {
                self.push(line, table_query(&columns, &record));
            }
        }
        Ok(())
    }

    /// The field of each column, if it has one. A table may have others, such as a layer's name.
    fn columns(&mut self, header: &csv::StringRecord) -> Result<Vec<Option<&'static str>>, Error> {
        let mut columns = Vec::new();
        for name in header {
            let field = Query::field_named(name);
            if field.is_some() && columns.contains(&field) {
                let name = abridged(name);
                return Err(Error::Query(format!("the header has a second column for `{name}`")));
            }
            if field.is_none() && !name.is_empty() {
                self.warnings.push(format!("a column is ignored: {}", Query::unknown_field(name)));
            }
            columns.push(field);
        }
        Ok(columns)
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

fn is_json(line: &str) -> bool {
    // A log may have other braces, such as those of a Python program's dicts.
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn json_query(line: &str) -> Result<Query, Error> {
    let value: Value = serde_json::from_str(line).map_err(|error| {
        // Its own message would put every fault on line 1.
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
        Error::Query(format!("this is not JSON: {message} at column {}", error.column()))
    })?;
    let Some(map) = value.as_mapping() else {
        return Err(Error::Query("expected a JSON object".into()));
    };
    let mut query = Query::default();
    for (key, value) in map.iter() {
        let name = key.key_text();
        let text = spelling::text_of(value)
            .map_err(|message| Error::Query(format!("{}: {message}", abridged(&name))))?;
        query.set(&name, &text)?;
    }
    Ok(query)
}

/// Text in memory, with rows of any length, leaves the reader nothing to fail on.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// What separates the cells of a line, if one of them names a size.
fn delimiter_of_header(line: &str) -> Option<u8> {
    let is_size = |cell: &str| {
        matches!(Query::field_named(cell.trim().trim_matches('"')), Some("m" | "n" | "k"))
    };
    // A row of data has the cell `N` too, but beside numbers.
    let is_number = |cell: &str| cell.trim().parse::<f64>().is_ok();
    b",;\t|".iter().copied().find(|&delimiter| {
        let cells = || line.split(char::from(delimiter));
        cells().any(is_size) && !cells().any(is_number)
    })
}

fn table_query(columns: &[Option<&str>], record: &csv::StringRecord) -> Result<Query, Error> {
    if record.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        let message =
            format!("this row has {} cells, and the header {}", record.len(), columns.len());
        return Err(Error::Query(message));
    }
    let mut query = Query::default();
    for (column, cell) in columns.iter().zip(record) {
        if let Some(field) = column {
            query.set(field, cell)?;
        }
    }
    Ok(query)
}
