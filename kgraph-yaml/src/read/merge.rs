//! Merge keys (`<<`), and repeated keys where those are accepted.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::keys::read_key;
use super::scalar::Want;
use crate::parse::{Body, Collection, Cursor, Mark, Parser, Place};
use crate::resolve::Meaning;
use crate::{Error, ErrorKind, Result, ScalarStyle};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn may_start_key(first: u8) -> bool {
    matches!(first, b'<' | b'!')
}

/// Whether this key is `<<`.
#[cold]
pub(super) fn is_key(parser: &mut Parser<'_>, key: Mark) -> Result<bool> {
    parser.detour(key.cursor, |parser| {
        let first = parser.peek();
        let node = parser.node(key.place)?;
        let Body::Scalar(text, ScalarStyle::Plain) = node.body else { return Ok(false) };
        let untagged =
            node.tag.is_none_or(|tag| tag.strip_prefix(crate::tag::CORE) == Some("merge"));
        Ok(may_start_key(first) && untagged && parser.str(text) == "<<")
    })
}

/// serde_yaml does not quote `<<`, so with a scalar it is taken for an ordinary key.
fn is_collection(parser: &mut Parser<'_>, value: Place) -> Result<bool> {
    let node = parser.detour(parser.cursor(), |parser| parser.resolved(value))?;
    Ok(matches!(node.body, Body::Collection(_)))
}

/// A key's text, and whether it is a string.
type Name = (String, bool);

struct Entry {
    name: Name,
    key: Mark,
    value: Mark,
    merged: bool,
}

/// The entries that a mapping comes to.
pub(super) struct Plan {
    entries: VecDeque<Entry>,
    /// The value of the key that was served last.
    pub(super) value: Mark,
    /// The end of the mapping's own text.
    pub(super) end: Cursor,
}

impl Plan {
    /// Leaves out the mapping's own keys before the offset `from`.
    pub(super) fn new(
        parser: &mut Parser<'_>,
        (start, map): (Cursor, Collection),
        from: usize,
    ) -> Result<Self> {
        parser.jump(start);
        let mut entries = entries(parser, map)?;
        entries.retain(|entry| entry.merged || entry.key.cursor.at >= from);
        Ok(Self {
            entries: entries.into(),
            value: parser.mark(Place::ABSENT),
            end: parser.cursor(),
        })
    }

    pub(super) fn next_key(&mut self) -> Option<Mark> {
        let entry = self.entries.pop_front()?;
        self.value = entry.value;
        Some(entry.key)
    }

    pub(super) fn find(&self, key: &str) -> Option<Mark> {
        self.entries.iter().find(|entry| entry.name.0 == key).map(|entry| entry.value)
    }
}

/// A mapping's own entries, with the merged ones in the place of their `<<`. Its own keys override
/// merged ones, and so do those merged earlier.
fn entries(parser: &mut Parser<'_>, mut map: Collection) -> Result<Vec<Entry>> {
    let (mut entries, mut own) = (Vec::<Entry>::new(), HashMap::<Name, usize>::default());
    while let Some(place) = parser.next_key(&mut map)? {
        let key = parser.mark(place);
        parser.skip(place)?;
        let place = parser.value_place(key)?;
        if is_key(parser, key)? && is_collection(parser, place)? {
            merge(parser, place, true, &mut entries)?;
            continue;
        }
        let value = parser.mark(place);
        parser.skip_ahead(place)?;
        let (text, meaning) = read_key(parser, key, Want::Any);
        let name = (text, meaning == Meaning::Text);
        let first = *own.entry(name.clone()).or_insert(entries.len());
        match entries.get_mut(first) {
            Some(earlier) if parser.options.repeated_keys => earlier.value = value,
            _ => entries.push(Entry { name, key, value, merged: false }),
        }
    }
    let mut taken: HashSet<Name> = own.into_keys().collect();
    entries.retain(|entry| !entry.merged || taken.insert(entry.name.clone()));
    Ok(entries)
}

fn merge(
    parser: &mut Parser<'_>,
    place: Place,
    may_be_list: bool,
    into: &mut Vec<Entry>,
) -> Result<()> {
    let node = parser.resolved(place)?;
    parser.enter()?;
    match node.body {
        Body::Collection(map) if map.is_map => {
            into.extend(
                entries(parser, map)?.into_iter().map(|entry| Entry { merged: true, ..entry }),
            );
        }
        Body::Collection(mut list) if may_be_list => {
            while let Some(item) = parser.next_item(&mut list)? {
                merge(parser, item, false, into)?;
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
