//! Merge keys (`<<`), and repeated keys where those are accepted.

use std::borrow::Cow;
use std::cmp::Ordering;

use foldhash::{HashMap, HashMapExt};
use kgraph_core::{ErrorExt, Value};

use super::scalar::Want;
use super::{identity, key_name};
use crate::parse::{Body, Collection, Context, Cursor, MapStart, Mark, Node, Parser, Text};
use crate::{Error, ErrorKind, Location, Result, ScalarStyle, error};

/// Whether a key with this first byte could be `<<`, perhaps with a tag or by an alias.
#[inline]
pub(super) fn may_start_key(first: u8) -> bool {
    // White space starts a key that follows `?`.
    matches!(first, b'<' | b'!' | b'&' | b'*' | b' ' | b'\t' | b'\n' | b'\r')
}

/// Whether this key is `<<`.
#[cold]
pub(super) fn is_key(parser: &mut Parser<'_>, key: Mark) -> Result<bool> {
    parser.detour(key.cursor, |parser| {
        if !may_start_key(parser.peek()) {
            return Ok(false);
        }
        if let [b'<', b'<', b':', b' ' | b'\n', ..] = parser.source().as_bytes()[key.cursor.at..] {
            return Ok(true);
        }
        let node = parser.resolved(key.context)?;
        let Body::Scalar(text, ScalarStyle::Plain) = node.body else { return Ok(false) };
        let untagged =
            node.tag.is_none_or(|tag| tag.strip_prefix(crate::tag::CORE) == Some("merge"));
        Ok(untagged && parser.str(text) == "<<")
    })
}

/// Whether an entry merges others, with the parser at its value.
pub(crate) fn is_merge(parser: &mut Parser<'_>, key: Mark, value: Context) -> Result<bool> {
    if !is_key(parser, key)? {
        return Ok(false);
    }
    parser.detour(parser.cursor(), |parser| Ok(parser.resolved_if(value, can_merge)?.is_some()))
}

/// serde_yaml does not quote `<<`, so with a scalar it is taken for an ordinary key. So it is with
/// a list that starts with one, such as `[!include a.yaml]`.
fn can_merge(parser: &mut Parser<'_>, node: &Node) -> bool {
    let Body::Collection(collection) = node.body else { return false };
    if collection.is_map {
        return true;
    }
    // A fault in the list is left for the merge to report.
    let first = parser.detour(parser.cursor(), |parser| {
        let item = parser.next_item(&mut collection.detached()).ok()??;
        parser.resolved(item).ok()
    });
    !matches!(first, Some(Node { body: Body::Scalar(..), .. }))
}

/// The rank of a mapping's own entries. Those that it merges have higher ones, and give way.
const OWN: usize = 0;

/// Most mappings come to no more than this. Room for more is past a kilobyte, which is slower to get.
const FEW_ENTRIES: usize = 10;

struct Entry<'de> {
    name: Cow<'de, str>,
    /// Whether the key is a word that is a string to any type.
    is_word: bool,
    key: Mark,
    /// `None` once another entry has overridden this one.
    value: Option<Mark>,
    rank: usize,
}

/// The entries that a mapping comes to: its own, with the merged ones in place of their `<<`.
///
/// Keys that are spelled alike override each other at once. Whether `16` and `0x10` do depends on
/// the type, and waits until [`settle`](Self::settle) is told how it asks for a key.
pub(super) struct Plan<'de> {
    entries: Vec<Entry<'de>>,
    /// How many of the entries have been served or skipped.
    served: usize,
    /// Whether all keys are strings to any type, or have been compared as this one sees them.
    settled: bool,
    /// The end of the mapping's own text.
    pub(super) end: Cursor,
}

impl<'de> Plan<'de> {
    /// Takes the mapping's own keys before the offset `from` as served.
    pub(super) fn new(parser: &mut Parser<'de>, start: MapStart, from: usize) -> Result<Self> {
        parser.jump(start.cursor);
        let mut gathered = Gathered {
            entries: Vec::with_capacity(FEW_ENTRIES),
            indices: HashMap::with_capacity(FEW_ENTRIES),
            opened: 0,
        };
        gathered.mapping(parser, start.map)?;
        let entries = gathered.entries;
        let is_served = |entry: &&Entry<'_>| entry.rank == OWN && entry.key.cursor.at < from;
        Ok(Self {
            served: entries.iter().take_while(is_served).count(),
            settled: gathered.indices.keys().all(|key| key.meaning.is_none()),
            entries,
            end: parser.cursor(),
        })
    }

    pub(super) fn next_key(&mut self) -> Option<Mark> {
        loop {
            let entry = self.entries.get(self.served)?;
            self.served += 1;
            if entry.value.is_some() {
                return Some(entry.key);
            }
        }
    }

    /// Takes the next key and its value, if the key is a word that can be borrowed.
    pub(super) fn next_word(&mut self) -> Option<(&'de str, Mark, Mark)> {
        // A word's value may still be overridden by a key that is spelled otherwise.
        if !self.settled {
            return None;
        }
        self.served +=
            self.entries[self.served..].iter().position(|entry| entry.value.is_some())?;
        let entry = &self.entries[self.served];
        let Cow::Borrowed(word) = &entry.name else { return None };
        if !entry.is_word {
            return None;
        }
        self.served += 1;
        Some((word, entry.key, entry.value?))
    }

    /// The value of the key that was served last.
    pub(super) fn value(&self) -> Option<Mark> {
        self.entries[..self.served].last()?.value
    }

    pub(super) fn find(&self, key: &str) -> Option<Mark> {
        let mut named = self.entries[self.served..].iter().filter(|entry| entry.name == key);
        named.find_map(|entry| entry.value)
    }

    /// Joins the keys that are one to a type that asks for them as `want`. The first of them may
    /// have been served, so it stays, with the value that prevails.
    #[cold]
    pub(super) fn settle(&mut self, parser: &mut Parser<'_>, want: Want) -> Result<()> {
        if std::mem::replace(&mut self.settled, true) {
            return Ok(());
        }
        let mut indices = HashMap::<Value, usize>::default();
        for index in 0..self.entries.len() {
            if self.entries[index].value.is_none() {
                continue;
            }
            let key = identity(parser, self.entries[index].key, want)?;
            let first = *indices.entry(key).or_insert(index);
            // The two are the same entry if this key is the first of its kind.
            let Ok([earlier, later]) = self.entries.get_disjoint_mut([first, index]) else {
                continue;
            };
            match clash(parser, earlier, later)? {
                Keep::Earlier => later.value = None,
                Keep::Later | Keep::LaterValue => {
                    earlier.value = later.value.take();
                    earlier.rank = later.rank;
                }
                Keep::Both => {}
            }
        }
        Ok(())
    }
}

/// Which of two entries with one key is kept.
enum Keep {
    Earlier,
    Later,
    /// The later value, at the position of the earlier entry.
    LaterValue,
    /// The mapping repeats a key of its own, which is refused if the type reads it.
    Both,
}

fn clash(parser: &mut Parser<'_>, earlier: &Entry<'_>, later: &Entry<'_>) -> Result<Keep> {
    match earlier.rank.cmp(&later.rank) {
        Ordering::Less => Ok(Keep::Earlier),
        Ordering::Greater => Ok(Keep::Later),
        Ordering::Equal if parser.options.repeated_keys => Ok(Keep::LaterValue),
        Ordering::Equal if later.rank == OWN => Ok(Keep::Both),
        Ordering::Equal => {
            let first = Location::new(parser.source(), earlier.key.cursor.at);
            Err(error::repeated_key(&later.name, first).at(parser.start_of(later.key)))
        }
    }
}

/// Keys that agree in both fields are one key to any type.
#[derive(PartialEq, Eq, Hash)]
struct Spelling<'de> {
    text: Cow<'de, str>,
    /// What the key is to a type that asks for any value, unless that is the text as a string.
    meaning: Option<Box<Value>>,
}

/// The entries of a mapping and of all that it merges.
struct Gathered<'de> {
    entries: Vec<Entry<'de>>,
    /// The index of each key's entry.
    indices: HashMap<Spelling<'de>, usize>,
    /// How many mappings have been opened. A mapping outranks all that are opened after it.
    opened: usize,
}

impl<'de> Gathered<'de> {
    fn mapping(&mut self, parser: &mut Parser<'de>, mut map: Collection) -> Result<()> {
        let rank = self.opened;
        self.opened += 1;
        loop {
            if let Some(quick) = parser.quick_key(&mut map) {
                let word = Text::Source(quick.word);
                let name = match parser.borrowed_str(word) {
                    Some(name) => Cow::Borrowed(name),
                    None => Cow::Owned(parser.str(word).to_owned()),
                };
                let value = Some(parser.mark(quick.value));
                parser.skip_ahead(quick.value)?;
                self.add(parser, Entry { name, is_word: true, key: quick.key, value, rank }, None)?;
                continue;
            }
            let Some(context) = parser.next_key(&mut map)? else { return Ok(()) };
            let key = parser.mark(context);
            parser.skip(context)?;
            let context = parser.value_context(key)?;
            if is_key(parser, key)?
                && let Some(merged) = parser.resolved_if(context, can_merge)?
            {
                self.merge(parser, &merged, true)?;
                continue;
            }
            let value = Some(parser.mark(context));
            parser.skip_ahead(context)?;
            let name = key_name(parser, key);
            let meaning = match identity(parser, key, Want::Any)? {
                Value::String(text) if text == name => None,
                other => Some(Box::new(other)),
            };
            self.add(
                parser,
                Entry { name: name.into(), is_word: false, key, value, rank },
                meaning,
            )?;
        }
    }

    fn add(
        &mut self,
        parser: &mut Parser<'_>,
        entry: Entry<'de>,
        meaning: Option<Box<Value>>,
    ) -> Result<()> {
        let next = self.entries.len();
        let index =
            self.indices.entry(Spelling { text: entry.name.clone(), meaning }).or_insert(next);
        // For a new key, the index is past the last entry.
        if let Some(earlier) = self.entries.get_mut(*index) {
            match clash(parser, earlier, &entry)? {
                Keep::Earlier => return Ok(()),
                Keep::LaterValue => {
                    earlier.value = entry.value;
                    return Ok(());
                }
                Keep::Later => {
                    earlier.value = None;
                    *index = next;
                }
                Keep::Both => {}
            }
        }
        self.entries.push(entry);
        Ok(())
    }

    fn merge(&mut self, parser: &mut Parser<'de>, node: &Node, may_be_list: bool) -> Result<()> {
        parser.enter()?;
        match node.body {
            Body::Collection(map) if map.is_map => self.mapping(parser, map)?,
            Body::Collection(mut list) if may_be_list => {
                while let Some(item) = parser.next_item(&mut list)? {
                    let item = parser.resolved(item)?;
                    self.merge(parser, &item, false)?;
                }
            }
            _ => {
                let message =
                    "`<<` merges a mapping or a list of mappings; quote it for an ordinary key";
                return Err(Error::new(ErrorKind::InvalidType, message).at(node.start));
            }
        }
        parser.leave();
        Ok(())
    }
}
