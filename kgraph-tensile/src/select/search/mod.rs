//! The way down a tree, for one problem.
//!
//! A node *yields* one solution or nothing, and a solution *fits* if its own predicates hold. The
//! search starts in `descent`, and each kind of node that ranks has a file of its own.

mod caveats;
mod descent;
mod forest;
mod granularity;
mod grid;
mod nearest;
mod sizes;
mod state;
mod top;
mod trace;
mod why_not;

pub(super) use self::state::Search;
