//! JSON's framing. Its values are then read as the YAML that they are.

use kgraph_yaml::Location;
use serde::de::IgnoredAny;

use super::{Error, Position};

/// Where each value of a JSON text starts and ends.
pub(super) fn values(text: &str) -> Result<Vec<(usize, usize)>, Error> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    let mut spans = Vec::new();
    loop {
        let from = text.len() - text[start + stream.byte_offset()..].trim_start().len();
        match stream.next() {
            Some(Ok(_)) => spans.push((from, start + stream.byte_offset())),
            None => return Ok(spans),
            Some(Err(why)) => {
                let line: usize = text[start..]
                    .split_inclusive('\n')
                    .take(why.line().saturating_sub(1))
                    .map(str::len)
                    .sum();
                let position = Position::Text(Location::of(
                    text,
                    start + line + why.column().saturating_sub(1),
                ));
                let message = why.to_string();
                let message = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
                return Err(Error::new(
                    "syntax",
                    format!("this is not JSON: {message}"),
                    Some(position),
                ));
            }
        }
    }
}
