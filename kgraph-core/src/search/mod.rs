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
//! search::each(&layout, |tile: &Tile, trail| found.push(format!("{}: {}", trail.path(), tile.rows)))?;
//! assert_eq!(found, ["main: 16", "spares[1]: 4"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search goes through derived types and the containers that have a mapping. It does not enter
//! what it finds, or a field marked `skip` or `skip_search`. It takes `String`, `Option`, `Vec` and
//! the primitives for the standard library's, by their names.
//!
//! It cannot enter a packed struct, a type that has no mapping, or a collection whose
//! [`Describe`] is written by hand. If one of these may own what is sought, the search fails.

pub(crate) mod state;

use std::any::Any;

use crate::{Describe, UnknownKeys, UnknownVariant, Value};
pub(crate) use state::Step;
pub use state::{Hidden, Trail, Unchangeable};
#[doc(hidden)]
pub use state::{Search, SearchMut};
use state::{Sought, State};

/// Calls `visit` with each `T` in `value`, in the order of the fields, and the way to it.
///
/// The error names the first part that may hold a `T` out of reach; all others have been visited.
pub fn each<'a, T: 'static>(
    value: &'a (impl Describe + 'static),
    visit: impl FnMut(&'a T, &Trail),
) -> Result<(), Hidden> {
    run(|search| value.search(search), typed(visit))
}

/// What a search for a `T` meets that is one, or may spell one.
#[derive(Debug)]
pub enum Found<'a, T> {
    /// A `T`.
    Typed(&'a T),
    /// A field that is a [`Value`], or the value of a key that was kept without being known.
    Untyped(&'a Value),
}

/// Has `start` pass a search to the value in which it is to look.
pub(crate) fn run<'a, T: 'static>(
    start: impl FnOnce(&mut Search<'_, 'a>),
    mut visit: impl FnMut(Found<'a, T>, &Trail),
) -> Result<(), Hidden> {
    let mut take = |candidate: &'a dyn Any, trail: &Trail| {
        if let Some(found) = candidate.downcast_ref() {
            visit(Found::Typed(found), trail);
            return true;
        }
        let keys = candidate.downcast_ref().or(candidate.downcast_ref().map(UnknownVariant::keys));
        let kept = keys.into_iter().flat_map(UnknownKeys::iter).map(|(_, value)| value);
        for value in kept.chain(candidate.downcast_ref()) {
            visit(Found::Untyped(value), trail);
        }
        false
    };
    let mut search = Search::new(Sought::new::<T>(), Trail::default(), &mut take);
    start(&mut search);
    search.obstacle.map_or(Ok(()), |obstacle| Err(Hidden { path: obstacle.path }))
}

/// A visitor that skips what is untyped.
pub(crate) fn typed<'a, T: 'static>(
    mut visit: impl FnMut(&'a T, &Trail),
) -> impl FnMut(Found<'a, T>, &Trail) {
    move |found, trail| {
        if let Found::Typed(found) = found {
            visit(found, trail);
        }
    }
}

/// Calls `visit` with each `T` in `value`, to change.
///
/// A `T` in a set, in a map's key, behind a reference, or behind an `Rc` or `Arc` with another owner
/// cannot be changed, nor can one in a part that a search cannot enter. The error names the first
/// such one; all others have been visited.
pub fn each_mut<T: 'static>(
    value: &mut (impl Describe + 'static),
    mut visit: impl FnMut(&mut T),
) -> Result<(), Unchangeable> {
    let mut take = |candidate: &mut dyn Any| {
        let Some(found) = candidate.downcast_mut() else { return false };
        visit(found);
        true
    };
    let mut search = SearchMut::new(Sought::new::<T>(), Trail::default(), &mut take);
    value.search_mut(&mut search);
    search.obstacle.map_or(Ok(()), Err)
}

impl<F: ?Sized> State<'_, F> {
    /// Searches a value that cannot be borrowed for the visitor. Gives the first that is found, or
    /// else the first part that cannot be entered.
    fn first_in<T: Describe + ?Sized + 'static>(&self, value: &T) -> Option<Unchangeable> {
        let mut first = None;
        let mut take = |candidate: &dyn Any, trail: &Trail| {
            let is_sought = (self.sought.is)(candidate);
            if is_sought && first.is_none() {
                first = Some(Unchangeable { path: trail.path(), is_hidden: false });
            }
            is_sought
        };
        let mut search = Search::new(self.sought, self.trail.clone(), &mut take);
        value.search(&mut search);
        let hidden = search.obstacle;
        first.or(hidden)
    }

    /// Searches a temporary copy instead of the value. What is found there is out of reach in the
    /// value.
    pub fn copy<T: Describe + 'static>(&mut self, copy: &T) {
        if self.obstacle.is_some() {
            return;
        }
        self.obstacle = match self.first_in(copy) {
            Some(found) if !found.is_hidden => Some(Hidden { path: self.trail.path() }.into()),
            hidden => hidden,
        };
    }
}

impl<'a> Search<'_, 'a> {
    pub(crate) fn item<T: Describe + 'static>(&mut self, index: usize, value: &'a T) {
        self.member(Step::Index(index), value);
    }

    pub(crate) fn items<T: Describe + 'static>(&mut self, items: impl IntoIterator<Item = &'a T>) {
        for (index, item) in items.into_iter().enumerate() {
            self.item(index, item);
        }
    }

    pub(crate) fn member<T: Describe + 'static>(&mut self, step: Step, value: &'a T) {
        self.within(step, |search| value.search(search));
    }
}

impl SearchMut<'_> {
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
        if self.obstacle.is_none() {
            self.obstacle = self.first_in(value);
        }
    }

    pub(crate) fn member<T: Describe + 'static>(&mut self, step: Step, value: &mut T) {
        self.within(step, |search| value.search_mut(search));
    }
}

/// The two methods of `Describe` with which a container passes a search on to its members.
macro_rules! searches {
    // For a type that holds no derived type.
    (nothing) => {
        $crate::search::searches!(|_value, _search| {}, {});
    };
    // For a type that has no members, and can be found itself.
    (itself) => {
        $crate::search::searches!(
            |value, search| {
                search.takes(value);
            },
            {
                search.takes(value);
            }
        );
    };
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
