//! JSON objects, one after another or in an array.

use kgraph_core::{Locator, Value};

use super::file::Gathered;
use super::record::Record;
use crate::select::error::Error;

/// Whether a text starts with an object. A log may have other braces, such as a Python dict's.
pub(super) fn starts_object(text: &str) -> bool {
    after(text, '{').is_some_and(|rest| rest.starts_with('"'))
}

pub(super) fn starts_array(text: &str) -> bool {
    after(text, '[').is_some_and(|rest| starts_object(rest) || rest.trim_end() == "]")
}

fn after(text: &str, bracket: char) -> Option<&str> {
    text.trim_start_matches([' ', '\t']).strip_prefix(bracket).map(str::trim_start)
}

/// Reads from the offset `start` on. `is_array` says that an array starts there.
pub(super) fn read(text: &str, start: usize, is_array: bool, gathered: &mut Gathered) {
    let mut locator = Locator::default();
    let mut rest = &text[start..];
    let mut is_open = false;
    loop {
        rest = rest.trim_start_matches(|next: char| next.is_whitespace() || next == ',');
        match rest.chars().next() {
            None => break,
            Some('#') => rest = rest.split_once('\n').unwrap_or_default().1,
            Some(bracket) if is_array && bracket == (if is_open { ']' } else { '[' }) => {
                is_open = !is_open;
                rest = &rest[1..];
            }
            Some(_) => {
                let offset = text.len() - rest.len();
                let line = locator.locate(text, offset).line();
                let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
                let record = match values.next() {
                    Some(Err(error)) => {
                        rest = next_object(rest);
                        // Whether the array was closed in what has been skipped is not known.
                        is_open &= !rest.is_empty();
                        Err(not_json(&error, &text[..offset], line))
                    }
                    value => {
                        rest = &rest[values.byte_offset()..];
                        record(&value.and_then(Result::ok).unwrap_or_default())
                    }
                };
                let call = record.and_then(|record| gathered.call(record));
                gathered.push(line, call);
            }
        }
    }
    if is_open {
        let fault = Error::Query("this is not JSON: the array is not closed".into());
        gathered.push(locator.locate(text, text.trim_end().len()).line(), Err(fault));
    }
}

fn record(value: &Value) -> Result<Record, Error> {
    if !value.is_mapping() {
        return Err(Error::Query("expected a JSON object".into()));
    }
    Record::from_mapping(value)
}

/// The text from the next line that starts with a brace, at which reading can go on after a fault.
fn next_object(mut text: &str) -> &str {
    loop {
        text = text.split_once('\n').unwrap_or_default().1;
        if text.is_empty() || text.trim_start_matches([' ', '\t']).starts_with('{') {
            return text;
        }
    }
}

/// The error's own position counts from the start of the value, which is on `line`, after `before`.
fn not_json(error: &serde_json::Error, before: &str, line: usize) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
    let position = match error.line() {
        ..=1 => {
            let margin = before.rsplit('\n').next().unwrap_or_default().len();
            format!("column {}", margin + error.column())
        }
        within => format!("line {}, column {}", line + within - 1, error.column()),
    };
    Error::Query(format!("this is not JSON: {message} at {position}"))
}
