//! Putting a serde value on a [`Tape`].

use std::mem::take;

use kgraph_core::tokens::{self, Remark, Scalar, Shape, Sink};
use kgraph_core::{TagExt, Value, signal};
use serde::Serialize;

use super::data::{Hint, Kind, Tape};
use crate::{Options, Result, error};

impl Tape {
    /// A tape with a value for each document.
    pub(super) fn record<T: Serialize>(
        documents: impl IntoIterator<Item = T>,
        options: Options,
    ) -> Result<Self> {
        Self::with_capacity(4 << 10).followed_by(documents, options)
    }

    /// This tape, with those values appended.
    pub(super) fn followed_by<T: Serialize>(
        self,
        documents: impl IntoIterator<Item = T>,
        options: Options,
    ) -> Result<Self> {
        let mut recorder =
            Recorder { tape: self, max_depth: options.max_depth, ..Recorder::default() };
        for document in documents {
            tokens::write(&document, &mut recorder)?;
        }
        Ok(recorder.tape)
    }

    fn wide_integer(&mut self, number: impl TryInto<i64> + ToString + Copy) {
        match number.try_into() {
            Ok(number) => self.integer(number),
            Err(_) => self.scalar(Kind::Verbatim, number.to_string().as_bytes()),
        }
    }
}

#[derive(Default)]
struct Recorder {
    tape: Tape,
    open: Vec<Open>,
    max_depth: usize,
    /// Where the collection starts that was closed last.
    last_closed: usize,
    next: Remarks,
}

/// A collection that is being recorded.
struct Open {
    start: usize,
    kind: Kind,
    length: Option<usize>,
}

/// What has been said of the next value.
#[derive(Default)]
struct Remarks {
    hint: Option<Hint>,
    is_non_finite: bool,
    is_displayed: bool,
}

impl Recorder {
    fn open(&mut self, kind: Kind, length: Option<usize>) -> Result<()> {
        // A tag takes no level in a text, so this allows one at each. Reading back has the limit.
        if self.open.len() / 2 > self.max_depth {
            return Err(error::too_deep(self.max_depth));
        }
        let start = self.tape.open(kind);
        self.open.push(Open { start, kind, length });
        self.apply_hint(start);
        Ok(())
    }

    fn apply_hint(&mut self, start: usize) {
        if let Some(hint) = take(&mut self.next).hint {
            self.tape.set_hint(start, hint);
        }
    }
}

impl Sink for Recorder {
    fn is_human_readable(&self) -> bool {
        true
    }

    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<()> {
        let tape = &mut self.tape;
        let start = tape.len();
        match scalar {
            Scalar::Null | Scalar::UnitStruct => tape.scalar(Kind::Null, &[]),
            Scalar::Bool(value) => tape.scalar(Kind::Bool, &[value.into()]),
            Scalar::Signed(number) => tape.integer(number),
            Scalar::Unsigned(number) => tape.wide_integer(number),
            Scalar::WideSigned(number) => tape.wide_integer(number),
            Scalar::WideUnsigned(number) => tape.wide_integer(number),
            Scalar::Single(it) if it.is_finite() => tape.scalar(Kind::Single, &it.to_le_bytes()),
            Scalar::Single(number) => tape.float(number.into()),
            Scalar::Double(number) => tape.float(number),
            Scalar::Text(text)
                if self.next.is_non_finite
                    && let Ok(number) = text.parse() =>
            {
                tape.float(number);
            }
            Scalar::Text(text) => tape.string(text),
            Scalar::Bytes(bytes) => tape.binary(bytes),
        }
        self.apply_hint(start);
        Ok(())
    }

    fn tagged(&mut self, value: Value) -> Result<()> {
        let Value::Tagged(tagged) = value else { return tokens::write(&value, self) };
        self.open(Kind::Tagged, None)?;
        self.tape.string(tagged.tag.name());
        tokens::write(&tagged.value, self)?;
        self.close()
    }

    fn json_text(&mut self, text: &str) -> Result<()> {
        tokens::write(&crate::from_str::<Value>(text)?, self)
    }

    fn begin(&mut self, shape: Shape, length: Option<usize>) -> Result<()> {
        match shape {
            Shape::List => self.open(Kind::List, length),
            Shape::Map => self.open(Kind::Map, length),
        }
    }

    fn begin_variant(&mut self, name: &'static str) -> Result<()> {
        self.open(Kind::Variant, None)?;
        self.tape.string(name);
        Ok(())
    }

    fn item(&mut self) -> Result<()> {
        Ok(())
    }

    fn key(&mut self, key: Scalar<'_>) -> Result<()> {
        if self.next.is_displayed
            && let Scalar::Text(text) = key
            && let Some(tag) = text.strip_prefix('!')
            && let Some(map @ Open { length: Some(1), .. }) = self.open.last_mut()
        {
            map.kind = Kind::Tagged;
            self.tape.set_kind(map.start, Kind::Tagged);
            return self.scalar(Scalar::Text(tag));
        }
        self.scalar(key)
    }

    fn compound_key(&mut self, key: Value) -> Result<()> {
        tokens::write(&key, self)
    }

    fn remark(&mut self, remark: Remark) {
        // Of several hints, the outermost counts.
        let hint = &mut self.next.hint;
        match remark {
            Remark::Newtype(signal::FLOW) => *hint = hint.or(Some(Hint::Flow)),
            Remark::Newtype(signal::BLOCK) => *hint = hint.or(Some(Hint::Block)),
            Remark::Newtype(signal::VERSION) => *hint = Some(Hint::Version),
            Remark::Newtype(signal::NON_FINITE) => self.next.is_non_finite = true,
            Remark::Newtype(_) => {}
            Remark::Displayed => self.next.is_displayed = true,
            // Two equal hash tables have different orders.
            Remark::Unordered => self.tape.sort(self.last_closed),
        }
    }

    fn close(&mut self) -> Result<()> {
        let Some(Open { start, kind, .. }) = self.open.pop() else { return Ok(()) };
        self.tape.close(start);
        self.last_closed = start;
        // A node has one tag only, so a second becomes a key, as it does in writing.
        if matches!(kind, Kind::Tagged | Kind::Variant)
            && let Some((_, value)) = self.tape.at(start).tagged()
            && value.tagged().is_some_and(|(name, _)| !name.starts_with(['!', '<']))
        {
            self.tape.set_kind(self.tape.len() - value.size(), Kind::Map);
        }
        Ok(())
    }
}
