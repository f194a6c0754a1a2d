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

use std::any::Any;
use std::fmt;
use std::mem::needs_drop;

use crate::description::Shape;
use crate::{Describe, Path, Segment, UnknownCase, UnknownKeys, UnknownVariant, Value};

/// Calls `visit` with each `T` in `value`, in the order of the fields, and the way to it.
///
/// The error names the first part that may hold a `T` out of reach; all others have been visited.
pub fn each<'a, T: 'static>(
    value: &'a (impl Describe + 'static),
    visit: impl FnMut(&'a T, &Trail),
) -> Result<(), Hidden> {
    run(|search| value.search(search), typed(visit))
}

/// Whether `value` holds a key, a variant or a name that its type has kept without knowing it,
/// within the reach of a search.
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
    value.search(&mut Search::new(Sought::of::<UnknownKeys>(), Trail::default(), &mut take));
    is_found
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
    let mut search = Search::new(Sought::of::<T>(), Trail::default(), &mut take);
    start(&mut search);
    search.hidden.map_or(Ok(()), Err)
}

/// A visitor that passes over what is untyped.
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
    let mut search = SearchMut {
        trail: Trail::default(),
        take: &mut take,
        sought: Sought::of::<T>(),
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

/// A part that may hold what [`each`] looks for, and that it cannot reach.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hidden {
    /// Where it is.
    pub path: Path,
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_root() {
            f.write_str("the value")?;
        } else {
            write!(f, "`{}`", self.path)?;
        }
        f.write_str(
            " cannot be searched; derive a mapping for its type, or mark the field `skip_search` \
             if it holds nothing to find",
        )
    }
}

impl std::error::Error for Hidden {}

/// A value that [`each_mut`] found and could not borrow, or a part that it could not enter.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchangeable {
    /// Where it is.
    pub path: Path,
    is_hidden: bool,
}

impl From<Hidden> for Unchangeable {
    fn from(hidden: Hidden) -> Self {
        Self { path: hidden.path, is_hidden: true }
    }
}

impl fmt::Display for Unchangeable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_hidden {
            return Hidden { path: self.path.clone() }.fmt(f);
        }
        write!(f, "`{}` cannot be changed: it is shared, or is a key of a set or map", self.path)
    }
}

impl std::error::Error for Unchangeable {}

/// The type that a search looks for.
#[derive(Clone, Copy)]
struct Sought {
    is: fn(&dyn Any) -> bool,
    needs_drop: bool,
}

impl Sought {
    fn of<T: 'static>() -> Self {
        Self { is: |candidate| candidate.is::<T>(), needs_drop: needs_drop::<T>() }
    }

    /// Whatever owns a value that needs dropping needs it too. So plain data hides no tree.
    fn may_be_in<T: ?Sized>(self) -> bool {
        needs_drop::<T>() || !self.needs_drop
    }

    /// Searches a value that cannot be handed out. Gives the path of the first that is found, and
    /// the first part that cannot be entered.
    fn first_in<T>(self, value: &T, trail: &Trail) -> (Option<Path>, Option<Hidden>)
    where
        T: Describe + ?Sized + 'static,
    {
        let mut first = None;
        let mut take = |candidate: &dyn Any, trail: &Trail| {
            let is_sought = (self.is)(candidate);
            if is_sought && first.is_none() {
                first = Some(trail.path());
            }
            is_sought
        };
        let mut search = Search::new(self, trail.clone(), &mut take);
        value.search(&mut search);
        let hidden = search.hidden;
        (first, hidden)
    }

    /// What is found in a temporary copy of the value at `trail` is out of reach in the value.
    fn hidden_in_copy<T: Describe + 'static>(self, copy: &T, trail: &Trail) -> Option<Hidden> {
        match self.first_in(copy, trail) {
            (Some(_), _) => Some(Hidden { path: trail.path() }),
            (None, hidden) => hidden,
        }
    }
}

/// How a `T` meets a search that it does not pass on to any members.
#[doc(hidden)]
#[derive(Debug)]
pub struct Lender<T: ?Sized> {
    shared: fn(&T) -> Option<&dyn Any>,
    exclusive: fn(&mut T) -> Option<&mut dyn Any>,
    /// Whether it is known to have no members.
    is_leaf: bool,
}

impl<T: 'static> Lender<T> {
    /// For a type that has no members, and can be found itself.
    pub const OF_ITSELF: Self =
        Self { shared: |it| Some(it), exclusive: |it| Some(it), is_leaf: true };
}

impl<T: Describe + ?Sized> Lender<T> {
    /// For a type that says nothing of searches, as in an impl that is written by hand.
    pub(crate) const UNKNOWN: Self = Self { shared: |_| None, exclusive: |_| None, is_leaf: false };

    /// For a type that holds no derived type.
    pub(crate) const LEAF: Self = Self { is_leaf: true, ..Self::UNKNOWN };

    pub(crate) fn offer<'a>(self, value: &'a T, search: &mut Search<'_, 'a>) {
        if let Some(candidate) = (self.shared)(value) {
            search.takes(candidate);
        } else if self.may_have_members() {
            search.opaque::<T>();
        }
    }

    pub(crate) fn offer_mut(self, value: &mut T, search: &mut SearchMut<'_>) {
        if let Some(candidate) = (self.exclusive)(value) {
            search.takes(candidate);
        } else if self.may_have_members() {
            search.opaque::<T>();
        }
    }

    fn may_have_members(self) -> bool {
        use Shape::{Bool, Cases, Integer, Null, Number, Text};
        !self.is_leaf
            && !matches!(
                T::describe().shape,
                Null | Bool | Integer(..) | Number | Text | Cases { .. }
            )
    }
}

/// The state of [`each`].
#[doc(hidden)]
pub struct Search<'s, 'a> {
    trail: Trail,
    take: &'s mut dyn FnMut(&'a dyn Any, &Trail) -> bool,
    sought: Sought,
    hidden: Option<Hidden>,
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
        sought: Sought,
        trail: Trail,
        take: &'s mut dyn FnMut(&'a dyn Any, &Trail) -> bool,
    ) -> Self {
        Self { trail, take, sought, hidden: None }
    }

    /// Notes a `T` that cannot be entered.
    pub fn opaque<T: ?Sized>(&mut self) {
        if self.hidden.is_none() && self.sought.may_be_in::<T>() {
            self.hidden = Some(Hidden { path: self.trail.path() });
        }
    }

    /// Searches a temporary copy in place of the value.
    pub fn copy<T: Describe + 'static>(&mut self, copy: &T) {
        if self.hidden.is_none() {
            self.hidden = self.sought.hidden_in_copy(copy, &self.trail);
        }
    }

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
    sought: Sought,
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

    /// Notes a `T` that cannot be entered.
    pub fn opaque<T: ?Sized>(&mut self) {
        if self.unchangeable.is_none() && self.sought.may_be_in::<T>() {
            self.unchangeable = Some(Hidden { path: self.trail.path() }.into());
        }
    }

    /// Searches a temporary copy in place of the value.
    pub fn copy<T: Describe + 'static>(&mut self, copy: &T) {
        if self.unchangeable.is_none() {
            self.unchangeable = self.sought.hidden_in_copy(copy, &self.trail).map(Into::into);
        }
    }

    /// How many values have been lent out so far.
    pub fn lent(&self) -> usize {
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
        if self.unchangeable.is_some() {
            return;
        }
        self.unchangeable = match self.sought.first_in(value, &self.trail) {
            (Some(path), _) => Some(Unchangeable { path, is_hidden: false }),
            (None, hidden) => hidden.map(Unchangeable::from),
        };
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
