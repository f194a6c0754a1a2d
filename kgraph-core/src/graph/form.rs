//! The form in which a graph is written.

/// The choices that differ between files. A graph is written in the form that was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// `nextIndex` is written.
    pub next_index: bool,
    /// `incidence` is a list of `{src, dst, edgeOrder}`, and not two adjacency maps.
    pub incidence_list: bool,
}

/// A boolean key that one kind of element has in files whose `incidence` is a list, and lacks in
/// the others. See [`Hypergraph::set_list_flags`](super::Hypergraph::set_list_flags).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ListFlag {
    /// The element's whole tag, such as `Node.Load`.
    pub tag: &'static str,
    /// The key. Where it is absent, the flag is false.
    pub key: &'static str,
}

/// How an element came to be what it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Read,
    /// It was read, and may have been changed.
    Edited,
    New,
}

impl Origin {
    pub(super) fn edit(&mut self) {
        if *self == Self::Read {
            *self = Self::Edited;
        }
    }
}
