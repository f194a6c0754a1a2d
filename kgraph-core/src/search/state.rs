//! The state of a search, and what it reports.

use std::any::Any;
use std::fmt;
use std::mem::needs_drop;

use crate::{Path, Segment};

/// The way from where a search started to what it found.
#[derive(Debug, Clone, Default)]
pub struct Trail(Vec<Step>);

impl Trail {
    /// The way as a path. The entries of a map go by their index in it.
    pub fn path(&self) -> Path {
        let segment = |step: &Step| match *step {
            Step::Key(key) => Some(Segment::from(key)),
            Step::Index(index) => Some(Segment::from(index)),
            Step::Inline => None,
        };
        Path(self.0.iter().filter_map(segment).collect())
    }
}

#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub enum Step {
    Key(&'static str),
    Index(usize),
    /// To a member that has its owner's path on the wire, as a flattened one does.
    Inline,
}

/// A part that may hold what [`each`](super::each) looks for, and that it cannot reach.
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

/// A value that [`each_mut`](super::each_mut) found and could not borrow, or a part that it could not enter.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchangeable {
    /// Where it is.
    pub path: Path,
    pub(super) is_hidden: bool,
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
pub(super) struct Sought {
    pub(super) is: fn(&dyn Any) -> bool,
    needs_drop: bool,
}

impl Sought {
    pub(super) fn new<T: 'static>() -> Self {
        Self { is: |candidate| candidate.is::<T>(), needs_drop: needs_drop::<T>() }
    }

    /// Whatever owns a value that needs dropping needs it too. So plain data hides no tree.
    fn may_be_in<T: ?Sized>(self) -> bool {
        needs_drop::<T>() || !self.needs_drop
    }
}

/// The state of a search. `F` is shown each value, and says whether it is what is sought.
#[allow(missing_debug_implementations, reason = "a search is only passed on")]
pub struct State<'s, F: ?Sized> {
    pub(super) trail: Trail,
    take: &'s mut F,
    pub(super) sought: Sought,
    found_count: usize,
    /// The first part that is out of reach.
    pub(super) obstacle: Option<Unchangeable>,
}

/// The state of [`each`](super::each).
pub type Search<'s, 'a> = State<'s, dyn FnMut(&'a dyn Any, &Trail) -> bool + 's>;

/// The state of [`each_mut`](super::each_mut).
pub type SearchMut<'s> = State<'s, dyn FnMut(&mut dyn Any) -> bool + 's>;

impl<'s, F: ?Sized> State<'s, F> {
    pub(super) fn new(sought: Sought, trail: Trail, take: &'s mut F) -> Self {
        Self { trail, take, sought, found_count: 0, obstacle: None }
    }

    /// Notes a `T` that cannot be entered.
    pub fn opaque<T: ?Sized>(&mut self) {
        if self.obstacle.is_none() && self.sought.may_be_in::<T>() {
            self.obstacle = Some(Hidden { path: self.trail.path() }.into());
        }
    }

    #[inline]
    pub(crate) fn within(&mut self, step: Step, search: impl FnOnce(&mut Self)) {
        self.trail.0.push(step);
        search(self);
        self.trail.0.pop();
    }
}

impl<'a> Search<'_, 'a> {
    /// Shows a value to the search, and says whether it was what is sought.
    pub fn takes(&mut self, candidate: &'a dyn Any) -> bool {
        (self.take)(candidate, &self.trail)
    }
}

impl SearchMut<'_> {
    /// Shows a value to the search, and says whether it was what is sought.
    pub fn takes(&mut self, candidate: &mut dyn Any) -> bool {
        let is_taken = (self.take)(candidate);
        self.found_count += usize::from(is_taken);
        is_taken
    }

    /// How many values have been found so far.
    #[cfg(feature = "derive")]
    pub(crate) fn found_count(&self) -> usize {
        self.found_count
    }
}
