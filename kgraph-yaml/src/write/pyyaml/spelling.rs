//! Which strings need quotes, and the text of a float.

use std::borrow::Cow;

use kgraph_core::value::resolve::{Meaning, resolve};

use super::Style;
use super::quoting::find_break;
use crate::search::{self, Contents};
use crate::write::scalar::{has_block_syntax, has_flow_syntax};
use crate::yaml11::{Type, is_break};

/// Each of these can hold all that the one before it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quotes {
    None,
    Single,
    Double,
}

/// The least quotes that this string needs.
pub(crate) fn quotes(text: &str, in_flow: bool, style: &Style) -> Quotes {
    let contents = search::contents(text.as_bytes());
    let for_1_1 = if needs_escapes(text, contents, style) {
        Quotes::Double
    } else if has_syntax(text, contents, in_flow) || Type::from_plain(text) != Type::String {
        Quotes::Single
    } else {
        Quotes::None
    };
    if style.for_1_2 { for_1_1.max(quotes_for_1_2(text)) } else { for_1_1 }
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

fn needs_escapes(text: &str, contents: Contents, style: &Style) -> bool {
    let is_ascii = text.is_ascii();
    if !is_ascii && !style.allow_unicode {
        return true;
    }
    let is_printable = |character| match character {
        '\n' | ' '..='~' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' | char::MAX => false,
        '\u{85}' | '\u{10000}'.. => !style.libyaml,
        other => other >= '\u{a0}',
    };
    // Folding would swallow a space beside a line break.
    if contents.doubtful || !is_ascii && text.bytes().max() >= Some(FOUR_BYTES) {
        let is_beside =
            |(left, right)| left == ' ' && is_break(right) || is_break(left) && right == ' ';
        return !text.chars().all(is_printable)
            || text.chars().zip(text.chars().skip(1)).any(is_beside);
    }
    contents.space_before_break || contents.line_break && text.contains("\n ")
}

/// The least byte that starts a character of four bytes.
const FOUR_BYTES: u8 = 0xf0;

/// Whether some of the text would be taken for YAML's own marks, or be trimmed or folded.
fn has_syntax(text: &str, contents: Contents, in_flow: bool) -> bool {
    has_block_syntax(text, contents)
        || contents.line_break
        || contents.doubtful && find_break(text).is_some()
        || in_flow && has_flow_syntax(text)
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
