//! Tokens as JSON or MessagePack.

use std::io::{self, BufWriter, Write};

use foldhash::HashSet;
use kgraph_core::text::abridged;
use kgraph_core::tokens::{self, Scalar, Shape, Sink};
use kgraph_core::value::Error;
use kgraph_core::{Path, Segment, TagExt, Value, ValueExt};
use serde::Serialize;
use serde::ser::Error as _;
use smol_str::SmolStr;

use super::answers::Json;
use super::bytes;
use crate::Diagnostic;
use crate::format::tags::{self, DropTags};
use crate::rules;

/// Tokens are written a few bytes at a time.
const BUFFER: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// A document, on a line of its own.
    Json,
    Answer(Json),
    MessagePack,
}

/// The lengths of the collections that do not state theirs, in the order in which they open.
pub(super) enum Lengths {
    Unneeded,
    Noting(Vec<usize>),
    Known(std::vec::IntoIter<usize>),
}

/// What is done with one collection's length when it closes.
#[derive(Clone, Copy)]
enum Count {
    Ignore,
    NoteAt(usize),
    Expect(usize),
}

/// A collection that is being written.
struct Open {
    shape: Shape,
    count: Count,
    /// How many items or entries have begun.
    members: usize,
    /// Where its keys start among the encoder's.
    first_key: usize,
    /// Whether a member is being written. If so, an error is within that.
    is_in_member: bool,
}

/// A key that has been written. Most are short texts, which are kept without an allocation.
enum Key {
    Text(SmolStr),
    Other(Value),
}

impl Key {
    fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Other(key) => key.clone(),
        }
    }
}

pub(super) struct Encoder<'w> {
    out: BufWriter<&'w mut dyn Write>,
    target: Target,
    max_depth: usize,
    drop_tags: DropTags,
    lengths: Lengths,
    /// Outermost first. After an error they stay as they were, and so give its path.
    open: Vec<Open>,
    /// The keys so far of the open mappings.
    keys: Vec<Key>,
    /// Why the writer failed, which serde's error has no room for.
    io_error: Option<io::Error>,
}

impl<'w> Encoder<'w> {
    pub(super) fn new(
        writer: &'w mut dyn Write,
        target: Target,
        max_depth: usize,
        drop_tags: DropTags,
        lengths: Lengths,
    ) -> Self {
        let out = BufWriter::with_capacity(BUFFER, writer);
        Self {
            out,
            target,
            max_depth,
            lengths,
            open: Vec::new(),
            keys: Vec::new(),
            drop_tags,
            io_error: None,
        }
    }

    /// Gives the lengths that were noted, or else the error with its path.
    pub(super) fn write<T: Serialize + ?Sized>(
        mut self,
        value: &T,
    ) -> Result<Vec<usize>, crate::Error> {
        let mut written = tokens::write(value, &mut self);
        if self.target == Target::Json {
            written = written.and_then(|()| self.punctuate(b'\n'));
        }
        self.finish(written)
    }

    fn finish(self, written: Result<(), Error>) -> Result<Vec<usize>, crate::Error> {
        if let Some(why) = self.io_error {
            return Err(why.into());
        }
        if let Err(why) = written {
            let rule = if self.open.len() > self.max_depth {
                &rules::MAX_DEPTH
            } else {
                &rules::CANNOT_WRITE
            };
            return Err(Diagnostic::from(rule.at(self.path(), why.to_string())).into());
        }
        self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(if let Lengths::Noting(noted) = self.lengths { noted } else { Vec::new() })
    }

    fn path(&self) -> Path {
        let step = |open: &Open| match open.shape {
            Shape::List => Some(Segment::Index(open.members - 1)),
            Shape::Map => self
                .keys
                .get(open.first_key + open.members - 1)
                .map(|key| Segment::Key(key.to_value().key_text().into())),
        };
        Path(self.open.iter().filter(|open| open.is_in_member).filter_map(step).collect())
    }

    #[inline]
    fn wrote(&mut self, written: io::Result<()>) -> Result<(), Error> {
        written.map_err(|why| Error::custom(self.io_error.insert(why)))
    }

    #[inline]
    fn punctuate(&mut self, mark: u8) -> Result<(), Error> {
        if self.target == Target::MessagePack {
            return Ok(());
        }
        let written = self.out.write_all(&[mark]);
        self.wrote(written)
    }

    /// Indented JSON has a line for each member.
    #[inline]
    fn break_line(&mut self) -> Result<(), Error> {
        if self.target != Target::Answer(Json::Indented) {
            return Ok(());
        }
        self.punctuate(b'\n')?;
        (0..2 * self.open.len()).try_for_each(|_| self.punctuate(b' '))
    }

    #[inline]
    fn end_key(&mut self) -> Result<(), Error> {
        self.punctuate(b':')?;
        if self.target == Target::Answer(Json::Indented) { self.punctuate(b' ') } else { Ok(()) }
    }

    fn write_key(&mut self, key: &Value) -> Result<(), Error> {
        match (self.target, key) {
            (_, Value::String(text)) => self.scalar(Scalar::Text(text)),
            (Target::Answer(_), _) => self.scalar(Scalar::Text(&key.key_text())),
            (Target::Json, Value::Bool(_) | Value::Number(_))
                if key.as_f64().is_none_or(f64::is_finite) =>
            {
                self.punctuate(b'"')?;
                tokens::write(key, self)?;
                self.punctuate(b'"')
            }
            (Target::Json, _) => Err(unfit_for_json(key)),
            (Target::MessagePack, _) if has_tag(key) => {
                let key = abridged(&key.to_string());
                Err(Error::custom(format!(
                    "only YAML has tags, and the key `{key}` is another without its own"
                )))
            }
            (Target::MessagePack, _) => tokens::write(key, self),
        }
    }

    /// Refuses keys that JSON would give one text, as it would `1` and `"1"`.
    fn check_keys_differ(&mut self) -> Result<(), Error> {
        let Some(open) = self.open.last_mut() else { return Ok(()) };
        let keys = &self.keys[open.first_key..];
        let is_text = |key: &Key| matches!(key, Key::Text(_));
        let is_integer = |key: &Key| matches!(key, Key::Other(key) if key.is_u64() || key.is_i64());
        if keys.iter().all(is_text) || keys.iter().all(is_integer) {
            return Ok(());
        }
        let keys: Vec<_> = keys.iter().map(Key::to_value).collect();
        let mut texts = HashSet::default();
        let Some(index) = keys.iter().position(|key| !texts.insert(key.key_text().into_owned()))
        else {
            return Ok(());
        };
        // The error's path leads to that entry.
        open.members = index + 1;
        Err(unfit_for_json(&keys[index]))
    }
}

impl Sink for Encoder<'_> {
    fn is_human_readable(&self) -> bool {
        self.target != Target::MessagePack
    }

    fn scalar(&mut self, scalar: Scalar<'_>) -> Result<(), Error> {
        let written = match self.target {
            Target::Json if !bytes::is_finite(scalar) => {
                return Err(Error::custom(
                    "JSON has no infinity or NaN; write YAML or MessagePack",
                ));
            }
            Target::Json => bytes::write_json(scalar, &mut self.out),
            Target::Answer(style) => style.write_scalar(scalar, &mut self.out),
            Target::MessagePack if matches!(self.lengths, Lengths::Noting(_)) => Ok(()),
            Target::MessagePack => bytes::write_message_pack(scalar, &mut self.out),
        };
        self.wrote(written)
    }

    fn begin(&mut self, shape: Shape, stated: Option<usize>) -> Result<(), Error> {
        let (length, count) = match (stated, &mut self.lengths) {
            (None, Lengths::Noting(noted)) => {
                noted.push(0);
                (0, Count::NoteAt(noted.len() - 1))
            }
            (None, Lengths::Known(known)) => {
                let length = known.next().unwrap_or(0);
                (length, Count::Expect(length))
            }
            _ => (stated.unwrap_or(0), Count::Ignore),
        };
        self.open.push(Open {
            shape,
            count,
            members: 0,
            first_key: self.keys.len(),
            is_in_member: false,
        });
        if self.open.len() > self.max_depth {
            let limit = self.max_depth;
            return Err(Error::custom(format!(
                "collections nest deeper than {limit} levels; raise `max_depth`"
            )));
        }
        let written = match self.target {
            Target::Json | Target::Answer(_) => self.out.write_all(&[bytes::brackets(shape)[0]]),
            Target::MessagePack => bytes::write_length(shape, length, &mut self.out),
        };
        self.wrote(written)
    }

    /// A variant's payload is within a mapping of its name.
    fn begin_variant(&mut self, name: &'static str) -> Result<(), Error> {
        self.begin(Shape::Map, Some(1))?;
        self.key(Scalar::Text(name))
    }

    fn tagged(&mut self, value: Value) -> Result<(), Error> {
        let mut value = &value;
        while let Some(tagged) = value.as_tagged() {
            let tag = tagged.tag.name();
            if let Target::Answer(_) = self.target {
                self.begin(Shape::Map, Some(1))?;
                self.key(Scalar::Text(tag))?;
                tokens::write(&tagged.value, self)?;
                return self.close();
            }
            if !self.drop_tags.allows(tag, &tagged.value) {
                return Err(Error::custom(tags::refusal("only YAML has tags", tag)));
            }
            value = &tagged.value;
        }
        tokens::write(value, self)
    }

    fn item(&mut self) -> Result<(), Error> {
        let open = self.open.last_mut().ok_or_else(|| Error::custom("no collection is open"))?;
        open.members += 1;
        open.is_in_member = true;
        if open.members > 1 {
            self.punctuate(b',')?;
        }
        self.break_line()
    }

    fn key(&mut self, key: Scalar<'_>) -> Result<(), Error> {
        let Scalar::Text(text) = key else { return self.compound_key(key.to_value()) };
        self.item()?;
        self.keys.push(Key::Text(text.into()));
        self.scalar(key)?;
        self.end_key()
    }

    fn compound_key(&mut self, key: Value) -> Result<(), Error> {
        self.item()?;
        let written = self.write_key(&key);
        self.keys.push(Key::Other(key));
        written?;
        self.end_key()
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.target == Target::Json {
            self.check_keys_differ()?;
        }
        let open = self.open.pop().ok_or_else(|| Error::custom("no collection is open"))?;
        self.keys.truncate(open.first_key);
        match (open.count, &mut self.lengths) {
            (Count::NoteAt(index), Lengths::Noting(noted)) => noted[index] = open.members,
            (Count::Expect(length), _) if length != open.members => {
                return Err(Error::custom(
                    "a collection changed its length between two passes over it",
                ));
            }
            _ => {}
        }
        if open.members > 0 {
            self.break_line()?;
        }
        self.punctuate(bytes::brackets(open.shape)[1])
    }
}

fn unfit_for_json(key: &Value) -> Error {
    let key = abridged(&key.to_string());
    Error::custom(format!("JSON's keys are strings, and `{key}` is none or would repeat one"))
}

fn has_tag(value: &Value) -> bool {
    match value {
        Value::Tagged(_) => !value.is_bytes(),
        Value::Sequence(items) => items.iter().any(has_tag),
        Value::Mapping(map) => map.iter().any(|(key, value)| has_tag(key) || has_tag(value)),
        _ => false,
    }
}
