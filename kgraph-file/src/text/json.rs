//! Answers as JSON.

use std::io::{self, Write};

use kgraph_core::text::is_control;
use kgraph_core::tokens::{self, Scalar, Shape, Sink};
use kgraph_core::{Error, Value};
use serde::ser::{Error as _, Serialize};
use serde_json::ser::{Formatter, Serializer};

use crate::format::{brackets, write_json};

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
    /// An answer on one [line](Self::Line).
    pub fn line(answer: &impl Serialize) -> Result<String, Error> {
        Self::Line.to_string(answer)
    }

    /// An answer's text, without a line break at its end.
    pub fn to_string(self, answer: &impl Serialize) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, answer).map_err(Error::custom)?;
        String::from_utf8(bytes).map_err(Error::custom)
    }

    /// Writes that text a few bytes at a time, so an answer need never be held whole.
    pub fn write(self, out: impl Write, answer: &impl Serialize) -> io::Result<()> {
        let mut printer =
            Printer { out, style: self, open: Vec::new(), is_empty: true, io_error: None };
        let written = tokens::write(answer, &mut printer);
        written.map_err(|why| printer.io_error.unwrap_or_else(|| io::Error::other(why)))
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

struct Printer<W> {
    out: W,
    style: Json,
    open: Vec<Shape>,
    /// Whether the innermost collection has no member yet.
    is_empty: bool,
    /// Why the writer failed, which serde's error has no room for.
    io_error: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    fn wrote(&mut self, written: io::Result<()>) -> Result<(), Error> {
        written.map_err(|why| Error::custom(self.io_error.insert(why)))
    }

    fn put(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.out.write_all(bytes);
        self.wrote(written)
    }

    fn break_line(&mut self) -> Result<(), Error> {
        if self.style == Json::Indented {
            self.put(b"\n")?;
            for _ in 0..self.open.len() {
                self.put(b"  ")?;
            }
        }
        Ok(())
    }
}

impl<W: Write> Sink for Printer<W> {
    fn is_human_readable(&self) -> bool {
        true
    }

    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<(), Error> {
        let written = match scalar {
            Scalar::Text(text) => {
                let mut json = Serializer::with_formatter(&mut self.out, Escapes(self.style));
                text.serialize(&mut json).map_err(io::Error::from)
            }
            Scalar::Single(number) if !number.is_finite() => write!(self.out, "\"{number}\""),
            Scalar::Double(number) if !number.is_finite() => write!(self.out, "\"{number}\""),
            _ => write_json(scalar, &mut self.out),
        };
        self.wrote(written)
    }

    fn tagged(&mut self, value: Value) -> Result<(), Error> {
        let Some(tagged) = value.as_tagged() else { return tokens::write(&value, self) };
        self.begin(Shape::Map, None)?;
        self.key(Scalar::Text(tagged.tag.name()))?;
        tokens::write(&tagged.value, self)?;
        self.close()
    }

    fn begin(&mut self, shape: Shape, _: Option<usize>) -> Result<(), Error> {
        self.open.push(shape);
        self.is_empty = true;
        self.put(&[brackets(shape)[0]])
    }

    fn begin_variant(&mut self, name: &'static str) -> Result<(), Error> {
        self.begin(Shape::Map, None)?;
        self.key(Scalar::Text(name))
    }

    fn item(&mut self) -> Result<(), Error> {
        if !self.is_empty {
            self.put(b",")?;
        }
        self.is_empty = false;
        self.break_line()
    }

    fn key(&mut self, key: Scalar<'_>) -> Result<(), Error> {
        let Scalar::Text(_) = key else { return self.compound_key(key.to_value()) };
        self.item()?;
        self.scalar(key)?;
        self.put(if self.style == Json::Indented { b": " } else { b":" })
    }

    fn compound_key(&mut self, key: Value) -> Result<(), Error> {
        self.key(Scalar::Text(&key.key_text()))
    }

    fn close(&mut self) -> Result<(), Error> {
        let shape = self.open.pop().ok_or_else(|| Error::custom("no collection is open"))?;
        if !self.is_empty {
            self.break_line()?;
        }
        self.is_empty = false;
        self.put(&[brackets(shape)[1]])
    }
}
