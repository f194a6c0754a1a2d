//! Writing a string plain or in quotes, and folding it once its line is full.

use std::borrow::Cow;

use super::line::{Line, continuation_bytes};
use crate::write::Style;
use crate::yaml11::is_break;

/// How a scalar may continue on further lines.
#[derive(Clone, Copy)]
pub(super) struct Folding {
    pub(super) indent: usize,
    pub(super) is_allowed: bool,
}

#[inline]
pub(super) fn plain(line: &mut Line, text: &str, folding: Folding) {
    line.token("");
    words(line, text, folding);
}

pub(super) fn single_quoted(line: &mut Line, text: &str, folding: Folding) {
    let doubled = with_doubled_quotes(text);
    let mut rest = &*doubled;
    line.token("'");
    while let Some(end) = find_break(rest) {
        words(line, &rest[..end], folding);
        let after = rest[end..].trim_start_matches(is_break);
        let breaks = &rest[end..rest.len() - after.len()];
        // The reader drops the first line feed of a run.
        if breaks.starts_with('\n') {
            line.end('\n');
        }
        for line_break in breaks.chars() {
            line.end(line_break);
        }
        line.start_at(folding.indent);
        rest = after;
    }
    words(line, rest, folding);
    line.append_ascii("'");
}

fn with_doubled_quotes(text: &str) -> Cow<'_, str> {
    let mut doubled = String::new();
    let mut start = 0;
    for quote in memchr::memchr_iter(b'\'', text.as_bytes()) {
        doubled.reserve(text.len() - start + 8);
        // Each quote ends one piece and starts the next.
        doubled.push_str(&text[start..=quote]);
        start = quote;
    }
    if doubled.is_empty() { text.into() } else { (doubled + &text[start..]).into() }
}

pub(super) fn find_break(text: &str) -> Option<usize> {
    // These are the first bytes of line breaks.
    let mut starts = memchr::memchr3_iter(b'\n', 0xc2, 0xe2, text.as_bytes());
    starts.find(|&at| text[at..].starts_with(is_break))
}

/// Writes text with no line break. A reader takes one for a lone space between two words.
#[inline]
fn words(line: &mut Line, mut text: &str, folding: Folding) {
    while folding.is_allowed
        && let Some(full) = offset_when_full(line, text)
        && let Some(space) = lone_space(text.as_bytes(), full)
    {
        line.append(&text[..space]);
        line.start_at(folding.indent);
        text = &text[space + 1..];
    }
    line.append(text);
}

/// The offset of the first character of `text` that would find the line full, if one would.
#[inline]
fn offset_when_full(line: &Line, text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut end = 0;
    // Each byte that only continues a character asks for one more.
    let mut wanted = line.room().saturating_add(1);
    while wanted > 0 {
        let more = bytes[end..].get(..wanted)?;
        end += wanted;
        wanted = continuation_bytes(more);
    }
    Some(end - 1)
}

fn lone_space(text: &[u8], from: usize) -> Option<usize> {
    let before = from.saturating_sub(1);
    let is_lone = |three: &[u8]| three[1] == b' ' && three[0] != b' ' && three[2] != b' ';
    text[before..].windows(3).position(is_lone).map(|offset| before + offset + 1)
}

/// A line can end before a space or around an escape, and then ends with a backslash.
pub(super) fn double_quoted(line: &mut Line, text: &str, folding: Folding, allow_unicode: bool) {
    let fold = |line: &mut Line, rest: &str| {
        line.append_ascii("\\");
        line.start_at(folding.indent);
        // Without a backslash, a space at the start of a line would count as indentation.
        if rest.starts_with(' ') {
            line.append_ascii("\\");
        }
    };
    line.token("\"");
    let mut at = 0;
    let mut after_escape = 0;
    loop {
        at += line.append_unescaped(&text.as_bytes()[at..]);
        let Some(character) = text[at..].chars().next() else { break };
        let end = at + character.len_utf8();
        let may_fold = folding.is_allowed && at > 0 && end < text.len();
        if needs_escape(character, allow_unicode) {
            escape(line, character);
            // PyYAML counts one column less here than elsewhere.
            if line.is_overfull() && may_fold {
                fold(line, &text[end..]);
            }
            after_escape = end;
        } else {
            if (character == ' ' || at == after_escape) && line.is_full() && may_fold {
                fold(line, &text[at..]);
            }
            line.append_character(character);
        }
        at = end;
    }
    line.append_ascii("\"");
}

/// libyaml ends a line only in place of a space, and with no backslash.
pub(super) fn double_quoted_by_libyaml(
    line: &mut Line,
    text: &str,
    folding: Folding,
    allow_unicode: bool,
) {
    line.token("\"");
    let mut at = 0;
    loop {
        at += line.append_unescaped(&text.as_bytes()[at..]);
        let (before, rest) = text.split_at(at);
        let Some(character) = rest.chars().next() else { break };
        let may_fold = folding.is_allowed && at > 0 && rest.len() > 1 && !before.ends_with(' ');
        if character == ' ' && may_fold && line.is_full() {
            line.start_at(folding.indent);
            line.append_ascii(if rest.starts_with("  ") { "\\" } else { "" });
        } else if needs_escape(character, allow_unicode) {
            escape(line, character);
        } else {
            line.append_character(character);
        }
        at += character.len_utf8();
    }
    line.append_ascii("\"");
}

#[inline(always)]
fn needs_escape(character: char, allow_unicode: bool) -> bool {
    match character {
        ' '..='~' => matches!(character, '"' | '\\'),
        _ if !allow_unicode => true,
        '\u{2028}' | '\u{2029}' | '\u{feff}' => true,
        _ => !matches!(character, '\u{a0}'..='\u{fffd}'),
    }
}

#[inline(always)]
fn escape(line: &mut Line, character: char) {
    let letter = match character {
        '\u{a0}' => b'_',
        _ if let Some(letter) = Style::SerdeYaml.short_escape(character) => letter,
        ..='\u{ff}' => return hexadecimal::<4>(line, b'x', character),
        '\u{100}'..='\u{ffff}' => return hexadecimal::<6>(line, b'u', character),
        _ => return hexadecimal::<10>(line, b'U', character),
    };
    line.append_by(|out| out.append_array(&[b'\\', letter]));
}

/// Writes an escape of `N` bytes in all.
#[inline(always)]
fn hexadecimal<const N: usize>(line: &mut Line, letter: u8, character: char) {
    let escape: [u8; N] = std::array::from_fn(|index| match index {
        0 => b'\\',
        1 => letter,
        _ => b"0123456789ABCDEF"[(character as usize >> (4 * (N - 1 - index))) & 0xf],
    });
    line.append_by(|out| out.append_array(&escape));
}
