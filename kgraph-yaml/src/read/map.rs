//! A mapping as a serde `MapAccess`, which can look ahead for a tag.

use kgraph_core::description::VERSION_KEY;
use kgraph_core::{ErrorExt, Segment, signal};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::keys::{self, Seen, Word, WordText};
use super::merge::{self, Plan};
use super::scalar::Want;
use super::{NodeDeserializer, Reader, forward_to_node, key_name};
use crate::parse::{Collection, Context, Cursor, MapStart, Mark, Span, Text};
use crate::{Error, ErrorKind, Location, Result, error};

struct Entries<'r, 'de> {
    reader: &'r mut Reader<'de>,
    map: Collection,
    start: MapStart,
    /// Those of a struct. If one is `<<`, the type wants to do the merging itself.
    fields: &'static [&'static str],
    /// The key of the present entry.
    key: Mark,
    value: Context,
    /// Whether the value is still to be read.
    unread: bool,
    /// How the type has asked for a key, unless all so far were strings to any type.
    want: Option<Want>,
    /// The entries in the order to serve them, once that is not the order of the text.
    plan: Option<Box<Plan<'de>>>,
}

/// With `CHECKED`, repeated keys are refused here rather than by the visitor.
struct Access<'r, 'de, const CHECKED: bool> {
    entries: Entries<'r, 'de>,
    seen: Seen,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn visit<'de, V: Visitor<'de>, const CHECKED: bool>(
    reader: &mut Reader<'de>,
    map: Collection,
    fields: &'static [&'static str],
    visitor: V,
) -> Result<V::Value> {
    reader.parser.enter()?;
    // It is built where it stays: copying it would cost more than reading a small mapping.
    let mut access = Access::<CHECKED> {
        seen: Seen::new(&reader.keys),
        entries: Entries::new(reader, map, fields),
    };
    // The last of repeated keys wins, so all must be known before the first is served.
    if access.entries.reader.parser.options.repeated_keys {
        access.entries.make_plan(0)?;
    }
    let value = visitor.visit_map(&mut access);
    let entries = &mut access.entries;
    entries.reader.parser.leave();
    if CHECKED {
        access.seen.forget(entries.reader);
    }
    match value {
        Ok(_) if entries.map.is_closed() => value,
        Ok(_) => entries.refuse_more().and(value),
        Err(error) => Err(entries.about_key(error)),
    }
}

impl<'r, 'de> Entries<'r, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(reader: &'r mut Reader<'de>, map: Collection, fields: &'static [&'static str]) -> Self {
        let key = reader.parser.mark(Context::ABSENT);
        let start = MapStart { cursor: key.cursor, map: map.detached() };
        Self {
            reader,
            map,
            start,
            fields,
            key,
            value: Context::ABSENT,
            unread: false,
            want: None,
            plan: None,
        }
    }

    /// Plans to serve all but the mapping's own keys before the offset `from`.
    #[cold]
    fn make_plan(&mut self, from: usize) -> Result<()> {
        let mut plan = Plan::new(&mut self.reader.parser, self.start, from)?;
        if let Some(want) = self.want {
            plan.settle(&mut self.reader.parser, want)?;
        }
        self.plan = Some(Box::new(plan));
        Ok(())
    }

    /// Moves to the next key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key(&mut self) -> Result<Option<Context>> {
        if self.plan.is_some() || self.unread {
            return self.next_key_otherwise();
        }
        let parser = &mut self.reader.parser;
        let Some(context) = parser.next_key(&mut self.map)? else { return Ok(None) };
        self.key = parser.mark(context);
        // From a `<<` on, the entries no longer come in the order of the text.
        if merge::may_start_key(parser.peek())
            && !self.fields.contains(&"<<")
            && merge::is_key(parser, self.key)?
        {
            self.make_plan(self.key.cursor.at)?;
            return self.next_key_otherwise();
        }
        Ok(Some(context))
    }

    /// Moves to the next key of the plan, or past a value that the type did not ask for.
    #[cold]
    fn next_key_otherwise(&mut self) -> Result<Option<Context>> {
        let parser = &mut self.reader.parser;
        self.unread = false;
        let Some(plan) = &mut self.plan else {
            parser.skip(self.value)?;
            return self.next_key();
        };
        if self.map.is_closed() {
            return Ok(None);
        }
        let Some(key) = plan.next_key() else {
            parser.jump(plan.end);
            return parser.finish(&mut self.map).map(|()| None);
        };
        self.key = key;
        parser.jump(key.cursor);
        Ok(Some(key.context))
    }

    /// Moves from the end of a key to its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_colon(&mut self) -> Result<()> {
        self.reader.skip_if_unread(self.key)?;
        let parser = &mut self.reader.parser;
        self.want = Some(self.reader.last_want);
        self.value = match &mut self.plan {
            None => parser.value_context(self.key)?,
            Some(plan) => {
                plan.settle(parser, self.reader.last_want)?;
                let value = plan.value().unwrap_or(parser.mark(Context::ABSENT));
                parser.jump(value.cursor);
                value.context
            }
        };
        self.unread = true;
        Ok(())
    }

    /// A key that cannot be borrowed. If its result met a borrowed key's any sooner, each key would
    /// be copied by way of the stack, which stalls the processor.
    #[cold]
    #[inline(never)]
    fn transient_key<S: DeserializeSeed<'de>>(
        &self,
        word: Span,
        seed: S,
    ) -> Result<Option<S::Value>> {
        let text = self.reader.parser.str(Text::Source(word));
        seed.deserialize(Word::new(WordText::Transient(text))).map(Some)
    }

    /// The value of a key after the present one.
    #[inline(never)]
    fn find_ahead(&mut self, wanted: &str) -> Result<Option<Mark>> {
        if let Some(plan) = &self.plan {
            return Ok(plan.find(wanted));
        }
        let mut map = self.map.detached();
        let mut value = self.value;
        let start = self.start;
        let parser = &mut self.reader.parser;
        if let Some(found) = parser.quick_find(map, wanted) {
            return Ok(Some(found));
        }
        parser.detour(parser.cursor(), |parser| {
            loop {
                parser.skip_ahead(value)?;
                if let Some(quick) = parser.quick_key(&mut map) {
                    value = quick.value;
                    if parser.str(Text::Source(quick.word)) == wanted {
                        return Ok(Some(parser.mark(value)));
                    }
                    continue;
                }
                let Some(context) = parser.next_key(&mut map)? else { return Ok(None) };
                let key = parser.mark(context);
                if merge::is_key(parser, key)? {
                    // The wanted key may come from the mapping that is merged.
                    return Ok(Plan::new(parser, start, 0)?.find(wanted));
                }
                parser.skip(context)?;
                value = parser.value_context(key)?;
                if key_name(parser, key) == wanted {
                    return Ok(Some(parser.mark(value)));
                }
            }
        })
    }

    #[cold]
    fn refuse_more(&mut self) -> Result<()> {
        match self.next_key()? {
            None => Ok(()),
            Some(_) => {
                Err(self.about_key(Error::new(ErrorKind::InvalidLength, "one key too many")))
            }
        }
    }

    /// Locates an error that a visitor raised on seeing a key. One raised after the last key is
    /// about the whole mapping, and is left for the caller to locate.
    #[cold]
    fn about_key(&mut self, error: Error) -> Error {
        if error.has_offset() || self.map.is_closed() || self.key.context.is_absent() {
            return error;
        }
        // A struct reports a repeated key too, but cannot say where the first one was.
        let error = self.repeated().unwrap_or(error);
        self.reader.locate(error, self.key)
    }

    /// The error for the present key, if an earlier one is the same.
    #[cold]
    fn repeated(&mut self) -> Option<Error> {
        let parser = &mut self.reader.parser;
        if parser.options.repeated_keys {
            return None;
        }
        let first = keys::first_occurrence(parser, self.start, self.key, self.reader.last_want)?;
        let first = Location::new(parser.source(), first);
        Some(error::repeated_key(&key_name(parser, self.key), first))
    }

    #[cold]
    fn in_value(&mut self, error: Error, cursor: Cursor) -> Error {
        // An error in looking ahead is about another entry than the present one.
        if self.unread && error.has_offset() {
            return error;
        }
        let name = key_name(&mut self.reader.parser, self.key);
        self.reader.locate(error, Mark { cursor, context: self.value }).under(Segment::Key(name))
    }
}

impl<'de, const CHECKED: bool> Access<'_, 'de, CHECKED> {
    /// Out of line, so that the short cut for a key needs few registers.
    #[inline(never)]
    fn end_or_any_key<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Entries { reader, map, .. } = &mut self.entries;
        if reader.parser.quick_close(map) { Ok(None) } else { self.any_key(seed) }
    }

    #[inline(never)]
    fn planned_key<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let entries = &mut self.entries;
        let next = entries.plan.as_mut().and_then(|plan| plan.next_word());
        let Some((text, key, value)) = next else { return self.any_key(seed) };
        entries.key = key;
        entries.value = value.context;
        entries.unread = true;
        entries.reader.parser.jump(value.cursor);
        let word = Span { start: key.cursor.at, end: key.cursor.at + text.len() };
        if CHECKED
            && !self.seen.insert_word(entries.reader, word)
            && let Some(error) = entries.repeated()
        {
            return Err(error);
        }
        seed.deserialize(Word::new(WordText::Borrowed(text))).map(Some)
    }

    #[inline(never)]
    fn any_key<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let entries = &mut self.entries;
        let Some(context) = entries.next_key()? else { return Ok(None) };
        // The short cuts for numbers and booleans are spared saying so.
        entries.reader.last_want = Want::Typed;
        // Keys travel as text, so any scalar will do for one that is a string.
        let strict = std::mem::take(&mut entries.reader.strict_strings);
        let key = seed.deserialize(NodeDeserializer { reader: entries.reader, context });
        entries.reader.strict_strings = strict;
        let key = key?;
        // Fingerprints can collide, so `repeated` has the last word.
        if CHECKED
            && !self.seen.insert_key(entries.reader, entries.key)?
            && let Some(error) = entries.repeated()
        {
            return Err(error);
        }
        entries.skip_colon()?;
        Ok(Some(key))
    }
}

impl<'de, const CHECKED: bool> MapAccess<'de> for &mut Access<'_, 'de, CHECKED> {
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let entries = &mut self.entries;
        let parser = &mut entries.reader.parser;
        if entries.plan.is_some() || entries.unread {
            return self.planned_key(seed);
        }
        let Some(quick) = parser.quick_key(&mut entries.map) else {
            return self.end_or_any_key(seed);
        };
        entries.key = quick.key;
        entries.value = quick.value;
        entries.unread = true;
        if CHECKED
            && !self.seen.insert_word(entries.reader, quick.word)
            && let Some(error) = entries.repeated()
        {
            return Err(error);
        }
        match entries.reader.parser.borrowed_str(Text::Source(quick.word)) {
            Some(text) => seed.deserialize(Word::new(WordText::Borrowed(text))).map(Some),
            None => entries.transient_key(quick.word, seed),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let entries = &mut self.entries;
        // A type that asks twice, or before any key, gets null rather than the next entry's text.
        if !entries.unread {
            entries.value = Context::ABSENT;
        }
        let start = entries.reader.parser.cursor();
        seed.deserialize(EntryValue { entries }).map_err(|error| entries.in_value(error, start))
    }
}

/// The value of the present entry.
struct EntryValue<'e, 'r, 'de> {
    entries: &'e mut Entries<'r, 'de>,
}

impl<'e, 'de> EntryValue<'e, '_, 'de> {
    #[inline]
    fn with_node<T>(self, read: impl FnOnce(NodeDeserializer<'e, 'de>) -> T) -> T {
        self.entries.unread = false;
        read(NodeDeserializer { context: self.entries.value, reader: self.entries.reader })
    }
}

impl<'de> Deserializer<'de> for EntryValue<'_, '_, 'de> {
    type Error = Error;

    forward_to_node!();

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        let wants_version = name == signal::VERSION_AHEAD;
        let key =
            if wants_version { Some(VERSION_KEY) } else { name.strip_prefix(signal::LOOK_AHEAD) };
        let Some(key) = key else {
            return self.with_node(|de| de.deserialize_newtype_struct(name, visitor));
        };
        let Some(tag) = self.entries.find_ahead(key)? else {
            // A missing tag is the fault of the whole mapping.
            return visitor
                .visit_none()
                .map_err(|error: Error| error.at(self.entries.start.cursor.at));
        };
        // The present value stays unread: the type asks for it once it knows its variant.
        let reader = &mut *self.entries.reader;
        let back = reader.parser.cursor();
        reader.parser.jump(tag.cursor);
        let node = NodeDeserializer { reader, context: tag.context };
        let value = if wants_version {
            node.deserialize_u64(visitor)
        } else {
            node.deserialize_str(visitor)
        };
        reader.parser.jump(back);
        value.map_err(|error| reader.locate(error, tag).under(key.into()))
    }
}
