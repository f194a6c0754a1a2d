//! The scalars of an answer in JSON.

use std::io::{self, Write};

use kgraph_core::text::is_control;
use kgraph_core::tokens::Scalar;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::bytes::write_json;

/// A way to write an answer as JSON.
///
/// An answer may quote a YAML file, and can be printed all the same. Keys become text, an infinity
/// or NaN `"inf"` or `"NaN"`, bytes Base64, and a tagged value a mapping from its tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Json {
    /// On indented lines, safe for a terminal.
    Indented,
    /// On one line, safe for a terminal.
    Line,
    /// On one line, in which nothing ends a `<script>` or reorders the text around it.
    Script,
}

impl Json {
    pub(super) fn write_scalar(self, scalar: Scalar<'_>, out: &mut impl Write) -> io::Result<()> {
        match scalar {
            Scalar::Text(text) => {
                Ok(text.serialize(&mut Serializer::with_formatter(out, Escapes(self)))?)
            }
            Scalar::Single(number) if !number.is_finite() => write!(out, "\"{number}\""),
            Scalar::Double(number) if !number.is_finite() => write!(out, "\"{number}\""),
            _ => write_json(scalar, out),
        }
    }
}

/// Escapes what a [`Json`] may not have in a string, beyond the control characters below the space.
struct Escapes(Json);

impl Formatter for Escapes {
    fn write_string_fragment<W>(&mut self, out: &mut W, mut text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        let is_script = self.0 == Json::Script;
        let is_unsafe = |it: char| it > '~' && is_control(it) || it == '<' && is_script;
        while let Some((offset, found)) = text.char_indices().find(|&(_, it)| is_unsafe(it)) {
            out.write_all(&text.as_bytes()[..offset])?;
            if is_script && found != '<' {
                // With its backslash doubled for JSON, the escape is what the page shows.
                write!(out, "\\{}", found.escape_default())?;
            } else {
                write!(out, "\\u{:04x}", u32::from(found))?;
            }
            text = &text[offset + found.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
