//! The three line breaks that YAML 1.1 has besides those of 1.2.

use std::borrow::Cow;

const NEXT_LINE: &str = "\u{85}";

/// Unicode's line and paragraph separators. They end a line, but are never folded into a space.
pub(super) const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

pub(crate) fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The text with a line feed for each U+0085, which means the same everywhere.
pub(super) fn without_next_line(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), NEXT_LINE.as_bytes()).is_some() {
        text.replace(NEXT_LINE, "\n").into()
    } else {
        text
    }
}

/// The content of a single-quoted scalar that has separators, from the text after its first quote.
/// PyYAML writes them in no other style without an escape.
pub(super) fn single_quoted(source: &str) -> String {
    let mut content = String::new();
    let mut space = String::new();
    let mut characters = source.chars().peekable();
    while let Some(character) = characters.next() {
        if matches!(character, ' ' | '\t' | '\r') || is_break(character) {
            space.push(character);
            continue;
        }
        content.push_str(&folded(&space));
        space.clear();
        if character == '\'' && characters.next_if_eq(&'\'').is_none() {
            break;
        }
        content.push(character);
    }
    content
}

/// What a run of blanks and line breaks folds to.
fn folded(space: &str) -> String {
    let breaks = space.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    match breaks.strip_prefix('\n') {
        Some("") => " ".into(),
        Some(others) => others.into(),
        None if breaks.is_empty() => space.into(),
        None => breaks,
    }
}
