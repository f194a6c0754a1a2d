//! The syntax on which our parser, PyYAML's and libyaml agree.
//!
//! Ours takes all of YAML 1.2 and more. These checks decline what one of the others refuses, or
//! reads in another way.

use super::{Declined, Result, require};
use crate::ScalarStyle;
use crate::lines::BOM;

/// PyYAML allows a key with no `?` 1,024 characters.
const LONGEST_KEY: usize = 1000;

/// How far before a tab the `#` of its comment is looked for.
const LONGEST_COMMENT: usize = 400;

pub(super) struct Characters {
    pub(super) has_tabs: bool,
}

/// Declines unprintable characters, and the line breaks that YAML 1.2 lacks.
pub(super) fn check_characters(text: &str) -> Result<Characters> {
    let bytes = text.trim_start_matches(BOM).as_bytes();
    require(text.len() - bytes.len() <= BOM.len())?;
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\r') | (byte == 0x7f);
    let has_tabs = has(bytes, is_control);
    require(!has_tabs || !has(bytes, |byte| is_control(byte) & (byte != b'\t')))?;
    require(bytes.is_ascii() || !has_wide_control(bytes))?;
    Ok(Characters { has_tabs })
}

/// With no early exit, the compiler tests many bytes at a time.
#[inline(always)]
fn has(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(false, |found, &byte| found | test(byte))
}

/// Whether there is one of U+0080 to U+009F, U+2028, U+2029, U+FEFF, U+FFFE and U+FFFF.
fn has_wide_control(bytes: &[u8]) -> bool {
    let shifted = |by: usize| bytes.get(by..).unwrap_or_default();
    let is_among_them = |(&first, &second, &third): (&u8, &u8, &u8)| {
        (first == 0xc2) & (second < 0xa0)
            | (first == 0xe2) & (second == 0x80) & (third | 1 == 0xa9)
            | (first == 0xef) & (second == 0xbb) & (third == 0xbf)
            | (first == 0xef) & (second == 0xbf) & (third >= 0xbe)
    };
    let triples = itertools::izip!(bytes, shifted(1), shifted(2));
    triples.fold(false, |found, triple| found | is_among_them(triple))
        || matches!(bytes, [.., 0xc2, ..0xa0])
}

/// Checks what comes before a document's root, or after the last document.
pub(super) fn check_prologue(prologue: &str) -> Result<()> {
    let mut lines = prologue.trim_start_matches(BOM).split(['\n', '\r']);
    require(
        lines
            .all(|line| !line.starts_with(['%', '.']) || matches!(line, "%YAML 1.1" | "%YAML 1.2")),
    )
}

/// How many of the first `count` tabs from `start` on are not plainly in a comment. PyYAML allows
/// such a tab only within quotes or a block scalar.
pub(super) fn tabs_outside_comments(text: &str, start: usize, count: usize) -> usize {
    let bytes = text.as_bytes();
    let tabs = memchr::memchr_iter(b'\t', &bytes[start..]).take(count);
    tabs.filter(|offset| !ends_in_comment(&bytes[..start + offset])).count()
}

fn ends_in_comment(text: &[u8]) -> bool {
    let near = &text[text.len().saturating_sub(LONGEST_COMMENT)..];
    let line = memchr::memrchr2(b'\n', b'\r', near).map_or(near, |end| &near[end + 1..]);
    // A `#` may be within quotes, but then a quote comes between it and what is outside them.
    let unquoted = memchr::memrchr2(b'"', b'\'', line).map_or(line, |quote| &line[quote + 1..]);
    let is_whole_line = unquoted.len() < LONGEST_COMMENT && unquoted.len() == line.len();
    is_whole_line && line.starts_with(b"#") || unquoted.windows(2).any(|pair| pair == b" #")
}

/// [`tabs_outside_comments`] for those of the scalar at `start`, which has this `content`. If it is
/// not sure of a tab, it leaves that out.
pub(super) fn tabs_in_scalar(text: &str, start: usize, content: &str, style: ScalarStyle) -> usize {
    let count = memchr::memchr_iter(b'\t', content.as_bytes()).count();
    let source = text[start..].trim_start_matches(' ');
    let start = text.len() - source.len();
    let first = match style {
        _ if count == 0 => None,
        ScalarStyle::SingleQuoted if source.starts_with('\'') => Some(0),
        // In other double quotes, a tab may come from an escape.
        ScalarStyle::DoubleQuoted if source.starts_with('"') && !content.contains(['\\', '"']) => {
            source[1..].starts_with(content).then_some(0)
        }
        // libyaml takes a tab before the first text for indentation.
        _ if content.trim_start_matches('\n').starts_with('\t') => None,
        _ if source.starts_with(['|', '>']) => source.find(['\n', '\r']),
        _ => None,
    };
    first.map_or(0, |first| tabs_outside_comments(text, start + first, count))
}

/// Checks the name of an anchor or an alias.
pub(super) fn check_name(name: &str, after: &str) -> Result<()> {
    let is_usual = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    require(name.bytes().all(is_usual) && !after.starts_with(['[', '{', ':', '?']))
}

/// The name of the tag `!!name` that `source` starts with.
pub(super) fn tag_name(source: &str) -> Result<&str> {
    let rest = source.strip_prefix("!!").ok_or(Declined)?;
    Ok(&rest[..rest.find([' ', '\n', '\r']).unwrap_or(rest.len())])
}

/// Checks a plain scalar inside flow, where PyYAML takes these for indicators.
#[inline]
pub(super) fn check_plain_in_flow(text: &str) -> Result<()> {
    require(!text.starts_with(':') && !text.bytes().any(|byte| byte == b'?'))
}

/// Checks a key with no `?`, given up to its colon, and what comes `after` that.
pub(super) fn check_implicit_key(key: &str, after: &str) -> Result<()> {
    let is_short = key.len() <= LONGEST_KEY && !key.bytes().any(|byte| byte < b' ');
    let is_apart = after.bytes().next().is_none_or(|byte| byte <= b' ');
    require(is_short && !key.starts_with(':') && (is_apart || key.starts_with(['"', '\''])))
}

/// Declines an escaped surrogate pair, which is one character to us and two to PyYAML.
pub(super) fn check_escapes(source: &str, content: &str) -> Result<()> {
    let may_have = !content.is_ascii() && content.bytes().any(|byte| byte >= 0xf0);
    require(!may_have || !source.contains("\\ud") && !source.contains("\\uD"))
}
