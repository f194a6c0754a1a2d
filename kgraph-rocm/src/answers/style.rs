//! What the text forms share.

use std::fmt;

use anstyle::{AnsiColor, Style};
use kgraph_core::text::printable;

/// The styles of a text form. Unless it was asked for with `{:#}`, they print as nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Styles {
    pub(crate) bold: Style,
    pub(crate) dim: Style,
    pub(crate) red: Style,
    pub(crate) green: Style,
    pub(crate) yellow: Style,
    pub(crate) cyan: Style,
}

impl Styles {
    pub(crate) fn of(f: &fmt::Formatter<'_>) -> Self {
        if !f.alternate() {
            return Self::default();
        }
        Self {
            bold: Style::new().bold(),
            dim: Style::new().dimmed(),
            red: AnsiColor::Red.on_default(),
            green: AnsiColor::Green.on_default(),
            yellow: AnsiColor::Yellow.on_default(),
            cyan: AnsiColor::Cyan.on_default(),
        }
    }
}

/// `1 error`, `3 errors`, `2 entries`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else if let Some(stem) = noun.strip_suffix("ry") {
        format!("{count} {stem}ries")
    } else {
        format!("{count} {noun}s")
    }
}

/// Text that stays text within a line of Markdown, or a cell of a table.
pub(crate) fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' | '@' | ':' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
