//! Editing with the values of another language, which may be shared and may contain themselves.

use foldhash::HashSet;

use super::data::{Kind, Tape};
use super::passes;
use super::settings::{Dialect, Settings};
use crate::pyyaml::{Content, Node};
use crate::{Error, Options, Result, error};

/// Like [`update_all`](crate::update_all), for a text that is read as YAML 1.1. `load` gives the
/// documents of a text, as a [`Loader`](crate::yaml11::Loader) reads them.
pub fn update_nodes<N: Node>(
    text: &str,
    documents: &[N],
    options: Options,
    load: impl Fn(&str) -> Result<Vec<N>, N::Error>,
) -> Result<String, N::Error>
where
    N::Error: std::fmt::Display,
{
    let record = |documents: &[N]| {
        let mut recorder = Recorder {
            tape: Tape::default(),
            open: Vec::new(),
            seen: HashSet::default(),
            repeated: 0,
            text,
            options,
        };
        documents.iter().try_for_each(|document| recorder.node(document, false))?;
        Ok::<_, N::Error>(recorder.tape)
    };
    let old = record(&load(text)?)?;
    let new = record(documents)?;
    let reload = |text: &str| {
        let loaded = load(text).and_then(|documents| record(&documents));
        loaded.map_err(<Error as serde::de::Error>::custom)
    };
    let settings = Settings { dialect: Dialect::PyYaml, ..Settings::new(options) };
    Ok(passes::update(text, &old, &new, settings, &reload)?)
}

struct Recorder<'t> {
    tape: Tape,
    /// The identities of the collections that are being recorded.
    open: Vec<Option<usize>>,
    seen: HashSet<usize>,
    /// About how many bytes of the tape are shared collections that came by again.
    repeated: usize,
    text: &'t str,
    options: Options,
}

impl Recorder<'_> {
    fn node<N: Node>(&mut self, node: &N, is_repeat: bool) -> Result<(), N::Error> {
        let identity = node.identity();
        if identity.is_some()
            && let Some(levels) = self.open.iter().rev().position(|open| *open == identity)
        {
            self.tape.scalar(Kind::Cycle, &levels.to_le_bytes());
            return Ok(());
        }
        let start = self.tape.len();
        if let Some(name) = node.tag() {
            self.tape.open(Kind::Tagged);
            self.tape.string(name);
        }
        match node.content()? {
            Content::Null => self.tape.scalar(Kind::Null, &[]),
            Content::Bool(value) => self.tape.scalar(Kind::Bool, &[value.into()]),
            Content::Integer(number) => self.tape.integer(number),
            Content::Float(number) => self.tape.float(number),
            Content::String(text) => self.tape.string(text),
            Content::LongInteger(text) | Content::Timestamp(text) => {
                self.tape.scalar(Kind::Verbatim, text.as_bytes());
            }
            Content::Binary(bytes) => self.tape.binary(&bytes),
            Content::List => self.collection(node, Kind::List, is_repeat)?,
            Content::Map => self.collection(node, Kind::Map, is_repeat)?,
        }
        if node.tag().is_some() {
            self.tape.close(start);
        }
        if is_repeat && node.is_simple() {
            self.repeated += self.tape.len() - start;
        }
        Ok(())
    }

    fn collection<N: Node>(
        &mut self,
        node: &N,
        kind: Kind,
        is_repeat: bool,
    ) -> Result<(), N::Error> {
        if self.open.len() >= self.options.max_depth {
            return Err(error::too_deep(self.options.max_depth).into());
        }
        let is_repeat = is_repeat || node.identity().is_some_and(|it| !self.seen.insert(it));
        self.repeated += usize::from(is_repeat);
        passes::check_growth(self.repeated, self.text, self.options)?;
        let mut members = Vec::new();
        node.members(false, &mut members)?;
        self.open.push(node.identity());
        let start = self.tape.open(kind);
        for member in &members {
            self.node(member, is_repeat)?;
        }
        self.tape.close(start);
        self.open.pop();
        Ok(())
    }
}
