//! Helpers for messages that quote users' text.

use std::borrow::Cow;

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let tolerance = (word.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// ``unknown key `x`; did you mean `y`?``, or a list of what is expected if nothing is near.
pub fn unknown_name(what: &str, word: &str, candidates: &[&str]) -> String {
    let unknown = format!("unknown {what} `{}`", abridged(word));
    match (nearest(word, candidates.iter().copied()), candidates) {
        (Some(near), _) => format!("{unknown}; did you mean `{near}`?"),
        (None, [only]) => format!("{unknown}; expected `{only}`"),
        (None, few) if (2..=8).contains(&few.len()) => {
            format!("{unknown}; expected one of `{}`", few.join("`, `"))
        }
        _ => unknown,
    }
}

/// ``repeated key `x` ``.
pub fn repeated_key(key: &str) -> String {
    format!("repeated key `{}`", abridged(key))
}

/// Whether a terminal would act on this character, or reorder text around it.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The text with its control characters escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Most text is plain ASCII, which shows without decoding it.
    let is_plain = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

/// The text, [`printable`] and cut to fit in a message.
pub fn abridged(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}
