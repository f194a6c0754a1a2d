//! Finding the values at many paths in one pass.

use kgraph_core::{Path, Segment};

use crate::parse::{Body, Parser, Place};
use crate::read::key_name;
use crate::{Location, Options, Result};

/// A path's index, and the part of it that is still to be followed.
type Wanted<'a> = (usize, &'a [Segment]);

impl Options {
    /// Where each path leads in the first document of a text: to a scalar or a flow collection
    /// itself, and to the key of a block collection.
    ///
    /// A path that goes astray, or through an alias, gives the place of the last value on its way.
    pub fn locate(self, text: &str, paths: &[&Path]) -> Vec<Location> {
        let mut wanted: Vec<Wanted<'_>> =
            paths.iter().map(|path| &path.0[..]).enumerate().collect();
        wanted.sort_unstable_by_key(|path| path.1);
        let mut search =
            Search { parser: Parser::new(text.into(), self), offsets: vec![0; paths.len()] };
        if let Ok(Some(root)) = search.parser.start_document() {
            // What was found before a syntax error stands.
            search.node(root, None, &wanted).ok();
        }
        wanted.sort_unstable_by_key(|path| search.offsets[path.0]);
        let (mut locations, mut last) = (vec![Location::START; paths.len()], Location::START);
        for (index, _) in wanted {
            last = last.advance(text, search.offsets[index]);
            locations[index] = last;
        }
        locations
    }
}

struct Search<'t> {
    parser: Parser<'t>,
    offsets: Vec<usize>,
}

impl Search<'_> {
    /// `wanted` is sorted by what is left of the paths.
    fn node(&mut self, place: Place, key: Option<usize>, wanted: &[Wanted<'_>]) -> Result<()> {
        if wanted.is_empty() {
            return self.parser.skip(place);
        }
        let node = self.parser.node(place)?;
        let is_block = matches!(node.body, Body::Collection(collection) if collection.is_block());
        for path in wanted {
            self.offsets[path.0] = key.filter(|_| is_block).unwrap_or(node.start);
        }
        let Body::Collection(mut collection) = node.body else { return Ok(()) };
        self.parser.enter()?;
        if collection.is_map {
            while let Some(place) = self.parser.next_key(&mut collection)? {
                let key = self.parser.mark(place);
                let below = under(wanted, &Segment::Key(key_name(&mut self.parser, key)));
                self.parser.skip(place)?;
                let value = self.parser.value_place(key)?;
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
    let from = wanted.partition_point(|path| path.1.first() < Some(step));
    let same = wanted[from..].iter().take_while(|path| path.1.first() == Some(step));
    same.map(|&(index, path)| (index, &path[1..])).collect()
}
