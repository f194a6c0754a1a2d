//! Which strings need quotes, and the text of a float.

use std::borrow::Cow;

use kgraph_core::value::resolve::{Meaning, resolve};

use super::Style;
use crate::yaml11::{Type, is_break};

/// Each of these can hold all that the one before it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quotes {
    None,
    Single,
    Double,
}

/// Whether each character is an ASCII letter, a digit or `_`. None of those is YAML's syntax.
#[inline]
fn is_word(text: &str) -> bool {
    const IN_WORD: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    text.bytes().all(|byte| IN_WORD[usize::from(byte)])
}

/// The least quotes that this string needs.
pub(crate) fn quotes(text: &str, in_flow: bool, style: &Style) -> Quotes {
    let for_1_1 = if needs_escapes(text, style) {
        Quotes::Double
    } else if has_syntax(text, in_flow) || Type::from_plain(text) != Type::String {
        Quotes::Single
    } else {
        Quotes::None
    };
    if style.for_1_2 { for_1_1.max(quotes_for_1_2(text)) } else { for_1_1 }
}

/// A short cut: whether this is a word that needs no quotes anywhere.
#[inline]
pub(super) fn is_plain_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && is_word(text)
        && Type::from_plain(text) == Type::String
}

/// The quotes without which YAML 1.2 would read another value than YAML 1.1 does.
fn quotes_for_1_2(text: &str) -> Quotes {
    if !text.is_ascii() && text.contains(['\u{85}', '\u{2028}', '\u{2029}']) {
        Quotes::Double
    } else if resolve(text) == Meaning::Text {
        Quotes::None
    } else {
        Quotes::Single
    }
}

fn needs_escapes(text: &str, style: &Style) -> bool {
    let is_printable = |character| match character {
        '\n' | ' '..='~' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' | char::MAX => false,
        '\u{85}' | '\u{10000}'.. => style.allow_unicode && !style.libyaml,
        '\u{a0}'.. => style.allow_unicode,
        _ => false,
    };
    // Folding would swallow a space beside a line break.
    let mut pairs = text.chars().zip(text.chars().skip(1));
    !text.chars().all(is_printable)
        || pairs
            .any(|(left, right)| left == ' ' && is_break(right) || is_break(left) && right == ' ')
}

/// Whether some of the text would be taken for YAML's own marks, or be trimmed or folded.
fn has_syntax(text: &str, in_flow: bool) -> bool {
    const INDICATORS: [char; 16] =
        [' ', '#', ',', '[', ']', '{', '}', '&', '*', '!', '|', '>', '\'', '"', '%', '@'];
    text.starts_with(INDICATORS)
        || ["`", "---", "...", "- ", "? "].iter().any(|start| text.starts_with(start))
        || matches!(text, "-" | "?")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #")
        || text.contains(is_break)
        || in_flow && text.contains([',', '?', ':', '[', ']', '{', '}'])
}

/// Python's `repr`, with the dot that YAML 1.1 needs.
pub(crate) fn float_text(value: f64, buffer: &mut zmij::Buffer) -> Cow<'_, str> {
    if value.is_nan() {
        return ".nan".into();
    }
    if value.is_infinite() {
        return if value > 0.0 { ".inf" } else { "-.inf" }.into();
    }
    // Of two shortest texts zmij picks the even one, as Python does and Rust does not.
    let shortest = buffer.format(value);
    let sign = if value.is_sign_negative() { "-" } else { "" };
    // Python turns to an exponent one power of ten sooner.
    if let Some(digits) = shortest[sign.len()..].strip_prefix("0.0000") {
        let (first, rest) = digits.split_at(1);
        return format!("{sign}{first}.{rest:0<1}e-05").into();
    }
    let Some((digits, exponent)) = shortest.split_once('e') else {
        return shortest.into();
    };
    let fraction = if digits.contains('.') { "" } else { ".0" };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    format!("{digits}{fraction}e{exponent:+03}").into()
}
