//! What the text forms share.

use std::fmt;

use anstyle::{AnsiColor, Style};
use kgraph_core::text::printable;

/// The styles of a text form. Unless it was asked for with `{:#}`, they print as nothing.
#[derive(Debug, Clone, Copy, Default)]
#[expect(missing_docs, reason = "the fields are colours and weights")]
pub struct Styles {
    pub bold: Style,
    pub dim: Style,
    pub red: Style,
    pub green: Style,
    pub yellow: Style,
    pub cyan: Style,
}

impl Styles {
    /// The styles that a formatter asks for.
    pub fn new(f: &fmt::Formatter<'_>) -> Self {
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
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else if let Some(stem) = noun.strip_suffix("ry") {
        format!("{count} {stem}ries")
    } else {
        format!("{count} {noun}s")
    }
}

/// Text that stays text within a line of Markdown, or a cell of a table.
pub fn markdown_text(text: &str) -> String {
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
