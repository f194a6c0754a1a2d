//! Finding the values of one derived type within another, however they are nested.
//!
//! ```
//! use kgraph_core::{Mapping, search};
//!
//! #[derive(Mapping)]
//! struct Tile { rows: u32 }
//!
//! #[derive(Mapping)]
//! struct Layout { main: Tile, spares: Vec<Option<Tile>> }
//!
//! let mut layout = Layout { main: Tile { rows: 8 }, spares: vec![None, Some(Tile { rows: 2 })] };
//! search::each_mut(&mut layout, |tile: &mut Tile| tile.rows *= 2)?;
//!
//! let mut found = Vec::new();
//! search::each(&layout, |tile: &Tile, trail| found.push(format!("{}: {}", trail.path(), tile.rows)));
//! assert_eq!(found, ["main: 16", "spares[1]: 4"]);
//! # Ok::<(), search::Unchangeable>(())
//! ```
//!
//! A search goes through derived types and the containers that have a mapping. It does not enter
//! what it finds, a `skip` field, a packed struct, or a type that has only serde's traits. It takes
//! `String`, `Option`, `Vec` and the primitives for the standard library's, by their names.

use std::any::Any;
use std::fmt;

use crate::{Describe, Path, Segment, UnknownCase, UnknownKeys, UnknownVariant};

/// Calls `visit` with each `T` in `value`, in the order of the fields, and the way to it.
pub fn each<'a, T: 'static>(
    value: &'a (impl Describe + 'static),
    visit: impl FnMut(&'a T, &Trail),
) {
    run(|search| value.search(search), visit);
}

/// Whether `value` holds a key, a variant or a name that its type has kept without knowing it.
pub fn keeps_unknown(value: &(impl Describe + 'static)) -> bool {
    let mut is_found = false;
    let mut take = |candidate: &dyn Any, _: &Trail| {
        is_found |= match candidate.downcast_ref::<UnknownKeys>() {
            Some(keys) => !keys.is_empty(),
            None => candidate.is::<UnknownVariant>() || candidate.is::<UnknownCase>(),
        };
        // What is taken is not entered, so after the first the search soon ends.
        is_found
    };
    value.search(&mut Search { trail: Trail::default(), take: &mut take });
    is_found
}

/// Has `start` pass a search to the value in which it is to look.
pub(crate) fn run<'a, T: 'static>(
    start: impl FnOnce(&mut Search<'_, 'a>),
    mut visit: impl FnMut(&'a T, &Trail),
) {
    let mut take = |candidate: &'a dyn Any, trail: &Trail| {
        let Some(found) = candidate.downcast_ref() else { return false };
        visit(found, trail);
        true
    };
    start(&mut Search { trail: Trail::default(), take: &mut take });
}

/// Calls `visit` with each `T` in `value`, to change.
///
/// A `T` in a set, in a map's key, behind a reference, or behind an `Rc` or `Arc` with another owner
/// cannot be changed. The error names the first such one; all others have been visited.
pub fn each_mut<T: 'static>(
    value: &mut (impl Describe + 'static),
    mut visit: impl FnMut(&mut T),
) -> Result<(), Unchangeable> {
    let mut take = |candidate: &mut dyn Any| {
        let Some(found) = candidate.downcast_mut() else { return false };
        visit(found);
        true
    };
    let mut search = SearchMut {
        trail: Trail::default(),
        take: &mut take,
        is_wanted: |candidate| candidate.is::<T>(),
        lent: 0,
        unchangeable: None,
    };
    value.search_mut(&mut search);
    search.unchangeable.map_or(Ok(()), Err)
}

/// The way from where a search started to what it found.
#[derive(Debug, Clone, Default)]
pub struct Trail(Vec<Step>);

impl Trail {
    /// The way as a path. The entries of a map go by their place in it.
    pub fn path(&self) -> Path {
        let segment = |step: &Step| match *step {
            Step::Key(key) => Some(Segment::from(key)),
            Step::Index(index) => Some(Segment::from(index)),
            Step::Inline => None,
        };
        Path(self.0.iter().filter_map(segment).collect())
    }

    #[inline(never)]
    fn push(&mut self, step: Step) {
        self.0.push(step);
    }
}

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub enum Step {
    Key(&'static str),
    Index(usize),
    /// To a member that stands in its owner's place on the wire, as a flattened one does.
    Inline,
}

/// A value that [`each_mut`] found, and could not lend out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchangeable {
    /// Where it is.
    pub path: Path,
}

impl fmt::Display for Unchangeable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` cannot be changed: it is shared, or is a key of a set or map", self.path)
    }
}

impl std::error::Error for Unchangeable {}

/// Lends a `T` to a search, if it is a type that can be found.
#[doc(hidden)]
#[derive(Debug)]
pub struct Lender<T: ?Sized> {
    shared: fn(&T) -> Option<&dyn Any>,
    exclusive: fn(&mut T) -> Option<&mut dyn Any>,
}

impl<T: 'static> Lender<T> {
    pub const OF_ITSELF: Self = Self { shared: |it| Some(it), exclusive: |it| Some(it) };
}

impl<T: ?Sized> Lender<T> {
    pub(crate) const NONE: Self = Self { shared: |_| None, exclusive: |_| None };

    pub(crate) fn offer<'a>(self, value: &'a T, search: &mut Search<'_, 'a>) {
        if let Some(candidate) = (self.shared)(value) {
            search.takes(candidate);
        }
    }

    pub(crate) fn offer_mut(self, value: &mut T, search: &mut SearchMut<'_>) {
        if let Some(candidate) = (self.exclusive)(value) {
            search.takes(candidate);
        }
    }
}

/// The state of [`each`].
#[doc(hidden)]
pub struct Search<'s, 'a> {
    trail: Trail,
    take: &'s mut dyn FnMut(&'a dyn Any, &Trail) -> bool,
}

impl<'a> Search<'_, 'a> {
    /// Offers a value, and says whether it was what is sought.
    pub fn takes(&mut self, candidate: &'a dyn Any) -> bool {
        (self.take)(candidate, &self.trail)
    }

    pub(crate) fn item<T: Describe + 'static>(&mut self, index: usize, value: &'a T) {
        self.member(Step::Index(index), value);
    }

    pub(crate) fn items<T: Describe + 'static>(&mut self, items: impl IntoIterator<Item = &'a T>) {
        for (index, item) in items.into_iter().enumerate() {
            self.item(index, item);
        }
    }

    #[inline(never)]
    pub(crate) fn member<T: Describe + 'static>(&mut self, step: Step, value: &'a T) {
        self.within(step, |search| value.search(search));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(&mut self, step: Step, search: impl FnOnce(&mut Self)) {
        self.trail.push(step);
        search(self);
        self.trail.0.pop();
    }
}

/// The state of [`each_mut`].
#[doc(hidden)]
pub struct SearchMut<'s> {
    trail: Trail,
    take: &'s mut dyn FnMut(&mut dyn Any) -> bool,
    is_wanted: fn(&dyn Any) -> bool,
    lent: usize,
    unchangeable: Option<Unchangeable>,
}

impl SearchMut<'_> {
    /// Offers a value, and says whether it was what is sought.
    pub fn takes(&mut self, candidate: &mut dyn Any) -> bool {
        let is_taken = (self.take)(candidate);
        self.lent += usize::from(is_taken);
        is_taken
    }

    /// How many values have been lent out so far.
    #[cfg(feature = "derive")]
    pub(crate) fn lent(&self) -> usize {
        self.lent
    }

    pub(crate) fn item<T: Describe + 'static>(&mut self, index: usize, value: &mut T) {
        self.member(Step::Index(index), value);
    }

    pub(crate) fn items<'v, T: Describe + 'static>(
        &mut self,
        items: impl IntoIterator<Item = &'v mut T>,
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.item(index, item);
        }
    }

    /// Notes the first of what is sought within a value that cannot be changed.
    pub(crate) fn frozen<T: Describe + ?Sized + 'static>(&mut self, value: &T) {
        let mut take = |candidate: &dyn Any, trail: &Trail| {
            let is_wanted = (self.is_wanted)(candidate);
            if is_wanted && self.unchangeable.is_none() {
                self.unchangeable = Some(Unchangeable { path: trail.path() });
            }
            is_wanted
        };
        value.search(&mut Search { trail: self.trail.clone(), take: &mut take });
    }

    #[inline(never)]
    pub(crate) fn member<T: Describe + 'static>(&mut self, step: Step, value: &mut T) {
        self.within(step, |search| value.search_mut(search));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(&mut self, step: Step, search: impl FnOnce(&mut Self)) {
        self.trail.push(step);
        search(self);
        self.trail.0.pop();
    }
}

impl fmt::Debug for Search<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("trail", &self.trail).finish_non_exhaustive()
    }
}

impl fmt::Debug for SearchMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchMut").field("trail", &self.trail).finish_non_exhaustive()
    }
}

/// The two methods of `Describe` with which a container passes a search on to its members.
macro_rules! searches {
    (|$this:ident, $search:ident| $shared:expr, $exclusive:expr) => {
        fn search<'a>(&'a self, $search: &mut $crate::search::Search<'_, 'a>)
        where
            Self: 'static,
        {
            let $this = self;
            $shared
        }

        fn search_mut(&mut self, $search: &mut $crate::search::SearchMut<'_>)
        where
            Self: 'static,
        {
            let $this = self;
            $exclusive
        }
    };
}

pub(crate) use searches;
