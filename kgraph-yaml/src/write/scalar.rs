//! Writing strings so that YAML 1.1, YAML 1.2 and yaml-cpp read the same.

use kgraph_core::text::is_control;
use kgraph_core::value::resolve::{Meaning, has_leading_zero, resolve, without_sign};

use super::Style;
use super::output::Output;
use crate::search::{self, Contents, are_usual, starts_as_text, starts_text};
use crate::yaml11::Type;

/// What surrounds a string.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Around {
    /// A block collection or nothing, with the indentation for lines of the string's own.
    Block(usize),
    Flow,
}

enum Form {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// With the indentation of its lines.
    Literal(usize),
}

/// Appends a short string that plainly needs no quotes, as most keys and names are. Unless it
/// is a `WORD`, that holds outside of flow only.
///
/// The string is taken as its two ends, which may overlap. Loads of a fixed size then serve both to
/// check it and to copy it.
#[inline(always)]
pub(super) fn append_short<const WORD: bool>(out: &mut Output, text: &[u8]) -> Option<()> {
    #[inline(always)]
    fn by_ends<const N: usize, const WORD: bool>(out: &mut Output, text: &[u8]) -> Option<()> {
        let first: [u8; N] = *text.first_chunk()?;
        let last: [u8; N] = *text.last_chunk()?;
        if !are_usual::<N, WORD>(first, last) {
            return None;
        }
        out.append_ends(first, last, text.len())
    }

    if !WORD && text.ends_with(b" ") {
        return None;
    }
    let Some(start) = text.first_chunk() else {
        // All that YAML 1.1 has for a boolean in two or three letters starts so.
        let first = *text.first()?;
        let may_be_boolean = matches!(first, b'n' | b'N' | b'o' | b'O' | b'y' | b'Y');
        return if starts_text(first) && !may_be_boolean {
            by_ends::<2, WORD>(out, text)
        } else {
            None
        };
    };
    if !starts_as_text(start) {
        return None;
    }
    match text.len() {
        ..8 => by_ends::<4, WORD>(out, text),
        8..16 => by_ends::<8, WORD>(out, text),
        16..=32 => by_ends::<16, WORD>(out, text),
        _ => None,
    }
}

/// Writes any string.
#[inline(always)]
pub(super) fn string(
    out: &mut Output,
    text: &str,
    contents: Contents,
    style: Style,
    around: Around,
) {
    let form = match (style, around) {
        (Style::SerdeYaml, Around::Block(indent)) => serde_yamls_form(text, contents, indent),
        _ => own_form(text, contents, around),
    };
    match form {
        Form::Plain => out.append(text.as_bytes()),
        Form::SingleQuoted => single_quoted(out, text),
        Form::DoubleQuoted => double_quoted(out, text, style),
        Form::Literal(indent) => literal(out, text, indent),
    }
}

/// Writes a `char` as serde_yaml does, which always quotes one.
pub(super) fn serde_yamls_char(out: &mut Output, character: char, indent: usize) {
    let mut buffer = [0; 4];
    let text = character.encode_utf8(&mut buffer);
    if character == '\n' {
        out.append(b"'\n");
        out.new_line(indent.max(2));
        out.push(b'\'');
    } else if Style::SerdeYaml.escapes(character) {
        double_quoted(out, text, Style::SerdeYaml);
    } else {
        single_quoted(out, text);
    }
}

#[inline(always)]
fn serde_yamls_form(text: &str, contents: Contents, indent: usize) -> Form {
    if Style::SerdeYaml.escapes_more_than_breaks(text, contents) {
        return Form::DoubleQuoted;
    }
    if contents.line_break {
        let has_last_space = contents.space_before_break || text.ends_with(' ');
        return if has_last_space { Form::DoubleQuoted } else { Form::Literal(indent.max(2)) };
    }
    let is_plain = !has_block_syntax(text, contents) && !is_other_type(text);
    if is_plain { Form::Plain } else { Form::SingleQuoted }
}

/// Whether libyaml would take some of this line for YAML's own marks, or trim it, outside of flow.
#[inline(always)]
pub(super) fn has_block_syntax(text: &str, contents: Contents) -> bool {
    let starts_with_syntax = match text.as_bytes() {
        [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ', ..] | [b'-', b'-', b'-', ..] => true,
        [b'-' | b'?' | b':', ..] => false,
        _ => starts_with_indicator(text),
    };
    starts_with_syntax || ends_early(text, contents)
}

#[inline]
pub(super) fn has_flow_syntax(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b',' | b'[' | b']' | b'{' | b'}' | b'?' | b':'))
}

fn own_form(text: &str, contents: Contents, around: Around) -> Form {
    if contents.line_break || Style::Own.escapes_more_than_breaks(text, contents) {
        return match around {
            Around::Block(indent @ 1..) if has_tidy_lines(text, contents) => Form::Literal(indent),
            _ => Form::DoubleQuoted,
        };
    }
    let needs_quotes = starts_with_indicator(text)
        || ends_early(text, contents)
        || may_be_misread(text)
        || around == Around::Flow && has_flow_syntax(text);
    if needs_quotes { Form::SingleQuoted } else { Form::Plain }
}

#[inline(always)]
fn starts_with_indicator(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b' ' | b'-' | b'?' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&', ..]
            | [b'*' | b'!' | b'|' | b'>' | b'\'' | b'"' | b'%' | b'@' | b'`', ..]
            | [b'.', b'.', b'.', ..]
    )
}

/// Whether a reader would take only a part of this as a plain scalar.
#[inline(always)]
fn ends_early(text: &str, contents: Contents) -> bool {
    contents.separator || matches!(text.as_bytes(), [.., b' ' | b':'])
}

/// Whether YAML 1.2 or PyYAML takes this plain scalar for other than a string.
#[inline(always)]
fn is_other_type(text: &str) -> bool {
    let is_typed_in_1_1 = || Type::from_plain(text) != Type::String;
    match text.as_bytes() {
        // The first test is only there to spare most texts the others.
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
            may_be_misread(text)
                && (resolve(text) != Meaning::Text || has_leading_zero(text) || is_typed_in_1_1())
        }
        _ => text.len() <= "false".len() && is_typed_in_1_1(),
    }
}

/// Whether any reader, of YAML 1.1 or 1.2, might take this plain scalar for other than a string.
pub(crate) fn may_be_misread(text: &str) -> bool {
    const WORDS: [&str; 14] = [
        "y", "n", "no", "on", "yes", "off", "true", "null", "false", ".inf", ".nan", "~", "=", "<<",
    ];
    let is_word = |text: &str| {
        text.len() <= "false".len() && WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
    };
    // The characters of numbers in any radix, of base 60, and of dates and times.
    let in_number = |byte: u8| byte.is_ascii_hexdigit() || b"+-._:, xXoOtTZ".contains(&byte);
    match text.as_bytes() {
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
            // No number or time has two dots, as the version `1.0.0` does.
            let dots = || text.bytes().filter(|&byte| byte == b'.').count();
            text.bytes().all(in_number) && dots() < 2 || is_word(without_sign(text))
        }
        [
            b'y' | b'Y' | b'n' | b'N' | b'o' | b'O' | b't' | b'T' | b'f' | b'F' | b'~' | b'='
            | b'<',
            ..,
        ] => is_word(text),
        _ => text.is_empty(),
    }
}

/// Whether the text is lines that editors leave alone, and that need no indentation indicator.
pub(crate) fn suits_literal(text: &str) -> bool {
    has_tidy_lines(text, search::contents(text.as_bytes()))
}

fn has_tidy_lines(text: &str, contents: Contents) -> bool {
    !(text.starts_with([' ', '\n'])
        || text.ends_with(' ')
        || text.ends_with("\n\n")
        || contents.space_before_break
        || Style::Own.escapes_more_than_breaks(text, contents))
}

pub(crate) fn needs_escape(character: char) -> bool {
    Style::Own.escapes(character)
}

impl Style {
    /// Whether a character can be written only as an escape, unless it is `\n`.
    #[inline]
    fn escapes(self, character: char) -> bool {
        match character {
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => true,
            _ if self == Self::Own => is_control(character),
            _ => character.is_control(),
        }
    }

    #[inline(always)]
    fn escapes_more_than_breaks(self, text: &str, contents: Contents) -> bool {
        let is_escaped = |character| character != '\n' && self.escapes(character);
        contents.control || contents.doubtful && text.contains(is_escaped)
    }

    /// The letter of a character's short escape.
    pub(super) const fn short_escape(self, character: char) -> Option<u8> {
        Some(match character {
            '"' => b'"',
            '\\' => b'\\',
            '\n' => b'n',
            '\r' => b'r',
            '\t' => b't',
            _ if matches!(self, Self::Own) => return None,
            '\0' => b'0',
            '\x07' => b'a',
            '\x08' => b'b',
            '\x0b' => b'v',
            '\x0c' => b'f',
            '\x1b' => b'e',
            '\u{85}' => b'N',
            '\u{2028}' => b'L',
            '\u{2029}' => b'P',
            _ => return None,
        })
    }

    /// The same for each byte that is ASCII. A `match` on text would be mispredicted.
    const fn ascii_escapes(self) -> [Option<u8>; 256] {
        let mut letters = [None; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            letters[byte as usize] = self.short_escape(byte as char);
            byte += 1;
        }
        letters
    }
}

fn single_quoted(out: &mut Output, text: &str) {
    out.push(b'\'');
    let mut start = 0;
    for quote in memchr::memchr_iter(b'\'', text.as_bytes()) {
        // The quote ends this piece and starts the next, and so is doubled.
        out.append(&text.as_bytes()[start..=quote]);
        start = quote;
    }
    out.append(&text.as_bytes()[start..]);
    out.push(b'\'');
}

fn literal(out: &mut Output, text: &str, indent: usize) {
    out.push(b'|');
    if text.starts_with([' ', '\n']) {
        out.push(b'2');
    }
    // What follows in the document brings the last line break.
    let lines = text.strip_suffix('\n').unwrap_or(text).as_bytes();
    out.keeps_breaks = text == "\n" || text.ends_with("\n\n");
    if out.keeps_breaks {
        out.push(b'+');
    } else if lines.len() == text.len() {
        out.push(b'-');
    }
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', lines).chain([lines.len()]) {
        out.new_line(if start == end { 0 } else { indent });
        out.append(&lines[start..end]);
        start = end + 1;
    }
}

/// The text in double quotes, on one line.
pub(crate) fn in_double_quotes(text: &str) -> String {
    let mut out = Output::default();
    double_quoted(&mut out, text, Style::Own);
    String::from_utf8_lossy(out.as_bytes()).into_owned()
}

fn double_quoted(out: &mut Output, text: &str, style: Style) {
    let letters = match style {
        Style::SerdeYaml => &const { Style::SerdeYaml.ascii_escapes() },
        Style::Own => &const { Style::Own.ascii_escapes() },
    };
    out.push(b'"');
    let mut at = 0;
    while at < text.len() {
        let (chunk, count) = search::until_escape(text.as_bytes(), at);
        out.append_start(&chunk, count);
        at += count;
        let Some(&stop) = chunk.get(count).filter(|_| at < text.len()) else { continue };
        if let Some(letter) = letters[usize::from(stop)] {
            out.append_array(&[b'\\', letter]);
            at += 1;
            continue;
        }
        let Some(character) = text[at..].chars().next() else { break };
        at += character.len_utf8();
        match style.short_escape(character) {
            Some(letter) => out.append_array(&[b'\\', letter]),
            None if style.escapes(character) => numeric_escape(out, character, style),
            None => out.append(&text.as_bytes()[at - character.len_utf8()..at]),
        }
    }
    out.push(b'"');
}

/// No character past U+FFFF has an escape.
fn numeric_escape(out: &mut Output, character: char, style: Style) {
    let code = u32::from(character);
    let digit = |shift: u32| b"0123456789ABCDEF"[(code >> shift & 0xf) as usize];
    if style == Style::SerdeYaml && code <= 0xff {
        out.append_array(&[b'\\', b'x', digit(4), digit(0)]);
    } else {
        out.append_array(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]);
    }
}
