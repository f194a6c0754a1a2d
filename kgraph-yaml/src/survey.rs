//! Listing all of a text's leniencies or repeated keys, where reading would tell of one at most.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use kgraph_core::value::resolve::is_huge_float_text;
use kgraph_core::{ErrorExt, Path, Segment};

use crate::parse::{Body, Collection, Context, Leniency, Mark, Parser, Text};
use crate::read::{Want, huge_float_as_text, identity, is_merge, key_name};
use crate::{Error, Location, Options, Result, error};

/// Each repeat has a copy of its path. Past this many bytes of those, the rest have none.
const PATHS_SIZE: usize = 64 << 20;

impl Options {
    /// Each construct that the default reader takes and [`strict`](Self::strict) mode refuses, as
    /// the error that strict mode has for it, in the order of the text and up to any syntax error.
    ///
    /// Block items inside flow, which a type may ask for, are among them unless
    /// [`block_items_in_flow`](Self::block_items_in_flow) is on.
    ///
    /// ```
    /// let found = kgraph_yaml::Options::new().leniencies("DepthU: [8]#[8, 64]");
    /// assert_eq!(found[0].message(), "YAML 1.2 wants a space before the `#` of a comment");
    /// assert_eq!(found[0].location().unwrap().column(), 12);
    /// ```
    pub fn leniencies(&self, text: &str) -> Vec<Error> {
        let mut noted = leniencies(Parser::tolerant(text, *self));
        if self.block_items_in_flow {
            noted.retain(|&(leniency, _)| leniency != Leniency::BlockItemInFlow);
        }
        let offsets: Vec<usize> = noted.iter().map(|&(_, offset)| offset).collect();
        let mut errors = Vec::new();
        for ((leniency, _), location) in noted.iter().zip(Location::for_offsets(text, &offsets)) {
            errors.push(leniency.error().located_at(location));
        }
        errors
    }

    /// Each key that repeats an earlier one of its mapping, as the error that reading a
    /// [`Value`](crate::Value) has for it, in all documents and up to any syntax error.
    ///
    /// ```
    /// let found = kgraph_yaml::Options::new().repeats("a: {1: x, 0x1: y}\na: 2");
    /// assert_eq!(found[0].to_string(), "a: repeated key `0x1` (first on line 1) at line 1 column 11");
    /// assert_eq!(found[1].to_string(), "repeated key `a` (first on line 1) at line 2 column 1");
    /// ```
    pub fn repeats(&self, text: &str) -> Vec<Error> {
        let mut search = Repeats::default();
        let mut parser = Parser::tolerant(text, *self);
        parser.each_document(|parser, root| search.node(parser, root)).ok();
        let offsets: Vec<usize> = search.found.iter().flat_map(|it| [it.first, it.again]).collect();
        let locations = Location::for_offsets(text, &offsets);
        let (pairs, _) = locations.as_chunks();
        let mut errors = Vec::new();
        for (repeat, [first, again]) in search.found.into_iter().zip(pairs) {
            let error = error::repeated_key(&repeat.name, *first);
            errors.push(error.with_path(repeat.path).located_at(*again));
        }
        errors
    }
}

/// The leniencies of a text and their offsets, in order.
pub(crate) fn leniencies(mut parser: Parser<'_>) -> Vec<(Leniency, usize)> {
    parser.leniencies = Some(Vec::new());
    parser.each_document(note_leniencies).ok();
    let mut noted = parser.leniencies.unwrap_or_default();
    noted.sort_by_key(|&(_, offset)| offset);
    noted
}

/// Skips a node. The parser notes the leniencies of syntax, and this adds those of scalars.
fn note_leniencies(parser: &mut Parser<'_>, context: Context) -> Result<()> {
    if parser.quick_integer(context).is_some() {
        return Ok(());
    }
    if let Some(word) = parser.quick_word(context) {
        if is_huge_float_text(parser.str(Text::Source(word))) {
            parser.note(Leniency::HugeFloat, word.start);
        }
        return Ok(());
    }
    let collection = match parser.quick_open(context, true) {
        Some(collection) => collection,
        None => {
            let node = parser.node(context)?;
            if huge_float_as_text(parser, &node) {
                parser.note(Leniency::HugeFloat, node.start);
            }
            let Body::Collection(collection) = node.body else { return Ok(()) };
            collection
        }
    };
    parser.each_member(collection, note_leniencies)
}

struct Repeat {
    name: String,
    path: Path,
    first: usize,
    again: usize,
}

#[derive(Default)]
struct Repeats {
    path: Vec<Segment>,
    paths_size: usize,
    found: Vec<Repeat>,
}

impl Repeats {
    fn node(&mut self, parser: &mut Parser<'_>, context: Context) -> Result<()> {
        if parser.quick_word(context).is_some() {
            return Ok(());
        }
        let Body::Collection(collection) = parser.node(context)?.body else { return Ok(()) };
        parser.enter()?;
        if collection.is_map {
            self.map(parser, collection)?;
        } else {
            self.list(parser, collection)?;
        }
        parser.leave();
        Ok(())
    }

    fn member(&mut self, parser: &mut Parser<'_>, context: Context, step: Segment) -> Result<()> {
        self.path.push(step);
        self.node(parser, context)?;
        self.path.pop();
        Ok(())
    }

    fn list(&mut self, parser: &mut Parser<'_>, mut list: Collection) -> Result<()> {
        let mut index = 0;
        while let Some(item) = parser.next_item(&mut list)? {
            self.member(parser, item, Segment::Index(index))?;
            index += 1;
        }
        Ok(())
    }

    fn map(&mut self, parser: &mut Parser<'_>, mut map: Collection) -> Result<()> {
        let mut firsts = HashMap::default();
        while let Some(context) = parser.next_key(&mut map)? {
            let key = parser.mark(context);
            self.node(parser, context)?;
            let value = parser.value_context(key)?;
            if !is_merge(parser, key, value)? {
                match firsts.entry(identity(parser, key, Want::Any)?) {
                    Entry::Occupied(first) => self.report(parser, key, *first.get()),
                    Entry::Vacant(first) => {
                        first.insert(key.cursor.at);
                    }
                }
            }
            let name = key_name(parser, key);
            self.member(parser, value, Segment::Key(name))?;
        }
        Ok(())
    }

    fn report(&mut self, parser: &mut Parser<'_>, key: Mark, first: usize) {
        let mut path = Path::default();
        if self.paths_size < PATHS_SIZE {
            path = Path(self.path.clone());
            self.paths_size += self.path.iter().map(size).sum::<usize>();
        }
        let name = key_name(parser, key);
        self.found.push(Repeat { name, path, first, again: parser.start_of(key) });
    }
}

fn size(segment: &Segment) -> usize {
    match segment {
        Segment::Key(key) => size_of::<Segment>() + key.len(),
        Segment::Index(_) => size_of::<Segment>(),
    }
}
