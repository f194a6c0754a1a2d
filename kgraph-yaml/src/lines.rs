//! The lines of a text. All three of YAML's line breaks end one.

pub(crate) const BOM: &str = "\u{feff}";
pub(crate) const BREAKS: [char; 2] = ['\n', '\r'];
pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

/// The start of the line that has an offset, after any byte order mark.
pub(crate) fn start(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset];
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |line_break| line_break + 1);
    if before[start..].starts_with(BOM.as_bytes()) { start + BOM.len() } else { start }
}

/// The end of the line that has an offset, before its break.
pub(crate) fn end(text: &str, offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).map_or(text.len(), |end| offset + end)
}

/// The start of the line after the one that has an offset.
pub(crate) fn next(text: &str, offset: usize) -> usize {
    let end = end(text, offset);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// The start of the line before the one that starts at an offset.
pub(crate) fn previous(text: &str, offset: usize) -> Option<usize> {
    let before = &text[..offset];
    let unended = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(BREAKS))?;
    Some(start(text, unended.len()))
}

/// Each line, with its break.
pub(crate) fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(next(text, 0));
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

pub(crate) fn column(text: &str, offset: usize) -> usize {
    offset - start(text, offset)
}

/// How many spaces a text starts with.
pub(crate) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Whether a text's first line is white space.
pub(crate) fn is_blank(line: &str) -> bool {
    line.trim_start_matches(BLANKS).chars().next().is_none_or(|first| BREAKS.contains(&first))
}

/// Whether a text's first line is a comment.
pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start_matches(BLANKS).starts_with('#')
}

/// The start of the comment lines directly above the line at `offset`, and not before `least`.
pub(crate) fn comments_above(text: &str, mut offset: usize, least: usize) -> usize {
    while let Some(above) = previous(text, offset)
        && above >= least
        && is_comment(&text[above..])
    {
        offset = above;
    }
    offset
}

/// Whether nothing but white space comes before an offset.
pub(crate) fn starts_text(text: &str, offset: usize) -> bool {
    text[..offset].trim_start_matches(BOM).trim_start().is_empty()
}

pub(crate) fn without_leading_blank_lines(mut text: &str) -> &str {
    while !text.is_empty() && is_blank(text) {
        text = &text[next(text, 0)..];
    }
    text
}

/// The break that ends the first line.
pub(crate) fn line_break(text: &str) -> &'static str {
    match text.as_bytes()[end(text, 0)..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}
