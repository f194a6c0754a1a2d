//! Finding the values at many paths in one pass.

use foldhash::HashMap;
use kgraph_core::{Path, Segment, Value, ValueExt};

use crate::parse::{Body, Context, Mark, Parser};
use crate::read::{Want, identity, key_name};
use crate::{Location, Options, Result};

/// A path that is being followed.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    /// Its index among the paths that were asked for.
    index: usize,
    /// The steps that are still to be taken.
    rest: &'a [Segment],
}

impl Options {
    /// Where each path leads in the first document of a text: to a scalar or a flow collection
    /// itself, and to the key of a block collection.
    ///
    /// A path that goes astray, or through an alias, gives the position of the last value on its
    /// way.
    pub fn locate(self, text: &str, paths: &[&Path]) -> Vec<Location> {
        let in_first: Vec<_> = paths.iter().map(|&path| (0, path)).collect();
        self.locate_in_stream(text, &in_first)
    }

    /// Like [`locate`](Self::locate), with the index of a document, from 0, before each path. A
    /// document that is not there gives the start of the text.
    pub fn locate_in_stream(self, text: &str, paths: &[(usize, &Path)]) -> Vec<Location> {
        let mut documents = HashMap::<usize, Vec<Wanted<'_>>>::default();
        for (index, (document, path)) in paths.iter().enumerate() {
            documents.entry(*document).or_default().push(Wanted { index, rest: &path.0 });
        }
        let parser = Parser::new(text.into(), self);
        let mut search = Search { parser, offsets: vec![0; paths.len()] };
        // What was found before a syntax error is kept.
        search.stream(documents).ok();
        Location::for_offsets(text, &search.offsets)
    }
}

struct Search<'t> {
    parser: Parser<'t>,
    offsets: Vec<usize>,
}

impl Search<'_> {
    fn stream(&mut self, mut documents: HashMap<usize, Vec<Wanted<'_>>>) -> Result<()> {
        let mut index = 0;
        while !documents.is_empty()
            && let Some(root) = self.parser.start_document()?
        {
            let mut wanted = documents.remove(&index).unwrap_or_default();
            wanted.sort_by_key(|path| path.rest);
            self.node(root, None, &wanted)?;
            self.parser.end_document()?;
            index += 1;
        }
        Ok(())
    }

    /// The paths that go on with a key. An error names it as it is written, `0x10`, and a
    /// [`Value`] by what it means, `16`.
    fn under_key<'a>(&mut self, wanted: &[Wanted<'a>], key: Mark) -> Result<Vec<Wanted<'a>>> {
        let meant = match identity(&mut self.parser, key, Want::Any)? {
            Value::String(name) => return Ok(under(wanted, &Segment::Key(name))),
            other => Segment::Key(other.key_text().into_owned()),
        };
        let written = Segment::Key(key_name(&mut self.parser, key));
        let mut below = under(wanted, &written);
        if meant != written {
            below.extend(under(wanted, &meant));
            below.sort_by_key(|path| path.rest);
        }
        Ok(below)
    }

    /// `wanted` is sorted by what is left of the paths.
    fn node(&mut self, context: Context, key: Option<usize>, wanted: &[Wanted<'_>]) -> Result<()> {
        if wanted.is_empty() {
            return self.parser.skip(context);
        }
        let node = self.parser.node(context)?;
        let is_block = matches!(node.body, Body::Collection(collection) if collection.is_block());
        let offset = match key {
            Some(key) if is_block => key,
            _ => node.start,
        };
        // A member that a path goes on to will overwrite this.
        for path in wanted {
            self.offsets[path.index] = offset;
        }
        let Body::Collection(mut collection) = node.body else { return Ok(()) };
        self.parser.enter()?;
        if collection.is_map {
            while let Some(context) = self.parser.next_key(&mut collection)? {
                let key = self.parser.mark(context);
                let below = self.under_key(wanted, key)?;
                self.parser.skip(context)?;
                let value = self.parser.value_context(key)?;
                self.node(value, Some(key.cursor.at), &below)?;
            }
        } else {
            let mut index = 0;
            while let Some(item) = self.parser.next_item(&mut collection)? {
                self.node(item, None, &under(wanted, &Segment::Index(index)))?;
                index += 1;
            }
        }
        self.parser.leave();
        Ok(())
    }
}

/// The paths that go on with `step`, without it.
fn under<'a>(wanted: &[Wanted<'a>], step: &Segment) -> Vec<Wanted<'a>> {
    let from = wanted.partition_point(|path| path.rest.first() < Some(step));
    let same = wanted[from..].iter().take_while(|path| path.rest.first() == Some(step));
    same.map(|path| Wanted { index: path.index, rest: &path.rest[1..] }).collect()
}
