//! A file of queries: JSON, a table with a header, or a log.

use std::sync::Arc;

use indexmap::IndexSet;
use kgraph_core::text::abridged;

use super::call::Call;
use super::fields::Query;
use super::record::Record;
use super::{json, log, table};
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
    /// How many calls it represents: 1, unless the file says otherwise.
    pub count: u64,
    /// The query, which equal lines of a log share. It may lack fields that [`Query::or`] is to
    /// supply.
    pub query: Result<Arc<Query>, Error>,
}

impl QueryFile {
    /// Reads a file's bytes. The first line that starts JSON, is a GEMM of a log, or is a header
    /// with a column `m`, `n` or `k` tells what the file is. It is an error if there is none.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let (mut text, _, _) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let mut gathered = Gathered::default();
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            let is_array = json::starts_array(&text[offset..]);
            if is_array || json::starts_object(&text[offset..]) {
                // Titles may be above an array, but among objects any other line is a fault.
                json::read(&text, if is_array { offset } else { 0 }, is_array, &mut gathered);
            } else if log::is_sign(line) {
                log::read(&text, &mut gathered);
            } else if let Some(delimiter) = table::delimiter_of_header(line) {
                table::read(&text, offset, delimiter, &mut gathered)?;
            } else {
                offset += line.len();
                continue;
            }
            return Ok(gathered.into_file());
        }
        if text.lines().all(is_blank_or_comment) {
            return Ok(gathered.into_file());
        }
        Err(Error::Query(
            "found no queries: expected JSON objects, a table whose header has m, n and k, a log \
             of rocBLAS or hipBLASLt, or a file of PyTorch's TunableOp"
                .into(),
        ))
    }
}

/// What has been read of a file so far.
#[derive(Default)]
pub(super) struct Gathered {
    lines: Vec<QueryLine>,
    warnings: IndexSet<String>,
    /// The lines that are no GEMM.
    skipped: Vec<usize>,
}

impl Gathered {
    /// The GEMM of a record. An unknown name is a typing error, unless a library logged it.
    pub(super) fn call(&mut self, mut record: Record) -> Result<Option<Call>, Error> {
        if !record.names_function() {
            record.refuse_unknown()?;
        }
        let unknown = std::mem::take(&mut record.unknown);
        let call = record.into_call()?;
        if call.is_some() {
            for name in unknown {
                self.warn(format!("unknown flag `{}`; it is ignored", abridged(&name)));
            }
        }
        Ok(call)
    }

    pub(super) fn push(&mut self, line: usize, call: Result<Option<Call>, Error>) {
        match call {
            Ok(None) => self.skip(line),
            Ok(Some(Call { query, count })) => {
                self.lines.push(QueryLine { line, count, query: Ok(query) });
            }
            Err(error) => self.lines.push(QueryLine { line, count: 1, query: Err(error) }),
        }
    }

    pub(super) fn skip(&mut self, line: usize) {
        self.skipped.push(line);
    }

    /// Each warning is given once.
    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.insert(warning);
    }

    fn into_file(self) -> QueryFile {
        let mut warnings = Vec::from_iter(self.warnings);
        match self.skipped[..] {
            [] => {}
            [only] => warnings.push(format!("line {only} is no GEMM, and is skipped")),
            [first, ..] => warnings.push(format!(
                "{} lines are no GEMM, and are skipped; the first is line {first}",
                self.skipped.len()
            )),
        }
        if self.lines.is_empty() {
            warnings.push("there are no queries".into());
        }
        QueryFile { lines: self.lines, warnings }
    }
}

pub(super) fn is_blank_or_comment(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}
