//! JSON. serde_json judges its syntax, and its values are then read as the YAML that they are,
//! since the YAML reader has the positions, the limits and the look-ahead.

use std::iter;
use std::ops::Range;

use kgraph_core::{Path, Value};
use kgraph_yaml::{Location, Options};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::rules;
use crate::{Diagnostic, Error, Position};

/// In how many values of a stream repeated keys are shown. Each takes a pass over the text.
const MOST_FAULTY_VALUES: usize = 100;

/// Whether a text is one or more JSON collections.
pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']) && values(text).is_ok()
}

/// The one value of a text.
pub(crate) fn document<T: DeserializeOwned>(text: &str, options: Options) -> Result<T, Error> {
    if let Some(second) = values(text)?.get(1) {
        let position = Position::Text(Location::new(text, second.start));
        let message = "expected one document, but another starts";
        return Err(Error::new(&rules::MORE_DOCUMENTS, message, Some(position)));
    }
    read(text, 0..text.len(), options)
}

/// Each value of a text.
pub(crate) fn documents(text: &str, options: Options) -> Result<Vec<Value>, Error> {
    values(text)?.into_iter().map(|span| read(text, span, options)).collect()
}

/// Where a path leads in one of a text's values.
pub(crate) fn locate(text: &str, index: usize, path: &Path, options: Options) -> Option<Location> {
    let span = values(text).ok()?.get(index)?.clone();
    let within = options.locate(&text[span.clone()], &[path]).pop()?;
    Some(Location::new(text, span.start + within.index()))
}

/// The repeated keys of a text's values.
pub(crate) fn repeats(text: &str, options: Options) -> Vec<Diagnostic> {
    let spans = values(text).unwrap_or_default().into_iter();
    let faulty = spans.filter(|span| !options.repeats(&text[span.clone()]).is_empty());
    let repeats = faulty.take(MOST_FAULTY_VALUES).flat_map(|it| options.repeats(&alone(text, it)));
    repeats.map(|repeat| Diagnostic::from_yaml(&repeat)).collect()
}

/// One value on its own line and column, with blanks for all that comes before it.
fn alone(text: &str, span: Range<usize>) -> String {
    let mut alone = String::new();
    for character in text[..span.start].chars() {
        match character {
            '\n' | '\r' | '\u{feff}' => alone.push(character),
            _ => alone.extend(iter::repeat_n(' ', character.len_utf8())),
        }
    }
    alone + &text[span]
}

fn read<T: DeserializeOwned>(text: &str, span: Range<usize>, options: Options) -> Result<T, Error> {
    // Strict mode refuses a number that nothing can hold, which YAML's readers take for a string.
    let read = |text: &str| options.strict(true).strict_strings(true).from_str(text);
    let error = match read(&text[span.clone()]) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    // Read again at its position, the value gives the error its true line and column.
    let text = alone(text, span);
    let error = read(&text).err().unwrap_or(error);
    let mut diagnostic = Diagnostic::from_yaml(&error);
    if options.leniencies(&text).iter().any(|huge| huge.location() == error.location()) {
        diagnostic.finding.message = "this number is out of range for f64".into();
    }
    Err(diagnostic.into())
}

/// Where each value of a text is.
fn values(text: &str) -> Result<Vec<Range<usize>>, Error> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    let mut spans = Vec::new();
    loop {
        let from = text.len() - text[start + stream.byte_offset()..].trim_start().len();
        match stream.next() {
            Some(Ok(_)) => spans.push(from..start + stream.byte_offset()),
            None => return Ok(spans),
            Some(Err(why)) => {
                let line: usize = text[start..]
                    .split_inclusive('\n')
                    .take(why.line().saturating_sub(1))
                    .map(str::len)
                    .sum();
                let position = Position::Text(Location::new(
                    text,
                    start + line + why.column().saturating_sub(1),
                ));
                let message = why.to_string();
                let message = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
                return Err(Error::new(
                    &rules::SYNTAX,
                    format!("this is not JSON: {message}"),
                    Some(position),
                ));
            }
        }
    }
}
