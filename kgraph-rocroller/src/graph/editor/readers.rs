//! Which elements have an expression that reads a coordinate.

use foldhash::HashMap;
use kgraph_core::graph::Id;

use crate::expression::Reads;

/// An element that may hold expressions.
#[derive(Debug, Clone, Copy)]
pub(super) enum Holder {
    Operation(Id),
    Coordinate(Id),
}

/// An index that is brought up to date only when it is asked, so that other edits pay nothing.
#[derive(Debug, Default)]
pub(super) struct Readers {
    /// The elements that have not been looked into since they were added or changed.
    unread: Vec<Holder>,
    /// For each coordinate, the elements that read it when they were last looked into.
    candidates: HashMap<Id, Vec<Holder>>,
    /// The elements that had a field which cannot be searched, and so may read any coordinate.
    hiding: Vec<Holder>,
}

impl Readers {
    /// Notes that an element is new, or may have changed.
    pub(super) fn note(&mut self, holder: Holder) {
        self.unread.push(holder);
    }

    /// The elements that read a coordinate now, or may. `reads` gives what an element reads.
    pub(super) fn find(&mut self, coordinate: Id, reads: impl Fn(Holder) -> Reads) -> Vec<Holder> {
        for holder in self.unread.drain(..) {
            let reads = reads(holder);
            for read in reads.coordinates() {
                self.candidates.entry(read).or_default().push(holder);
            }
            if reads.hidden.is_some() {
                self.hiding.push(holder);
            }
        }
        let candidates = self.candidates.entry(coordinate).or_default();
        candidates.retain(|&holder| reads(holder).coordinates().any(|read| read == coordinate));
        self.hiding.retain(|&holder| reads(holder).hidden.is_some());
        [&candidates[..], &self.hiding].concat()
    }
}
